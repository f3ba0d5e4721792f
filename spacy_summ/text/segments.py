"""Cut one document into labelled sentences."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from . import furniture
from .cleaning import readable
from .language import Profile
from .layout import Block, blocks
from .sentences import ends_sentence, sentence_starts


class Segment(NamedTuple):
    outer_start: int
    """Where it starts if its dateline or list mark is counted."""
    start: int
    end: int
    text: str
    label: str
    opens_paragraph: bool


def segments(
    text: str, start: int, end: int, language: Profile, given: Sequence[int] | None
) -> list[Segment]:
    """The sentences of `text[start:end]`. `given` are the pipeline's own sentence starts."""
    found: list[Segment] = []
    bare: list[int] = []
    all_blocks = list(blocks(text, start, end, language))
    for block in all_blocks:
        if block.is_row or furniture.MARKDOWN_HEADING.match(text, block.start):
            label = furniture.ROW if block.is_row else furniture.HEADING
            whole = readable(text[block.start : block.end])
            found.append(Segment(block.start, *block[:2], whole, label, block.opens_paragraph))
            continue
        parts = _split(text, block, language, given)
        only = parts[0]
        if len(parts) == 1 and only.label == furniture.SENTENCE:
            listed = only.start > only.outer_start
            words = _words(only.text, language)
            last = block is all_blocks[-1]
            if furniture.is_heading(only.text, words, ends_sentence(only.text), listed, last):
                bare.append(len(found))
        found.extend(parts)
    # Notes and chat lack full stops throughout; there, only the shortest lines are headings.
    sizes = [_words(found[i].text, language) for i in bare]
    unpunctuated = len(bare) > 2 and 2 * sum(len(found[i].text) for i in bare) > end - start
    for i, words in zip(bare, sizes):
        if not unpunctuated or words < 5 or found[i].text.istitle():
            found[i] = found[i]._replace(label=furniture.HEADING)
    return found


def _words(text: str, language: Profile) -> int:
    return text.count(" ") + 1 if language.spaced else len(text) // 2


def _split(
    text: str, block: Block, language: Profile, given: Sequence[int] | None
) -> list[Segment]:
    body = furniture.body_start(text, block.start, block.end)
    if given is None:
        starts = [body, *sentence_starts(text, body, block.end, language)]
    else:
        starts = [body, *given[bisect_right(given, body) : bisect_left(given, block.end)]]
    parts = []
    for outer, stop in zip([block.start, *starts[1:]], [*starts[1:], block.end]):
        first = outer == block.start
        start = body if first else outer
        if not first and text[outer : outer + 3].isupper():  # a dateline in run-together text
            start = furniture.body_start(text, outer, stop)
        source = text[start:stop].rstrip()
        clean = readable(source)
        label = furniture.BYLINE_LABEL if furniture.is_byline(clean) else furniture.SENTENCE
        opens = first and block.opens_paragraph
        parts.append(Segment(outer, start, start + len(source), clean, label, opens))
    return parts
