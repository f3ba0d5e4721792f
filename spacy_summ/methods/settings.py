"""The options that the component, the function and the commands share."""

from collections.abc import Callable
from dataclasses import dataclass

from ..errors import SummarizerError
from ..selection.budget import Budget
from ..selection.solve import SOLVERS
from .plan import Method

DEFAULT_WORDS = 100


@dataclass(frozen=True)
class Settings:
    method: Method
    budget: Budget | None = None
    solver: str = "auto"
    query: str | None = None
    exclude: str | None = None
    replace_pronouns: bool = False
    insists_on_query: bool = False
    """Whether `query` wins over a Doc's own."""
    tokenizer: str | Callable[[str], int] | None = None
    """What counts a budget in tokens: a function, or a Hugging Face tokenizer's name or file."""
    encoder: str | None = None
    trim: bool = False
    keyphrases: int = 0
    """How many the summary comes with."""

    def __post_init__(self) -> None:
        if self.solver not in SOLVERS:
            raise SummarizerError(
                f"Unknown solver {self.solver!r}. Choose from: {', '.join(SOLVERS)}."
            )
        if not isinstance(self.query, str | None):
            raise SummarizerError(f"The query must be a string, not {self.query!r}.")

    @property
    def budget_or_default(self) -> Budget:
        return self.budget or Budget("words", getattr(self.method, "default_words", DEFAULT_WORDS))
