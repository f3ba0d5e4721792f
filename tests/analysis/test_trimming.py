import random

import pytest
import spacy
from commands import TEXTS

from spacy_summ import collect, summarize
from spacy_summ.analysis.readability.cues import plain_words
from spacy_summ.analysis.trimming import trimmable
from spacy_summ.text.arrays import text_arrays

BLANK = spacy.blank("en")
STORY = """Harbour master Ines Varga, 52, closed the old quay on Monday after divers found a crack.
However, the ferry company (owned by the council) kept its boats running, carrying
four hundred people a day.

The new quay, which was built by a Dutch firm, will open in May. Repairs will cost two million
pounds, including the lights and the cranes, the council said."""


def shortest(doc):
    text = text_arrays(doc)
    found = trimmable(doc, text, 0)
    return found.without(found.cuts) if found else text.sentences[0].text


@pytest.fixture(params=["blank", "parsed"])
def nlp(request, parser):
    return parser if request.param == "parsed" else BLANK


@pytest.mark.parametrize(
    "marked",
    [
        "The new quay[, which was built by a Dutch firm,] will open to ships in May.",
        "Ines Varga[, 52,] was chosen to run the harbour.",
        "The ferry[ (built in Gdansk)] carries four hundred people a day.",
        "The storm closed the port for a week[, leaving forty ships at anchor], officials said.",
        "Repairs to the quay will cost two million pounds[, including the lights and the cranes].",
        "The quay is not safe for small boats, the council said[ in a statement].",
        "The dockers[ formally] rejected the offer of a new canteen[ at 9am on Monday].",
        "The ferry hit the Spit[ -- a bank of shingle --] and lost its rudder.",
        "The big ship from Ellery[, a port owned by the county,] docked in Dunmere.",
        "The council said[ on Monday][ that] the quay is safe for small boats.",
    ],
)
def test_asides_go(nlp, marked):
    whole = marked.replace("[", "").replace("]", "")
    kept = "".join(part.split("]")[-1] for part in marked.split("["))
    assert shortest(nlp(whole)) == kept


@pytest.mark.parametrize(
    "sentence",
    [
        "The new quay, which was not built to the plan, will open to ships in May.",
        "The ferry will sail every day of the week (if the weather allows).",
        "The port will stay open all winter, assuming the channel is dredged.",
        "The storm closed the port for a week, possibly leaving forty ships at anchor.",
        "The crane was overloaded on the night of the fall, according to the union.",
        "Ines Varga, the harbour master of Ellery, said the quay is safe.",
        "The harbour master did not resign from her post because the quay cracked.",
        'The mayor called it "a bad night, which we will remember (and pay for)" in a speech.',
        "Ellery was the largest port in the county after Dunmere.",
        "The port had a strong year with its profit slightly ahead of the plan.",
        "It is the council that sets, through its votes, the level of the harbour dues.",
        '"It is a fine port," smiled Ines Varga, a Dane who has lived here for years.',
        "Many people did not see Ines Varga, who runs the port, on the quay.",
        "Parliament has passed the Harbours (Scotland) Act at long last.",
        "Salt corrodes the rails of most ports (Varga and Reed, 2002).",
        "Sales of the ferry business, which excludes cargo, were two million pounds.",
        "The crews will rerun the failed tests on Friday.",
        "The vaccine cut infections by half (in mice) during the trial.",
        "Take two tablets (one for children) every four hours with water.",
        "Net income (loss) was $(4.2) million for the year as a whole.",
        "Sales grew 12% (3% at constant currency) in the first half.",
        "The deal is worth five million — on paper — to the small club.",
    ],
)
def test_what_limits_or_sources_a_claim_stays(nlp, sentence):
    assert shortest(nlp(sentence)) == sentence


def test_a_second_subject_is_no_aside(nlp):
    sentence = "The union, which speaks for dockers, and the mayor, who runs it, have agreed."
    assert "and the mayor" in shortest(nlp(sentence))


def test_a_day_stays_with_what_is_said_about_it():
    found = trimmable(
        doc := BLANK("The dockers marched to the hall Monday, which was a holiday."),
        text_arrays(doc),
        0,
    )
    assert all("Monday" in found.without([cut]) for cut in found.cuts)


def test_a_run_of_note_marks_goes_as_one():
    sentence = "Salt has corroded the rails of most ports"
    assert shortest(BLANK(f"{sentence} [4], [5], [11].")) == f"{sentence}."


def test_speech_loses_its_noises():
    words = "Um, so the the pump, uh, failed on a s single night shift."
    turn = {"start": 0, "end": len(words), "kind": "turn", "speaker": "Ana"}
    doc = collect(BLANK, {"text": words, "blocks": [turn]})
    assert shortest(doc) == "The pump failed on a single night shift."


def test_more_facts_fit():
    plain, trimmed = (summarize(STORY, words=38, trim=trim).sentences for trim in (False, True))
    assert len(trimmed) > len(plain)
    assert all(sentence.parts is None for sentence in plain)


def test_a_sentence_can_do_without_its_link_and_the_sentence_before():
    (sentence,) = summarize(STORY, words=8, query="ferry boats", trim=True).sentences
    assert sentence.text == "The ferry company kept its boats running."


@pytest.mark.parametrize("method", ["coverage", "lead", "lexrank", "pairwise"])
def test_any_method_only_deletes_and_keeps_the_budget(method):
    draw, cut = random.Random(0), 0
    for _ in range(12):
        source = draw.choice([STORY, STORY, STORY.replace("\n", "\r\n"), *TEXTS])
        unit, amount = draw.choice([("words", 40), ("chars", 240), ("sentences", 2)])
        amount = draw.randint(amount // 2, amount)
        summary = summarize(source, method=method, trim=True, **{unit: amount})
        sizes = {"words": summary.text.split(), "chars": summary.text}
        assert len(sizes.get(unit, summary.sentences)) <= amount
        for sentence in summary.sentences:
            kept = " ".join(source[start:end] for start, end in sentence.parts)
            assert plain_words(kept) == plain_words(sentence.text)
            cut += len(sentence.parts) > 1
    assert cut


def test_the_exact_solver_chooses_among_the_same_forms():
    found, exact = (summarize(STORY, words=38, trim=True, solver=s) for s in ("search", "ilp"))
    assert exact.optimal and exact.objective == pytest.approx(found.objective, rel=0.05)
    assert any(len(sentence.parts) > 1 for sentence in exact.sentences)


def test_a_long_hyphenated_name_in_brackets_does_not_hang():
    sentence = f"The vaccine cut infections by half ({'A-' * 60}A in mice) during the trial."
    assert shortest(BLANK(sentence)) == sentence
