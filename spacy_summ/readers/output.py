"""Output files: either whole or not there, and never in the place of an input."""

import gzip
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from ..errors import SummarizerError
from .streams import STDIN


def partial_path(path: Path) -> Path:
    if path.exists() and not path.is_file():
        raise SummarizerError(f"Cannot write {path}: it is not a plain file. Give a file's name.")
    return path.with_name(path.name + ".partial")


def ledger_path(path: Path) -> Path:
    return path.with_name(path.name + ".partial.ledger")


def answers_path(path: Path) -> Path:
    return path.with_name(path.name + ".answers")


def check_outputs(
    outputs: Iterable[Path], inputs: Iterable[str | Path], is_read: Callable[[str], bool] = bool
) -> None:
    """Refuse to write over an input or another output, under whatever name or link.

    Of a folder among the inputs, the files count for whose name `is_read` holds.
    """
    named: set[str] = set()
    existing: dict[object, Path] = {}
    for output in outputs:
        for path in (output, partial_path(output), ledger_path(output), answers_path(output)):
            if (name := _real_name(path)) in named:
                raise SummarizerError(f"{path} is named twice. Give each output a file of its own.")
            named.add(name)
            if identity := _identity(path):
                existing[identity] = path
    for source in _files(inputs, is_read) if existing else ():
        if (identity := _identity(source)) in existing:
            shown = "on standard input" if source == STDIN else source
            raise SummarizerError(
                f"{existing[identity]} is the input {shown}. Give another name for the output."
            )


def _files(paths: Iterable[str | Path], is_read: Callable[[str], bool]) -> Iterator[str]:
    for path in map(str, paths):
        yield path
        for parent, _, names in os.walk(path):
            yield from (os.path.join(parent, name) for name in names if is_read(name))


def _identity(path: str | Path) -> object:
    with suppress(OSError, ValueError):  # there is no such file
        status = os.fstat(sys.stdin.fileno()) if path == STDIN else os.stat(path)
        # Some network drives on Windows number no file.
        return (status.st_dev, status.st_ino) if status.st_ino else _real_name(path)
    return None


def _real_name(path: str | Path) -> str:
    return os.path.normcase(os.path.realpath(path))


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write to `PATH.partial`, and rename it once all has gone well."""
    partial = partial_path(path)
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        file = opener(partial, "wt", encoding="utf-8", errors="replace", newline="\n")
    except OSError as error:
        raise SummarizerError(f"Cannot write {path}: {error.strerror}.") from None
    try:
        with file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
