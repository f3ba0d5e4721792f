"""The entity grid, its coherence score, and the two methods of Wang et al."""

import random
from collections import Counter
from itertools import pairwise, permutations

import numpy as np
import pytest
import spacy
from commands import TEXTS
from spacy.tokens import DocBin

from scripts.train.entities import fit_coherence
from spacy_summ import SummarizerError, collect, summarize
from spacy_summ.analysis.entities.coherence import coherence
from spacy_summ.analysis.entities.grid import ABSENT
from spacy_summ.analysis.entities.model import EntityModel
from spacy_summ.engine.registry import find_method
from spacy_summ.methods.entity import global_score, kept_edges, local_gains

METHODS = ["entity-path", "entity-global"]
STORY = "Susan bought a boat. She painted the boat in the harbour. The harbour was quiet."
with_grid = spacy.blank("en").add_pipe("summ_entity_grid")


def test_roles_with_chains_merged(parser):
    grid = with_grid(parser(STORY))._.entity_grid
    assert {name: grid[name] for name in grid.entities} == {
        "susan": "ss-",
        "boat": "oo-",
        "harbour": "-xs",
    }
    assert grid.roles[1].tolist() == ["s", "o", "x"]
    assert {k: p for k, p in grid.transitions("Susan").items() if p} == {"ss": 0.5, "s-": 0.5}
    assert "<th>harbour</th>" in grid._repr_html_()


def test_transitions_match_counting_and_stop_at_document_ends(parser):
    grid = with_grid(parser(collect(parser, TEXTS)))._.entity_grid
    steps = [i for i in range(len(grid) - 1) if grid.document[i] == grid.document[i + 1]]
    assert len(steps) == len(grid) - len(TEXTS)
    for name in grid.entities:
        counts = Counter(grid[name][i : i + 2] for i in steps)
        for pair, probability in grid.transitions(name).items():
            assert probability == pytest.approx(counts[pair] / len(steps))


def test_the_grid_survives_a_docbin(parser):
    doc = with_grid(parser(STORY))
    data = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    (copy,) = DocBin().from_bytes(data).get_docs(spacy.blank("en").vocab)
    assert (str(copy._.entity_grid), copy._.coherence) == (str(doc._.entity_grid), doc._.coherence)


def test_coherence_prefers_an_article_to_its_shuffles(parser):
    rng, grids = np.random.default_rng(0), [with_grid(parser(t))._.entity_grid for t in TEXTS]
    for weights in (None, EntityModel(fit_coherence(grids), [0], [0], {})):
        wins = [
            coherence(grid, weights)
            > coherence(grid.reordered(rng.permutation(len(grid))), weights)
            for grid in grids
            for _ in range(20)
        ]
        assert np.mean(wins) > 0.8


def test_the_papers_equations_on_a_worked_example():
    roles = np.array([[0, ABSENT], [1, 0], [ABSENT, ABSENT]])
    transitions = np.arange(32).reshape(2, 4, 4) / 100
    gains = local_gains(roles, transitions)
    assert gains[0, 1] == pytest.approx(0.01 + 0.28)  # s to o, and - to s
    assert gains[0, 2] == pytest.approx(0.03)  # an entity in neither sentence earns nothing
    first, second = 0.12 * 0.01 * 0.07, 0.31 * 0.28 * 0.19
    wanted = 2 * first ** (1 / 3) + 3 * second ** (1 / 3)
    assert global_score(roles, transitions, np.array([2, 3]), [0, 1]) == pytest.approx(wanted)


def planned(method, doc, words):
    """The summary, and the request and plan behind it."""
    seen = []

    def spy(request):
        seen.extend([request, find_method(method)(request)])
        return seen[1]

    return summarize(doc, method=spy, words=words), *seen


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(3))
def test_against_brute_force(parser, method, seed):
    sentences = [sentence.text.strip() for sentence in parser(TEXTS[seed]).sents][2:]
    doc = parser(" ".join(random.Random(seed).sample(sentences, 6)))
    summary, _, plan = planned(method, doc, 45)
    problem = plan.problem
    orders = (o for n in range(1, len(problem) + 1) for o in permutations(range(len(problem)), n))
    best = max(problem.objective(order) for order in orders if problem.allows(order))
    assert summary.objective == pytest.approx(best, abs=1e-4)


def test_neighbours_are_among_the_edges_of_least_overlap(parser):
    summary, request, plan = planned("entity-path", parser(collect(parser, TEXTS)), 80)
    kept = kept_edges(request, plan.units, 0.8)
    assert kept[np.triu_indices(len(kept), 1)].mean() == pytest.approx(0.8, abs=0.02)
    texts = [request.text.sentences[unit].text for unit in plan.units]
    path = [texts.index(sentence.text) for sentence in summary.sentences]
    assert summary.optimal and len(path) > 2 and all(kept[i, j] for i, j in pairwise(path))


@pytest.mark.parametrize("method", METHODS)
def test_text_without_entities(parser, method):
    doc = parser("Go away quickly. Come here slowly now. Never stop. Run fast.")
    assert 0 < len(summarize(doc, method=method, words=5).text.split()) <= 5
    assert with_grid(doc)._.coherence == with_grid(parser(""))._.coherence == 0


def test_without_a_parser_the_error_names_one():
    for method in METHODS:
        with pytest.raises(SummarizerError, match=f"{method}.*parser.*download en_core_web_sm"):
            summarize(TEXTS[0], method=method)
    with pytest.raises(SummarizerError, match="parser"):
        with_grid(spacy.blank("en")(STORY))
