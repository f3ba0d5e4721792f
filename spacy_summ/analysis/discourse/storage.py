"""EDUs and their tree as plain values, and their place on a Doc."""

from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup

from .tree import Tree

EDUS_KEY = "edus"

_FORMAT_VERSION = 1


@dataclass(frozen=True, eq=False)
class Discourse:
    token_start: np.ndarray
    token_end: np.ndarray
    tree: Tree


def store_discourse(doc: Doc, discourse: Discourse) -> None:
    starts, ends = discourse.token_start.tolist(), discourse.token_end.tolist()
    spans = [
        Span(doc, start, end, label="nucleus" if is_nucleus else "satellite")
        for start, end, is_nucleus in zip(starts, ends, discourse.tree.is_nucleus)
    ]
    attrs = {"version": _FORMAT_VERSION, "nodes": [list(node) for node in discourse.tree.nodes]}
    doc.spans[EDUS_KEY] = SpanGroup(doc, name=EDUS_KEY, spans=spans, attrs=attrs)


def stored_discourse(doc: Doc) -> Discourse | None:
    """None if there is no tree, or if EDUs have been added or removed since it was built."""
    group = doc.spans.get(EDUS_KEY)
    if not group or group.attrs.get("version") != _FORMAT_VERSION:
        return None
    if len(group.attrs["nodes"]) != len(group) - 1:
        return None
    start, end = np.array([(span.start, span.end) for span in group]).T
    return Discourse(start, end, Tree.of(group.attrs["nodes"]))
