"""The rows of a CSV or TSV file.

Not the `csv` module: it reads long cells only after its limit is raised for the whole process.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

DELIMITERS = ",;\t|"
TOO_LONG = "a cell is too long"

_QUOTED = re.compile(r'(?:[^"]++|"")*+')


class Record(NamedTuple):
    first: int
    """Lines, from 0."""
    last: int
    cells: list[str]
    fault: str | None = None


def cells_of(line: str, delimiter: str) -> list[str]:
    record = next(records([line], delimiter, 0, len(line)))
    return _plain(line, delimiter) if record.fault else record.cells


def records(lines: Iterable[str], delimiter: str, width: int, limit: int) -> Iterator[Record]:
    """Spreadsheets quote the cells of a TSV file, and other programs do not. So between tabs, a
    quote is only a character unless it makes a proper cell. `width` is the header's."""
    source, waiting = iter(lines), deque[str]()
    number = 0

    def more() -> str:
        return waiting.popleft() if waiting else next(source, "")

    while line := more():
        taken = [line]
        if '"' not in line:
            cells, fault = _plain(line, delimiter), None
        else:
            cells, fault = _quoted(taken, iter(more, ""), delimiter, limit)
            if delimiter == "\t" and (fault or _are_rows(taken, width)):
                waiting.extendleft(reversed(taken[1:]))
                taken, cells, fault = [line], _plain(line, delimiter), None
        yield Record(number, number + len(taken) - 1, cells, fault)
        number += len(taken)


def _plain(line: str, delimiter: str) -> list[str]:
    return [cell.lstrip(" ") for cell in line.removesuffix("\n").split(delimiter)]


def _are_rows(lines: list[str], width: int) -> bool:
    """Whether a quote that opens in one row only happens to close in a later one."""
    filled = [line for line in lines if line.strip()]
    return (
        width > 1
        and len(filled) > 1
        and all(line.count("\t") == width - 1 and line[0] != "\t" for line in filled)
    )


def _quoted(
    taken: list[str], rest: Iterator[str], delimiter: str, limit: int
) -> tuple[list[str], str | None]:
    """The cells that start on the line in `taken`, to which the further lines are added."""
    line, at, size = taken[0], 0, 0
    cells: list[str] = []
    while True:
        while line.startswith(" ", at):
            at += 1
        if not line.startswith('"', at):
            end = line.find(delimiter, at)
            if end < 0:
                return [*cells, line[at:].removesuffix("\n")], None
            cells.append(line[at:end])
            at = end + 1
            continue
        parts, at = [], at + 1
        while (end := _QUOTED.match(line, at).end()) == len(line):  # type: ignore[union-attr]
            parts.append(line[at:])
            size += len(line)
            if size > limit:
                return cells, TOO_LONG
            if not (line := next(rest, "")):
                return cells, "a quote is never closed"
            taken.append(line)
            at = 0
        cells.append("".join([*parts, line[at:end]]).replace('""', '"'))
        at = end + 1
        while line.startswith(" ", at):
            at += 1
        if line[at : at + 1] in ("", "\n"):
            return cells, None
        if line[at] != delimiter:
            return cells, "text follows a closing quote"
        at += 1
