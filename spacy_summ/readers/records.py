"""Split the formats that hold many documents, one record at a time."""

import csv
import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from ..errors import SummarizerError
from .formats import Reading
from .libraries import reading
from .streams import byte_limit, decode, line_bytes, read_within, text_stream, too_large

OPTIONAL_COLUMNS = ("title", "date", "query", "lang")

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 20
_PARQUET_ROWS = 32
_DOCBIN_BYTES_A_CHAR = 32  # a token is about 5 characters, and 14 columns of 8 bytes


class Item(NamedTuple):
    """One task, cut from its file but not yet parsed, so that any process can do the rest."""

    where: str
    format: str
    """Of `data`: that of a whole file, or "record" (JSON), "doc" (a DocBin) or "error"."""
    data: bytes

    @classmethod
    def error(cls, where: str, message: object) -> "Item":
        return cls(where, "error", str(message).encode("utf-8", "replace"))


def json_lines(file: io.BufferedReader, name: str, options: Reading) -> Iterator[Item]:
    limit = byte_limit(options.max_chars)
    with text_stream(file, name) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(limit), ""), 1):
            where = f"{name}, line {number}"
            if len(line) == limit and not line.endswith("\n"):
                if isinstance(file, gzip.GzipFile):  # there may be no end to it
                    raise too_large(where, options.max_chars)
                yield Item.error(where, too_large(where, options.max_chars))
                while line and not line.endswith("\n"):
                    line = stream.readline(limit)
            elif not line.isspace():
                yield Item(where, "record", line_bytes(line))


def json_values(file: io.BufferedReader, name: str, options: Reading) -> Iterator[Item]:
    """An array of records, or one record. JSON Lines often go by the name of .json too."""
    head = file.peek(64)[:64]
    start = head.decode(json.detect_encoding(head), "ignore").lstrip().replace("\r", "\n")
    if not start.startswith(("[", "{\n")):
        yield from json_lines(file, name, options)
        return
    data = read_within(file, byte_limit(options.max_chars), name, options.max_chars)
    with reading(name, "JSON"):
        value = json.loads(decode(data, name))
        for number, record in enumerate(value if isinstance(value, list) else [value], 1):
            yield Item(f"{name}, item {number}", "record", json.dumps(record).encode())


def csv_rows(file: io.BufferedReader, name: str, options: Reading) -> Iterator[Item]:
    csv.field_size_limit(min(max(csv.field_size_limit(), options.max_chars + 1), 2**31 - 1))
    with text_stream(file, name) as stream:
        lines = _bounded_lines(stream, name, options)
        top = list(islice(lines, _LINES_ABOVE_HEADER))
        if not any(map(str.strip, top)):
            return
        above, delimiter, header = _find_header(top, name, options)
        columns = _columns(header, name, options)
        rows = csv.reader(
            chain(top[above:], lines), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        while True:
            where = f"{name}, line {above + rows.line_num + 1}"
            try:
                row = next(rows)
                if any(map(str.strip, row[len(header) :])):
                    raise csv.Error("it has more cells than the header")
            except StopIteration:
                return
            except csv.Error as error:
                advice = "Put such text in double quotes, and double the quotes inside it."
                message = f"{where} is not valid CSV ({error}). {advice}"
                is_long = "field limit" in str(error)
                yield Item.error(where, too_large(where, options.max_chars) if is_long else message)
                continue
            if any(map(str.strip, row)) and row != header:
                row += [""] * (len(header) - len(row))
                yield _row(where, {key: row[i] for key, i in columns.items()})


def parquet_rows(file: io.BufferedReader, name: str, options: Reading) -> Iterator[Item]:
    limit = byte_limit(options.max_chars)
    is_plain = file.seekable() and not isinstance(file, gzip.GzipFile)
    source = file if is_plain else io.BytesIO(read_within(file, limit, name, options.max_chars))
    with reading(name, "Parquet"):
        import pyarrow.parquet

        table = pyarrow.parquet.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False)
        header = table.schema_arrow.names
        columns = {key: header[i] for key, i in _columns(header, name, options).items()}
        for group in map(table.metadata.row_group, range(table.num_row_groups)):
            for chunk in map(group.column, range(group.num_columns)):
                is_read = chunk.path_in_schema in columns.values()
                if is_read and chunk.total_uncompressed_size > limit * max(group.num_rows, 1):
                    raise too_large(name, options.max_chars)
        wanted = sorted(set(columns.values()))
        batches = table.iter_batches(_PARQUET_ROWS, columns=wanted, use_threads=False)
        for number, row in enumerate((row for rows in batches for row in rows.to_pylist()), 1):
            cells = {key: "" if row[c] is None else row[c] for key, c in columns.items()}
            yield _row(f"{name}, row {number}", cells)


