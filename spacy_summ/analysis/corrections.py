"""Statements that the text takes back: a denied claim, an overturned ruling, a corrected detail."""

import re
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from ..lang.en import context as english
from ..lang.en.opinions import NEGATIONS
from ..text.arrays import TextArrays
from .replies import short_replies

REACH = 40  # sentences before a correction, in one document
SHORT_OUTCOME = LONGEST_REPLY = 20  # words
LONGEST_DENIAL = 30  # words
MOST_REPORTS = 100  # more documents do not follow one event
NEAR = 3  # words after a figure, among which is what it counts

_CLASSES = (
    english.UNTRUE | english.CLAIMING,
    english.NOT_TRUE,
    NEGATIONS,
    english.OVERTURNING | {"aside", "appeal"},
    english.JUDGES,
    english.RULING,
    english.CORRECTING,
    english.AMENDING | english.CHANGING,
    english.CHANGING,
    english.DATES,
    english.NUMBERS,
)
_BITS = [1 << place for place in range(len(_CLASSES))]
UNTRUE, TRUE, NOT, OVERTURNS, JUDGE, RULES, CORRECTS, AMENDS, CHANGES, DATE, NUMBER = _BITS
_BY_WORD = {
    word: sum(bit for bit, words in zip(_BITS, _CLASSES) if word in words)
    for word in frozenset().union(*_CLASSES)
}


def corrections(arrays: TextArrays) -> dict[int, list[int]]:
    """For each sentence that is taken back or settled, the one that does so."""

    def find() -> dict[int, list[int]]:
        pairs = list(short_replies(arrays))
        if arrays.language.lang == "en" and len(arrays.words.term):
            cues = _Cues(arrays)
            pairs += (*cues.details(), *cues.rulings(), *cues.denials())
        return {statement: [correction] for statement, correction in pairs}

    return arrays.derived("corrections", find)


def _word_bits(strings: list[str], forms: list[str], lang: str) -> np.ndarray:
    bits = [_BY_WORD.get(form, 0) | NUMBER * form[:1].isdigit() for form in forms]
    return np.array(bits, dtype="int16")


