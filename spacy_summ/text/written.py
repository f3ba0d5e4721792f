"""A summary's text, cut where its sentences end, so that a rendering loses no label or mark."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .summary import Extract

_OPENING_MARKS = "\"'“‘„‚«»‹›「『"
_CLOSING_MARKS = re.compile("(?: ?…)?[\"'”’“‘«»‹›」』]*")


class Written(NamedTuple):
    gap: str
    """What parts it from the sentence before: a space, or line ends and any lines between."""
    label: str
    """What stands before it on its line: a heading, a tick box or a speaker."""
    words: str
    """The sentence, with the quotation marks and the mark of a cut that it was given."""


def written(summary: Extract) -> Iterator[Written]:
    """One for each sentence. Together they are the summary's text."""
    text, done = summary.text, 0
    for sentence in summary.sentences:
        start = text.index(sentence.text, done)
        before = text[done:start].rstrip(_OPENING_MARKS)
        label = before.rpartition("\n")[2].lstrip()
        closing = _CLOSING_MARKS.match(text, start + len(sentence.text))
        assert closing
        yield Written(before.removesuffix(label), label, text[done + len(before) : closing.end()])
        done = closing.end()
