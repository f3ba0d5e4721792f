"""What is never chosen, and what is chosen only with something else."""

import pytest
import spacy

from spacy_summ import collect, summarize
from spacy_summ.analysis.readability.dependence import dependence
from spacy_summ.text.arrays import text_arrays
from spacy_summ.text.quotes import quoted_speakers

BLANK = spacy.blank("en")
OPENING = "Mayor Susan Hale signed a peace agreement with the unions on Monday."
RULES = """Visitors to the reserve must not, at any time of the year:

- light fires or camping stoves on the heath or in the pine woods beside it;
- let dogs run loose among the nesting birds on the shingle and the marsh;
- take plants, eggs or stones away from the reserve for any purpose at all.

Parking costs three pounds a day. The cafe opens at ten in summer and closes at dusk."""
QUOTED = """The harbour will close for repairs in May. Boats must move to the north quay.

Harbour master Ines Varga said: "The old wall has been leaking for years.

"Divers found a crack under the fuel dock.

"Nobody will lose a mooring."

Ferries will run as usual from the new terminal across the bay."""


def bundles(document):
    doc = collect(BLANK, document)
    text = text_arrays(doc)
    return list(map(dependence(doc, text).bundle, range(len(text))))


def talk(*turns):
    text, blocks = "", []
    for speaker, words in turns:
        place = {"start": len(text), "end": len(text) + len(words)}
        blocks.append({**place, "kind": "turn", "speaker": speaker})
        text += words + "\n\n"
    return {"text": text, "blocks": blocks}


@pytest.mark.parametrize(
    "sentence",
    [
        "Scroll down for video.",
        "Follow our reporters on Twitter for more on the strike.",
        "Sign up for our weekly newsletter about the port.",
        "Ola Berg and Tom Reed contributed to this report.",
        "Apologies for the delay in getting back to you.",
        "Thanks again for your help, and have a great weekend.",
        "I hope you are well.",
        "Please let me know if you have any questions about the agreement.",
        "Our remarks include forward-looking statements about revenue and margins.",
        "Actual results may differ materially from our guidance.",
        "A reconciliation of these measures is in our earnings release.",
        "I will now turn the call over to our finance chief.",
        "Can everyone hear me at the back of the room?",
        "Tom Reed (left) greets the dockers at the gate.",
        "The chart above shows how wages have fallen.",
        "Ola will then discuss our results for the quarter.",
        "Figure 3: This map shows the land that the port has bought.",
        "Allow me to congratulate Mr Reed, the chairman, on his election.",
        "Keywords: ports, wages, organized labour.",
        "The old crane on the north quay in winter.",
        "The dockers came back (after a vote.",
    ],
)
def test_junk_is_not_chosen(sentence):
    assert bundles(f"{OPENING} {sentence}") == [[0], None]


@pytest.mark.parametrize(
    "sentence",
    [
        "Click Save to keep the new settings.",
        "Thanks to lower fuel prices, profit doubled.",
        "Sorry, the payroll server failed twice overnight.",
        "Please let me know whether Friday suits the auditors.",
        "Heavy rain contributed to the delay.",
        "Follow the coast road as far as the lighthouse.",
        "Dockers will turn the old crane into a museum.",
        "Barnacles foul hulls within weeks.",
        "Salt corrodes the rails.",
        "The ferry will sail on Friday",
    ],
)
def test_sentences_that_only_look_like_junk_are_kept(sentence):
    assert bundles(f"{OPENING} {sentence}") == [[0], [1]]


def test_a_text_of_nothing_but_junk_has_a_summary():
    assert summarize("Thanks for your help. Sorry for the delay. Hope you are well.", words=5).text


def test_a_line_without_stop_or_verb_is_broken_only_among_whole_sentences():
    whole = "Cranes stood idle. Ships waited. Fish rotted. Prices rose."
    assert bundles(f"{OPENING} {whole} See the mayor talk about wages")[-1] is None
    chat = talk(("Ana", "pump order ships friday"), ("Bo", "seals need new bolts"))
    assert bundles(chat) == [[0], [1]]


def test_a_surname_brings_the_whole_name():
    text = f"{OPENING} Cranes stood idle. Dockers cheered Hale. Ships left for Ellery."
    assert bundles(text) == [[0], [1], [0, 2], [3]]
    assert bundles(f"{OPENING} Mayor Hale thanked the dockers.") == [[0], [1]]


def test_an_authors_question_brings_its_answer():
    text = f"{OPENING} Who will pay for the cranes? Shippers will. Would you pay more?"
    assert bundles(text) == [[0], [1, 2], [2], None]


@pytest.mark.parametrize("method", ["coverage", "lead", "lexrank", "centroid", "pairwise", "lsa"])
def test_an_item_comes_with_its_lead_in_or_not_at_all(method):
    with_items = 0
    for words in range(14, 60, 4):
        chosen = [s.text for s in summarize(RULES, words=words, method=method).sentences]
        items = [text for text in chosen if text[0].islower()]
        assert bool(items) == any(text.endswith(":") for text in chosen)
        assert not items or chosen.index(items[0]) > 0
        with_items += bool(items)
    assert with_items


def test_a_query_finds_an_item_with_its_lead_in():
    first, second = summarize(RULES, words=28, query="dogs").sentences
    assert first.text.startswith("Visitors") and second.text.startswith("let dogs")


def test_a_paragraph_of_a_long_quotation_comes_with_its_speaker():
    assert bundles(QUOTED)[2:5] == [[2], [2, 3], [2, 4]]
    assert quoted_speakers(text_arrays(BLANK(QUOTED))).tolist() == [-1, -1, 2, 2, 2, -1]
    summary = summarize(QUOTED, words=21, query="divers found crack")
    assert summary.text.endswith('for years." "Divers found a crack under the fuel dock."')
    assert all(s.text == QUOTED[s.start : s.end] for s in summary.sentences)


def test_added_quotation_marks_are_within_the_budget():
    for chars in range(60, 125):
        assert len(summarize(QUOTED, chars=chars, query="divers wall crack").text) <= chars


def test_talk_has_no_small_talk_and_an_answer_brings_its_question():
    meeting = talk(
        ("Operator", "Each analyst gets five minutes."),
        ("Ana", "Morning all, can you hear me?"),
        ("Bo", "Yeah, um, I think so, okay."),
        ("Ana", "So the pump order arrived with cracked seals."),
        ("Bo", "Can the supplier replace the seals?"),
        ("Ana", "Yes, by the end of March."),
    )
    assert bundles(meeting) == [None, None, None, [3], [4], [4, 5]]


def test_the_budget_is_filled_while_informative_sentences_fit():
    trades = "bakers masons tailors potters brewers weavers coopers glaziers tanners dyers"
    goods = "loaves arches jackets bowls casks blankets barrels windows saddles ribbons"
    towns = "Arle Brume Corve Dunmere Elwick Farrow Glyn Hexley Ilbury Jarn"
    text = " ".join(
        f"Most {trade} of {town} sold {good}, and then they lost it."
        for trade, good, town in zip(trades.split(), goods.split(), towns.split())
    )
    assert len(summarize(text, words=90).text.split()) >= 0.85 * 90


def test_a_line_that_was_given_its_stop_is_doubted_unless_all_were():
    lines = [OPENING, "The mayor arrives at the town hall on Monday .", "Buses run again today."]

    def doubts(source):
        doc = BLANK(source)
        return [dependence(doc, text_arrays(doc)).doubt(i) > 0 for i in range(len(lines))]

    assert doubts(" ".join(lines)) == [False, True, False]
    assert not any(doubts(" ".join(line.rstrip(" .") + " ." for line in lines)))
