"""A Doc's tokens as arrays."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
from spacy.attrs import IS_STOP, ORTH, SPACY
from spacy.tokens import Doc

from ..structure.sentences import NOTE_MARK, ends_sentence
from .vocabulary import Facts, Vocabulary, vocabulary

_AT_ONCE = 100_000  # tokens
_OPENING_MARKS = re.compile(r"(?<!\S)[\"'`“‘„(\[]+$")
_CLOSING_MARKS = re.compile(rf"(?:[\"'”’»)\].,;:!?]|{NOTE_MARK})+(?:\s+|$)")
_NOTE_MARKS = re.compile(rf"(?:{NOTE_MARK}[^\S\n]*)+\s*")


@dataclass(frozen=True, eq=False)
class Tokens:
    text: str
    vocabulary: Vocabulary
    row: np.ndarray
    """In `vocabulary`."""
    start: np.ndarray
    end: np.ndarray
    is_space: np.ndarray
    is_stop: np.ndarray

    def facts(self, function: Facts) -> np.ndarray:
        """For each token, a value that is worked out once for all texts."""
        return self.vocabulary.facts(function)[self.row]

    def form(self, token: int) -> str:
        return str(self.vocabulary.form[self.row[token]])

    @cached_property
    def strings(self) -> list[str]:
        """The distinct token texts, in the order in which they first come."""
        return self.vocabulary.spelled[2 * self._distinct[0]].tolist()

    @cached_property
    def forms(self) -> list[str]:
        """The lower-case form of each of `strings`."""
        return self.vocabulary.form[self._distinct[0]].tolist()

    @property
    def string(self) -> np.ndarray:
        """Each token's number in `strings`."""
        return self._distinct[1]

    def covering(self, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Token offsets of the spans that cover the given character offsets."""
        return self.end.searchsorted(starts, "right"), self.start.searchsorted(ends)

    @cached_property
    def _distinct(self) -> tuple[np.ndarray, np.ndarray]:
        places = np.arange(len(self.row))
        number = np.empty(len(self.vocabulary), dtype=int)
        number[self.row] = len(places)
        np.minimum.at(number, self.row, places)
        rows = self.row[number[self.row] == places]
        number[rows] = places[: len(rows)]
        return rows, number[self.row]


def read_tokens(doc: Doc) -> Tokens:
    return read_all_tokens([doc])[0]


def read_all_tokens(docs: Sequence[Doc]) -> list[Tokens]:
    """The Docs share a `vocab`."""
    known = vocabulary(docs[0].lang_)
    arrays = [doc.to_array([ORTH, SPACY, IS_STOP]).reshape(-1, 3) for doc in docs]
    orth, space, is_stop = (np.concatenate(arrays) if len(docs) > 1 else arrays[0]).T
    parts = np.array_split(orth, len(orth) // _AT_ONCE + 1)
    row = np.concatenate([known.rows(part, docs[0].vocab.strings) for part in parts])
    space, is_stop = space.astype(np.int8), is_stop.astype(bool)
    del arrays, orth, parts  # a million words make these large
    # `Doc.text` makes a Token for every word, which is several times slower.
    spelling = 2 * row + space
    length = known.length[row]
    before = np.append(0, np.cumsum(length + space, dtype=int))
    is_space, texts = known.is_space[row], []
    for a, b in pairwise([0, *accumulate(map(len, docs))]):
        start, text = before[a:b] - before[a], "".join(known.spelled[spelling[a:b]].tolist())
        flags = is_space[a:b].copy(), is_stop[a:b].copy()
        texts.append(Tokens(text, known, row[a:b].copy(), start, start + length[a:b], *flags))
    return texts


def pipeline_starts(tokens: Tokens, is_start: np.ndarray, parsed: bool) -> list[int]:
    """Character offsets of the pipeline's sentences, with stray marks given back to theirs."""
    text = tokens.text
    visible = np.flatnonzero(~tokens.is_space)
    following = np.searchsorted(visible, np.flatnonzero(is_start))
    following = np.unique(following[(following > 0) & (following < len(visible))])
    starts = set()
    for start, previous_end in zip(
        tokens.start[visible[following]].tolist(), tokens.end[visible[following - 1]].tolist()
    ):
        before = text[max(0, previous_end - 24) : previous_end]
        if start == previous_end:
            if opening := _OPENING_MARKS.search(before):
                start -= len(opening.group())
            elif closing := _CLOSING_MARKS.match(text, start):
                start = closing.end()
        elif parsed and "\n" in text[previous_end:start] and not ends_sentence(before):
            continue  # parsers take a hard wrap for an end
        if "\n" not in text[previous_end:start] and (notes := _NOTE_MARKS.match(text, start)):
            start = notes.end()
        starts.add(start)
    return sorted(starts)
