"""What a method is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

import numpy as np
from spacy.tokens import Doc

from ..selection.problem import Problem, Requirements
from ..text.arrays import TextArrays
from .building.lengths import LengthCounter

if TYPE_CHECKING:
    from ..analysis.salience import Salience
    from ..analysis.salience.labels import Labels


class LlmChoice(NamedTuple):
    """What the user's language model answered."""

    ranking: list[int]
    roles: dict[int, str]
    usage: dict[str, int | None]


@dataclass(frozen=True, eq=False)
class Request:
    """What a method is given. Arrays have one entry for each sentence of `text`."""

    doc: Doc
    text: TextArrays
    """The Doc's sentences and words; `text.spans(doc)` gives the sentences as spans."""
    counter: LengthCounter
    lengths: np.ndarray
    """In the budget's own unit, as is `budget`."""
    allowed: np.ndarray
    """The sentences that the user has not excluded, be they prose or not."""
    eligible: np.ndarray
    """Prose that the user has not excluded."""
    query: str | None = None
    replaced: frozenset[int] = frozenset()
    """The tokens of pronouns that will give way to names."""
    encoder: str | None = None
    """The name or folder of a model that matches by meaning."""
    trim: bool = False
    relevance_weights: bytes | None = None
    """The weights that match a query, if not the shipped ones."""
    salience: "Salience | None" = None
    """What the default method predicted for its routes."""
    labels: "Labels | None" = None
    """What its sentence model says, if that can read the text."""
    counted: bool = False
    """Whether `salience` comes from counts alone, so that no preference is added to it."""
    llm_choice: LlmChoice | None = None

    @property
    def has_query(self) -> bool:
        return bool(self.query and self.query.strip())

    @property
    def budget(self) -> int:
        return self.counter.limit

    @property
    def counts_sentences(self) -> bool:
        return self.counter.counts_sentences

    def length_of(self, sentence: int, rewritten: str) -> int:
        """What the sentence costs in other words than its own."""
        return self.counter.length(rewritten, sentence)

    def with_texts(self, rewritten: Mapping[int, str]) -> "Request":
        """The same request, with the lengths that these sentences have once rewritten."""
        if not rewritten:
            return self
        lengths = self.lengths.copy()
        for sentence, text in rewritten.items():
            lengths[sentence] = self.length_of(sentence, text)
        return replace(self, lengths=lengths)

    def without_context(self) -> "Request":
        """For a method that says itself what each sentence is about: see `Plan.shows_context`."""
        lengths, counter = self.lengths.copy(), self.counter
        if counter.contexts:
            lengths[list(counter.contexts)] -= list(map(counter.context_size, counter.contexts))
        return replace(self, counter=counter.without_context(), lengths=lengths)

    def ranking(self, scores: np.ndarray) -> np.ndarray:
        """The eligible sentences from best to worst, each wording once.

        scores (ndarray): One for each sentence. Ties go to the earlier.
        RETURNS (ndarray): The sentences' numbers.
        """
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
    has_required_context: Callable[[int], bool] = lambda sentence: True
    """The other sentences are used only when there is no other way to meet the rules."""
    skips: bool = True
    """Whether a ranking goes on past a sentence that does not fit."""
    rewritten: Mapping[int, str] = field(default_factory=dict)
    """The final text of the sentences that differ from their source."""
    ends: Mapping[int, int] = field(default_factory=dict)
    """Where the source ends, for those of `rewritten` that keep only their start."""
    cut: int | None = None
    """The sentence whose start is the whole summary."""
    arrange: Callable[[Sequence[int]], list[list[int]]] | None = None
    """Puts the chosen sentences in paragraphs. The default is one, by date and position."""
    shows_context: bool = True
    """Whether headings and labels are written before their sentences."""
    whole_if_fits: bool = True
    fills: bool = True
    """If not, the summary is what the method chose and no more, even if that is nothing."""
    matched: bool | None = None
    """Whether anything answers the query; `None` if the method was not asked, or ignores it."""
    roles: Mapping[int, str] = field(default_factory=dict)
    """Those that state a "decision" or an "action"."""
    route: str | None = None
    """Which of its routes the default method took."""
    usage: dict[str, int | None] | None = None
    """The calls to a language model, and their tokens."""


Method = Callable[[Request], Plan]
"""A method may also follow any of the protocols below."""


@runtime_checkable
class HasDefaultWords(Protocol):
    default_words: int
    """The budget where none is given."""


@runtime_checkable
class PlansBatches(Protocol):
    def plan_batch(self, requests: Sequence[Request]) -> list[Plan]:
        """The same plans as one call for each, but quicker."""


@runtime_checkable
class ReadsUnits(Protocol):
    def read(self, doc: Doc) -> TextArrays:
        """Units to choose among, other than the Doc's sentences."""


@runtime_checkable
class HasWeights(Protocol):
    """A saved pipeline holds them."""

    def to_bytes(self) -> bytes: ...

    def from_bytes(self, data: bytes) -> None: ...
