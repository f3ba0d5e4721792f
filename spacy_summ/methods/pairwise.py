"""Coverage minus redundancy, summed over the pairs of chosen sentences.

Alguliev, Aliguliyev and Hajirahimova (2010), "Multi-Document Summarization Model Based on Integer
Linear Programming". Their variables choose pairs freely; here a pair counts exactly when both of
its sentences are chosen, and each sentence pays for its length once.
"""

from dataclasses import dataclass, replace

import numpy as np
from spacy.util import registry

from ..analysis.relevance import Relevance
from ..analysis.vectors import Vectors, tf_isf
from ..checks import check_range
from ..selection.problem import Problem
from .building.ranked import MAX_SIMILARITY, long_enough, skimmed
from .building.steering import earned, matched, query_relevance, steered
from .plan import Method, Plan, Request

MIN_WORDS = 10  # the objective grows with the number of pairs, so it favours short sentences
CANDIDATES_PER_PLACE = 6
FEWEST_CANDIDATES = 20
MOST_CANDIDATES = 300


@registry.misc("spacy_summ.Pairwise.v1")
def make_pairwise(
    min_words: int = MIN_WORDS, max_similarity: float = MAX_SIMILARITY, lead_bias: float = 2.0
) -> Method:
    check_range("min_words", min_words, 0)
    check_range("max_similarity", max_similarity, 0, 1)
    check_range("lead_bias", lead_bias, 0)
    return Pairwise(min_words, max_similarity, lead_bias)


@dataclass(frozen=True)
class Pairwise:
    min_words: int
    max_similarity: float
    lead_bias: float
    """How much early sentences are favoured as candidates. The objective ignores position."""

    def __call__(self, request: Request) -> Plan:
        bearing = query_relevance(request)
        return replace(self._plan(request, bearing), matched=matched(request, bearing))

    def _plan(self, request: Request, bearing: Relevance | None) -> Plan:
        vectors = tf_isf(request.text)
        coverage = steered(vectors.cosine(vectors.total()), bearing)
        usable = long_enough(request, self.min_words)
        ranking = request.ranking(
            coverage * (1 + self.lead_bias / np.sqrt(1 + request.text.position))
        )
        ranking = ranking[usable[ranking] & (request.lengths[ranking] <= request.budget)]
        places = request.budget / max(request.lengths[request.eligible].mean(), 1)
        if min(2 * places, len(ranking)) > MOST_CANDIDATES:
            scores = greedy_scores(vectors, coverage, ranking, request.lengths, request.budget)
            return skimmed(request, scores, self.min_words, self.max_similarity)

        count = int(np.clip(CANDIDATES_PER_PLACE * places, FEWEST_CANDIDATES, MOST_CANDIDATES))
        units = np.sort(ranking[:count])
        rows = vectors.normalized().matrix()[units]
        similarity = (rows @ rows.T).toarray()
        pairs = np.add.outer(coverage[units], coverage[units]) - similarity
        np.fill_diagonal(pairs, 0)
        alike = np.argwhere(np.triu(similarity > self.max_similarity + 1e-9, 1)).tolist()
        gains = earned(bearing, coverage.max() * places) if bearing else np.zeros(len(coverage))
        problem = Problem(
            lengths=request.lengths[units],
            budget=request.budget,
            scores=gains[units],
            pairs=pairs,
            excludes=[(i, j) for i, j in alike],
        )
        return Plan(coverage, problem, units, has_required_context=usable.__getitem__)


def greedy_scores(
    vectors: Vectors, coverage: np.ndarray, units: np.ndarray, lengths: np.ndarray, budget: int
) -> np.ndarray:
    """For a summary too long for a table of pairs: 1 + 1/k for the kth of the `units` that adds
    most to the objective, until the budget is spent. The others keep their coverage."""
    rows = vectors.normalized().matrix()[units]
    by_term = rows.T.tocsr()
    scores, covered = coverage.copy(), coverage[units]
    gains = 1e-6 * covered  # the first has no partner
    for place in range(1, len(units) + 1):
        best = int(gains.round(12).argmax())
        scores[units[best]] = 1 + 1 / place
        budget -= lengths[units[best]]
        if budget <= 0:
            break
        gains += covered + covered[best] - (rows[[best]] @ by_term).toarray()[0]
        gains[best] = -np.inf
    return scores
