"""Blocks in a Doc: `doc.spans["blocks"]`, or what spacy-layout found."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup

from ..structure import document as kinds
from ..structure.document import KINDS, Block
from ..structure.given import reading_order
from .annotations import store_spans, stored_spans
from .tokens import Tokens

BLOCKS_KEY, LAYOUT_KEY = "blocks", "layout"

_LAYOUT_KINDS = {
    **dict.fromkeys(("title", "section_header"), kinds.HEADING),
    **dict.fromkeys(("text", "paragraph"), kinds.PARAGRAPH),
    **dict.fromkeys(("page_header", "page_footer", "document_index", "picture"), kinds.FURNITURE),
    **dict.fromkeys(("code", "formula"), kinds.CODE),
    "list_item": kinds.ITEM,
    "table": kinds.ROW,
    "caption": kinds.CAPTION,
    "footnote": kinds.NOTE,
    "reference": kinds.REFERENCE,
}

_known: "WeakKeyDictionary[Doc, tuple[Any, list[Block]]]" = WeakKeyDictionary()


def given_blocks(doc: Doc) -> list[Block]:
    """Those that the Doc has. A group of that name with other labels is not ours."""
    group = doc.spans.get(BLOCKS_KEY)
    if group and "blocks" in group.attrs and group.attrs.get("tokens") != len(doc):
        # Tokens were merged or split, which moves spans but not characters.
        return [_stored(entry) for entry in group.attrs["blocks"]]
    is_ours = group and ("blocks" in group.attrs or all(span.label_ in KINDS for span in group))
    if group and is_ours and stored_spans(doc, BLOCKS_KEY):
        # Reading a long group is slow, and each analysis asks whether the blocks have changed.
        spans = [(span.start_char, span.end_char, span.label) for span in group]
        mark = spans, list(group.attrs.get("blocks", ()))
        if doc not in _known or _known[doc][0] != mark:
            _known[doc] = (spans, list(map(dict, mark[1]))), _apart(_from_group(group))
        return _known[doc][1]
    layout = doc.spans.get(LAYOUT_KEY)
    if layout and any(span.label_ in _LAYOUT_KINDS for span in layout):
        return _apart([_from_layout(span) for span in layout])
    return []


def set_blocks(doc: Doc, blocks: Sequence[Block], tokens: Tokens) -> None:
    """Spans end at tokens and have only a label, so the attrs keep each block whole."""
    first, last = tokens.covering(*np.array([block[:2] for block in blocks], int).reshape(-1, 2).T)
    spans = zip(first.tolist(), np.maximum(first, last).tolist(), [block.kind for block in blocks])
    whole = [block.to_dict() for block in blocks]
    store_spans(doc, BLOCKS_KEY, spans, version=1, tokens=len(doc), blocks=whole)


def complete_blocks(doc: Doc, blocks: Sequence[Block], tokens: Tokens) -> None:
    """Store all of the Doc's blocks, unless a user has set or changed the group."""
    group = stored_spans(doc, BLOCKS_KEY)
    if not group or len(group) == len(group.attrs.get("blocks", ())) < len(blocks):
        set_blocks(doc, blocks, tokens)


def _from_group(group: SpanGroup) -> list[Block]:
    stored = [_stored(entry) for entry in group.attrs.get("blocks", ())]
    starts = [block.start for block in stored]
    blocks = []
    for span in group:
        start, end = span.start_char, span.end_char
        kind = span.label_ if span.label_ in KINDS else kinds.PARAGRAPH
        # Several blocks may start in one token, where no space lies between them.
        first = bisect_left(starts, start)
        same = [b._replace(kind=kind) for b in stored[first : first + 4] if _is_covered(b, span)]
        blocks += same or [Block(start, end, kind)]
    return list(dict.fromkeys(blocks))


def _is_covered(block: Block, span: Span) -> bool:
    if (block.start, block.end) == (span.start_char, span.end_char):
        return True
    if not len(span) or not span[-1].idx < block.end <= span.end_char:
        return False
    return block.start < span.start_char + len(span[0])


def _stored(entry: dict[str, Any]) -> Block:
    if "cues" in entry:
        entry = {**entry, "cues": tuple(map(tuple, entry["cues"]))}
    return Block(**entry)


def _from_layout(span: Span) -> Block:
    kind = _LAYOUT_KINDS.get(span.label_, kinds.PARAGRAPH)
    level = {"title": 1, "section_header": 2}.get(span.label_)
    layout = span._.layout if Span.has_extension("layout") else None
    return Block(span.start_char, span.end_char, kind, level, getattr(layout, "page_no", None))


def _apart(blocks: list[Block]) -> list[Block]:
    """In order. Of two that overlap, the later cuts the earlier short, unless it is furniture."""
    apart: list[Block] = []
    outer = 0
    for block in sorted(blocks, key=reading_order):
        if apart and block.start < apart[outer].end:
            if block.kind == kinds.FURNITURE and block.end <= apart[outer].end:
                apart.append(block)
                continue
            apart[outer] = apart[outer]._replace(end=block.start)
        outer = len(apart)
        apart.append(block)
    return apart
