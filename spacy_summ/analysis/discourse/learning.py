"""The parser's losses and gradients on one annotated text."""

import numpy as np

from .features import Units, token_features
from .parser import DiscourseParser
from .syntax import SENTENCE, Syntax
from .tree import Node, Tree


def label_of(node: Node) -> str:
    return f"{node.nuclearity}:{node.relation}"


def learn_segments(parser: DiscourseParser, syntax: Syntax, starts: np.ndarray) -> float:
    inside = np.flatnonzero(syntax.gap < SENTENCE)
    if not len(inside):
        return 0.0
    features = token_features(syntax)[inside]
    scores, backprop = parser.model.get_ref("segmenter").begin_update(features)
    is_start = np.isin(inside, starts)[:, None]
    backprop((parser.model.ops.sigmoid(scores) - is_start).astype("float32"))
    return float(np.logaddexp(0, np.where(is_start, -scores, scores)).sum())


def learn_tree(parser: DiscourseParser, units: Units, tree: Tree) -> float:
    """Cross-entropy of each node's split among its rivals, and of its label."""
    if not tree.nodes:
        return 0.0
    start, split, end = np.array([node[:3] for node in tree.nodes]).T
    splits = units.splits(start, end, split)
    encoded, backprop_encoder = parser.model.get_ref("encoder").begin_update(units.features())
    scores, backprop = parser.model.get_ref("scorer").begin_update((encoded, splits))

    true = np.flatnonzero(splits.split == split[splits.run])
    label = 1 + np.array([parser.labels.index(label_of(node)) for node in tree.nodes])
    gradient = np.zeros_like(scores)
    gradient[:, 0] = splits.shares(scores[:, 0])
    gradient[true, 1:] = parser.model.ops.softmax(scores[true, 1:])
    loss = -np.log(gradient[true, 0] * gradient[true, label] + 1e-12).sum()
    gradient[true, 0] -= 1
    gradient[true, label] -= 1
    backprop_encoder(backprop(gradient))
    return float(loss)
