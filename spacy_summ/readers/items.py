"""Files, folders and standard input, as a stream of unparsed tasks."""

import gzip
import io
import logging
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ..errors import SummarizerError
from . import records
from .formats import HEAD_BYTES, WITH_PICTURES, Reading, format_of, is_known
from .groups import grouped
from .records import Item
from .streams import MAX_FILE_BYTES, STDIN, byte_limit, opened, read_within

_SPLITTERS = {
    "jsonl": records.json_lines,
    "json": records.json_values,
    "csv": records.csv_rows,
    "xlsx": records.sheet_rows,
    "parquet": records.parquet_rows,
    "spacy": records.docbin_docs,
}
_NOT_CONTENT = re.compile(r"\.|~\$|_(?:SUCCESS|(?:common_)?metadata|(?:started|committed)_\w+)$")

logger = logging.getLogger("spacy_summ")


def read_items(paths: Iterable[str | Path], options: Reading) -> Iterator[Item]:
    """A named file that cannot be read raises; one in a folder becomes an "error" item."""
    items = (item for path in paths for item in _path_items(str(path), options))
    return grouped(items, options.group_by, options) if options.group_by else items


def each_item(paths: Iterable[str], options: Reading) -> Iterator[Item]:
    """Each path by itself, and one that cannot be read as an "error" item."""
    for path in paths:
        try:
            yield from read_items([path], options)
        except SummarizerError as error:
            yield Item.error(path, error)


def stream_items(file: io.BufferedReader | None, path: str, options: Reading) -> Iterator[Item]:
    """Those of an open file that has the name `path`; without one, of the file at `path`."""
    name = _printable(path)
    with opened(path, file) as file:
        format = format_of(path, file.peek(HEAD_BYTES)[:HEAD_BYTES], options)
        if format in _SPLITTERS:
            yield from _SPLITTERS[format](file, name, options)
            return
        limit = byte_limit(options.max_chars)
        if format in WITH_PICTURES and not isinstance(file, gzip.GzipFile):
            limit = max(limit, MAX_FILE_BYTES)
        data = read_within(file, limit, name, options.max_chars)
    yield Item(name, format, data)


def member_items(path: str, options: Reading) -> Iterator[Item]:
    """Those of one file of a folder."""
    try:
        yield from stream_items(None, path, replace(options, default_format="text"))
    except SummarizerError as error:
        yield Item.error(_printable(path), error)


def _path_items(path: str, options: Reading) -> Iterable[Item]:
    if path == STDIN or not os.path.isdir(path):
        return stream_items(None, path, options)
    return (item for file in folder_files(path, options) for item in member_items(file, options))


def folder_files(folder: str, options: Reading) -> list[str]:
    """In the order of their names, without hidden files and those that programs leave beside
    their own: Word's locks, and Spark's marks such as `_SUCCESS`."""

    def refuse(error: OSError) -> None:
        raise SummarizerError(f"Cannot read {error.filename}: {error.strerror}.")

    files: list[str] = []
    skipped: list[str] = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        for name in names:
            path = os.path.join(parent, name)
            if not _NOT_CONTENT.match(name):
                is_readable = (options.format or is_known(name)) and os.path.isfile(path)
                (files if is_readable else skipped).append(path)
    if not files:
        raise SummarizerError(
            f"{folder} has no file in a known format. Name the files, or give --input-format."
        )
    if skipped:
        message = "spacy-summ: skipped %d file(s) in no known format, such as %s"
        logger.warning(message, len(skipped), min(skipped))
    return sorted(files, key=lambda path: path.split(os.sep))


def _printable(path: str) -> str:
    return path.encode("utf-8", "replace").decode()
