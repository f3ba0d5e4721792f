"""Extractive summarization for spaCy."""

from typing import TYPE_CHECKING, Any

from .errors import SummarizerError

if TYPE_CHECKING:
    from .api import Summary, collect, read, summarize
    from .compression import compress

__version__ = "0.3.0"
__all__ = ["SummarizerError", "Summary", "collect", "compress", "read", "summarize"]


def __getattr__(name: str) -> Any:
    # spaCy imports this package whenever any pipeline is made, so the API loads on first use.
    if name == "compress":
        from .compression import compress

        return compress
    if name in __all__:
        from . import api

        return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
