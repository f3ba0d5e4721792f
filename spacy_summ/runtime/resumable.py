"""An output file that grows in chunks, and goes on where an interrupted run stopped.

Beside `OUT.partial` lies a ledger with one line a chunk: its length, and a digest of the
settings, its input and its output. A new run keeps the chunks up to the first that disagrees.
"""

import gzip
import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from ..errors import SummarizerError
from ..readers.output import partial_path

LEDGER_VERSION = 1


class Resumable:
    def __init__(self, out: BinaryIO, ledger: BinaryIO, settings: str, is_gzip: bool) -> None:
        self._out, self._ledger, self._is_gzip = out, ledger, is_gzip
        self._settings = hashlib.sha256(settings.encode("utf-8", "replace")).digest()
        self.had_chunks = os.fstat(ledger.fileno()).st_size > 0

    def recall(self, key: bytes) -> bytes | None:
        """The next chunk's earlier output, if it came of the same input, whose digest is `key`."""
        out_at, ledger_at = self._out.tell(), self._ledger.tell()
        entry = self._ledger.readline(200)
        size = entry.partition(b" ")[0]
        if size.isdigit() and int(size) <= os.fstat(self._out.fileno()).st_size:
            data = self._out.read(int(size))
            if entry == self._entry(key, data):
                return gzip.decompress(data) if self._is_gzip else data
        self._out.seek(out_at)
        self._ledger.seek(ledger_at)
        return None

    def append(self, key: bytes, data: bytes) -> None:
        if self._is_gzip:
            data = gzip.compress(data, mtime=0)
        for file, content in ((self._out, data), (self._ledger, self._entry(key, data))):
            file.truncate(file.tell())
            file.write(content)
            file.flush()

    def _entry(self, key: bytes, data: bytes) -> bytes:
        digest = hashlib.sha256(self._settings + key + data).hexdigest()
        return f"{len(data)} v{LEDGER_VERSION} {digest}\n".encode()


@contextmanager
def resuming(path: Path, settings: str) -> Iterator[Resumable]:
    """Write to `PATH.partial`, keep it if the run breaks off, and rename it at the end."""
    partial = partial_path(path)
    ledger_path = partial.with_name(partial.name + ".ledger")
    with ExitStack() as stack:
        try:
            ledger = stack.enter_context(_open(ledger_path))
            if sys.platform != "win32":
                import fcntl

                fcntl.flock(ledger, fcntl.LOCK_EX | fcntl.LOCK_NB)
            out = stack.enter_context(_open(partial))
        except BlockingIOError:
            raise SummarizerError(f"Another run is writing {path}. Wait for it to end.") from None
        except OSError as error:
            raise SummarizerError(f"Cannot write {path}: {error.strerror}.") from None
        try:
            yield Resumable(out, ledger, settings, path.suffix.lower() == ".gz")
        except BaseException:
            stack.close()
            if not ledger_path.stat().st_size:
                partial.unlink()
                ledger_path.unlink()
            raise
        out.truncate(out.tell())
        os.fsync(out.fileno())
    partial.replace(path)
    ledger_path.unlink()


def _open(path: Path) -> BinaryIO:
    path.touch()
    return path.open("r+b")
