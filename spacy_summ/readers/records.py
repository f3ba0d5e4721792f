"""Split the formats that hold many documents, one record at a time."""

import csv
import gzip
import io
import json
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from ..errors import SummarizerError
from . import delimited
from .columns import LINES_ABOVE_HEADER, find_columns, header_place, required_columns
from .formats import Reading, suffix_of
from .libraries import left_out, reading
from .sheets import Sheet, sheets
from .streams import MAX_FILE_BYTES, byte_limit, decode, line_bytes, lines, read_within, too_large

_FENCE = ["```"]  # closes a table that was copied from a chat
_LONGEST_HEADER = 100_000  # characters
_PARQUET_ROWS = 32
_DOCBIN_BYTES_A_CHAR = 32  # a token is about 5 characters, and 14 columns of 8 bytes


class Item(NamedTuple):
    """One task, cut from its file but not yet parsed, so that any process can do the rest."""

    where: str
    format: str
    """Of `data`: that of a whole file, or "record" (JSON), "doc" (a DocBin) or "error"."""
    data: bytes

    @property
    def file(self) -> str:
        return self.where.rpartition(", ")[0] if self.format == "record" else self.where

    @classmethod
    def error(cls, where: str, message: object) -> "Item":
        return cls(where, "error", str(message).encode("utf-8", "replace"))


def json_lines(file: io.BufferedReader, name: str, options: Reading) -> Iterator[Item]:
    if _start(file).startswith(("[\n", "[{")):
        yield from json_values(file, name, options)
        return
    limit = byte_limit(options.max_chars)
    source = lines(file, name, options.encoding, limit)
    for number, line in enumerate(source, 1):
        where = f"{name}, line {number}"
        if len(line) >= limit and not line.endswith("\n"):
            if isinstance(file, gzip.GzipFile):  # there may be no end to it
                raise too_large(where, options.max_chars)
            yield Item.error(where, too_large(where, options.max_chars))
            while line and not line.endswith("\n"):
                line = next(source, "")
        elif not line.isspace():
            yield Item(where, "record", line_bytes(line))


def json_values(file: io.BufferedReader, name: str, options: Reading) -> Iterator[Item]:
    """An array of records, or one record. JSON Lines often go by the name of .json too."""
    if not _start(file).startswith(("[", "{\n")):
        yield from json_lines(file, name, options)
        return
    data = read_within(file, byte_limit(options.max_chars), name, options.max_chars)
    with reading(name, "JSON"):
        value = json.loads(decode(data, name, options.encoding))
        for number, record in enumerate(value if isinstance(value, list) else [value], 1):
            yield Item(f"{name}, item {number}", "record", json.dumps(record).encode())


def csv_rows(file: io.BufferedReader, name: str, options: Reading) -> Iterator[Item]:
    source = _bounded_lines(file, name, options)
    top = list(islice(source, LINES_ABOVE_HEADER))
    if not any(line.strip(delimited.DELIMITERS + " \n") for line in top):
        return
    place, delimiter, header = _find_header(top, name, options)
    columns = required_columns(header, name, options)
    body, limit = chain(top[place + 1 :], source), byte_limit(options.max_chars)
    end, is_spaced = place + 1, f"{delimiter} " in top[place]
    for taken, row, fault in delimited.records(body, delimiter, len(header), limit):
        where, end = f"{name}, line {end + 1}", end + len(taken)
        if fault and "field limit" in fault:
            raise too_large(where, options.max_chars)
        text, after, *_ = *row[columns[options.text_column] :], "", ""
        if any(map(str.strip, row[len(header) :])):
            fault = "it has more cells than the header"
        elif " " in text and f"{text}{delimiter} {after}" in taken[-1]:
            is_cut = len(row) > len(header) or (after[:1].islower() and not is_spaced)
            fault = f"its text goes on after a {delimiter!r}" if after and is_cut else None
        if fault:
            extent = f", up to line {end}" if len(taken) > 1 else ""
            yield Item.error(
                where,
                f"{where} is not valid CSV ({fault}{extent}). "
                "Put such text in double quotes, and double the quotes inside it.",
            )
        elif any(map(str.strip, row)) and row not in (header, _FENCE):
            yield _table_row(where, row, columns)


def sheet_rows(file: io.BufferedReader, name: str, options: Reading) -> Iterator[Item]:
    """Those of every visible sheet that has the text column."""
    data = read_within(file, MAX_FILE_BYTES, name, options.max_chars)
    with reading(name, "an XLSX file"):
        others, has_rows = {}, False
        for sheet in sheets(data, name, options.max_chars):
            top = list(islice(sheet.rows, LINES_ABOVE_HEADER))
            if not any(map(any, top)) and not any(map(any, sheet.rows)):
                continue
            place = header_place(top, options)
            if options.text_column not in find_columns(top[place], options):
                others[sheet.title] = top[place]
                continue
            has_rows = True
            yield from _sheet_items(sheet, top, place, f"{name}, {sheet.title}", options)
        for title, header in others.items():
            if not has_rows:
                required_columns(header, name, options)
            left_out(name, f"the sheet {title!r}, which has no column {options.text_column!r}")


