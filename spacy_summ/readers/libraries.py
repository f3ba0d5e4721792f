"""The libraries that read formats: optional, and each with its own ways to fail."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..errors import SummarizerError, missing_extra
from .streams import MAX_FILE_BYTES, byte_limit, too_deep, too_large

_MEDIA = re.compile(r"/media/|\.(?:png|jpe?g|gif|tiff?|webp|[ot]tf|woff2?|mp[34])$", re.IGNORECASE)
_TEXT_PART = re.compile(r"\.(?:xml|x?html?)$", re.IGNORECASE)
# Apart, each opens with a fixed character, which is found far sooner than a choice of patterns.
_MARKUP = (
    rb"<(?:script|style|!--)(?:[^<>]++|<(?!/s[ct])|(?<!--)>)*+>?",
    rb"<[^<>]*+>",
    rb"&#?\w++",
    rb"\]\([^()\s]*+",  # the target of a link in Markdown
    rb"\\(?:[a-z]++-?\d*+ ?(?:}*+[\da-f\s]{64,}+)?|'.)",  # RTF's control words and pictures
)
_UNCOUNTED = b"\t\r{}" + bytes(range(0x80, 0xC0))  # those bytes of UTF-8 start no character
_MARGIN = 1 << 16  # characters; this near the limit, the parsed text decides


@contextmanager
def reading(name: str, kind: str) -> Iterator[None]:
    """Turn a missing library, or whatever it raises on a damaged file, into one line."""
    try:
        yield
    except (SummarizerError, Warning):  # a user may have made warnings errors
        raise
    except RecursionError:
        raise too_deep(name) from None
    except ImportError as error:
        raise missing_extra(f"Reading {name}", "files", error) from None
    except Exception as error:
        reason = " ".join(str(error).split())[:100] or type(error).__name__
        raise SummarizerError(
            f"{name} is damaged, or is not {kind} ({reason}). Save or export it again."
        ) from None


def left_out(name: str, what: str) -> None:
    warnings.warn(f"Left out of {name}: {what}.", stacklevel=2)


def check_markup(data: bytes, name: str, max_chars: int) -> None:
    """Refuse, before it is parsed, what is past the limit even without its markup."""
    if len(data) > max_chars + _MARGIN:
        data = data.replace(b"\0", b"").replace(b"  ", b"")  # UTF-16, and indents
        for pattern in _MARKUP:
            data = re.sub(pattern, b"", data)
        if len(data.translate(None, _UNCOUNTED)) > max_chars + _MARGIN:
            raise too_large(name, max_chars)


def open_archive(data: bytes, name: str, max_chars: int) -> Any:
    """The `ZipFile` of a zipped format, unless it unpacks to more than the limit allows."""
    import zipfile

    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = archive.infolist()
    markup = sum(part.file_size for part in parts if not _MEDIA.search(part.filename))
    unpacked = sum(part.file_size for part in parts)
    if markup > byte_limit(max_chars) or unpacked > markup + MAX_FILE_BYTES:
        raise too_large(name, max_chars)
    if markup > max_chars + _MARGIN:
        texts = (archive.read(part) for part in parts if _TEXT_PART.search(part.filename))
        check_markup(b"".join(texts), name, max_chars)
    return archive


def parse_xml(data: bytes) -> Any:
    from lxml import etree

    parser = etree.XMLParser(
        resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True
    )
    return etree.fromstring(data, parser)
