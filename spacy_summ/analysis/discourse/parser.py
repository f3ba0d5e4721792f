"""Segment a text into EDUs, and build and label their tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

import numpy as np
from thinc.api import Model

from ...models.weights import Precision, Weights, WeightsFormat, fill_network, network_arrays
from .decoding import likeliest_spans, split_by_layout
from .features import Splits, Units, token_features
from .network import ScorerInput, build_network
from .storage import Discourse
from .syntax import SENTENCE, Syntax
from .tree import NUCLEARITIES, Node, Tree

FORMAT = WeightsFormat("discourse", 1, "Train them again, with configs/discourse.cfg.")
_BATCH_TOKENS = 10_000
_BATCH_EDUS = 1_000


@dataclass(frozen=True, eq=False)
class DiscourseParser:
    model: Model
    labels: Sequence[str]
    """A nuclearity and a relation each, as in "NS:elaboration"."""

    @classmethod
    def untrained(cls, sizes: dict[str, int], labels: list[str]) -> "DiscourseParser":
        return cls(build_network(**sizes, outputs=1 + len(labels)).initialize(), labels)

    @classmethod
    def from_bytes(cls, data: bytes) -> "DiscourseParser":
        def build(weights: Weights) -> DiscourseParser:
            model = build_network(**weights.meta["sizes"])
            fill_network(weights.arrays, model)
            return cls(model, list(weights.meta["labels"]))

        return FORMAT.load(data, build)

    def to_bytes(self, precision: Precision = "exact") -> bytes:
        meta = {"sizes": self.model.attrs["sizes"], "labels": list(self.labels)}
        return FORMAT.dump(network_arrays(self.model), meta, precision=precision)

    def parse(self, syntax: Syntax, given: np.ndarray | None = None) -> Discourse:
        """`given` are the tokens at which EDUs start, if they are known."""
        if not len(syntax):
            return Discourse(syntax.token, syntax.token, Tree(()))
        starts = self.segment(syntax) if given is None else places(syntax, given)
        units = Units(syntax, starts)
        return Discourse(syntax.token[starts], syntax.token[units.ends - 1] + 1, self.tree(units))

    def segment(self, syntax: Syntax) -> np.ndarray:
        features, segmenter = token_features(syntax), self.model.get_ref("segmenter")
        batches = np.array_split(features, 1 + len(features) // _BATCH_TOKENS)
        scores = np.concatenate([segmenter.predict(batch)[:, 0] for batch in batches])
        return np.flatnonzero((scores > 0) | (syntax.gap >= SENTENCE))

    def tree(self, units: Units) -> Tree:
        encoded = self.model.get_ref("encoder").predict(units.features())

        def score(splits: Splits) -> np.ndarray:
            return self.model.get_ref("scorer").predict(ScorerInput.of(encoded, splits))

        by_layout, runs = split_by_layout(units.gap[:-1])
        nodes = [Node(*split, "NN", "joint") for split in by_layout]
        for _, batch in groupby(runs, key=lambda run: run[0] // _BATCH_EDUS):
            spans = likeliest_spans(units, score, list(batch))
            start, split, end = np.array(spans).T
            labels = self._labels(score(units.splits(start, end, split, rivals=False))[:, 1:])
            nodes += [Node(*place, *label.split(":", 1)) for place, label in zip(spans, labels)]
        return Tree.of(nodes)

    def _labels(self, scores: np.ndarray) -> list[str]:
        """The likeliest nuclearity, summed over relations, then its likeliest relation."""
        likelihood = np.exp(scores - scores.max(axis=1, keepdims=True))
        kinds = np.array([[name[:2] == kind for name in self.labels] for kind in NUCLEARITIES])
        allowed = kinds[(likelihood @ kinds.T).argmax(axis=1)]
        return [self.labels[i] for i in (likelihood * allowed).argmax(axis=1).tolist()]


@cache
def shipped_parser() -> DiscourseParser:
    return DiscourseParser.from_bytes(FORMAT.read())


def places(syntax: Syntax, tokens: np.ndarray) -> np.ndarray:
    """The places in `syntax` of EDUs that start at these tokens. The text's start is one."""
    place = np.searchsorted(syntax.token, tokens)
    return np.union1d(place[place < len(syntax)], [0])
