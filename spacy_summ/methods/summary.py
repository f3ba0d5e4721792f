"""A summary, as plain data."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Sentence:
    """`start` and `end` are characters in the text of `document` (its id, else its index)."""

    document: str | int
    start: int
    end: int
    text: str
    score: float


@dataclass(frozen=True)
class Extract:
    text: str
    sentences: list[Sentence]
    objective: float | None = None
    """The value of the selection; `None` where no problem was solved."""
    optimal: bool | None = None
    documents: list[tuple[str | int, str]] = field(default_factory=list, repr=False)
    """The id and text of each source."""
    places: list[tuple[int, int, int]] = field(default_factory=list, repr=False, compare=False)
    """For each sentence, its document's index and its tokens in the collection's Doc."""

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        return {
            "summary": self.text,
            "objective": self.objective,
            "optimal": self.optimal,
            "sentences": [dict(vars(sentence)) for sentence in self.sentences],
        }
