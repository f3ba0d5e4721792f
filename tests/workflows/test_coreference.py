import pytest
import spacy
from spacy.tokens import Doc

from scripts.figures.coreference import (
    b_cubed,
    ceaf_e,
    character_chains,
    conll_scores,
    gap_score,
    links_pronoun_to_name,
    muc,
)

GOLD = ["abc", "defg"]
PREDICTED = ["ab", "cd", "fghi"]


@pytest.mark.parametrize(
    ("measure", "precision", "recall"),
    [
        (muc, 2 / 5, 2 / 5),
        (b_cubed, (4 / 2 + 1 / 2 + 1 / 2 + 4 / 4) / 8, (4 / 3 + 1 / 3 + 1 / 4 + 4 / 4) / 7),
        (ceaf_e, (4 / 5 + 4 / 8) / 3, (4 / 5 + 4 / 8) / 2),
    ],
)
def test_worked_example(measure, precision, recall):
    score = measure(GOLD, PREDICTED)
    assert (score.precision, score.recall) == pytest.approx((precision, recall))


def test_conll_is_the_mean_of_the_three():
    expected = {"muc": 0.4, "b_cubed": 5 / 11, "ceaf_e": 0.52, "conll": (0.92 + 5 / 11) / 3}
    assert conll_scores([(GOLD, PREDICTED)]) == pytest.approx(expected)


def test_ceaf_aligns_optimally_where_greed_would_not():
    # Taking the best single match, 6/10, would leave nothing for the other two chains.
    assert ceaf_e(["abcde", "fg"], ["abcfg", "de"]).correct == pytest.approx(8 / 7)


def test_documents_are_pooled_not_averaged():
    assert conll_scores([(["abcd"], ["abcd"]), (["ab"], [])])["muc"] == pytest.approx(6 / 7)


@pytest.mark.parametrize(
    ("gold", "predicted", "score"), [(GOLD, GOLD, 1), (GOLD, [], 0), ([], GOLD, 0), ([], [], 0)]
)
def test_extremes(gold, predicted, score):
    assert conll_scores([(gold, predicted)])["conll"] == score


def test_gap_score_ignores_true_negatives():
    decisions = [(True, True)] * 3 + [(False, True)] + [(True, False)] * 2 + [(False, False)] * 9
    score = gap_score(decisions)
    assert (score.precision, score.recall, score.f1) == pytest.approx((3 / 4, 3 / 5, 2 / 3))


def test_a_mention_stands_for_its_head_and_apposition_only():
    doc = Doc(
        spacy.blank("en").vocab,
        words=["Ann", "'s", "aunt", "Mary", "hurt", "herself"],
        heads=[2, 0, 4, 2, 4, 4],
        deps=["poss", "case", "nsubj", "appos", "ROOT", "dobj"],
    )
    chains = [[(0, 4), (5, 6)]]
    ann, mary, herself = [0, 3], [12, 16], [22, 29]
    assert character_chains(doc, chains) == [[(0, 16), (22, 29)]]
    assert links_pronoun_to_name(doc, chains, herself, mary)
    assert not links_pronoun_to_name(doc, chains, herself, ann)
    assert not links_pronoun_to_name(doc, [[(0, 1), (3, 4)]], herself, mary)
