import random
import textwrap

import pytest
import spacy
from commands import TEXTS

from spacy_summ import collect, summarize
from spacy_summ.lang.frequency import RARE, general_frequency
from spacy_summ.text.arrays import text_arrays
from spacy_summ.text.tokenizing import tokenizing

NLP = spacy.blank("en")


def prose(doc):
    text = text_arrays(NLP(doc) if isinstance(doc, str) else doc)
    return [sentence.text for sentence, keep in zip(text.sentences, text.is_prose) if keep]


@pytest.mark.parametrize(
    "sentences",
    [
        ["The U.S. Senate met Gen. Harding on Jan. 5.", "It voted."],
        ["They moved to the U.S.", "The house was sold."],
        ['She said, "It is over."', "Nobody agreed."],
        ["``We lost,'' he said.", "``It hurts.''", "Then he left."],
        ['"Is it over?" asked the clerk.', "It was."],
        ["Prices rose 3.5 percent (see fig. 2).", "Wages did not."],
        ["It helps considerably.9", "We show that next."],
        ["We estimate the probability P(e|f) from the corpus.", "Then we estimate P(f|e) in turn."],
        ["Dr. J. R. Alder came at 3 p.m. on Monday.", "She stayed!", "Why?"],
    ],
)
def test_sentence_ends(sentences):
    assert prose(" ".join(sentences)) == sentences


def test_a_wrap_is_no_end_and_a_paragraph_is():
    text = (
        "The council of the city met in\nPort Ellery and then\r\nvoted twice\n\nIt rained all day."
    )
    sentences = text_arrays(NLP(text)).sentences
    assert [s.text for s in sentences] == [
        "The council of the city met in Port Ellery and then voted twice",
        "It rained all day.",
    ]


def test_a_document_boundary_is_an_end(parser):
    texts = ["The river rose. And the gate of the old barrier", "broke in two. It was old."]
    for doc in (collect(NLP, texts), parser(collect(parser, texts))):
        text = text_arrays(doc)
        assert not any("barrier" in s.text and "broke" in s.text for s in text.sentences)
        assert text.document.tolist() == sorted(text.document) and set(text.document) == {0, 1}


def test_furniture_is_not_prose():
    text = (
        "Barrier Fails in Port Ellery\n\nBy STAFF WRITER\n\n"
        "PORT ELLERY, March 3 (AP) -- The barrier failed on Monday.\n\n"
        "District\tHomes\tShops\nDockside\t900\t40\n\n## Repairs\n\nWork starts next week."
        "\n\nPhoto by the River Authority.\n\nThe broken gate Image: River Authority."
    )
    assert prose(text) == ["The barrier failed on Monday.", "Work starts next week."]


def test_the_pipelines_own_sentences_are_used():
    doc = NLP("One two three four five six seven eight.")
    for token in doc:
        token.is_sent_start = token.i in (0, 3)
    assert prose(doc) == ["One two three", "four five six seven eight."]


def test_the_span_group_is_used():
    doc = NLP("One two three four five six seven eight.")
    doc.spans["sentences"] = [doc[:5], doc[5:]]
    assert prose(doc) == ["One two three four five", "six seven eight."]


def test_terms_are_stems_without_case_or_punctuation():
    text = text_arrays(NLP("Floods flooded the FLOOD, twice."))
    assert [text.terms[t] for t in text.words.term] == ["flood", "flood", "the", "flood", "twice"]
    assert text.words.is_stop.tolist() == [False, False, True, False, False]


@pytest.mark.parametrize("width", [25, 40, 61, 72, 100])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_rewrapping_changes_no_summary(width, line_end):
    def rewrap(text):
        wrap = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
        return "\n\n".join(map(wrap.fill, text.split("\n\n"))).replace("\n", line_end)

    for texts in [TEXTS, *([text] for text in TEXTS)]:
        assert summarize(map(rewrap, texts), words=60).text == summarize(texts, words=60).text


