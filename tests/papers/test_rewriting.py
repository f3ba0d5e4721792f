"""From a paper's own sentence to one that cites it."""

import pytest

from spacy_summ import collect
from spacy_summ.lang.profile import blank
from spacy_summ.papers.metadata import read_collection
from spacy_summ.papers.rewriting.rules import rewrite
from spacy_summ.papers.rewriting.screening import AFTER_ITS_OWN, GOOD, screen
from spacy_summ.papers.rewriting.seq2seq import is_faithful


def paper(*authors):
    doc = collect(blank("en"), {"text": "Text.", "authors": authors, "year": 1996})
    return read_collection(doc)[0]


ONE, TWO = paper("Michael Collins"), paper("Franz Och", "Hermann Ney")


@pytest.mark.parametrize(
    ("sentence", "rest"),
    [
        ("In this paper, we propose X.", "proposes X."),
        ("In our work, we study parsing.", "studies parsing."),
        ("We, however, focus on speech.", "focuses on speech."),
        ("We've built a parser and tested it.", "has built a parser and tested it."),
        ("We don't rely on a treebank.", "doesn't rely on a treebank."),
        ("We are the first to parse Hittite.", "is the first to parse Hittite."),
        ("We present and evaluate a tagger.", "presents and evaluates a tagger."),
        (
            "We collect text, tag it, and train a model.",
            "collects text, tags it, and trains a model.",
        ),
        ("We aim to extract and classify relations.", "aims to extract and classify relations."),
        ("We try to evolve and combine the two.", "tries to evolve and combine the two."),
        ("We use training, tuning, and test sets.", "uses training, tuning, and test sets."),
        ("We read logs and reframe the task.", "reads logs and reframes the task."),
        ("We can tag and parse old texts.", "can tag and parse old texts."),
        ("We do not tag but rely on letters.", "does not tag but relies on letters."),
        ("We show that our model is fast.", "shows that the model is fast."),
        (
            "This paper describes X, and shows that it works.",
            "describes X, and shows that it works.",
        ),
        ("I argue that syntax helps.", "argues that syntax helps."),
    ],
)
def test_one_author_takes_singular_verbs(sentence, rest):
    assert rewrite(sentence, ONE) == f"Collins (1996) {rest}"


@pytest.mark.parametrize(
    ("sentence", "rest"),
    [
        ("In this paper, we propose X.", "propose X."),
        ("This paper describes X, and shows that it works.", "describe X, and show that it works."),
        ("We show that our tool lets us parse.", "show that their tool lets them parse."),
    ],
)
def test_two_authors_take_plural_verbs(sentence, rest):
    assert rewrite(sentence, TWO) == f"Och and Ney (1996) {rest}"


def test_a_sentence_without_the_authors_is_cited_in_brackets():
    assert rewrite("Our parser is fast.", TWO) == "The parser is fast (Och and Ney, 1996)."


def test_later_sentences_do_not_repeat_the_citation():
    assert rewrite("We also release it.", TWO, opens=False) == "They also release it."
    assert rewrite("We also release it.", ONE, opens=False) == "Collins also releases it."


@pytest.mark.parametrize(
    "sentence",
    [
        "We shift the bias to correct the mean error and calibrate the variance.",
        "The best result is ours.",
        'The model tags "we" as a pronoun.',
    ],
)
def test_a_doubtful_sentence_is_not_rewritten(sentence):
    assert rewrite(sentence, ONE) is None


def test_citation_marks_and_signposts_go():
    found = screen("However, we parse old texts (Lin, 1998; Och, 2003) with a small tagger [3, 4].")
    assert found == ("we parse old texts with a small tagger.", GOOD)


@pytest.mark.parametrize(
    "sentence",
    [
        "Table 2 shows that the new parser is faster than the old one.",
        "We derive the bound for all trees from Eq. 4 and the lemma.",
        "We describe the features of the parser in the next section.",
        "We maximize the score s = w x over all trees of the sentence.",
        "Baseline 84.1 85.2 79.9 Ours 86.3 87.0 81.2 Oracle 95.1 96.0 93.3.",
        "We give each move a value of µi with some variance over the games.",
        "The query of the page has a trivial filter condition F(t, a) in all cases.",
        "We recover the chains C1, C2,..., Cn in the order of their failures.",
        "We close with a list of open problems in anonymous communication.",
        "We extend the model of [4] with a new distortion component.",
        "Collins (1999) proposed three generative models for statistical parsing.",
        "We thank the reviewers for their many helpful comments on it.",
    ],
)
def test_pointers_debris_and_other_peoples_work_are_skipped(sentence):
    assert screen(sentence) is None


def test_units_and_greek_names_are_no_formulas():
    assert screen("We find α-synuclein in cells of 5 µm within 20µs, and in < 5% of all mice.")


def test_a_sentence_that_points_back_needs_the_one_before():
    assert screen("These features improve the accuracy of the parser a lot.").grade == AFTER_ITS_OWN


@pytest.mark.parametrize(
    ("written", "faithful"),
    [
        ("The authors parse Basque with 91.2% accuracy.", True),
        ("The authors parse Czech.", False),
        ("The authors reach 91.3% accuracy.", False),
        ("The authors use three parsers.", False),
    ],
)
def test_a_new_name_or_number_is_unfaithful(written, faithful):
    assert is_faithful(written, "We get 91.2% on Basque.") is faithful
