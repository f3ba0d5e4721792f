"""Blocks that come from a user, as plain data."""

from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any

from ..errors import SummarizerError
from .document import FURNITURE, KINDS, Block

_TYPES = {
    **dict.fromkeys(("level", "page", "mark"), (Integral, int)),
    **dict.fromkeys(("speaker", "date"), (object, str)),
    "time": (Real, float),
}


def blocks_from(data: Any, size: int, owner: str) -> list[Block]:
    """The blocks of a text of `size` characters; none if `data` is something else of that name."""
    if isinstance(data, str | bytes | Mapping) or not isinstance(data, Iterable):
        return []
    entries = [entry.to_dict() if isinstance(entry, Block) else entry for entry in data]
    if not all(isinstance(e, Mapping) and {"start", "end", "kind"} <= e.keys() for e in entries):
        return []
    if not any(isinstance(entry["kind"], str) and entry["kind"] in KINDS for entry in entries):
        return []
    blocks = sorted((_block(entry, size, owner) for entry in entries), key=reading_order)
    end = 0
    for block in blocks:
        if block.start < end and (block.kind != FURNITURE or block.end > end):
            raise SummarizerError(
                f"{owner}: two blocks overlap at character {block.start}. "
                "Only furniture may lie inside another block."
            )
        end = max(end, block.end)
    return blocks


def reading_order(block: Block) -> tuple[int, int]:
    return block.start, -block.end


def _block(entry: Mapping[str, Any], size: int, owner: str) -> Block:
    start, end, kind = entry["start"], entry["end"], entry["kind"]
    if kind not in KINDS:
        raise SummarizerError(f"{owner}: a block's kind is {kind!r}. Use: {', '.join(KINDS)}.")
    if not (isinstance(start, Integral) and isinstance(end, Integral)) or not (
        0 <= int(start) <= int(end) <= size
    ):
        raise SummarizerError(
            f"{owner}: a block runs from {start!r} to {end!r}, and the text has {size:,} "
            "characters. If you changed the text, remove its 'blocks'."
        )
    fields: dict[str, Any] = {}
    for name, (accepted, plain) in _TYPES.items():
        value: Any = entry.get(name)
        if value is not None:
            is_accepted = isinstance(value, accepted)
            if not is_accepted or (accepted is not object and not 0 <= value < 1e15):
                raise SummarizerError(f"{owner}: a block's {name} must be a number, not {value!r}.")
            fields[name] = plain(value)
    try:
        cues = entry.get("cues")
        fields["cues"] = () if cues is None else tuple((int(at), float(time)) for at, time in cues)
    except (TypeError, ValueError):
        raise SummarizerError(f"{owner}: a block's cues must be [offset, seconds] pairs.") from None
    return Block(int(start), int(end), kind, **fields)
