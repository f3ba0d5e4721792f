"""A linear model of wording, and over it a few small perceptrons that also see the layout."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from thinc.api import Linear, Model, Relu, chain

from ...analysis.sections import Section
from ...models.weights import Weights, WeightsFormat, fill_network, network_arrays
from ...text.arrays import TextArrays
from .features import features

KINDS = 3
"""A report's references by length: mostly highlights, chairman's and chief executive's."""
DECIMALS = 4  # machines differ in the last bits of single precision, which must not decide a pick
FORMAT = WeightsFormat("narrative", 1, "Train them again with: python -m scripts.train.narrative")


def network(first: int | None = None, second: int | None = None) -> Model:
    """From features to the logit of each kind."""
    return chain(Relu(first), Relu(second), Linear(KINDS))


@dataclass(frozen=True, eq=False)
class Narrative:
    terms: list[str]
    term_weights: np.ndarray
    networks: Sequence[Model]

    def worth(self, arrays: TextArrays, sections: list[Section]) -> np.ndarray:
        """For each sentence and kind, the chance that it is in such a reference, times what one
        word of that reference adds to an F1."""
        sentence, term, value = bag_entries(arrays, self.terms)
        weights = self.term_weights[term].T
        wording = np.array([np.bincount(sentence, value * w, len(arrays)) for w in weights]).T
        table = np.ascontiguousarray(features(arrays, sections, wording))
        chances = [one.ops.sigmoid(one.predict(table)) for one in self.networks]
        return np.mean(chances, axis=0, dtype=float).round(DECIMALS)

    def to_bytes(self) -> bytes:
        arrays = {**network_arrays(*self.networks), "terms": self.term_weights}
        return FORMAT.dump(arrays, {"terms": self.terms, "networks": len(self.networks)})


@lru_cache(maxsize=4)
def load_narrative(data: bytes) -> Narrative:
    def build(weights: Weights) -> Narrative:
        networks = [network() for _ in range(weights.meta["networks"])]
        fill_network(weights.arrays, *networks)
        return Narrative(list(weights.meta["terms"]), weights.arrays["terms"], networks)

    return FORMAT.load(data, build)


def bag_entries(arrays: TextArrays, terms: Sequence[str]) -> tuple[np.ndarray, ...]:
    """The sentence, the place in `terms` and the value of each word that is one of them."""
    number = {term: i for i, term in enumerate(terms)}
    term = np.array([number.get(term, -1) for term in arrays.terms], dtype=int)[arrays.words.term]
    sentence = arrays.words.sentence[term >= 0]
    return sentence, term[term >= 0], 1 / np.sqrt(arrays.word_count[sentence] + 5)
