"""A summary, as plain data."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np

    from .places import Places


@dataclass(frozen=True)
class Sentence:
    """A sentence of a source. A field that is unknown is `None`."""

    document: str | int
    """Its document's id, else its index."""
    start: int
    """Its first character in that document."""
    end: int
    """The character after its last."""
    text: str
    """That slice, with its line wraps joined."""
    score: float
    """The method's score."""
    section: str | None = None
    """Its headings from the outermost, joined by " > "."""
    page: int | None = None
    """From 1."""
    speaker: str | None = None
    """Who said or sent it."""
    time: float | None = None
    """Seconds from the start of a recording."""
    rank: int | None = None
    """1 for the best of those chosen."""
    parts: list[list[int]] | None = field(default=None, hash=False)
    """With `trim`, the start and end of each piece that was kept."""
    support: int | None = None
    """How many documents make its point."""
    role: str | None = None
    """Whether it states a "decision", or an "action" that someone took on."""
    context: str | None = None
    """The headings or labels that govern it, which the summary's text shows before it."""
    is_cut: bool = False
    """Whether it breaks off. The summary's text has "…" there."""


def placed_sentence(
    places: "Places", index: int, start: int, end: int, text: str, score: float, **fields: Any
) -> Sentence:
    """`start` and `end` are characters of the whole collection."""
    source = places.sources[places.document[index]]
    return Sentence(
        source.id,
        start - source.start,
        end - source.start,
        text,
        float(f"{score:.6g}"),
        places.section_of(index),
        places.page_of(index),
        places.speaker_of(index),
        places.time_of(index),
        **fields,
    )


@dataclass(frozen=True)
class Extract:
    """What the engine gives. `Summary` adds what needs the user's documents."""

    text: str
    """The summary, with its speakers, headings and marks."""
    sentences: list[Sentence]
    """Those that were chosen, in the order of the text."""
    objective: float | None = None
    """The value of the selection; `None` where no problem was solved."""
    optimal: bool | None = None
    """Whether the selection was proved best."""
    documents: list[tuple[str | int, str]] = field(default_factory=list, repr=False)
    """The id and text of each source."""
    places: list[tuple[int, int, int]] = field(default_factory=list, repr=False, compare=False)
    """For each sentence, its document's index and its tokens in the collection's Doc."""
    matched: bool | None = None
    """Whether anything answered the query; `None` without one, or if the method ignores it."""
    route: str | None = None
    """The default method's: "document", "cluster", "question", "filing", "opinions" or "llm"."""
    lang: str | None = None
    """The language that the text was read as."""
    phrases: list[str] | None = field(default=None, repr=False)
    """The keyphrases, if they were asked for."""
    scored: "tuple[Places, np.ndarray, dict[int, int]] | None" = field(
        default=None, repr=False, compare=False
    )
    """All the sentences, their scores, and the ranks of those chosen."""
    usage: dict[str, int | None] | None = field(default=None, hash=False)
    """With `llm`: "calls", and "prompt_tokens" and "completion_tokens" as far as known."""

    def __str__(self) -> str:
        return self.text

    @cached_property
    def scores(self) -> list[Sentence]:
        """Every sentence of the source, in order. Those that were chosen have a `rank`."""
        if self.scored is None:
            return []
        places, scores, ranks = self.scored
        return [
            placed_sentence(places, i, s.start, s.end, s.text, score, rank=ranks.get(i))
            for i, (s, score) in enumerate(zip(places.sentences, scores.tolist()))
        ]

    def to_dict(self) -> dict[str, Any]:
        """The fields as in the commands' JSON and in `doc.spans["summary"].attrs`."""
        return {
            "summary": self.text,
            "objective": self.objective,
            "optimal": self.optimal,
            "matched": self.matched,
            "route": self.route,
            "usage": self.usage,
            "lang": self.lang,
            "keyphrases": self.phrases,
            "sentences": [dict(vars(sentence)) for sentence in self.sentences],
        }
