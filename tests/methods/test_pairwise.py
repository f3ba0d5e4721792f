import random
from itertools import combinations

import numpy as np
import pytest

from spacy_summ import summarize
from spacy_summ.methods import pairwise
from spacy_summ.methods.pairwise import make_pairwise

WORDS = [f"term{letter}x" for letter in "abcdefghijklmnopqrst"]


def example(seed, count=9):
    """Sentences, and the paper's value of each pair of them from equations 1 to 3 and 6."""
    draw = random.Random(seed)
    sentences = [draw.choices(WORDS, k=draw.randint(4, 9)) for _ in range(count)]
    counts = np.array([[sentence.count(word) for word in WORDS] for sentence in sentences])
    weights = counts * np.log(count / np.maximum((counts > 0).sum(axis=0), 1))
    unit = weights / np.linalg.norm(weights, axis=1, keepdims=True)
    coverage = unit @ weights.mean(axis=0) / np.linalg.norm(weights.mean(axis=0))
    texts = [" ".join(sentence).capitalize() + "." for sentence in sentences]
    return texts, coverage, unit @ unit.T


@pytest.mark.parametrize("solver", ["search", "ilp"])
@pytest.mark.parametrize("limit", [1, 0.4])
@pytest.mark.parametrize("seed", range(4))
def test_both_solvers_find_the_brute_force_optimum(seed, limit, solver):
    texts, coverage, similarity = example(seed)

    def value(chosen):
        return sum(coverage[i] + coverage[j] - similarity[i, j] for i, j in combinations(chosen, 2))

    best = max(
        value(chosen)
        for size in range(1, 8)
        for chosen in combinations(range(len(texts)), size)
        if len(" ".join(texts[i] for i in chosen)) <= 170
        if all(similarity[pair] <= limit for pair in combinations(chosen, 2))
    )
    summary = summarize(" ".join(texts), method=make_pairwise(0, limit), solver=solver, bytes=170)
    assert summary.objective == pytest.approx(best, abs=1e-5)
    assert value([texts.index(s.text) for s in summary.sentences]) == pytest.approx(best, abs=1e-5)
    assert summary.optimal or solver == "search"


@pytest.mark.parametrize("solver", ["search", "ilp"])
def test_with_no_room_for_a_pair_the_most_central_sentence_wins(solver):
    texts, coverage, _ = example(0)
    summary = summarize(" ".join(texts), method=make_pairwise(0), solver=solver, sentences=1)
    assert summary.text == texts[coverage.argmax()]


def test_a_very_long_summary_is_built_greedily_on_the_same_objective(monkeypatch):
    texts, coverage, similarity = example(1, count=30)
    expected = [int(coverage.argmax())]
    while len(expected) < 8:
        gains = (coverage[:, None] + coverage - similarity)[expected].sum(axis=0)
        gains[expected] = -np.inf
        expected.append(int(gains.argmax()))
    monkeypatch.setattr(pairwise, "MOST_CANDIDATES", 10)
    summary = summarize(" ".join(texts), method=make_pairwise(0, 1), sentences=8)
    assert [s.text for s in summary.sentences] == [texts[i] for i in sorted(expected)]
    assert summary.objective is None


def test_lead_bias_decides_only_which_sentences_are_candidates():
    texts, coverage, _ = example(2, count=60)
    text = " ".join(texts)

    def chosen(lead_bias):
        summary = summarize(text, method=make_pairwise(0, 1, lead_bias), sentences=3)
        return {texts.index(sentence.text) for sentence in summary.sentences}

    assert chosen(0) <= set(np.argsort(-coverage)[: pairwise.FEWEST_CANDIDATES])
    early = np.argsort(-coverage / np.sqrt(1 + np.arange(60)))[: pairwise.FEWEST_CANDIDATES]
    assert chosen(1e6) <= set(early)
    assert chosen(1e6) != chosen(0)
