"""What the default prefers in a long document, a conversation and a company's results."""

import numpy as np
import spacy
from commands import TEXTS

from spacy_summ import summarize
from spacy_summ.analysis.salience.batch import Batch
from spacy_summ.analysis.salience.columns import IN_PARAGRAPH, IN_SECTION
from spacy_summ.analysis.salience.features import features
from spacy_summ.analysis.salience.roles import section_shifts
from spacy_summ.methods.building.conversation import in_conversation
from spacy_summ.text.arrays import text_arrays

NLP = spacy.blank("en")
BODY = "\n\n".join(TEXTS)
ABSTRACT = (
    "Flood barriers protect many river ports, and their hinges rust. This paper studies the flood "
    "barrier of one such port. We inspect the barrier's hinges with a new kind of probe. "
    "Experiments show that the probe finds nine cracks in ten."
)
PAPER = (
    f"# Rusting gates\n\n## Abstract\n\n{ABSTRACT}\n\n"
    + "".join(f"## Part {name}\n\n{BODY}\n\n" for name in "ABC")
    + "## Appendix\n\nThe flood barrier in Port Ellery failed, and the River Tamsel flooded homes."
)


def test_a_section_counts_by_its_title():
    text = text_arrays(NLP(PAPER))
    shifts = section_shifts(text)[text.is_prose]
    assert (shifts[:4] > 0).all() and not shifts[4:-1].any() and shifts[-1] < 0


def test_a_paper_gives_what_it_found_and_not_its_appendix():
    summary = summarize(PAPER, words=50)
    assert "nine cracks in ten" in summary.text
    assert not any("Appendix" in sentence.section for sentence in summary.sentences)


def test_a_stumble_loses():
    talk = (
        "Ann: The northern depot needs new shelves before winter.\n"
        "Bob: Steel shelves would suit the northern depot best.\n"
        "Ann: The um the the northern depot uh needs new shelves.\n"
        "Bob: The southern depot keeps wooden shelves all winter.\n"
    )
    text = text_arrays(NLP(talk))
    gains = in_conversation(text, np.ones(len(text)))
    plain, other, stumble, _ = gains[text.is_prose]
    assert plain == other == 0 > stumble


def test_a_call_gives_its_results_and_guidance():
    call = (
        "Good morning, and welcome to the Harbour Freight call. Harbour Freight has always put its "
        "customers first. Our crews at Harbour Freight worked hard for customers in every port. "
        "Total revenue for the quarter increased 8% to $410 million. Ferry sales rose 3%. "
        "Adjusted earnings per share were $1.12, compared with $0.98 a year ago. Our customers "
        "like the new terminal. For the full year, we expect earnings per share of $4.40 to $4.60."
    )
    summary = summarize(call, words=40).text
    assert all(figure in summary for figure in ("$410 million", "$1.12", "$4.40"))


def test_training_takes_paragraphs_away_as_a_flat_text_does():
    own, flat = (
        features(Batch([text_arrays(NLP(text))])).sentences
        for text in (ABSTRACT.replace(". We", ".\n\nWe"), ABSTRACT)
    )
    assert not np.allclose(own, flat)
    own[:, IN_PARAGRAPH] = own[:, IN_SECTION]
    assert np.allclose(own, flat)