def docbin_docs(file: io.BufferedReader, name: str, options: Reading) -> Iterator[Item]:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    limit = byte_limit(options.max_chars) + _DOCBIN_BYTES_A_CHAR * options.max_chars
    data = read_within(file, limit, name, options.max_chars)
    with reading(name, "a .spacy file"):
        unpacker, size, rest = zlib.decompressobj(), 0, data
        while rest and not unpacker.eof:
            size += len(unpacker.decompress(rest, 1 << 24))
            rest = unpacker.unconsumed_tail
            if size > limit:
                raise too_large(name, options.max_chars)
        docs = DocBin(store_user_data=True).from_bytes(data)
        for number, doc in enumerate(docs.get_docs(Vocab()), 1):
            one = DocBin(docs=[doc], store_user_data=True)
            yield Item(f"{name}, doc {number}", "doc", one.to_bytes())


def _bounded_lines(stream: IO[str], name: str, options: Reading) -> Iterator[str]:
    limit = byte_limit(options.max_chars)
    while line := stream.readline(limit):
        if len(line) == limit:
            raise too_large(f"A line of {name}", options.max_chars)
        yield line


def _find_header(top: Sequence[str], name: str, options: Reading) -> tuple[int, str, list[str]]:
    """The first line that names the text column: how many lines end with it, and its cells."""
    for count, line in enumerate(top, 1):
        for delimiter in _DELIMITERS:
            header = _cells(line, delimiter)
            if _key(options.text_column) in map(_key, header):
                return count, delimiter, header
    first = next(line for line in top if line.strip())
    raise _no_text_column(_cells(first, max(_DELIMITERS, key=first.count)), name, options)


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True), [])


def _columns(header: Sequence[str], name: str, options: Reading) -> dict[str, int]:
    keys = [_key(cell) for cell in header]
    if _key(options.text_column) not in keys:
        raise _no_text_column(header, name, options)
    if keys.count(_key(options.text_column)) > 1:
        raise SummarizerError(f"{name} has two columns {options.text_column!r}. Rename one.")
    if options.id_column != Reading.id_column and _key(options.id_column) not in keys:
        raise SummarizerError(f"{name} has no column {options.id_column!r}. Correct --id-column.")
    wanted = (*OPTIONAL_COLUMNS, options.id_column, options.text_column)
    return {column: keys.index(_key(column)) for column in wanted if _key(column) in keys}


def _key(column: str) -> str:
    # A header in Windows-1252 arrives with its bytes escaped.
    if any("\udc80" <= char <= "\udcff" for char in column):
        column = line_bytes(column).decode("cp1252", "replace")
    return column.strip().casefold()


def _no_text_column(header: Iterable[str], name: str, options: Reading) -> SummarizerError:
    found = ", ".join(repr(cell[:30]) for cell in islice(header, 12))
    return SummarizerError(
        f"{name} has no column {options.text_column!r}, only {found}. "
        "Choose one with --text-column."
    )


def _row(where: str, cells: dict[str, Any]) -> Item:
    def spelled(value: Any) -> str:
        return value.decode("utf-8", "surrogateescape") if isinstance(value, bytes) else str(value)

    return Item(where, "record", line_bytes(json.dumps(cells, ensure_ascii=False, default=spelled)))
