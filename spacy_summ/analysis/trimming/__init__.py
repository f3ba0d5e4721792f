"""Shorter sentences by deletion only: by rules, and by the parse where there is one."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from ...text.arrays import TextArrays
from ...text.quotes import quotations
from .clauses import clause_cuts
from .cuts import LINK, Cut, kept, safe, shortened
from .syntax import has_main_clause, is_detached, parsed_cuts
from .words import without_signpost, word_cuts

__all__ = ["Trimmable", "has_main_clause", "trimmable", "without_signpost"]

LONGEST = 1000  # characters; more is no sentence


class Trimmable(NamedTuple):
    text: str
    offsets: Sequence[int]
    """Where each character of `text` is in the source."""
    cuts: list[Cut]
    """Any of them may be made."""

    def without(self, cuts: Iterable[Cut]) -> str:
        return shortened(self.text, cuts)

    def parts(self, cuts: Iterable[Cut]) -> tuple[tuple[int, int], ...]:
        """The stretches of the source that are left."""
        parts: list[tuple[int, int]] = []
        last = ""
        for start, end in kept(self.text, cuts):
            piece = self.text[start:end]
            if piece.strip() and not (piece == "." == last):  # "U.S." has the stop
                first, final = end - len(piece.lstrip()), start + len(piece.rstrip()) - 1
                parts.append((self.offsets[first], self.offsets[final] + 1))
                last = self.text[final]
        return tuple(parts)


def trimmable(doc: Doc, text: TextArrays, sentence: int) -> Trimmable | None:
    """`None` if nothing can be deleted. Only English is trimmed."""
    return text.derived(("trimmable", sentence), lambda: _find(doc, text, sentence))


def _find(doc: Doc, text: TextArrays, sentence: int) -> Trimmable | None:
    segment = text.sentences[sentence]
    if text.language.lang != "en" or not 0 < len(segment.text) <= LONGEST:
        return None
    offsets = _aligned(segment.text, text.tokens.text, segment.start, segment.end)
    quotation = quotations(text).get(sentence)
    # One that starts inside a quotation stays as it was spoken.
    if offsets is None or (quotation and quotation.first < sentence):
        return None
    is_spoken = bool(text.speaker[sentence] >= 0)
    cuts = list(word_cuts(segment.text, is_spoken))
    if doc.has_annotation("DEP"):
        cuts += _by_parse(doc, text, sentence, offsets)
    elif not is_spoken:  # a comma in speech may be any pause
        cuts += clause_cuts(segment.text)
    cuts = safe(segment.text, cuts)
    if sum(map(str.isalpha, shortened(segment.text, cuts))) < 2:
        cuts = [cut for cut in cuts if cut.kind == LINK]
    return Trimmable(segment.text, offsets, cuts) if cuts else None


def _by_parse(doc: Doc, text: TextArrays, sentence: int, offsets: Sequence[int]) -> Iterator[Cut]:
    """The parse's own cuts, and those of the rules that it agrees with."""
    span, tokens = doc[text.token_start[sentence] : text.token_end[sentence]], text.tokens
    for cut in clause_cuts(text.sentences[sentence].text):
        first, last = tokens.start.searchsorted((offsets[cut.start], offsets[cut.end - 1] + 1))
        if is_detached(span, first, last):
            yield cut
    words = text.sentences[sentence].text
    for first, last in parsed_cuts(span):
        start = len(words[: bisect_left(offsets, tokens.start[first])].rstrip())
        yield Cut(start, len(words[: bisect_left(offsets, tokens.end[last - 1])].rstrip()))


def _aligned(clean: str, source: str, start: int, end: int) -> Sequence[int] | None:
    """`None` if cleaning did more than join lines and broken words."""
    if end - start == len(clean):
        return range(start, end)
    offsets, at = [], start
    for character in clean:
        while (
            at < end and source[at] != character and not (character == " " and source[at].isspace())
        ):
            if not source[at].isspace() and source[at] not in "-\xad":
                return None
            at += 1
        offsets.append(at)
        at += 1
    return offsets if at <= end else None
