"""What a method is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..selection.problem import Problem, Requirements
from ..text.arrays import TextArrays
from .lengths import Ruler


@dataclass(frozen=True, eq=False)
class Request:
    """Arrays have one entry for each sentence of `text`."""

    doc: Doc
    text: TextArrays
    ruler: Ruler
    lengths: np.ndarray
    """In the budget's own unit, as is `budget`."""
    eligible: np.ndarray
    """Prose that the user has not excluded."""
    query: str | None = None
    replaced: frozenset[int] = frozenset()
    """The tokens of pronouns that will give way to names."""
    encoder: str | None = None
    """The name or folder of a model that matches by meaning."""
    trim: bool = False
    relevance: bytes | None = None
    """The weights that match a query, if not the shipped ones."""
    excluded: np.ndarray | bool = False
    """By the user."""

    @cached_property
    def allowed(self) -> np.ndarray:
        """The sentences that are not excluded, be they prose or not."""
        return np.ones(len(self.text), dtype=bool) ^ self.excluded

    @property
    def budget(self) -> int:
        return self.ruler.limit

    @property
    def counts_sentences(self) -> bool:
        return self.ruler.counts_sentences

    def length_of(self, sentence: int, rewritten: str) -> int:
        """What the sentence costs in other words than its own."""
        return self.ruler.length(rewritten, sentence)

    def with_texts(self, rewritten: Mapping[int, str]) -> "Request":
        """The same request, with the lengths that these sentences have once rewritten."""
        if not rewritten:
            return self
        lengths = self.lengths.copy()
        for sentence, text in rewritten.items():
            lengths[sentence] = self.length_of(sentence, text)
        return replace(self, lengths=lengths)

    def ranking(self, scores: np.ndarray) -> np.ndarray:
        """The eligible sentences from best to worst, each wording once. Ties go to the earlier."""
        # Rounding keeps the last bits of a sum from deciding between equals.
        rounded = np.rint(scores * (1e9 / (float(abs(scores).max(initial=0)) or 1)))
        order = np.lexsort((self.text.reading_rank, -rounded))
        order = order[self.eligible[order]]
        if not self.text.has_repeats:
            return order
        return order[np.sort(np.unique(self.text.wording[order], return_index=True)[1])]


class Form(NamedTuple):
    """A sentence with some of its words deleted."""

    text: str
    parts: tuple[tuple[int, int], ...]
    """The characters of the collection's text that were kept."""


@dataclass(frozen=True, eq=False)
class Plan:
    """A score for every sentence and, unless the method only ranks, a problem to solve."""

    scores: np.ndarray
    problem: Problem | None = None
    units: np.ndarray = field(default_factory=lambda: np.zeros(0, dtype=int))
    """The sentence behind each unit of the problem."""
    requires: Requirements = field(default_factory=dict)
    """The sentences that a sentence needs in order to be understood."""
    reads_well: Callable[[int], bool] = lambda sentence: True
    """The other sentences are used only when there is no other way to meet the rules."""
    skips: bool = True
    """Whether a ranking goes on past a sentence that does not fit."""
    rewritten: Mapping[int, str] = field(default_factory=dict)
    """The final text of the sentences that differ from their source."""
    ends: Mapping[int, int] = field(default_factory=dict)
    """Where the source ends, for those of `rewritten` that keep only their start."""
    arrange: Callable[[Sequence[int]], list[list[int]]] | None = None
    """Puts the chosen sentences in paragraphs. The default is one, by date and position."""
    whole_if_fits: bool = True
    fills: bool = True
    """If not, the summary is what the method chose and no more, even if that is nothing."""
    matched: bool | None = None
    """Whether anything answers the query; `None` if the method was not asked, or ignores it."""


Method = Callable[[Request], Plan]
"""A method may also have `default_words`, and `read(doc)` to give units other than sentences."""
