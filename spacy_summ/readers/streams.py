"""Bytes from a file or standard input, and text from bytes."""

import gzip
import io
import json
import math
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any

from ..errors import SummarizerError

STDIN = "-"
MAX_CHARS = 20_000_000

_SAMPLE = 4096
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_BINARY_SHARE = 0.04  # random bytes have 9% of controls; text out of a PDF has a few NULs
_FEW_BYTES = 4
_MARKUP_BYTES = 1 << 24


class TooLarge(SummarizerError):
    """Input past the limit on a task's size."""


def too_large(name: str, max_chars: int) -> TooLarge:
    return TooLarge(
        f"{name} is past the limit of {max_chars:,} characters. Split it, or raise --max-chars."
    )


def byte_limit(max_chars: int) -> int:
    """The most bytes that a text within the limit may take, with room for markup."""
    return 4 * max_chars + _MARKUP_BYTES


@contextmanager
def opened(path: str) -> Iterator[io.BufferedReader]:
    """The bytes of a file or of standard input, unpacked if they are gzipped."""
    try:
        with ExitStack() as stack:
            file: Any = sys.stdin.buffer if path == STDIN else stack.enter_context(open(path, "rb"))
            if file.peek(2)[:2] == b"\x1f\x8b":
                file = stack.enter_context(gzip.GzipFile(fileobj=file))
            yield file
    except (OSError, EOFError, zlib.error, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise SummarizerError(f"Cannot read {path}: {reason}.") from None


def read_within(file: io.BufferedReader, limit: int, name: str, max_chars: int) -> bytes:
    """All of a file, unless it has or unpacks to more than `limit` bytes."""
    data = io.BytesIO()
    while block := file.read(1 << 20):
        data.write(block)
        if data.tell() > limit:
            raise too_large(name, max_chars)
    return data.getvalue()


def decode(data: bytes, name: str, legacy: str = "cp1252") -> str:
    """Unicode in any of its encodings, else `legacy`. Line ends become "\\n"."""
    try:
        text: str | None = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = _legacy_text(data, legacy)
    if text is None or _is_binary(text):
        raise _not_text(name)
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def text_stream(file: io.BufferedReader, name: str) -> Iterator[IO[str]]:
    """Lines of a file of any size. Pass each through `line_bytes`, and then `decode`."""
    head = file.peek(_SAMPLE)[:_SAMPLE]
    encoding = json.detect_encoding(head)
    if _is_binary(head.decode(encoding, "replace")):
        raise _not_text(name)
    stream = io.TextIOWrapper(file, encoding, errors="surrogateescape")
    try:
        yield stream
    finally:
        stream.detach()


def line_bytes(line: str) -> bytes:
    """UTF-8, with the bytes that were not Unicode as they were in the file."""
    return line.encode("utf-8", "surrogateescape")


def _legacy_text(data: bytes, encoding: str) -> str | None:
    from charset_normalizer import from_bytes

    # UTF-8 with a damaged byte would pass for Windows-1252, with every accent garbled.
    patched = data.decode("utf-8", "replace")
    damaged = patched.count("\ufffd")
    if len(patched) - len(patched.encode("ascii", "ignore")) > 2 * damaged:
        return None
    # Unrestricted, the guess takes Windows-1252 for other code pages. At the default
    # threshold, it refuses a short line with curly quotes; at any, it may refuse "£5".
    threshold = 1 if damaged > _FEW_BYTES else math.inf
    guess = from_bytes(data, threshold=threshold, cp_isolation=[encoding]).best()
    return None if guess is None else str(guess)


def _is_binary(text: str) -> bool:
    sample = text[:_SAMPLE]
    return len(_CONTROL.findall(sample)) > max(_BINARY_SHARE * len(sample), 1)


def _not_text(name: str) -> SummarizerError:
    return SummarizerError(
        f"{name} is binary, or text in a damaged or unsupported encoding. Save it as UTF-8 text."
    )
