"""Measure and cut text in the unit of a budget."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from copy import copy

import numpy as np

from ...analysis.context import NO_CONTEXT, Labels, contexts
from ...analysis.readability.cues import plain_words
from ...lang.en.context import DISOWNING
from ...lang.en.queries import REVERSES
from ...lang.profile import blank
from ...selection.budget import Budget
from ...structure.cleaning import readable
from ...text.arrays import TextArrays

CUT_MARK = "…"
LONGEST_HEADING = 8  # words that are shown of one
_WORD = re.compile(r"\S+")


class LengthCounter:
    """Lengths that add up: sentences fit when their lengths sum to at most `limit`.

    A length includes the speaker's name and the headings that are written before the sentence.
    It lacks added quotation marks, and in tokens the sum is an estimate.
    """

    def __init__(self, arrays: TextArrays, budget: Budget, for_answers: bool = False) -> None:
        self.arrays = arrays
        self.separator = " " if arrays.language.lang not in ("zh", "ja") else ""
        self.budget = Budget("words", 1) if budget.unit == "ratio" else budget
        self.counts_sentences = budget.unit == "sentences"
        self.counts_unspaced_words = self.budget.unit == "words" and not arrays.language.spaced
        if budget.unit == "ratio":
            whole = readable(arrays.tokens.text)
            self.budget = budget.in_words(self.size(whole, 0, len(arrays.tokens.text)))
        # A tokenizer may add tokens of its own to any text, and the summary pays for them once.
        self._gap = -budget.size("") if budget.unit == "tokens" else 0
        if budget.unit in ("chars", "bytes"):
            self._gap = len(self.separator)
        self.limit = int(self.budget.amount) + self._gap
        self.cut_mark, self.contexts = CUT_MARK, contexts(arrays, for_answers)
        self._context_room = self.limit // 2
        self._context_labels: dict[Labels, tuple[str, int]] = {(): ("", 0)}
        self._labels = {name: f"{readable(name)}: " for name in arrays.speakers}
        self._label_sizes = {name: self._label_size(label) for name, label in self._labels.items()}
        if len(self._labels) == 1:  # a lone speaker is named once
            (size,) = self._label_sizes.values()
            is_alone = (arrays.speaker[arrays.is_prose] >= 0).all()
            if is_alone and size < self.limit - self._gap:
                self.limit, self._label_sizes = self.limit - size, {}

    def less(self, amount: int) -> "LengthCounter":
        """The same budget, with a lower `limit`."""
        lower = copy(self)
        lower.limit -= amount
        return lower

    def without_context(self) -> "LengthCounter":
        bare = copy(self)
        bare.contexts = {}
        return bare

    def with_lead_ins(self, chosen: Sequence[int]) -> "LengthCounter":
        """A lead-in that had no room among `chosen` becomes a label of its item."""
        labelled, lead_ins = copy(self), self.arrays.lead_in
        for item in chosen:
            context, lead_in = self.contexts.get(item, NO_CONTEXT), lead_ins[item]
            labels: Labels = ()
            while lead_in >= 0 and lead_in not in chosen:
                text = self.arrays.sentences[lead_in].text
                labels = (text.rstrip(".:：") or text, *labels)
                lead_in = lead_ins[lead_in]
            if labels:
                scope, needed = context.scope + labels, context.needed + labels
                context = context._replace(scope=scope, needed=needed, is_label=False)
                labelled.contexts = labelled.contexts | {item: context}
        return labelled

    def without_labels(self) -> "LengthCounter":
        bare = self.without_context()
        bare._labels, bare._label_sizes = {}, {}
        return bare

    def without_marks(self) -> "LengthCounter":
        """For a budget of a letter or two."""
        bare = self.without_labels()
        bare.cut_mark = ""
        return bare

    def speaker_label(self, sentence: int) -> str:
        return self._labels.get(self.arrays.speaker_of(sentence) or "", "") if self._labels else ""

    def context_label(self, labels: Labels) -> str:
        """As the summary writes them. Long ones are cut, to leave half of the budget."""
        if labels not in self._context_labels:
            longest = max(map(len, labels)) if self.counts_sentences else LONGEST_HEADING
            for most in range(longest, 0, -1):
                label = " > ".join(abridged(text, slice(most)) for text in labels)
                label += " " if label[-1:] in "?!]☐☑☒？" else ": "
                if (size := self._label_size(label)) <= self._context_room:
                    break
            self._context_labels[labels] = label, size
        return self._context_labels[labels][0]

    def context_size(self, sentence: int) -> int:
        """Nothing for an item, where its lead-in has the same labels."""
        context, lead_in = self.contexts.get(sentence, NO_CONTEXT), self.arrays.lead_in[sentence]
        if lead_in in self.contexts and self.contexts[lead_in] == context:
            return 0
        self.context_label(labels := context.needed or context.heading)
        return self._context_labels[labels][1]

    def fits(self, summary: str) -> bool:
        return self.excess(summary) <= 0

    def excess(self, summary: str) -> int:
        return 0 if self.counts_sentences else self._size(summary) - int(self.budget.amount)

    def may_hold(self, sentences: np.ndarray) -> bool:
        """Whether these might fit as they stand in the source, where some have no space between."""
        if self.counts_sentences:
            return bool(sentences.sum() <= self.limit)
        least = self._sizes()[sentences] + self._gap - 1
        return bool(least.sum() <= self.budget.amount * (2 if self.budget.unit == "tokens" else 1))

    def size(self, clean: str, start: int, end: int) -> int:
        """The length of `clean`, the readable form of the characters from `start` to `end`."""
        if self.counts_unspaced_words:
            first, last = self.arrays.tokens.covering(np.array(start), np.array(end))
            return int((~self.arrays.tokens.is_space[first:last]).sum())
        return self._size(clean)

    def lengths(self) -> np.ndarray:
        if self.counts_sentences:
            return np.ones(len(self.arrays), dtype=int)
        lengths = self._sizes() + self._gap
        if self.contexts:
            lengths[list(self.contexts)] += list(map(self.context_size, self.contexts))
        if self._label_sizes:
            lengths += np.array([*self._label_sizes.values(), 0])[self.arrays.speaker]
        return np.maximum(lengths, 1) if self.budget.unit == "tokens" else lengths

    def length(self, rewritten: str, sentence: int | None = None) -> int:
        """The length of a sentence that is not a slice of the source."""
        if self.counts_sentences:
            return 1
        return self._size(rewritten) + self._gap + self._extra(sentence)

    def cut_rewritten(self, rewritten: str, sentence: int | None = None) -> str:
        """The longest start of a rewritten sentence that fits: whole words, if one fits."""
        word_ends = [word.end() for word in _WORD.finditer(rewritten)]
        for stops in (word_ends, self._letters(0, len(rewritten))):
            if fitting := bisect_right(
                stops,
                self.limit,
                key=lambda stop: self.length(rewritten[:stop] + self.cut_mark, sentence),
            ):
                return rewritten[: stops[fitting - 1]]
        return ""

    def cut(self, start: int, end: int, sentence: int | None = None) -> int:
        """Where to stop so that the text from `start` fits with its mark: at a word, if any."""
        tokens = self.arrays.tokens
        if self.arrays.language.spaced:
            ends: Sequence[int] = [word.end() for word in _WORD.finditer(tokens.text, start, end)]
        else:
            ends = tokens.end[
                (tokens.end > start) & (tokens.end <= end) & ~tokens.is_space
            ].tolist()

        def size(stop: int) -> int:
            return self.size(readable(tokens.text[start:stop]), start, stop)

        mark = self._size("a" + self.cut_mark) - self._size("a")
        room = self.limit - self._gap - self._extra(sentence) - mark
        for stops in (ends, self._letters(start, end)):
            fitting = bisect_right(stops, room, key=size)
            if fitting and size(stops[fitting - 1]):  # a control character is no word
                return _before_open_bracket(tokens.text, start, stops[fitting - 1])
        return start

    def _letters(self, start: int, end: int) -> Sequence[int]:
        """A word is cut only as a last resort, and not to make room for a name."""
        return () if self._label_sizes else range(start + 1, end + 1)

    def _size(self, clean: str) -> int:
        if self.counts_unspaced_words:
            return sum(not t.is_space for t in blank(self.arrays.language.lang).make_doc(clean))
        return self.budget.size(clean)

    def _sizes(self) -> np.ndarray:
        def measure() -> np.ndarray:
            if self.budget.unit == "words" and self.arrays.language.spaced:
                counts = [s.text.count(" ") + 1 if s.text else 0 for s in self.arrays.sentences]
                return np.array(counts, dtype=int)
            # Most tokenizers fold the space before a word into it.
            space = self.separator if self.budget.unit == "tokens" else ""
            sizes = [self.size(space + s.text, s.start, s.end) for s in self.arrays.sentences]
            return np.array(sizes, dtype=int)

        return self.arrays.derived(("lengths", self.budget.unit, self.budget.counter), measure)

    def _label_size(self, label: str) -> int:
        """With the line break before it, where that is more than the gap it stands for."""
        if self.counts_sentences:
            return 0
        if self.budget.unit == "tokens":
            return self._size("\n" + label.rstrip()) + self._gap
        return self._size(label) + (self.budget.unit != "words" and not self.separator)

    def _extra(self, sentence: int | None) -> int:
        if sentence is None:
            return 0
        speaker = self.arrays.speaker_of(sentence) if self._label_sizes else None
        return self._label_sizes.get(speaker or "", 0) + self.context_size(sentence)


def abridged(text: str, wanted: slice) -> str:
    """Those of its words, and any that may reverse its meaning. Gaps are marked."""
    words = text.split()
    kept = set(range(len(words))[wanted])
    for i, word in enumerate(words):
        if REVERSES.search(word) or not DISOWNING.isdisjoint(plain_words(word)):
            kept.update((max(i - 1, 0), i))
    parts = [CUT_MARK * (i > 0 and i - 1 not in kept) + words[i] for i in sorted(kept)]
    return " ".join(parts) + CUT_MARK * (len(words) - 1 not in kept)


def _before_open_bracket(source: str, start: int, end: int) -> int:
    for opening, closing in ("()", "[]", "（）"):
        bracket = source.rfind(opening, start, end)
        if bracket > source.rfind(closing, start, end) and source[start:bracket].strip():
            return start + len(source[start:bracket].rstrip())
    return end
