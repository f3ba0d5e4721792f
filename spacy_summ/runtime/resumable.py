"""An output file that grows in chunks, and goes on where an interrupted run stopped.

Beside `OUT.partial` lies a ledger with one line a chunk: its length, and a digest of the
settings, its input and its output. A new run keeps the chunks up to the first that disagrees.
"""

import gzip
import hashlib
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from importlib import metadata
from pathlib import Path
from typing import BinaryIO

from .. import __version__
from ..errors import SummarizerError
from ..readers.output import ledger_path, partial_path
from .setup import Setup

LEDGER_VERSION = 1


class Fingerprint:
    """All that an output depends on, but for its input. Where the work runs is no part of it."""

    def __init__(self, setup: Setup) -> None:
        model, options = setup.source.model, setup.options
        names = model, setup.source.code, options.get("tokenizer"), options.get("encoder")
        paths = [Path(name) for name in names if name]
        files = sorted(f for path in paths for f in (path, *path.rglob("*")) if f.is_file())
        self._stamps = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        packages = ["spacy", model] if model and not Path(model).exists() else ["spacy"]
        self._versions = [d.version for name in packages for d in metadata.distributions(name=name)]
        self._fields = asdict(setup)
        del self._fields["reading"]["describe_pdf"]  # a function, and always the same
        del self._fields["answers"]
        self._fields["options"].pop("llm_url", None)
        self.current = self._spelled(__version__, self._fields)

    def __iter__(self) -> Iterator[str]:
        """The current one, then what earlier releases wrote for the same command."""
        yield self.current
        from ..legacy.fingerprints import released_flags

        yield from (self._spelled(*pair) for pair in released_flags(self._fields).items())

    def _spelled(self, version: str, settings: dict) -> str:
        return json.dumps([version, self._versions, settings, self._stamps], sort_keys=True)


class Resumable:
    def __init__(self, path: Path, out: BinaryIO, ledger: BinaryIO, settings: Fingerprint) -> None:
        self._out, self._ledger, self._settings = out, ledger, settings
        self._is_gzip = path.suffix.lower() == ".gz"
        self.had_chunks = os.fstat(ledger.fileno()).st_size > 0
        self.has_earlier = False
        """Whether a chunk was recalled that had been made by an earlier release."""

    def recall(self, key: bytes, is_final: Callable[[bytes], bool]) -> bytes | None:
        """The next chunk's earlier output, if it came of the same input, whose digest is `key`."""
        out_at, ledger_at = self._out.tell(), self._ledger.tell()
        entry = self._ledger.readline(200)
        size = entry.partition(b" ")[0]
        if size.isdigit() and int(size) <= os.fstat(self._out.fileno()).st_size:
            data = self._out.read(int(size))
            settings = next((s for s in self._settings if entry == _entry(s, key, data)), None)
            if settings and is_final(data := gzip.decompress(data) if self._is_gzip else data):
                self.has_earlier |= settings != self._settings.current
                return data
        self._out.seek(out_at)
        self._ledger.seek(ledger_at)
        return None

    def append(self, key: bytes, data: bytes) -> None:
        if self._is_gzip:
            data = gzip.compress(data, mtime=0)
        entry = _entry(self._settings.current, key, data)
        for file, content in ((self._out, data), (self._ledger, entry)):
            file.truncate(file.tell())
            file.write(content)
            file.flush()


@contextmanager
def resuming(path: Path, settings: Fingerprint) -> Iterator[Resumable]:
    """Write to `PATH.partial`, keep it if the run breaks off, and rename it at the end."""
    partial, ledger_file = partial_path(path), ledger_path(path)
    with ExitStack() as stack:
        ledger = stack.enter_context(locked(ledger_file, path))
        out = stack.enter_context(_open(partial, path))
        try:
            yield Resumable(path, out, ledger, settings)
        except BaseException:
            stack.close()  # Windows neither removes nor renames an open file
            if not ledger_file.stat().st_size:
                partial.unlink()
                ledger_file.unlink()
            raise
        out.truncate(out.tell())
        os.fsync(out.fileno())
    partial.replace(path)
    ledger_file.unlink()


@contextmanager
def locked(path: Path, output: Path) -> Iterator[BinaryIO]:
    """The file, open to read and write, for this run alone. The lock ends with the process."""
    with _open(path, output) as file:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise SummarizerError(f"Another run is writing {output}. Wait for it to end.") from None
        yield file


def _open(path: Path, output: Path) -> BinaryIO:
    try:
        path.touch()
        return path.open("r+b")
    except OSError as error:
        raise SummarizerError(f"Cannot write {output}: {error.strerror}.") from None


def _entry(settings: str, key: bytes, data: bytes) -> bytes:
    hashed = hashlib.sha256(settings.encode("utf-8", "replace")).digest()
    digest = hashlib.sha256(hashed + key + data).hexdigest()
    return f"{len(data)} v{LEDGER_VERSION} {digest}\n".encode()
