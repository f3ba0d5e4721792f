"""A document is its text and its blocks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

PARAGRAPH, HEADING, ITEM, ROW, QUOTE = "paragraph", "heading", "item", "row", "quote"
CODE, CAPTION, NOTE, REFERENCE = "code", "caption", "note", "reference"
TURN, FURNITURE = "turn", "furniture"
KINDS = (PARAGRAPH, HEADING, ITEM, ROW, QUOTE, CODE, CAPTION, NOTE, REFERENCE, TURN, FURNITURE)
PROSE = frozenset({PARAGRAPH, ITEM, QUOTE, TURN})


class Block(NamedTuple):
    """Characters that no sentence runs out of. Blocks do not overlap, except that furniture may
    lie inside another block, as a running header does in a paragraph that crosses a page."""

    start: int
    end: int
    kind: str
    level: int | None = None
    """Of a heading or an item, from 1. A row of column heads has 0."""
    page: int | None = None
    """Where it starts, from 1. Each form feed inside it starts the next."""
    speaker: str | None = None
    time: float | None = None
    """Seconds from the start of a recording."""
    date: str | None = None
    """When a message was sent."""
    mark: int = 0
    """How many of its first characters only mark it, as "## ", "- " and "Ann: " do."""
    cues: tuple[tuple[int, float], ...] = ()
    """Later times within a turn, each after its offset from `start`."""

    def moved(self, by: int) -> "Block":
        return Block(self.start + by, self.end + by, *self[2:]) if by else self

    def to_dict(self) -> dict[str, Any]:
        """Plain data, with only the fields that apply."""
        data: dict[str, Any] = {"start": self.start, "end": self.end, "kind": self.kind}
        if self[3:] != _UNSET:
            data |= {k: v for k, v, unset in zip(self._fields[3:], self[3:], _UNSET) if v != unset}
        return {**data, "cues": list(map(list, self.cues))} if self.cues else data


_UNSET = Block(0, 0, PARAGRAPH)[3:]


@dataclass(frozen=True)
class Document:
    text: str
    blocks: list[Block] | None = None
    """`None` for plain text, whose blocks the finder gives once its language is known."""
    title: str | None = None
    date: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)
    """What else its format knows, such as a paper's authors."""

    def to_dict(self) -> dict[str, Any]:
        """What `summarize` takes, less an id."""
        blocks = None if self.blocks is None else [block.to_dict() for block in self.blocks]
        known = {"blocks": blocks, "title": self.title, "date": self.date, **self.fields}
        return {"text": self.text, **{k: v for k, v in known.items() if v is not None}}


@dataclass
class Writer:
    """Builds a document a block at a time."""

    parts: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    size: int = 0

    def add(self, kind: str, text: str, mark: str = "", gap: str = "\n\n", **fields: Any) -> None:
        """Append `mark` and `text` after `gap`, unless `text` is blank."""
        if text := text.strip():
            gap = gap if self.parts else ""
            start = self.size + len(gap)
            self.size = start + len(mark) + len(text)
            self.parts += [gap, mark, text]
            self.blocks.append(Block(start, self.size, kind, mark=len(mark), **fields))

    def document(self, title: str | None = None, date: str | None = None) -> Document:
        return Document("".join(self.parts), self.blocks, title, date)
