"""What counts a budget in tokens."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import SummarizerError
from .hub import model_file, read_tokenizer

Tokenizer = str | PathLike | Callable[[str], Any]


@dataclass(frozen=True)
class TokenCounter:
    """Counts with a function, or with a Hugging Face tokenizer's name, folder or file."""

    tokenizer: Tokenizer

    def __call__(self, text: str) -> int:
        if not callable(self.tokenizer):
            return len(_load(str(self.tokenizer))(text))
        count = self.tokenizer(text)
        if isinstance(count, list):
            return len(count)
        if isinstance(count, bool) or not isinstance(count, Integral) or int(count) < 0:
            raise SummarizerError(
                f"The tokenizer function must return how many tokens a text has, and returned "
                f"{type(count).__name__}. Try: lambda text: len(tokenizer.encode(text))"
            )
        return int(count)


@cache
def _load(name: str) -> Callable[[str], list[int]]:
    if name.endswith(".json") and not Path(name).is_file():
        raise SummarizerError(f"There is no tokenizer file {name}. Correct the path.")
    path = Path(name) if Path(name).is_file() else model_file(name, "tokenizer.json")
    if path is None:
        raise SummarizerError(
            f"{name!r} has no tokenizer.json. Name a Hugging Face tokenizer, such as "
            "'openai-community/gpt2', or give a function that counts."
        )
    return read_tokenizer(path, special_tokens=False)
