"""What components keep on a Doc, and whether it still fits that Doc.

Merging or splitting tokens, and `Doc.from_docs`, leave annotations that describe another Doc.
These count as missing, so they are made again. Each analysis has one function that reads its
annotation from here and else computes it; a component stores what that function gives.
"""

import zlib
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup

_PREFIX = "spacy_summ."
_STAMP = "spacy_summ:"


def store_spans(doc: Doc, key: str, spans: Iterable[tuple[int, int, str]], **attrs: Any) -> None:
    """Set `doc.spans[key]` from token offsets and labels. Each span's `id` tells how many tokens
    its Doc had, because `Doc.from_docs` keeps that and drops a group's `attrs`."""
    stamp = doc.vocab.strings.add(f"{_STAMP}{len(doc)}")
    made = [Span(doc, start, end, label=label, span_id=stamp) for start, end, label in spans]
    doc.spans[key] = SpanGroup(doc, name=key, spans=made, attrs=attrs)


def stored_spans(doc: Doc, key: str) -> SpanGroup | None:
    """`doc.spans[key]`; None if it is missing or empty, or if we made it for other tokens.
    Spans that the user made are always taken as they are."""
    group = doc.spans.get(key)
    if not group or group.attrs.get("tokens", len(doc)) != len(doc):  # 0.1 had no stamps
        return None
    strings = doc.vocab.strings
    for stamp in {strings[span.id] for span in (group[0], group[-1]) if span.id in strings}:
        if stamp.startswith(_STAMP) and stamp != f"{_STAMP}{len(doc)}":
            return None
    return group


def store_values(
    doc: Doc, name: str, version: int, values: Mapping[str, Any], units: np.ndarray | None = None
) -> None:
    """Keep values that msgpack can hold. If they depend on how the Doc is divided, `units` are
    the offsets of those parts, such as `text.token_start` for sentences."""
    entry = {**values, "version": version, "tokens": len(doc)}
    if units is not None:
        entry["units"] = _checksum(units)
    doc.user_data[_PREFIX + name] = entry


def stored_values(
    doc: Doc, name: str, version: int, units: np.ndarray | None = None
) -> dict[str, Any] | None:
    """None if there are none of this version, or if they are for other tokens or other `units`."""
    entry = dict(doc.user_data.get(_PREFIX + name) or {})
    if entry.pop("version", None) != version or entry.pop("tokens", len(doc)) != len(doc):
        return None
    checksum = entry.pop("units", None)
    return entry if units is None or checksum in (None, _checksum(units)) else None


def has_values(doc: Doc, name: str) -> bool:
    return _PREFIX + name in doc.user_data


def _checksum(units: np.ndarray) -> int:
    return zlib.crc32(np.asarray(units, dtype="<i8").tobytes())
