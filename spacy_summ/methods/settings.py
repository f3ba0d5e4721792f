"""The options that the component, the function and the commands share."""

from dataclasses import dataclass, field, replace
from os import PathLike

from ..checks import check_choice
from ..errors import SummarizerError
from ..models.tokenizer import TokenCounter, Tokenizer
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
    tokenizer: Tokenizer | None = None
    """What counts a budget in tokens: a function, or a Hugging Face tokenizer's name or file."""
    encoder: str | None = None
    trim: bool = False
    keyphrases: int = 0
    """How many the summary comes with."""
    relevance: bytes | None = field(default=None, repr=False)
    """The weights for queries that a saved pipeline came with."""

    def __post_init__(self) -> None:
        check_choice("solver", self.solver, SOLVERS)
        if not isinstance(self.query, str | None):
            raise SummarizerError(f"The query must be a string, not {self.query!r}.")
        if not (self.tokenizer is None or callable(self.tokenizer)) and not isinstance(
            self.tokenizer, str | PathLike
        ):
            raise SummarizerError(
                "tokenizer must be a name, a path or a function that counts. "
                "Try: lambda text: len(tokenizer.encode(text))"
            )
        if self.budget and self.budget.unit == "tokens" and not self.tokenizer:
            raise SummarizerError(
                "A budget in tokens needs a tokenizer (tokenizer= or --tokenizer): a Hugging Face "
                "name such as 'openai-community/gpt2', its file, or a function that counts."
            )
        if isinstance(self.encoder, PathLike):
            object.__setattr__(self, "encoder", str(self.encoder))
        if not isinstance(self.encoder, str | None):
            raise SummarizerError(f"encoder must be a name or a folder, not {self.encoder!r}.")
        if type(self.keyphrases) is not int or self.keyphrases < 0:
            raise SummarizerError(f"keyphrases must be a count, not {self.keyphrases!r}.")

    @property
    def budget_or_default(self) -> Budget:
        if self.budget and self.budget.unit == "tokens" and self.tokenizer:
            return replace(self.budget, counter=TokenCounter(self.tokenizer))
        return self.budget or Budget("words", getattr(self.method, "default_words", DEFAULT_WORDS))
