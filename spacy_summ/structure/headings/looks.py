"""Headings that a word processor's user typed in bold or large letters, in place of a style."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..sentences import ends_sentence

_LONGEST_HEADING = 14  # words
_USUAL_SIZE = 24  # half points


class Look(NamedTuple):
    size: float
    """In half points; 0 for the default."""
    is_bold: bool


def heading_ranks(paragraphs: Sequence[tuple[str, Look | None]]) -> list[int | None]:
    """For each short line that stands out from the body, its rank by size, from 0."""
    weights: Counter[Look] = Counter()
    for text, look in paragraphs:
        if look:
            weights[look] += len(text)
    body = max(weights, key=weights.__getitem__, default=Look(0, False))
    found = [look if look and _stands_out(text, look, body) else None for text, look in paragraphs]
    ranks = sorted(set(filter(None, found)), reverse=True)
    return [ranks.index(look) if look else None for look in found]


def _stands_out(text: str, look: Look, body: Look) -> bool:
    if len(text.split()) > _LONGEST_HEADING:
        return False
    is_clause = text.endswith((":", ",", ";")) or (ends_sentence(text) and text[-1] != "?")
    is_larger = look.size > max(body.size, _USUAL_SIZE * (not body.size))
    return not is_clause and (is_larger or look.is_bold > body.is_bold)
