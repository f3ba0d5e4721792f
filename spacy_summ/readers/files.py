"""Users' files, as text."""

import gzip
import sys
import zlib
from pathlib import Path

from charset_normalizer import from_bytes

from ..errors import SummarizerError

STDIN = "-"
MAX_BYTES = 1 << 30


def read_text(path: str | Path) -> str:
    """A text file, a gzipped one, or standard input for "-"."""
    try:
        if str(path) == STDIN:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with (gzip.open if str(path).lower().endswith(".gz") else open)(path, "rb") as file:
                data = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise SummarizerError(f"Cannot read {path}: {reason}.") from None
    if len(data) > MAX_BYTES:
        raise SummarizerError(f"{path} holds more than 1 GiB. Split it.")
    # Unrestricted, the guess takes Windows-1252 for other code pages.
    match = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match)[:200] or data.startswith(b"%PDF-"):
        raise SummarizerError(
            f"{path} is binary, or text in an unsupported encoding. Save it as UTF-8 plain text."
        )
    return str(match)
