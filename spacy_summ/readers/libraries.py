"""The libraries that read formats: optional, and each with its own ways to fail."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import SummarizerError, missing_extra
from .streams import MAX_FILE_BYTES, byte_limit, too_large

_MEDIA = re.compile(r"/media/|\.(?:png|jpe?g|gif|tiff?|webp|[ot]tf|woff2?|mp[34])$", re.IGNORECASE)


@contextmanager
def reading(name: str, kind: str) -> Iterator[None]:
    """Turn a missing library, or whatever it raises on a damaged file, into one line."""
    try:
        yield
    except SummarizerError:
        raise
    except ImportError as error:
        raise missing_extra(f"Reading {name}", "files", error) from None
    except Exception as error:
        reason = " ".join(str(error).split())[:100] or type(error).__name__
        raise SummarizerError(
            f"{name} is damaged, or is not {kind} ({reason}). Save or export it again."
        ) from None


def check_archive(data: bytes, name: str, max_chars: int) -> None:
    """Refuse a zipped format that unpacks to far more than a text within the limit takes."""
    import zipfile

    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    markup = sum(part.file_size for part in parts if not _MEDIA.search(part.filename))
    unpacked = sum(part.file_size for part in parts)
    if markup > byte_limit(max_chars) or unpacked > markup + MAX_FILE_BYTES:
        raise too_large(name, max_chars)
