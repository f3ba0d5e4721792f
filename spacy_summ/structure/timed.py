"""Captions pasted as text, as YouTube shows them: a time above or before each line."""

import re

from .document import FURNITURE, TURN, Block
from .pauses import Word, cues, is_punctuated, units
from .speakers import seconds
from .transcripts import HEAD

# The page also spells each time out for screen readers, and that is copied too.
_STAMP = re.compile(
    r"(?m)^[ \t\ufeff]*+([\[(]?(\d{1,2}:\d\d(?::\d\d)?)[\])]?"
    r"(?:\s?(?:\d{1,2} (?:hour|minute|second)s?(?:, )?)+|(?!\S)))"
)
_WORD = re.compile(r"(?P<sound>\[[^\W\d]+\](?!\S))|\S+")
_SLOWEST, _FASTEST = 0.7, 7  # words a second; a programme or a list of chapters has far fewer


def turns(text: str) -> list[Block] | None:
    """Its sentences run across the times, which are furniture inside them."""
    if text.count(":", 0, HEAD) < 3 or len(_STAMP.findall(text, 0, HEAD)) < 3:
        return None
    stamps = list(_STAMP.finditer(text))
    times = [seconds(stamp[2]) for stamp in stamps]
    blocks = [Block(*stamp.span(1), FURNITURE) for stamp in stamps]
    words, spans = [], []
    for stamp, time, end in zip(stamps, times, [*(s.start() for s in stamps[1:]), len(text)]):
        for i, word in enumerate(_WORD.finditer(text, stamp.end(), end)):
            if word["sound"]:
                blocks.append(Block(*word.span(), FURNITURE))
            else:
                words.append(Word(word[0], time, 0, not i))
                spans.append(word.span())
    spoken, duration = sum(word.time < times[-1] for word in words), times[-1] - times[0]
    if times != sorted(times) or not _SLOWEST * duration < spoken < _FASTEST * duration:
        return None
    done = 0
    for unit in units(words, is_punctuated(words)):
        starts = [start for start, _ in spans[done : done + len(unit)]]
        done += len(unit)
        later = cues(unit, [start - starts[0] for start in starts])
        blocks.append(Block(starts[0], spans[done - 1][1], TURN, time=unit[0].time, cues=later))
    return blocks
