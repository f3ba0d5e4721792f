"""The one list of options, for the components, the functions, the commands and the service.

The factories read it whenever any pipeline is made, so it imports little.
"""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from os import PathLike
from typing import Any, TypeVar

from ..checks import check_choice
from ..errors import SummarizerError
from ..selection.budget import UNITS, Budget

DEFAULT_WORDS = 100
BUDGETS = (*UNITS, "tokens")

Function = TypeVar("Function", bound=Callable)
SavedWeights = bytes  # in `Settings`, the name `bytes` is an option


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How to summarize. A wrong value raises `SummarizerError`."""

    method: str | Callable = "coverage"
    """A method's short name, its name in spaCy's `misc` registry, or the method itself."""
    solver: str = "auto"
    """"search" is quick, "ilp" is exact, and "auto" picks by the problem's kind and size."""
    query: str | None = None
    """A question or a topic."""
    words: int | None = None
    """At most so many words. Give only one budget; the default is 100 words."""
    sentences: int | None = None
    """Exactly so many sentences."""
    ratio: float | None = None
    """At most this share of the words."""
    chars: int | None = None
    """At most so many characters."""
    bytes: int | None = None
    """At most so many bytes of UTF-8."""
    tokens: int | None = None
    """At most so many tokens of `tokenizer`."""
    tokenizer: str | PathLike | Callable | None = None
    """A function that counts a text's tokens, or a Hugging Face tokenizer's name or file."""
    exclude: str | None = None
    """A span group whose sentences are never chosen."""
    replace_pronouns: bool = False
    """Write names for pronouns that would be unclear. It needs an English parse."""
    encoder: str | PathLike | None = None
    """The name or folder of a model that matches by meaning."""
    trim: bool = False
    """Shorten sentences, by deletion only."""
    keyphrases: int = 0
    """How many phrases the summary comes with."""

    query_wins: bool = field(default=False, metadata={"internal": True})
    """Whether `query` wins over `doc._.summ_query`."""
    relevance_weights: SavedWeights | None = field(
        default=None, repr=False, metadata={"internal": True}
    )
    """The weights for queries that a saved pipeline came with."""

    def __post_init__(self) -> None:
        from ..selection.solve import SOLVERS
        from .registry import find_method

        if self.budget and self.budget.unit == "tokens" and not self.tokenizer:
            raise SummarizerError(
                "A budget in tokens needs a tokenizer (tokenizer= or --tokenizer): a Hugging Face "
                "name such as 'openai-community/gpt2', its file, or a function that counts."
            )
        object.__setattr__(self, "method", find_method(self.method))
        check_choice("solver", self.solver, SOLVERS)
        if not isinstance(self.query, str | None):
            raise SummarizerError(f"The query must be a string, not {self.query!r}.")
        if not callable(self.tokenizer) and not isinstance(self.tokenizer, str | PathLike | None):
            raise SummarizerError(
                "tokenizer must be a name, a path or a function that counts. "
                "Try: lambda text: len(tokenizer.encode(text))"
            )
        if not isinstance(self.encoder, str | PathLike | None):
            raise SummarizerError(f"encoder must be a name or a folder, not {self.encoder!r}.")
        if type(self.keyphrases) is not int or self.keyphrases < 0:
            raise SummarizerError(f"keyphrases must be a count, not {self.keyphrases!r}.")

    def updated(self, **options: Any) -> "Settings":
        """A copy with other options. A budget among them replaces this one, whatever its unit."""
        for name in options.keys() - OPTIONS.keys():
            check_choice("option", name, list(OPTIONS))
        if any(options.get(unit) is not None for unit in BUDGETS):
            options = dict.fromkeys(BUDGETS) | options
        return replace(self, **options)

    def with_default_words(self, words: int) -> "Settings":
        """The same, with this budget if it has none."""
        return self if self.budget else replace(self, words=words)

    @property
    def planner(self) -> Callable:
        """`method`, once its name has been looked up."""
        assert callable(self.method)
        return self.method

    @cached_property
    def budget(self) -> Budget | None:
        """The one that was given, if any."""
        return Budget.of(**{unit: getattr(self, unit) for unit in BUDGETS})

    @cached_property
    def budget_or_default(self) -> Budget:
        from ..methods.plan import HasDefaultWords
        from ..models.tokenizer import TokenCounter

        if self.budget and self.budget.unit == "tokens" and self.tokenizer:
            return replace(self.budget, counter=TokenCounter(self.tokenizer))
        if self.budget:
            return self.budget
        if isinstance(self.method, HasDefaultWords):
            return Budget("words", self.method.default_words)
        return Budget("words", DEFAULT_WORDS)


OPTIONS = {option.name: option for option in fields(Settings) if not option.metadata}


def option_defaults(without: Iterable[str] = ()) -> dict[str, Any]:
    """For a factory's `default_config`."""
    return {name: option.default for name, option in OPTIONS.items() if name not in without}


def takes_options(without: Iterable[str] = ()) -> Callable[[Function], Function]:
    """Spell out a function's `**options` in its signature, for `help` and for spaCy's configs."""

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        *named, _ = signature.parameters.values()
        keyword = inspect.Parameter.KEYWORD_ONLY
        options = [
            inspect.Parameter(name, keyword, default=option.default, annotation=option.type)
            for name, option in OPTIONS.items()
            if name not in without and name not in signature.parameters
        ]
        function.__signature__ = signature.replace(parameters=[*named, *options])  # type: ignore[attr-defined]
        return function

    return decorate