class _Cues:
    def __init__(self, arrays: TextArrays) -> None:
        self.arrays = arrays
        by_token = arrays.tokens.facts(_word_bits)
        self.by_word = by_token[arrays.words.token]
        self.bits = np.bitwise_or.reduceat(np.append(by_token, [0]), arrays.token_start)
        self.bits *= arrays.is_prose
        first_words = np.append(by_token, [0])[arrays.token_start] * arrays.is_prose
        self.opens_with_cue = first_words & (CORRECTS | AMENDS) > 0
        self._known_figures: dict[int, tuple[set[int], set[int]]] = {}

    def having(self, bits: int) -> list[int]:
        """The sentences with any of these."""
        return (self.bits & bits).nonzero()[0].tolist()

    def denials(self) -> Iterator[tuple[int, int]]:
        """As in "Vaccines cause autism. That claim is false."."""
        arrays = self.arrays
        is_negated = (self.bits & NOT > 0) & ((self.bits & TRUE > 0) | (arrays.word_count < 10))
        for denial in ((self.bits & UNTRUE > 0) | is_negated).nonzero()[0].tolist():
            claim = denial - 1
            if not arrays.position[denial] or not arrays.is_prose[claim]:
                continue
            is_short = arrays.word_count[denial] <= LONGEST_DENIAL
            if is_short and re.search(english.DENIAL, arrays.sentences[denial].text.lower()):
                yield claim, denial

    def rulings(self) -> Iterator[tuple[int, int]]:
        """What courts ruled comes with the shortest later sentence that overturns a ruling."""
        arrays = self.arrays
        rulings = [i for i in self.having(JUDGE) if self.bits[i] & RULES]
        overturning = [i for i in self.having(OVERTURNS) if rulings and self._overturns(i)]
        for ruling in rulings if overturning else ():
            same = [i for i in overturning if arrays.document[i] == arrays.document[ruling]]
            # The outcome is a short sentence, or else stands next to the ruling.
            same = [i for i in same if arrays.word_count[i] <= SHORT_OUTCOME or 0 < i - ruling <= 2]
            if same and ruling not in overturning and ruling < same[-1]:
                yield ruling, min(same, key=lambda i: (not 0 < i - ruling <= 2, -i))

    def _overturns(self, sentence: int) -> bool:
        text = self.arrays.sentences[sentence].text.lower()
        is_cued = not english.OVERTURNING.isdisjoint(re.findall(r"\w+", text))
        return not self.bits[sentence] & NOT and bool(
            is_cued or re.search(english.SETTING_ASIDE, text)
        )

    def details(self) -> Iterator[tuple[int, int]]:
        """A figure or a date comes with the later one that is announced as its correction."""
        arrays = self.arrays
        is_reply = (arrays.speaker >= 0) & (np.diff(arrays.block, prepend=-1) > 0)
        is_reply &= arrays.word_count <= LONGEST_REPLY
        is_cued = (self.bits & CORRECTS > 0) | (is_reply & (self.bits & AMENDS > 0))
        for reply in (is_reply & (self.bits & NOT > 0)).nonzero()[0].tolist():
            is_cued[reply] |= arrays.sentences[reply].text.startswith(("No, ", "No. ", "Nope"))
        cued = (is_cued | self.opens_with_cue).nonzero()[0]
        if not len(cued) or len(arrays.sources) > MOST_REPORTS:
            return
        detailed = np.array(self.having(NUMBER | DATE), dtype=int)
        for cue in cued[-REACH:].tolist():
            following = range(cue, min(cue + 2, len(arrays)))
            passage = [i for i in following if arrays.block[i] == arrays.block[cue]]
            figures = [i for i in passage if self.bits[i] & (NUMBER | DATE)]
            earlier = self._earlier(cue, detailed) if figures else []
            pairs = [(i, j) for j in figures for i in earlier if self._is_restated(i, j)]
            if pairs or not is_reply[cue]:
                yield from pairs
            elif figures:  # a reply need not name its subject: that is in the messages before it
                yield from ((i, figures[0]) for i in self._just_before(cue) if i in earlier)
            elif self.bits[cue] & (CORRECTS | CHANGES) and arrays.block_of(cue).date:
                longest = max(passage, key=arrays.word_count.__getitem__)
                yield from ((i, longest) for i in self._just_before(cue, turns=1))

    def _just_before(self, sentence: int, turns: int = 2) -> list[int]:
        """The sentences of the last turns or messages before this one."""
        arrays = self.arrays
        order = arrays.derived("reading order", arrays.reading_rank.argsort)
        rank = arrays.reading_rank[sentence]
        before = [i for i in order[max(rank - REACH, 0) : rank].tolist() if arrays.is_prose[i]]
        messages = groupby(before, lambda i: (arrays.speaker[i], arrays.block_of(i).date))
        return [i for message in [list(group) for _, group in messages][-turns:] for i in message]

    def _earlier(self, cue: int, sentences: np.ndarray) -> list[int]:
        """In other blocks, unless it opens with its cue; and in one document, within reach."""
        arrays = self.arrays
        distance = arrays.reading_rank[cue] - arrays.reading_rank[sentences]
        is_near = (distance <= REACH) | (arrays.document[sentences] != arrays.document[cue])
        is_apart = (arrays.block[sentences] != arrays.block[cue]) | self.opens_with_cue[cue]
        return sentences[(distance > 0) & is_near & is_apart][-10 * REACH :].tolist()

    def _is_restated(self, statement: int, correction: int) -> bool:
        """Whether both count the same thing, or in a conversation date it, and they differ."""
        for sentence in {statement, correction} - self._known_figures.keys():
            self._known_figures[sentence] = self._figures(sentence)
        old, old_subjects = self._known_figures[statement]
        new, new_subjects = self._known_figures[correction]
        return not new <= old and not old_subjects.isdisjoint(new_subjects)

    def _figures(self, sentence: int) -> tuple[set[int], set[int]]:
        """The terms of its figures, and those of what they are about."""
        words = self.arrays.words_of(sentence)
        terms, is_spoken = self.arrays.words.term[words], self.arrays.speaker[sentence] >= 0
        is_figure = self.by_word[words] & (NUMBER | DATE * is_spoken) > 0
        is_subject = ~is_figure & ~self.arrays.words.is_stop[words]
        if not is_spoken:
            is_subject &= np.convolve(is_figure, np.ones(NEAR))[: len(terms)] > 0
        return set(terms[is_figure].tolist()), set(terms[is_subject].tolist())
