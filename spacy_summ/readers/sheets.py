"""The cells of an Excel workbook, as text."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import reduce
from typing import Any, NamedTuple

from ..errors import SummarizerError
from .libraries import left_out, open_archive, parse_xml
from .streams import too_large

_TASKS = 8  # a workbook holds many tasks, but its strings are in memory all at once
_MOST_BLANKS = 30_000_000  # calamine takes 32 bytes for each cell of a sheet's rectangle
_FILLED = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>]*+(?<!/)>(?!</)')
_SHARED = re.compile(rb't="s"[^<>]*>\s*<(?:\w+:)?v>(\d+)')
_UNSAVED = re.compile(
    rb'<c (?![^<>]*t="str")[^<>]*?\br="([A-Z]+)(\d+)"[^<>]*>'
    rb"<f[^<>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>"
)


class Sheet(NamedTuple):
    title: str
    rows: Iterator[list[str]]
    merged: dict[tuple[int, int], int]
    """For the row and column where a merged cell starts, its last row. All count from 0."""
    unsaved: list[tuple[int, str]]
    """The column and the name of each formula that has no saved value."""


def sheets(data: bytes, name: str, max_chars: int) -> Iterator[Sheet]:
    """Those that are visible. A formula gives its last value."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    archive = open_archive(data, name, _TASKS * max_chars)
    parts = {path.rpartition("/")[2].lower(): path for path in archive.namelist()}
    targets = {
        relation.get("Id"): relation.get("Target").rpartition("/")[2].lower()
        for relation in parse_xml(archive.read(parts["workbook.xml.rels"]))
    }
    strings = archive.read(parts["sharedstrings.xml"]) if "sharedstrings.xml" in parts else b""
    sizes = list(map(len, re.split(rb"<(?:\w+:)?si\b", strings)))[1:]
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    entries = parse_xml(archive.read(parts["workbook.xml"])).iter("{*}sheet")
    for entry, about in zip(entries, book.sheets_metadata):
        if about.visible != SheetVisibleEnum.Visible:
            left_out(name, f"the hidden sheet {about.name!r}")
        elif about.typ == SheetTypeEnum.WorkSheet:
            xml = archive.read(parts[targets[entry.xpath("string(@*[local-name()='id'])")]])
            if sum(sizes[int(use[1])] for use in _SHARED.finditer(xml)) > 4 * _TASKS * max_chars:
                raise too_large(name, max_chars)  # each use of a shared string is a copy
            _check_extent(xml, f"{name}, {about.name}")
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
            yield Sheet(
                about.name,
                _rows(sheet),
                {start: end[0] for start, end in sheet.merged_cell_ranges or ()},
                [(_column(c), (c + row).decode()) for c, row in _UNSAVED.findall(xml)],
            )


def _check_extent(xml: bytes, where: str) -> None:
    columns, row = Counter[bytes](), 0
    for cell in _FILLED.finditer(xml):
        columns[cell[1]] += 1
        row = max(row, int(cell[2]))
    column = max(columns, key=_column, default=b"A")
    if (_column(column) + 1) * row > columns.total() + _MOST_BLANKS:
        raise SummarizerError(
            f"{where} has values as far as column {column.decode()} and row {row}, past the limit "
            f"of {_MOST_BLANKS:,} empty cells. Delete those that lie outside its table."
        )


def _column(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - 64, letters, 0) - 1


def _rows(sheet: Any) -> Iterator[list[str]]:
    for row in sheet.iter_rows() if sheet.start else ():
        yield [""] * sheet.start[1] + [value if value == "" else _text(value) for value in row]


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\r", "\n")
    is_whole = isinstance(value, float) and value.is_integer()
    return str(int(value) if is_whole else value).removesuffix(" 00:00:00")
