"""What a method is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from spacy.tokens import Doc

from ..selection.problem import Problem, Requirements
from ..text.arrays import TextArrays


@dataclass(frozen=True, eq=False)
class Request:
    """Arrays have one entry for each sentence of `text`."""

    doc: Doc
    text: TextArrays
    lengths: np.ndarray
    """In the budget's own unit, as is `budget`."""
    budget: int
    eligible: np.ndarray
    """Prose that the user has not excluded."""
    query: str | None = None
    counts_sentences: bool = False

    def ranking(self, scores: np.ndarray) -> np.ndarray:
        """The eligible sentences from best to worst, each wording once. Ties go to the earlier."""
        # Rounding keeps the last bits of a sum from deciding between equals.
        rounded = np.round(scores / (np.abs(scores).max(initial=0) or 1), 9)
        order = np.lexsort((self.text.reading_rank, -rounded))
        order = order[self.eligible[order]]
        return order[np.sort(np.unique(self.text.wording[order], return_index=True)[1])]


@dataclass(frozen=True, eq=False)
class Plan:
    """A score for every sentence and, unless the method only ranks, a problem to solve."""

    scores: np.ndarray
    problem: Problem | None = None
    units: np.ndarray = field(default_factory=lambda: np.zeros(0, dtype=int))
    """The sentence behind each unit of the problem."""
    requires: Requirements = field(default_factory=dict)
    """The sentences that a sentence needs in order to be understood."""
    unreadable: np.ndarray | None = None
    """Sentences to use only when there is no other way to meet the rules."""
    skips: bool = True
    """Whether a ranking goes on past a sentence that does not fit."""


Method = Callable[[Request], Plan]
