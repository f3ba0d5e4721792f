"""`compress` for LangChain and LlamaIndex. Each library is imported only when its class is."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .langchain import SummCompressor
    from .llama_index import SummPostprocessor

__all__ = ["SummCompressor", "SummPostprocessor"]
_MODULES = dict(zip(__all__, (".langchain", ".llama_index")))


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return getattr(import_module(_MODULES[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
