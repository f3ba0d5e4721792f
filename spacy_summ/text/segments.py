"""Cut one document into labelled sentences."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ..lang.profile import Profile
from ..structure import furniture
from ..structure.cleaning import readable, repaired
from ..structure.layout import Block, blocks
from ..structure.printed import is_printed, printed
from ..structure.sentences import ends_sentence, sentence_starts

REPEATED_LABEL = 4  # times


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
    own = text[start:end]
    if not is_printed(own):
        return _segments(text, list(blocks(text, start, end, language)), language, given, readable)
    pages = printed(own, language)
    if given is not None:
        given = [at - start for at in given[bisect_left(given, start) : bisect_left(given, end)]]
    all_blocks = list(blocks(pages.text, 0, len(own), language, pages.is_run_on))
    clean = partial(repaired, lang=language.lang)
    found = _sifted(pages.text, _segments(pages.text, all_blocks, language, given, clean))
    starts = [segment.outer_start for segment in found]
    for a, b in pages.furniture:
        place = bisect_right(starts, a) - 1
        if place < 0 or found[place].end <= a:  # else a sentence runs across it
            found.append(Segment(a, a, b, readable(own[a:b]), furniture.PAGE_FURNITURE, True))
    found.sort()
    return (
        [Segment(s.outer_start + start, s.start + start, s.end + start, *s[3:]) for s in found]
        if start
        else found
    )


def _sifted(text: str, found: list[Segment]) -> list[Segment]:
    """Relabel what printed pages are full of: scraps of sentences, and labels on every page."""
    # Where most of a text lacks capitals or stops, their lack means nothing.
    whole = [ends_sentence(s.text) and not s.text[0].islower() for s in found]
    if 3 * sum(len(s.text) for s, is_whole in zip(found, whole) if is_whole) < sum(
        len(s.text) for s in found if s.label == furniture.SENTENCE
    ):
        return found
    counts = Counter(segment.text for segment in found)
    seen = set()
    for i, segment in enumerate(found):
        label, words = segment.label, segment.text.count(" ") + 1
        is_item = segment.start > segment.outer_start
        if label == furniture.SENTENCE and text.count("\0", segment.start, segment.end) > 1:
            label = furniture.FRAGMENT  # the font had no codes for its digits
        elif label == furniture.SENTENCE and not whole[i] and not is_item:
            if segment.text.split(" ", 1)[0].islower():
                label = furniture.FRAGMENT
            elif not segment.text.endswith(":") and not ends_sentence(segment.text):
                label = furniture.HEADING if words <= 12 else furniture.FRAGMENT
        if label == furniture.HEADING and words > 4 and furniture.is_result(segment.text):
            label = furniture.SENTENCE
        if label == furniture.HEADING and counts[segment.text] >= REPEATED_LABEL:
            label = furniture.PAGE_FURNITURE if segment.text in seen else label
            seen.add(segment.text)
        if label != segment.label:
            found[i] = segment._replace(label=label)
    return found


def _segments(
    text: str,
    all_blocks: list[Block],
    language: Profile,
    given: Sequence[int] | None,
    clean: Callable[[str], str],
) -> list[Segment]:
    found: list[Segment] = []
    bare: list[int] = []
    size = all_blocks[-1].end - all_blocks[0].start if all_blocks else 0
    # On printed pages, a run of short items is mostly a table of contents.
    items = [clean is readable and furniture.BULLET.match(text, b.start) for b in all_blocks]
    for number, block in enumerate(all_blocks):
        if block.is_row or furniture.MARKDOWN_HEADING.match(text, block.start):
            label = furniture.ROW if block.is_row else furniture.HEADING
            whole = readable(text[block.start : block.end])
            found.append(Segment(block.start, *block[:2], whole, label, block.opens_paragraph))
            continue
        parts = _split(text, block, language, given, clean)
        only = parts[0]
        in_list = items[number] and sum(map(bool, items[max(number - 1, 0) : number + 2])) > 1
        if len(parts) == 1 and only.label == furniture.SENTENCE and not in_list:
            listed = only.start > only.outer_start
            words = _words(only.text, language)
            last = block is all_blocks[-1]
            if not only.text or furniture.is_heading(
                only.text, words, ends_sentence(only.text), listed, last
            ):
                bare.append(len(found))
        found.extend(parts)
    # Notes and chat lack full stops throughout; there, only the shortest lines are headings.
    sizes = [_words(found[i].text, language) for i in bare]
    unpunctuated = len(bare) > 2 and 2 * sum(len(found[i].text) for i in bare) > size
    for i, words in zip(bare, sizes):
        if not unpunctuated or words < 5 or found[i].text.istitle():
            found[i] = found[i]._replace(label=furniture.HEADING)
    return found


def _words(text: str, language: Profile) -> int:
    return text.count(" ") + 1 if language.spaced else len(text) // 2


def _split(
    text: str,
    block: Block,
    language: Profile,
    given: Sequence[int] | None,
    clean: Callable[[str], str],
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
        start += len(source) - len(source := source.lstrip())
        cleaned = clean(source)
        if not source:  # a pipeline's sentence that held only page furniture
            continue
        label = furniture.BYLINE_LABEL if furniture.is_byline(cleaned) else furniture.SENTENCE
        label = label if cleaned else furniture.FRAGMENT  # nothing but unprinted characters
        opens = first and block.opens_paragraph
        parts.append(Segment(outer, start, start + len(source), cleaned, label, opens))
    if len(parts) > 1 and furniture.is_run_in_heading(parts[0].text, parts[1].text):
        parts[0] = parts[0]._replace(label=furniture.HEADING)
    return parts
