"""Wang et al. (2016): a summary is the best path through sentences that share entities."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from spacy.util import registry

from ..analysis.concepts import concepts, counted_weights
from ..analysis.entities.grid import ABSENT
from ..analysis.entities.model import EntityModel, shipped_model
from ..analysis.entities.reading import entity_grid
from ..analysis.readability.dependence import dependence
from ..analysis.vectors import term_counts
from ..checks import check_range
from ..selection.problem import Problem
from .building.candidates import best_that_fit, candidate_count
from .building.repeats import near_repeats
from .building.steering import earned, matched, query_relevance, steered
from .plan import Method, Plan, Request

SHORT = 16  # words; a shorter sentence does not rank higher for its density
LEAD_BIAS = 1.0
MOST_CANDIDATES = 150  # the graph has the square of this many edges


@registry.misc("spacy_summ.EntityPath.v1")
def make_entity_path(alpha: float = 0.4, edges: float = 0.8, candidates: int = 20) -> Method:
    check_range("alpha", alpha, 0, 1)
    return EntityGraph(edges, candidates, alpha)


@registry.misc("spacy_summ.EntityGlobal.v1")
def make_entity_global(edges: float = 0.8, candidates: int = 20) -> Method:
    return EntityGraph(edges, candidates, None)


@dataclass
class EntityGraph:
    """The local model, in which `alpha` weighs entities against transitions; without `alpha`, the
    global model. `edges` is the share of edges kept: those with the least word overlap."""

    edges: float
    candidates: int
    alpha: float | None
    model: EntityModel | None = None
    """That of a saved pipeline."""

    def __post_init__(self) -> None:
        check_range("edges", self.edges, 0, 1)
        check_range("candidates", self.candidates, 1, MOST_CANDIDATES)

    def __call__(self, request: Request) -> Plan:
        arrays = request.text
        name = "entity-global" if self.alpha is None else "entity-path"
        grid = entity_grid(request.doc, arrays, f"The method {name!r}")
        weights = (self.model or shipped_model()).importance(grid)
        worth = np.bincount(grid.sentences[grid.row], weights[grid.entity], len(arrays))
        relevance = query_relevance(request)
        scores = steered(worth / np.maximum(arrays.word_count, SHORT), relevance)
        count = min(candidate_count(request, self.candidates), MOST_CANDIDATES)
        promise = _promise(request)
        promise = np.maximum(promise, relevance.sentences) if relevance else promise
        units = best_that_fit(request, scores * promise, count)
        for_query = earned(relevance, worth.max())[units] if relevance else np.zeros(len(units))

        place = np.full(len(arrays), -1)
        place[units] = np.arange(len(units))
        unit = place[grid.sentences[grid.row]]
        present, column = np.unique(grid.entity[unit >= 0], return_inverse=True)
        roles = np.full((len(units), len(present)), ABSENT)
        roles[unit[unit >= 0], column] = grid.role[unit >= 0]
        transitions = grid.transition_table[present]

        covers = [concepts(arrays).of(unit) for unit in units.tolist()]
        problem = Problem(
            lengths=request.lengths[units],
            budget=request.budget,
            scores=for_query,
            adjacency=np.where(kept_edges(request, units, self.edges), 0.0, -np.inf),
            excludes=near_repeats([c[c >= len(arrays.terms)] for c in covers]),
        )
        if self.alpha is None:
            score = partial(global_score, roles, transitions, weights[present])
            problem = replace(problem, sequence_score=score)
        else:
            adjacency = problem.adjacency + (1 - self.alpha) * local_gains(roles, transitions)
            gains = for_query + self.alpha * worth[units]
            problem = replace(problem, scores=gains, adjacency=adjacency)
        return Plan(scores, problem, units, matched=matched(request, relevance))

    def to_bytes(self) -> bytes:
        return (self.model or shipped_model()).to_bytes()

    def from_bytes(self, data: bytes) -> None:
        self.model = EntityModel.from_bytes(data)


def _promise(request: Request) -> np.ndarray:
    """For pruning only. A path takes sentences out of their order, so they should stand alone.
    Entities do not tell what is said of them, so the wording should recur in other sources too."""
    arrays = request.text
    counts = concepts(arrays).sum_by_sentence(counted_weights(arrays))
    recurrence = 0.1 + counts / np.maximum(arrays.word_count, SHORT)
    needs = dependence(request.doc, arrays)
    stands_alone = np.array([needs.bundle(i) == [i] for i in range(len(arrays))])
    return recurrence * (1 + LEAD_BIAS / (1 + arrays.position)) * np.where(stands_alone, 1, 0.1)


def kept_edges(request: Request, units: np.ndarray, share: float) -> np.ndarray:
    """Which pairs of `units` may be neighbours: the `share` with the least word overlap."""
    if len(units) < 2:
        return np.ones((len(units), len(units)), dtype=bool)
    vectors = term_counts(request.text).boolean().normalized().matrix()[units]
    overlap = np.round((vectors @ vectors.T).toarray(), 9)
    pairs = overlap[np.triu_indices(len(units), 1)]
    return overlap <= np.quantile(pairs, share, method="inverted_cdf")


def local_gains(roles: np.ndarray, transitions: np.ndarray) -> np.ndarray:
    """Equation 3: for each two sentences, the transition probabilities of the entities in them."""
    seen = transitions.copy()
    seen[:, ABSENT, ABSENT] = 0
    has_role = np.eye(4)[roles]
    return np.einsum("iea,eab,jeb->ij", has_role, seen, has_role, optimize=True)


def global_score(
    roles: np.ndarray, transitions: np.ndarray, weights: np.ndarray, sequence: Sequence[int]
) -> float:
    """Equation 1, over the entities that the sequence mentions.

    It starts and ends in the absent state, or a lone sentence would win with its empty product.
    """
    chosen = roles[list(sequence)]
    present = np.flatnonzero((chosen != ABSENT).any(axis=0))
    states = np.full((len(chosen) + 2, len(present)), ABSENT)
    states[1:-1] = chosen[:, present]
    steps = transitions[present, states[:-1], states[1:]]
    return float(weights[present] @ steps.prod(axis=0) ** (1 / len(steps)))
