"""What concepts and sentences are worth to a general summary."""

from typing import NamedTuple

import numpy as np

from ...analysis.concepts import concepts
from ...analysis.salience import Salience, salience
from ...analysis.salience.labels import Labels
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


# Chosen in the folds of points-train, and on held-out articles.
MAIN_POINT = 1.5  # what its chance counts beside a key point's
FULLNESS = 0.12  # a power of the length, which keeps many short guesses from winning
JUNK, LEANS = 7, 0.4  # how much those chances scale a sentence's worth down
OVERLAP = 0.1  # its share of the worth, outside news; the rest goes by key points
LABEL_COSTS = Costs(word=0, sentence=0.5, doubt=0, doubt_with_chains=0)
BEST = 5  # sentences, by whose worth two measures are brought to one scale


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
    """By concepts; but a sentence model that a user trained counts on every route."""
    labels = request.labels
    return blended_worth(request, trained_share(labels) if labels and labels.trained_on else 1)


def trained_share(labels: Labels) -> float:
    """What concepts count beside a user's sentence model. Only references train their scorer."""
    return 0.5 if "references" in labels.trained_on else 0


def blended_worth(request: Request, concept_share: float) -> Worth:
    """The sentence model gives the rest."""
    arrays, labels = request.text, request.labels
    if labels is None or concept_share == 1:
        return _concept_worth(request)
    lengths = np.maximum(arrays.word_count, SHORT)

    def best(totals: np.ndarray) -> float:
        return float(np.sort(totals / lengths * arrays.is_prose)[-BEST:].sum()) or 1

    points = (labels.key_point + MAIN_POINT * labels.main_point) * arrays.word_count**FULLNESS
    points *= 1 - LEANS * labels.needs_context
    overlap, share = labels.overlap * arrays.word_count, _overlap_share(labels)
    totals = (1 - share) / best(points) * points + share / best(overlap) * overlap
    totals *= (1 - labels.junk) ** JUNK
    if not concept_share:
        return Worth(np.zeros(len(concepts(arrays))), totals, totals, lengths, LABEL_COSTS)
    by_concepts = _concept_worth(request)
    return by_concepts.plus((1 / concept_share - 1) * best(by_concepts.totals) * totals)


def _overlap_share(labels: Labels) -> float:
    """People's summaries of news keep close to its opening, as the overlap has learned."""
    if labels.trained_on == ("references",):
        return 1
    news = 0 if labels.trained_on else labels.news.mean()
    return OVERLAP + (1 - OVERLAP) * news


def _concept_worth(request: Request) -> Worth:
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