@pytest.mark.parametrize("lang", ["en", "de", "fr"])
def test_the_cached_tokenizer_gives_spacys_own_tokens(lang):
    rng, nlp = random.Random(0), spacy.blank(lang)
    words = [*TEXTS[0].split(), "don't", "cannot", "(cannot)", "U.S.,", "e.g.", ":)", "l'eau", "\n"]
    words += ["", "\t", "\f", "a\xa0b", "end.\r\n", "EE. UU."]
    for _ in range(20):
        text = " ".join(rng.choices(words, k=100))
        ours, theirs = tokenizing(lang, 10**6).make_doc(text), nlp(text)
        assert [(t.text_with_ws, t.norm_) for t in ours] == [
            (t.text_with_ws, t.norm_) for t in theirs
        ]


def test_word_frequencies_are_wordfreqs_own():
    import wordfreq

    for lang, word in (("en", "river"), ("fr", "rivière")):
        wanted = wordfreq.get_frequency_dict(lang, "small")[word]
        assert general_frequency([word, "zzqx"], lang).tolist() == [wanted, RARE]
    assert general_frequency(["river"], "xx") is None


BODY = (
    "Stocks fell sharply on Monday as interest rates rose across the world. Bond prices also "
    "dropped in London and Tokyo, where traders had expected a quiet day. Gold was steady."
)


@pytest.mark.parametrize("width", [72, 100, 1000])
@pytest.mark.parametrize(
    "top",
    [
        "Stocks tumble as central banks raise interest rates",
        "Markets are down",
        "By River Desk, Associated Press Writer\nMarch 3, 2024",
    ],
)
def test_a_title_on_top_needs_no_blank_line(top, width):
    assert prose(f"{top}\n{textwrap.fill(BODY, width)}") == prose(BODY)


@pytest.mark.parametrize(
    "dateline",
    [
        "Washington, D.C. — ",
        "New York, March 3 - ",
        "BOSTON, March 3, 2024 /PRNewswire/ -- ",
        "DHAKA (BSS): ",
    ],
)
def test_datelines(dateline):
    assert prose(dateline + BODY) == prose(BODY)


def test_a_dateline_may_come_before_an_aside():
    sentence = "The mayor — a nurse by trade — opened the gate."
    assert prose(f"BOSTON — {sentence}") == [sentence]
    subject = "NASA — America's space agency — said no."
    assert prose(subject) == [subject]


def test_a_terminals_colour_codes_are_dropped():
    assert prose("The \x1b[1;31mriver\x1b[0m rose fast.") == ["The river rose fast."]


def test_a_heading_may_run_into_its_paragraph():
    assert prose(f"MARKETS AND RATES. {BODY}") == prose(BODY)
    assert len(prose(f"MARKETS FELL. {BODY.upper()}")) == 4


@pytest.mark.parametrize("mark", ["[1][2]", " [5] [6]", "[citation needed]", "[note 3]"])
def test_note_marks_stay_with_their_sentence(mark, parser):
    sentences = [f'The mayor said that the city "is old."{mark}', f"Many people visit it.{mark}"]
    text = " ".join([*sentences, "In 2020 fewer came."])
    assert prose(text) == [*sentences, "In 2020 fewer came."]
    assert not any(sentence[0] in '["]' for sentence in prose(parser(text)))


def test_tables_with_narrow_gaps():
    rows = "Region  Sales  Manager\nNorth  120  Head office\nSouth     Director     Left in May."
    assert prose(f"Results were good.\n{rows}\nCosts fell.") == [
        "Results were good.",
        "Costs fell.",
    ]


def test_list_items_are_sentences_on_lines_of_their_own():
    items = ["Budget approved", "Launch delayed until May", "Hire two engineers"]
    text = "# Notes\n" + "".join(f"- {item}\n" for item in items) + "The work takes a year."
    assert prose(text) == [*items, "The work takes a year."]
    assert summarize(text, method="lead", sentences=3).text == "\n".join(items)
    assert summarize(text).text == text


def test_ordinals_and_abbreviations_of_other_languages():
    assert len(prose(spacy.blank("de")("Er wurde am 3. Mai 80. Dann ging er."))) == 2
    assert len(prose(spacy.blank("es")("Viajó a EE. UU. en mayo. Volvió pronto."))) == 2


def test_a_package_that_qualifies_several_names_ends_no_sentence():
    first = "Routes are set with the functions http.Handle and http.HandleFunc in this release."
    doc = spacy.blank("en")(f"{first} The shop closed early.Nobody knew why.")
    assert [s.text for s in text_arrays(doc).sentences] == [
        first,
        "The shop closed early.",
        "Nobody knew why.",
    ]
