"""Cover the most valuable unigrams and bigrams, counting each once."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.util import registry
from thinc.api import Model

from ..analysis.concepts import concepts, counted_weights
from ..analysis.relevance.query import Match, match
from ..analysis.salience.weights import FILE_NAME, dump_weights, load_weights, salience
from ..checks import check_choice
from ..errors import SummarizerError
from .candidates import Costs, readable_plan
from .plan import Method, Plan, Request


class Balance(NamedTuple):
    """What a unigram and a sentence's own score count beside a bigram."""

    unigram: float
    sentence: float
    costs: Costs


# By cross-validation. Several documents are mostly news, where pronouns are clearer.
ONE_DOCUMENT = Balance(0.5, 0.15, Costs(word=0.05, doubt=30, doubt_with_chains=60))
SEVERAL = Balance(0.25, 0.5, Costs(word=0.05, doubt=10, doubt_with_chains=20))
REPEATS = 0.1  # earned at every use of a near-certain word, which people's summaries repeat
SHORT = 16  # words; a shorter sentence does not rank higher for its density


@registry.misc("spacy_summ.Coverage.v1")
def make_coverage(weights: str = "learned", path: str | None = None) -> Method:
    return Coverage(weights, path)


class Coverage:
    """`weights` are "learned" or "counted". `path` names a pipeline with a trained
    `summ_salience`; without it, the weights are those that this component left on the Doc, or
    else the shipped ones."""

    def __init__(self, weights: str = "learned", path: str | None = None) -> None:
        check_choice("weights", weights, ("learned", "counted"))
        self.weights, self.path = weights, path
        self._network: Model | None = None

    def __call__(self, request: Request) -> Plan:
        text = request.text
        found = concepts(text)
        if self.weights == "counted":
            weights, per_word = counted_weights(text), np.zeros(len(text))
        else:
            weights, per_word = salience(request.doc, text, self._own_network())
        balance = SEVERAL if len(text.sources) > 1 else ONE_DOCUMENT
        repeats = found.sum_by_sentence(weights**3 * ~found.is_bigram)
        weights = weights * np.where(found.is_bigram, 1, balance.unigram)
        unit_scores = balance.sentence * per_word * text.word_count + REPEATS * repeats
        if asked := match(text, request.query):
            weights, unit_scores = _steered(request, asked, weights, unit_scores)
        worth = found.sum_by_sentence(weights) + unit_scores
        return readable_plan(
            request, worth / np.maximum(text.word_count, SHORT), unit_scores, weights, balance.costs
        )

    def to_bytes(self) -> bytes:
        """The user's own weights, so that a saved pipeline does not need `path`."""
        network = self._own_network()
        return dump_weights(network) if network else b""

    def from_bytes(self, data: bytes) -> None:
        self._network = load_weights(data)

    def _own_network(self) -> Model | None:
        # Not read in __init__: a saved pipeline has its own copy, and the folder may be gone.
        if self._network is None and self.path is not None:
            path = Path(self.path)
            found = [
                f for f in (path, path / FILE_NAME, *path.glob(f"*/{FILE_NAME}")) if f.is_file()
            ]
            if not found:
                raise SummarizerError(
                    f"There are no salience weights in {path}. Give the folder of a pipeline that "
                    "was trained with 'summ_salience', such as training/model-best."
                )
            self.from_bytes(found[0].read_bytes())
        return self._network


def _steered(
    request: Request, asked: Match, weights: np.ndarray, unit_scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Raise the concepts near the query's terms, and pay for those terms and their sentences.

    A short query has few terms with large shares, so it steers harder than a long one.
    """
    text, found = request.text, concepts(request.text)
    worth = found.sum_by_sentence(weights) + unit_scores
    best = (worth / np.maximum(text.word_count, SHORT)).max() * SHORT
    context = found.sum_by_concept(asked.sentences[found.entry_sentence])
    weights = weights * (1 + context / np.maximum(found.sum_by_concept(), 1))
    weights[: len(text.terms)] += best * asked.terms
    return weights, unit_scores + best * asked.sentences**2
