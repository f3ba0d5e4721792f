"""EDUs and their tree as plain values, and their place on a Doc."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ...text.annotations import store_spans, stored_spans
from .tree import Tree

EDUS_KEY = "edus"

_FORMAT_VERSION = 1


@dataclass(frozen=True, eq=False)
class Discourse:
    token_start: np.ndarray
    token_end: np.ndarray
    tree: Tree


def store_discourse(doc: Doc, discourse: Discourse, **attrs: Any) -> None:
    starts, ends = discourse.token_start.tolist(), discourse.token_end.tolist()
    labels = ["nucleus" if is_nucleus else "satellite" for is_nucleus in discourse.tree.is_nucleus]
    nodes = [list(node) for node in discourse.tree.nodes]
    store_spans(
        doc, EDUS_KEY, zip(starts, ends, labels), version=_FORMAT_VERSION, nodes=nodes, **attrs
    )


def stored_discourse(doc: Doc) -> Discourse | None:
    """None if there is no tree, or if its tokens or EDUs have changed since it was built."""
    group = stored_spans(doc, EDUS_KEY)
    if not group or group.attrs.get("version") != _FORMAT_VERSION:
        return None
    if len(group.attrs["nodes"]) != len(group) - 1:
        return None
    start, end = np.array([(span.start, span.end) for span in group]).T
    return Discourse(start, end, Tree.of(group.attrs["nodes"]))
