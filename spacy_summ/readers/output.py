"""Files that are either whole or not there."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ..errors import SummarizerError


def partial_path(path: Path) -> Path:
    if path.exists() and not path.is_file():
        raise SummarizerError(f"Cannot write {path}: it is not a plain file. Give a file's name.")
    return path.with_name(path.name + ".partial")


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write to `PATH.partial`, and rename it once all has gone well."""
    partial = partial_path(path)
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        try:
            file = opener(partial, "wt", encoding="utf-8", errors="replace", newline="\n")
        except OSError as error:
            raise SummarizerError(f"Cannot write {path}: {error.strerror}.") from None
        with file:
            yield file
        partial.replace(path)
    finally:
        if partial.is_file():
            partial.unlink()
