"""A linear model of wording, and over it a few small perceptrons that also see the layout."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np
import srsly

from ...analysis.salience.network import sigmoid
from ...analysis.sections import Section
from ...errors import SummarizerError
from ...text.arrays import TextArrays
from .features import features

FORMAT_VERSION = 1
KINDS = 3
"""A report's references by length: mostly highlights, chairman's and chief executive's."""

Layers = Sequence[tuple[np.ndarray, np.ndarray]]


@dataclass(frozen=True, eq=False)
class Narrative:
    terms: list[str]
    term_weights: np.ndarray
    networks: Sequence[Layers]

    def worth(self, text: TextArrays, found: list[Section]) -> np.ndarray:
        """For each sentence and kind, the chance that it is in such a reference, times what one
        word of that reference adds to an F1."""
        sentence, term, value = bag_entries(text, self.terms)
        weights = self.term_weights[term].T
        wording = np.array([np.bincount(sentence, value * w, len(text)) for w in weights]).T
        return self.from_features(features(text, found, wording))

    def from_features(self, table: np.ndarray) -> np.ndarray:
        total = np.zeros((len(table), KINDS))
        for layers in self.networks:
            values = table.astype(float)  # in single precision, machines differ in their picks
            for weights, bias in layers[:-1]:
                values = np.maximum(values @ weights.T + bias, 0)
            total += sigmoid(values @ layers[-1][0].T + layers[-1][1])
        return total / len(self.networks)

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps({"version": FORMAT_VERSION, **vars(self)})

    @classmethod
    def from_bytes(cls, data: bytes) -> "Narrative":
        try:
            saved = srsly.msgpack_loads(data)
            if saved["version"] == FORMAT_VERSION:
                return cls(list(saved["terms"]), saved["term_weights"], saved["networks"])
        except (ValueError, TypeError, KeyError):
            pass
        raise SummarizerError(
            "The narrative weights are damaged, or from another version of spacy-summ. Train them "
            "again with: python -m spacy_summ.training.narrative"
        )

    @classmethod
    def from_disk(cls, path: str) -> "Narrative":
        try:
            return cls.from_bytes(Path(path).read_bytes())
        except OSError as error:
            raise SummarizerError(f"Cannot read the weights {path}: {error.strerror}.") from None


@cache
def shipped_narrative() -> Narrative:
    return Narrative.from_bytes(
        (files("spacy_summ.models") / "shipped/narrative.msgpack").read_bytes()
    )


def bag_entries(text: TextArrays, terms: Sequence[str]) -> tuple[np.ndarray, ...]:
    """The sentence, the place in `terms` and the value of each word that is one of them."""
    number = {term: i for i, term in enumerate(terms)}
    term = np.array([number.get(term, -1) for term in text.terms], dtype=int)[text.words.term]
    sentence = text.words.sentence[term >= 0]
    return sentence, term[term >= 0], 1 / np.sqrt(text.word_count[sentence] + 5)
