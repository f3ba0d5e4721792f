"""Passages that are JSON or source code, which have records and definitions for sentences."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from ..selection.budget import Budget
from ..structure.document import CODE, Writer

LONGEST_RECORD = 400  # characters; a longer one is taken apart
CODE_SHARE = 0.6  # of the lines

_CODE_LINE = re.compile(r"^(?:[ \t]+(?![-*•] )\S.*[^.,\s]|.*[{}(\[;:]|.* = .*)[ \t\r]*$", re.M)
_LINE = re.compile(r"^.*\S", re.M)
_DEFINITION = re.compile(r"\S.*(?:\n(?:.*\S.*|\s*[ \t]\S.*))*")

Path = tuple[str | int, ...]


class _Number(str):
    """As the source writes it, since a float would lose digits."""


class Json:
    """An object or an array, as records that are each kept whole or left out."""

    def __init__(self, source: str, budget: Budget | None) -> None:
        self.source, self.budget = source, budget
        self.value = json.loads(source, parse_float=_Number, parse_int=_Number)
        self.records = dict(self._records(self.value, ()))

    @classmethod
    def read(cls, text: str, budget: Budget | None) -> "Json | None":
        with suppress(ValueError, RecursionError):
            return cls(text, budget) if text.lstrip()[:1] in ("{", "[") else None
        return None

    def document(self) -> dict[str, Any]:
        """A block for each record, after the keys that lead to it."""
        writer = Writer()
        for path, record in self.records.items():
            line = " ".join([*(key for key in path if isinstance(key, str)), _dump(record)])
            writer.add(CODE, " ".join(re.sub(r'["_]|\\[nt]', " ", line).split()) or "-")
        return writer.document().to_dict()

    def written(self, kept: Mapping[int, str | None]) -> str:
        """With the records of these numbers. One that was cut has a string in its place."""
        paths = list(self.records)
        records = {paths[i]: cut or self.records[paths[i]] for i, cut in kept.items()}
        text = _dump(_pruned(self.value, records))
        is_whole = len(kept) == len(paths) and not any(kept.values())
        return self.source if is_whole and not self.budget else text

    def _records(self, value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
        text, budget = _dump(value), self.budget
        is_long = len(text) > LONGEST_RECORD
        if budget and budget.unit not in ("ratio", "sentences"):
            is_long |= budget.size(text) + 2 * len(path) > budget.amount
        if not is_long or not _members(value):
            yield path, value
        else:
            for key, member in _members(value):
                yield from self._records(member, (*path, key))


def _members(value: Any) -> list[tuple[Any, Any]]:
    if isinstance(value, dict):
        return list(value.items())
    return list(enumerate(value)) if isinstance(value, list) else []


def _pruned(value: Any, records: Mapping[Path, Any]) -> Any:
    if () in records:
        return records[()]
    below: dict[Any, dict[Path, Any]] = {}
    for (key, *rest), record in records.items():
        below.setdefault(key, {})[tuple(rest)] = record
    members = {key: _pruned(value[key], inner) for key, inner in below.items()}
    return members if isinstance(value, dict) else list(members.values())


def _dump(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_dump(key)}: {_dump(value[key])}" for key in value) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_dump, value)) + "]"
    return value if isinstance(value, _Number) else json.dumps(value, ensure_ascii=False)


def code_blocks(text: str) -> list[dict[str, Any]]:
    """If the text is code without a fence: a block from each unindented line after a blank one.
    In JSON Lines, each line is a block."""
    lines = _LINE.findall(text)
    is_records = len(lines) > 1 and all(Json.read(line, None) for line in lines)
    is_code = text.count("\n") > 1 and len(_CODE_LINE.findall(text)) >= CODE_SHARE * len(lines)
    if "```" in text or not (is_records or is_code):
        return []
    spans = (match.span() for match in (_LINE if is_records else _DEFINITION).finditer(text))
    return [{"start": start, "end": end, "kind": CODE} for start, end in spans]
