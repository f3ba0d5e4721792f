"""Cut one document's blocks into labelled sentences."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress, pairwise
from typing import NamedTuple

from ..lang.profile import Profile
from ..structure import furniture
from ..structure.broken_words import has_kerning_gaps
from ..structure.cleaning import readable, repaired
from ..structure.document import (
    CAPTION,
    CODE,
    FURNITURE,
    HEADING,
    PARAGRAPH,
    PROSE,
    ROW,
    TURN,
    Block,
)
from ..structure.finder import completed, find_blocks
from ..structure.furniture.printed import is_printed, is_run_on
from ..structure.layout import is_paragraph_break
from ..structure.sentences import ends_sentence, sentence_starts

FEWEST_TORN, TORN_SHARE = 3, 0.03  # of the blocks

_TORN = (PARAGRAPH, CAPTION)
_UNSPLIT = frozenset({HEADING, ROW, CODE, FURNITURE})


class Segment(NamedTuple):
    outer_start: int
    """Where it starts if its dateline or its block's mark is counted."""
    start: int
    end: int
    text: str
    label: str
    opens_paragraph: bool
    block: int


def segments(
    text: str,
    start: int,
    end: int,
    blocks: list[Block],
    language: Profile,
    given: Sequence[int] | None,
    first_block: int,
) -> tuple[list[Block], list[Segment]]:
    """The blocks and sentences of `text[start:end]`, from such `blocks` as came with it.
    `given` are the pipeline's own sentence starts."""
    source = text[start:end]
    printed = any(block.page for block in blocks) or is_printed(source)
    if blocks and not _are_torn(text, blocks):
        blocks = completed(source, [block.moved(-start) for block in blocks], language)
    else:
        blocks = find_blocks(source, language, printed)
    if given is not None:
        given = [at - start for at in given[bisect_left(given, start) : bisect_left(given, end)]]
    sentences = _segments(source, list(enumerate(blocks, first_block)), language, given, printed)
    if start:
        blocks = [block.moved(start) for block in blocks]
        sentences = [Segment(s[0] + start, s[1] + start, s[2] + start, *s[3:]) for s in sentences]
    return blocks, sentences


def _are_torn(text: str, blocks: list[Block]) -> bool:
    """Whether they are the lines of a double-spaced text, many of which 0.2 stored as captions."""
    after_captions = (b for a, b in pairwise(blocks) if a.kind == CAPTION and b.kind in _TORN)
    torn = sum(text[block.start : block.end][:1].islower() for block in after_captions)
    is_plain = not any(block.speaker or block.page for block in blocks)
    return is_plain and torn >= max(FEWEST_TORN, TORN_SHARE * len(blocks))


def _segments(
    source: str,
    blocks: list[tuple[int, Block]],
    language: Profile,
    given: Sequence[int] | None,
    printed: bool,
) -> list[Segment]:
    outer: list[tuple[int, Block]] = []
    inner: list[tuple[int, Block]] = []
    for entry in blocks:
        (inner if outer and entry[1].start < outer[-1][1].end else outer).append(entry)
    text = _blanked(source, [block for _, block in inner]) if inner or printed else source
    is_kerned = printed and has_kerning_gaps(text, language.lang)
    clean = partial(repaired, lang=language.lang, is_kerned=is_kerned) if printed else readable
    all_open = printed and is_run_on(source)
    sentences: list[Segment] = []
    done = -1
    for number, block in outer:
        opens = all_open or done < 0 or block.kind == TURN
        opens = opens or is_paragraph_break(source, done, block.start)
        done = block.end
        if block.kind in _UNSPLIT:
            start = block.start + block.mark
            whole = (clean if block.kind == HEADING else readable)(text[start:done])
            sentences.append(Segment(block.start, start, done, whole, block.kind, opens, number))
        else:
            sentences += _split(text, block, number, opens, language, given, clean)
    if printed:
        sentences = _with_fragments(text, sentences)
    if inner:  # furniture is a segment of its own, unless a sentence runs across it
        starts = [segment.outer_start for segment in sentences]
        for number, (a, b, *_) in inner:
            place = bisect_right(starts, a) - 1
            if place < 0 or sentences[place].end <= a:
                sentences.append(Segment(a, a, b, readable(source[a:b]), FURNITURE, True, number))
        sentences.sort()
    return sentences


def _blanked(text: str, inner: list[Block]) -> str:
    """As long as `text`, but without furniture and page breaks in the way of a sentence."""
    parts, done = [], 0
    for start, end, *_ in inner:
        if start >= done:
            parts += [text[done:start], " " * (end - start)]
            done = end
    return "".join([*parts, text[done:]]).replace("\f", "\n")


def _with_fragments(text: str, sentences: list[Segment]) -> list[Segment]:
    """Printed pages are full of scraps of sentences."""
    # Where most of a text lacks capitals or stops, their lack means nothing.
    whole = [ends_sentence(s.text) and not s.text[0].islower() for s in sentences]
    size = sum(len(s.text) for s in sentences if s.label == furniture.SENTENCE)
    if 3 * sum(len(s.text) for s in compress(sentences, whole)) < size:
        return sentences
    for i, segment in enumerate(sentences):
        if segment.label != furniture.SENTENCE:
            continue
        line = segment.text
        is_scrap = not whole[i] and segment.start == segment.outer_start
        if is_scrap and not line.split(" ", 1)[0].islower():
            is_scrap = not (line.endswith(":") or ends_sentence(line) or furniture.is_result(line))
        # A font without codes for its digits leaves NULs.
        if is_scrap or text.count("\0", segment.start, segment.end) > 1:
            sentences[i] = segment._replace(label=furniture.FRAGMENT)
    return sentences


def _split(
    text: str,
    block: Block,
    number: int,
    opens: bool,
    language: Profile,
    given: Sequence[int] | None,
    clean: Callable[[str], str],
) -> list[Segment]:
    outer, end, kind = block[:3]
    start = outer + block.mark
    if kind == PARAGRAPH:
        start = furniture.body_start(text, start, end)
    if given is None:
        stops = [*sentence_starts(text, start, end, language), end]
    else:
        stops = [*given[bisect_right(given, start) : bisect_left(given, end)], end]
    parts: list[Segment] = []
    for stop in stops:
        if parts and text[start : start + 3].isupper():  # a dateline in run-together text
            start = furniture.body_start(text, start, stop)
        source = text[start:stop].rstrip()
        if bare := source.lstrip():  # else a pipeline's sentence held only page furniture
            last, cleaned = start + len(source), clean(bare)
            if kind not in PROSE:
                label = kind
            elif not cleaned:  # nothing but unprinted characters
                label = furniture.FRAGMENT
            elif furniture.is_byline(cleaned):
                label = furniture.BYLINE_LABEL
            else:
                label = furniture.SENTENCE
            parts.append(Segment(outer, last - len(bare), last, cleaned, label, opens, number))
            outer, opens = stop, False
        elif parts:
            outer = stop
        start = stop
    return parts
