"""Cover the most valuable unigrams and bigrams, counting each once."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model

from ..analysis.concepts import concepts, counted_weights
from ..analysis.salience.prediction import Salience, remembered, saliences
from ..analysis.salience.weights import FILE_NAME, dump_weights, load_weights, shipped_weights
from ..checks import check_choice
from ..errors import SummarizerError
from ..text.arrays import TextArrays
from . import answers, collection, filing
from .candidates import Costs, readable_plan
from .conversation import in_conversation
from .plan import Method, Plan, Request
from .sections import by_structure
from .steering import matched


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
SHORT = 16  # words; a shorter sentence does not rank higher for its density


@registry.misc("spacy_summ.Coverage.v1")
def make_coverage(
    weights: str = "learned", path: str | None = None, default_words: int = 100
) -> Method:
    return Coverage(weights, path, default_words)


class Coverage:
    """`weights` are "learned" or "counted". `path` names a pipeline with a trained
    `summ_salience`. Without it, the weights are those that this component left on the Doc; else
    those that the pipeline was saved with; else the shipped ones. `default_words` is the budget
    where none is given."""

    def __init__(
        self, weights: str = "learned", path: str | None = None, default_words: int = 100
    ) -> None:
        check_choice("weights", weights, ("learned", "counted"))
        self.weights, self.path, self.default_words = weights, path, default_words
        self._network: Model | None = None

    def prepare(self, docs: Sequence[Doc], texts: Sequence[TextArrays]) -> None:
        """Do for a whole batch what each call would do for its own Doc."""
        self._saliences(docs, texts)

    def __call__(self, request: Request) -> Plan:
        if plan := collection.large_plan(request):
            return plan
        text = request.text
        (found,) = self._saliences([request.doc], [text])
        balance = SEVERAL if len(text.sources) > 1 else ONE_DOCUMENT
        known: list = text.derived("coverage", list)  # for the next budget or query
        if not known or known[0] is not found:
            known[:] = found, _worth(text, found, balance)
        weights, unit_scores, worth, lengths = known[1]
        is_shipped = self.weights == "learned" and self.path is None
        if is_shipped and (plan := filing.plan(request, worth / lengths)):
            return plan
        if plan := answers.plan(request, weights, unit_scores, balance.costs):
            return plan
        if self.weights == "learned":
            gains = by_structure(request, worth, lengths) + in_conversation(text, worth, lengths)
            worth, unit_scores = worth + gains, unit_scores + gains
        scores = worth / lengths
        plan = collection.plan(request, scores)
        plan = plan or readable_plan(request, scores, unit_scores, weights, balance.costs)
        return replace(plan, matched=matched(request, None))

    def to_bytes(self) -> bytes:
        """So that a saved pipeline needs no `path`, and an upgrade does not change its weights."""
        if self.weights == "counted":
            return b""
        network = self._own_network()
        return dump_weights(network) if network else shipped_weights()

    def from_bytes(self, data: bytes) -> None:
        self._network = load_weights(data)

    def _saliences(self, docs: Sequence[Doc], texts: Sequence[TextArrays]) -> list[Salience]:
        if self.weights == "counted":
            return [Salience(counted_weights(text), np.zeros(len(text))) for text in texts]
        network = self._own_network()
        if network and self.path is not None:
            return remembered(network, docs, texts)
        return saliences(docs, texts, network)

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


def _worth(text: TextArrays, salience: Salience, balance: Balance) -> tuple[np.ndarray, ...]:
    """What each concept earns; what each sentence earns besides, its whole worth and its length."""
    found, (weights, per_word) = concepts(text), salience
    repeats = found.sum_by_sentence(weights**3 * ~found.is_bigram)
    weights = weights * np.where(found.is_bigram, 1, balance.unigram)
    unit_scores = balance.sentence * per_word * text.word_count + balance.repeats * repeats
    worth = found.sum_by_sentence(weights) + unit_scores
    lengths = np.maximum(text.word_count, SHORT)
    return weights, unit_scores, worth, lengths
