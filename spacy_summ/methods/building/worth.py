"""What concepts and sentences are worth to a general summary."""

from typing import NamedTuple

import numpy as np

from ...analysis.concepts import concepts
from ...analysis.salience import Salience, salience
from ...text.arrays import TextArrays
from ..plan import Request
from .candidates import Costs

SHORT = 16  # words; a shorter sentence does not rank higher for its density


class Balance(NamedTuple):
    """What a unigram and a sentence's own score count beside a bigram."""

    unigram: float
    sentence: float
    repeats: float
    """Earned at every use of a near-certain word, which people's summaries repeat."""
    costs: Costs


# Chosen on held-out training tasks. Several documents are mostly news, where pronouns are clearer.
ONE_DOCUMENT = Balance(0.5, 0.15, 0.25, Costs(word=0.05, doubt=20, doubt_with_chains=60))
SEVERAL = Balance(0.4, 0.2, 0.1, Costs(word=0.05, doubt=10, doubt_with_chains=20))


class Worth(NamedTuple):
    weights: np.ndarray
    """What each concept earns, once."""
    unit_scores: np.ndarray
    """What each sentence earns besides."""
    totals: np.ndarray
    """What each sentence would earn alone."""
    lengths: np.ndarray
    """In words, and at least `SHORT`."""
    costs: Costs

    @property
    def density(self) -> np.ndarray:
        return self.totals / self.lengths

    def plus(self, gains: np.ndarray | float) -> "Worth":
        return self._replace(unit_scores=self.unit_scores + gains, totals=self.totals + gains)


def general_worth(request: Request) -> Worth:
    arrays = request.text
    predicted = request.salience or salience(request.doc, arrays)
    # The result holds on to `predicted`, so no other object can take its id.
    return arrays.latest("worth", id(predicted), lambda: (predicted, _worth(arrays, predicted)))[1]


def _worth(arrays: TextArrays, predicted: Salience) -> Worth:
    balance = SEVERAL if len(arrays.sources) > 1 else ONE_DOCUMENT
    table, chances = concepts(arrays), predicted.concepts
    repeats = table.sum_by_sentence(chances**3 * ~table.is_bigram)
    weights = chances * np.where(table.is_bigram, 1, balance.unigram)
    unit_scores = balance.sentence * predicted.sentences * arrays.word_count
    unit_scores = unit_scores + balance.repeats * repeats
    totals = table.sum_by_sentence(weights) + unit_scores
    return Worth(weights, unit_scores, totals, np.maximum(arrays.word_count, SHORT), balance.costs)