def _sheet_items(
    sheet: Sheet, top: list[list[str]], place: int, name: str, options: Reading
) -> Iterator[Item]:
    columns = required_columns(top[place], name, options)
    # A merged text is one document. Any other merged cell holds for each of its rows.
    filled = set(columns.values()) - {columns[options.text_column]}
    above: dict[int, tuple[int, str]] = {}  # for a column, its merged cell's last row and value
    has_text = False
    for number, row in enumerate(chain(top[place + 1 :], sheet.rows), place + 1):
        is_row = any(map(str.strip, row)) and row != top[place]
        for column in filled if sheet.merged else ():
            if (number, column) in sheet.merged:
                above[column] = sheet.merged[number, column], row[column]
            elif column in above and number <= above[column][0]:
                row[column] = above[column][1]
        if is_row:
            has_text |= bool(row[columns[options.text_column]])
            yield _table_row(f"{name}, row {number + 1}", row, columns)
    if unsaved := [cell for column, cell in sheet.unsaved if column in columns.values()]:
        cells = ", ".join(unsaved[:5]) + " and more" * (len(unsaved) > 5)
        what = f"formulas with no saved value ({cells}). Open it in a spreadsheet and save it"
        if not has_text:
            raise SummarizerError(f"{name} has only {what}.")
        left_out(name, what)


def parquet_rows(file: io.BufferedReader, name: str, options: Reading) -> Iterator[Item]:
    limit = byte_limit(options.max_chars)
    is_plain = file.seekable() and not isinstance(file, gzip.GzipFile)
    source = file if is_plain else io.BytesIO(read_within(file, limit, name, options.max_chars))
    with reading(name, "Parquet"):
        import pyarrow.parquet

        header = pyarrow.parquet.read_schema(source).names
        # As a dictionary, a value that many rows share is unpacked once.
        table = pyarrow.parquet.ParquetFile(
            source, read_dictionary=header, buffer_size=1 << 20, pre_buffer=False
        )
        columns = {key: header[i] for key, i in required_columns(header, name, options).items()}
        for group in map(table.metadata.row_group, range(table.num_row_groups)):
            for chunk in map(group.column, range(group.num_columns)):
                is_read = chunk.path_in_schema in columns.values()
                if is_read and chunk.total_uncompressed_size > limit * max(group.num_rows, 1):
                    raise too_large(name, options.max_chars)
        wanted = sorted(set(columns.values()))
        batches = table.iter_batches(_PARQUET_ROWS, columns=wanted, use_threads=False)
        rows = (batch.slice(i, 1).to_pylist()[0] for batch in batches for i in range(len(batch)))
        for number, row in enumerate(rows, 1):
            cells = {key: "" if row[c] is None else row[c] for key, c in columns.items()}
            where = f"{name}, row {number}"
            if len(str(cells[options.text_column])) > options.max_chars:
                yield Item.error(where, too_large(where, options.max_chars))
            else:
                yield _row(where, cells)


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


def _start(file: io.BufferedReader) -> str:
    head = file.peek(64)[:64]
    return head.decode(json.detect_encoding(head), "ignore").lstrip().replace("\r", "\n")


def _bounded_lines(file: io.BufferedReader, name: str, options: Reading) -> Iterator[str]:
    limit = byte_limit(options.max_chars)
    for line in lines(file, name, options.encoding, limit):
        if len(line) >= limit:
            raise too_large(f"A line of {name}", options.max_chars)
        yield line


def _find_header(top: Sequence[str], name: str, options: Reading) -> tuple[int, str, list[str]]:
    """Its place among the first lines, its delimiter and its cells."""
    usual = "\t" if suffix_of(name) == ".tsv" else ","
    delimiters, rows = [], []
    for line in top:
        line = line[:_LONGEST_HEADER] or "\n"
        splits = {
            d: next(csv.reader([line], delimiter=d, skipinitialspace=True))
            for d in (usual, *delimited.DELIMITERS)
        }
        named = [d for d in splits if options.text_column in find_columns(splits[d], options)]
        delimiters.append(max(named or splits, key=lambda d: len(splits[d])))
        rows.append(splits[delimiters[-1]])
        if named:
            break
    else:  # commas in the texts below would make those lines the widest
        wide = (i for i, row in enumerate(rows, 1) if len(row) > 1 and all(row[:2]))
        filled = (i for i, row in enumerate(rows, 1) if any(map(str.strip, row)))
        rows = rows[: next(chain(wide, filled), 1)]
    place = header_place(rows, options)
    return place, delimiters[place], rows[place]


def _table_row(where: str, row: Sequence[str], columns: dict[str, int]) -> Item:
    return _row(where, {key: row[i] if i < len(row) else "" for key, i in columns.items()})


def _row(where: str, cells: dict[str, Any]) -> Item:
    def spelled(value: Any) -> str:
        return value.decode("utf-8", "surrogateescape") if isinstance(value, bytes) else str(value)

    return Item(where, "record", line_bytes(json.dumps(cells, ensure_ascii=False, default=spelled)))
