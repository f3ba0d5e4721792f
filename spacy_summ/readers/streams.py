"""Bytes from a file or standard input, and text from bytes."""

import gzip
import io
import json
import re
import sys
import warnings
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from typing import Any

from ..errors import SummarizerError

STDIN = "-"
MAX_CHARS = 20_000_000
MAX_DEPTH = 100  # levels of lists, quotations or JSON
MAX_FILE_BYTES = 1 << 29  # for the formats whose size is mostly pictures

_SAMPLE = 4096
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_BINARY_SHARE = 0.04  # random bytes have 9% of controls; text out of a PDF has a few NULs
_LINES_SAMPLE = 1 << 16  # characters
_ESCAPED = re.compile("[\udc80-\udcff]")
# Each further candidate is one more way to misread Windows-1252, which is by far the commonest.
_LEGACY = (
    *(f"cp125{n}" for n in range(8)),
    *("mac-roman", "cp850", "iso8859-15", "iso8859-2", "koi8-r", "cp866", "cp874"),
    *("cp932", "euc-jp", "gb18030", "big5", "cp949"),
)
_PRIOR: dict[str | None, float] = {"cp1252": 1.1, "iso8859-15": 1.1}  # for texts with few accents
_MARKUP_BYTES = 1 << 24


class TooLarge(SummarizerError):
    """Input past the limit on a task's size."""


def too_large(name: str, max_chars: int) -> TooLarge:
    return TooLarge(
        f"{name} is past the limit of {max_chars:,} characters. Split it, or raise --max-chars."
    )


def too_deep(name: str, limit: int = MAX_DEPTH) -> SummarizerError:
    return SummarizerError(f"{name} is nested deeper than the limit of {limit} levels. Flatten it.")


def byte_limit(max_chars: int) -> int:
    """The most bytes that a text within the limit may take, with room for markup."""
    return 4 * max_chars + _MARKUP_BYTES


@contextmanager
def opened(path: str, stream: io.BufferedReader | None = None) -> Iterator[io.BufferedReader]:
    """The bytes of `stream`, a file or standard input, unpacked if they are gzipped."""
    try:
        with ExitStack() as stack:
            file: Any = stream or (
                sys.stdin.buffer if path == STDIN else stack.enter_context(open(path, "rb"))
            )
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


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Unicode in any of its forms, else `encoding`, else chardet's. Line ends become "\\n"."""
    codec = json.detect_encoding(data)
    try:
        text = data.decode(encoding if encoding and codec == "utf-8" and data.isascii() else codec)
    except UnicodeError:
        try:
            text = data.decode(encoding or _detected(data, name))
        except UnicodeError:
            raise not_text(name) from None
    if _is_binary(text):
        raise not_text(name)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def codec_of(label: str) -> str | None:
    """What a page or a message means by `label`, as browsers have it: "gb2312" is GBK."""
    import webencodings

    encoding = webencodings.lookup(label)
    # A claim to be Unicode says nothing that the bytes do not, and may be stale.
    if encoding is None or encoding.name.startswith(("utf", "x-user", "replacement")):
        return None
    return "gb18030" if encoding.name == "gbk" else encoding.codec_info.name


def lines(file: io.BufferedReader, name: str, encoding: str | None, limit: int) -> Iterator[str]:
    """The lines of a file of any size, in pieces of at most `limit`. A line that cannot be
    decoded keeps its bytes, for `line_bytes`, so that it fails alone."""
    head = file.peek(_SAMPLE)[:_SAMPLE]
    codec = json.detect_encoding(head)
    if _is_binary(head.decode(codec, "replace")):
        raise not_text(name)
    stream = io.TextIOWrapper(file, codec, errors="surrogateescape")
    try:
        source = iter(lambda: stream.readline(limit), "")
        for line in source:
            if _is_undecoded(line):
                yield from _legacy_lines(line, source, name, encoding)
            else:
                yield line
    finally:
        if not stream.closed:
            stream.detach()


def line_bytes(line: str) -> bytes:
    """UTF-8, with the bytes that were not Unicode as they were in the file."""
    return line.encode("utf-8", "surrogateescape")


def not_text(name: str) -> SummarizerError:
    return SummarizerError(
        f"{name} is binary, or text in a damaged or unknown encoding. "
        "Save it as UTF-8 text, or give --encoding NAME."
    )


def _legacy_lines(first: str, rest: Iterator[str], name: str, codec: str | None) -> Iterator[str]:
    """One short line does not show its encoding, so the lines after it are asked too."""
    ahead, size = [first], len(first)
    while size < _LINES_SAMPLE and (line := next(rest, "")):
        ahead.append(line)
        size += len(line)
    codec = codec or _detected(line_bytes("".join(filter(_is_undecoded, ahead))), name)
    for line in chain(ahead, rest):
        with suppress(UnicodeError):
            line = line_bytes(line).decode(codec) if _is_undecoded(line) else line
        yield line


def _is_undecoded(line: str) -> bool:
    return not line.isascii() and _ESCAPED.search(line) is not None


def _detected(data: bytes, name: str) -> str:
    import chardet

    patched = data.decode("utf-8", "replace")
    if len(patched) - len(patched.encode("ascii", "ignore")) >= 2 * patched.count("\ufffd"):
        return "utf-8"  # with a bad byte; read as anything else, its every accent is garbled
    guesses = chardet.detect_all(data, True, include_encodings=_LEGACY, compat_names=False)
    codec = max(guesses, key=lambda g: g["confidence"] * _PRIOR.get(g["encoding"], 1))["encoding"]
    if codec not in (None, "cp1252"):
        warnings.warn(f"{name} is read as {codec}. If it is not, give --encoding.", stacklevel=2)
    return codec or "utf-8"


def _is_binary(text: str) -> bool:
    sample = text[:_SAMPLE]
    return len(_CONTROL.findall(sample)) > max(_BINARY_SHARE * len(sample), 1)
