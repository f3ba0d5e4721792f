"""The parser's losses and gradients on one annotated text."""

from dataclasses import dataclass

import numpy as np

from .features import Splits, Units, token_features
from .network import ScorerInput
from .parser import DiscourseParser, places
from .storage import Discourse
from .syntax import SENTENCE, Syntax
from .tree import Node


@dataclass(frozen=True, eq=False)
class Lesson:
    """A text's features and right answers, which are the same in every epoch."""

    tokens: np.ndarray
    is_start: np.ndarray
    edus: np.ndarray
    splits: Splits
    true: np.ndarray
    """The right ones among `splits`, one for each of `labels`."""
    labels: list[str]


def label_of(node: Node) -> str:
    return f"{node.nuclearity}:{node.relation}"


def lesson(syntax: Syntax, gold: Discourse) -> Lesson:
    starts = places(syntax, gold.token_start)
    inside = np.flatnonzero(syntax.gap < SENTENCE)
    units = Units(syntax, starts)
    start, split, end = np.array([node[:3] for node in gold.tree.nodes], dtype=int).reshape(-1, 3).T
    splits = units.splits(start, end, split)
    return Lesson(
        tokens=token_features(syntax)[inside],
        is_start=np.isin(inside, starts)[:, None],
        edus=units.features(),
        splits=splits,
        true=np.flatnonzero(splits.split == split[splits.run]),
        labels=[label_of(node) for node in gold.tree.nodes],
    )


def learn_segments(parser: DiscourseParser, text: Lesson) -> float:
    if not len(text.tokens):
        return 0.0
    scores, backprop = parser.model.get_ref("segmenter").begin_update(text.tokens)
    backprop((parser.model.ops.sigmoid(scores) - text.is_start).astype("float32"))
    return float(np.logaddexp(0, np.where(text.is_start, -scores, scores)).sum())


def learn_tree(parser: DiscourseParser, text: Lesson) -> float:
    """Cross-entropy of each node's split among its rivals, and of its label."""
    if not text.labels:
        return 0.0
    encoded, backprop_encoder = parser.model.get_ref("encoder").begin_update(text.edus)
    inputs = ScorerInput.of(encoded, text.splits)
    scores, backprop = parser.model.get_ref("scorer").begin_update(inputs)

    true, label = text.true, 1 + np.array([parser.labels.index(name) for name in text.labels])
    gradient = np.zeros_like(scores)
    gradient[:, 0] = text.splits.shares(scores[:, 0])
    gradient[true, 1:] = parser.model.ops.softmax(scores[true, 1:])
    loss = -np.log(gradient[true, 0] * gradient[true, label] + 1e-12).sum()
    gradient[true, 0] -= 1
    gradient[true, label] -= 1
    backprop_encoder(backprop(gradient).reshape(encoded.shape))
    return float(loss)
