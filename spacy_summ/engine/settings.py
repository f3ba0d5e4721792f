"""The one list of options, for the components, the functions, the commands and the service.

The factories read it whenever any pipeline is made, so it imports little.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from os import PathLike
from typing import Any, TypeVar

from ..checks import check_choice, check_count
from ..errors import SummarizerError
from ..selection.budget import UNITS, Budget

DEFAULT_WORDS = 100
CALLS_IN_FLIGHT = 8  # to a language model, from each process
LEAST_LLM_TOKENS = 50
BUDGETS = (*UNITS, "tokens")

_WANTED = {
    "query": "a string",
    "exclude": "a span group's key",
    "encoder": "a name or a folder",
    "tokenizer": "a name, a path or a function that counts, as `lambda t: len(encode(t))` does",
}

T = TypeVar("T")
Function = TypeVar("Function", bound=Callable)
SavedWeights = bytes  # in `Settings`, the name `bytes` is an option


def _option(default: Any, meaning: str, value: str | None = None, shown: bool = True) -> Any:
    """`meaning` is also the help of its flag, where `value` stands for what the user gives."""
    return field(default=default, repr=shown, metadata={"help": meaning, "metavar": value})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How to summarize. A wrong value raises `SummarizerError`.

    In Python, `method`, `tokenizer` and `llm` may also be the function itself.
    """

    method: str | Callable = _option("coverage", "such as coverage, lsa, lexrank or lead", "NAME")
    solver: str = _option("auto", "search is quick, ilp is exact, and auto picks one", "NAME")
    query: str | None = _option(None, "a question, or what the summary should be about", "TEXT")
    words: int | None = _option(None, "at most N words", "N")
    sentences: int | None = _option(None, "exactly N sentences", "N")
    ratio: float | None = _option(None, "at most this share of the words, 0 to 1", "R")
    chars: int | None = _option(None, "at most N characters", "N")
    bytes: int | None = _option(None, "at most N bytes of UTF-8", "N")
    tokens: int | None = _option(None, "at most N tokens of the tokenizer", "N")
    tokenizer: str | PathLike | Callable | None = _option(
        None, "counts tokens: a Hugging Face tokenizer's name or file", "NAME"
    )
    exclude: str | None = _option(None, "a span group whose sentences are never chosen", "KEY")
    replace_pronouns: bool = _option(
        False, "write names for pronouns that would be unclear; needs an English model"
    )
    encoder: str | PathLike | None = _option(
        None, "match by meaning: a Hugging Face model's name or folder", "NAME"
    )
    trim: bool = _option(False, "shorten sentences, by deletion only")
    keyphrases: int = _option(0, "add the N best phrases", "N")
    llm: str | Callable | None = _option(
        None, "a language model that chooses the sentences: its name on the server", "NAME"
    )
    llm_url: str | None = _option(
        None, "its OpenAI-compatible server (default: OPENAI_BASE_URL)", "URL", shown=False
    )
    llm_tokens: int = _option(8000, "the most of the text that one call may hold", "N")

    query_wins: bool = False
    """Whether `query` wins over `doc._.summ_query`."""
    relevance_weights: SavedWeights | None = field(default=None, repr=False)
    """The weights for queries that a saved pipeline came with."""
    llm_log: Any = None
    """The `AnswerLog` of a command that can be resumed."""

    def __new__(cls, **options: Any) -> "Settings":
        # A misspelt name would otherwise be a TypeError that lists no choices.
        for name in options.keys() - cls.__dataclass_fields__.keys():
            check_choice("option", name, list(OPTIONS))
        return super().__new__(cls)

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
        check_count("keyphrases", self.keyphrases, 0)
        check_count("llm_tokens", self.llm_tokens, LEAST_LLM_TOKENS)
        for name, wanted in _WANTED.items():
            if not isinstance(value := getattr(self, name), OPTIONS[name].type):
                raise SummarizerError(f"{name} must be {wanted}, not {type(value).__name__}.")
        if self.llm is not None or self.llm_url is not None:
            self._check_llm()

    def _check_llm(self) -> None:
        from .routes import takes_llm

        is_named = isinstance(self.llm, str) and self.llm.strip()
        if not is_named and (self.llm_url is not None or not callable(self.llm)):
            raise SummarizerError(
                "llm must be a model's name, or a function from a prompt to a reply. "
                "llm_url goes only with a name."
            )
        if not takes_llm(self.planner):
            raise SummarizerError(
                "A language model works only with the methods 'coverage' and 'evidence'. "
                "Leave out the method, or the model."
            )

    def updated(self, **options: Any) -> "Settings":
        """A copy with other options. A budget among them replaces this one, whatever its unit."""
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


OPTIONS: dict[str, Any] = {option.name: option for option in fields(Settings) if option.metadata}


def batched(
    items: Iterable[T], count: int, size_of: Callable[[T], int], size: int, has_llm: bool
) -> Iterator[list[T]]:
    """A batch ends at `count` items, or at `size`, unless it must keep a language model busy."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size_of(item)
        if len(batch) >= count or (total >= size and len(batch) >= has_llm * CALLS_IN_FLIGHT):
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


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
