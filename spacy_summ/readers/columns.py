"""Which column of a table, or key of a record, holds what."""

from collections.abc import Iterable, Sequence

from ..errors import SummarizerError
from .formats import Reading

OPTIONAL = ("title", "date", "query", "lang")
REFERENCES = "references"
LINES_ABOVE_HEADER = 20

# As summarization data sets name them. These texts count only beside a summary.
_TEXTS = ("article", "document", "body")
_SUMMARIES = (REFERENCES, "reference", "highlights", "summary", "abstract")
_LONGEST_NAME = 5  # words


def key_of(column: object) -> str:
    return str(column).strip().casefold()


def find_columns(header: Sequence[str], options: Reading) -> dict[str, int]:
    """For each field of a row that `header` has, its place. Names match in any case."""
    keys = [key_of(name) for name in header]

    def place(*names: str) -> int | None:
        for name in names:
            if key_of(name) in keys:
                return header.index(name) if name in header else keys.index(key_of(name))
        return None

    text = place(options.text_column)
    if options.reference_column:
        summary = place(options.reference_column)
    else:
        summary = place(*(name for name in _SUMMARIES if name != key_of(options.text_column)))
    if text is None and summary is not None and options.text_column == Reading.text_column:
        text = place(*_TEXTS)
    places = {name: place(name) for name in (*OPTIONAL, options.id_column)}
    places |= {options.text_column: text, options.reference_column or REFERENCES: summary}
    if options.group_by and places.get(options.group_by) is None:
        places[options.group_by] = place(options.group_by)
    return {name: index for name, index in places.items() if index is not None}


def required_columns(header: Sequence[str], name: str, options: Reading) -> dict[str, int]:
    columns = find_columns(header, options)
    if options.text_column not in columns:
        raise no_column(name, options.text_column, header, "--text-column")
    text = header[columns[options.text_column]]
    if list(map(key_of, header)).count(key_of(text)) > 1:
        raise SummarizerError(f"{name} has two columns {text.strip()!r}. Rename one.")
    if options.id_column != Reading.id_column and options.id_column not in columns:
        raise no_column(name, options.id_column, header, "--id-column")
    if options.group_by and options.group_by not in columns:
        raise no_column(name, options.group_by, header, "--group-by")
    return columns


class NoColumn(SummarizerError):
    columns: list[str]
    """Those that the table has, to choose from."""


def no_column(name: str, column: str, header: Iterable[str], flag: str) -> NoColumn:
    columns = list(filter(str.strip, header))
    names = ", ".join(repr(cell[:30]) for cell in columns[:12])
    error = NoColumn(f"{name} has no column {column!r}, only {names}. Choose one with {flag}.")
    error.columns = columns
    return error


def header_place(rows: Sequence[Sequence[str]], options: Reading) -> int:
    """Which of a table's first rows is its header, whether or not that names the text column.

    A title or a note may stand above it. A later row that happens to say "text" is no header.
    """
    widths = [sum(bool(cell.strip()) for cell in row) for row in rows]
    for i, row in enumerate(rows):
        if options.text_column in find_columns(row, options):
            earlier = (n for n in range(i) if _is_header_of(rows[n], row, rows[n + 1]))
            return next(earlier, i)
    return widths.index(max(widths))


def _is_header_of(above: Sequence[str], row: Sequence[str], after: Sequence[str]) -> bool:
    names, cells = ([cell.strip() for cell in line if cell.strip()] for line in (above, row))
    if len(names) == 1:  # a title, unless it is one word right above the only column
        is_word = len(cells) == 1 and names[0].isidentifier()
        return is_word and any(map(str.strip, after))
    if not names:
        return False
    is_as_wide = len(names) + (not above[0].strip()) >= len(cells)
    is_data = cells[0][0].isdigit() or any(cell.endswith(".") and " " in cell for cell in cells)
    return is_data or (is_as_wide and all(map(_is_name, names)))


def _is_name(cell: str) -> bool:
    return not cell[0].isdigit() and cell[-1] not in ".:" and len(cell.split()) <= _LONGEST_NAME
