"""Cut speech without punctuation into units about as long as sentences."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..lang.en.conversation import NEVER_FIRST, NEVER_LAST, OFTEN_FIRST
from .sentences import ends_sentence

USUAL, LONGEST = 90, 220  # characters

_RUN_ON = 400  # characters without a stop, in captions that otherwise have them
_CUT = 1.2  # what a cut costs; the signs of a sentence's start earn it back


class Word(NamedTuple):
    text: str
    time: float
    pause: float
    """Seconds of silence before it."""
    opens_cue: bool


def is_punctuated(words: Sequence[Word]) -> bool:
    return 50 * sum(ends_sentence(word.text) for word in words) > len(words)


def cues(unit: Sequence[Word], offsets: Iterable[int]) -> tuple[tuple[int, float], ...]:
    """A block's later times: where a cue or a sentence starts."""
    return tuple(
        (offset, word.time)
        for before, word, offset in zip([unit[0], *unit], unit, offsets)
        if word.time != before.time and (word.opens_cue or ends_sentence(before.text))
    )


def units(words: Sequence[Word], has_stops: bool) -> Iterator[Sequence[Word]]:
    cuts, first = [0], 0
    for i, word in enumerate(words, 1):
        if i == len(words) or ends_sentence(word.text):
            run = words[first:i]
            if not has_stops or sum(len(word.text) + 1 for word in run) > _RUN_ON:
                cuts += [first + cut for cut in _cuts(run)]
            first = i
    for start, end in zip(cuts, [*cuts[1:], len(words)]):
        yield words[start:end]


def _cuts(words: Sequence[Word]) -> list[int]:
    """The best places, by dynamic programming: at likely starts, and about `USUAL` apart."""
    offsets = [0, *accumulate(len(word.text) + 1 for word in words)]
    best, starts = [0.0], [0]
    first = 0
    for end in range(1, len(words) + 1):
        while offsets[end] - offsets[first] > LONGEST and first < end - 1:
            first += 1
        value, start = max(
            (best[i] - _misfit(offsets[end] - offsets[i]), i) for i in range(first, end)
        )
        gain = _likelihood(words[end - 1], words[end]) - _CUT if end < len(words) else 0
        best.append(value + gain)
        starts.append(start)
    cuts = [starts[-1]]
    while cuts[-1]:
        cuts.append(starts[cuts[-1]])
    return cuts[-2::-1]


def _misfit(size: int) -> float:
    return ((size - USUAL) / USUAL) ** 2 + max(30 - size, 0) / 10


def _likelihood(before: Word, word: Word) -> float:
    """That a sentence starts at `word`."""
    first, last = word.text.lower().partition("'")[0], before.text.lower()
    return (
        2.5 * min(word.pause, 1.5)
        + 1.2 * word.opens_cue
        + (first in OFTEN_FIRST)
        - 1.5 * (first in NEVER_FIRST)
        - 3 * (last in NEVER_LAST)
    )
