"""The libraries that read formats: optional, and each with its own ways to fail."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import SummarizerError


@contextmanager
def reading(name: str, kind: str) -> Iterator[None]:
    """Turn a missing library, or whatever it raises on a damaged file, into one line."""
    try:
        yield
    except SummarizerError:
        raise
    except ImportError as error:
        raise SummarizerError(
            f"Reading {name} needs the 'files' extra ({error}). "
            "Try: pip install 'spacy-summ[files]'"
        ) from None
    except Exception as error:
        reason = " ".join(str(error).split())[:100] or type(error).__name__
        raise SummarizerError(
            f"{name} is damaged, or is not {kind} ({reason}). Save or export it again."
        ) from None
