"""The rows of a CSV or TSV file."""

import csv
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

DELIMITERS = ",;\t|"

_LIMIT_LOCK = threading.Lock()


class Record(NamedTuple):
    lines: list[str]
    cells: list[str]
    fault: str | None = None


def records(lines: Iterable[str], delimiter: str, width: int, limit: int) -> Iterator[Record]:
    """Spreadsheets quote the cells of a TSV file, and other programs do not. So between tabs, a
    quote is only a character unless it makes a proper cell. `width` is the header's."""
    source, waiting = iter(lines), deque[str]()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := waiting.popleft() if waiting else next(source, ""):
            taken.append(line)
            yield line

    while True:
        taken = []
        try:
            record = Record(taken, _next_row(feed(), delimiter, limit))
        except csv.Error as error:
            record = Record(taken, [], str(error))
        if not taken:
            return
        if delimiter == "\t" and (record.fault or _are_rows(taken, width)):
            waiting.extendleft(reversed(taken[1:]))
            record = Record(taken[:1], taken[0].removesuffix("\n").split("\t"))
        yield record


def _next_row(lines: Iterator[str], delimiter: str, limit: int) -> list[str]:
    with _LIMIT_LOCK:  # the limit on a cell is the whole process's, so it is put back
        usual = csv.field_size_limit(min(limit, 2**31 - 1))
        try:
            reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
            return next(reader, [])
        finally:
            csv.field_size_limit(usual)


def _are_rows(lines: list[str], width: int) -> bool:
    """Whether a quote that opens in one row only happens to close in a later one."""
    filled = [line for line in lines if line.strip()]
    is_full = (line.count("\t") == width - 1 and line[0] != "\t" for line in filled)
    return width > 1 and len(filled) > 1 and all(is_full)
