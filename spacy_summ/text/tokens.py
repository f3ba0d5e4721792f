"""A Doc's tokens as arrays."""

import re
from dataclasses import dataclass

import numpy as np
from spacy.attrs import IS_SPACE, IS_STOP, LENGTH, ORTH, SPACY
from spacy.tokens import Doc

from ..structure.sentences import NOTE_MARK, ends_sentence

_OPENING_MARKS = re.compile(r"(?<!\S)[\"'`“‘„(\[]+$")
_CLOSING_MARKS = re.compile(rf"(?:[\"'”’»)\].,;:!?]|{NOTE_MARK})+(?:\s+|$)")
_NOTE_MARKS = re.compile(rf"(?:{NOTE_MARK}[^\S\n]*)+\s*")


@dataclass(frozen=True, eq=False)
class Tokens:
    text: str
    strings: list[str]
    """The distinct token texts."""
    string: np.ndarray
    start: np.ndarray
    end: np.ndarray
    is_space: np.ndarray
    is_stop: np.ndarray

    def covering(self, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Token offsets of the spans that cover the given character offsets."""
        return np.searchsorted(self.end, starts, "right"), np.searchsorted(self.start, ends)


def read_tokens(doc: Doc) -> Tokens:
    orth, length, space, is_space, is_stop = doc.to_array(
        [ORTH, LENGTH, SPACY, IS_SPACE, IS_STOP]
    ).T.reshape(5, -1)
    hashes, string = np.unique(orth, return_inverse=True)
    store = doc.vocab.strings
    strings = [store[key] for key in hashes.tolist()]
    # `Doc.text` makes a Token for every word, which is several times slower.
    spelled = np.array(strings + [s + " " for s in strings], dtype=object)
    width = (length + space).astype(int)
    start = np.cumsum(width) - width
    return Tokens(
        text="".join(spelled[string + len(strings) * space.astype(int)].tolist()),
        strings=strings,
        string=string,
        start=start,
        end=start + length.astype(int),
        is_space=is_space.astype(bool),
        is_stop=is_stop.astype(bool),
    )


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
