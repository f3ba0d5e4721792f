"""The parse, with what the text's layout says about each word."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ...structure.document import HEADING
from ...text.arrays import TextArrays
from ..parsing import Parse

INSIDE, SENTENCE, PARAGRAPH, BEFORE_HEADING, SECTION, DOCUMENT = range(6)


class Syntax(Parse):
    def __init__(self, doc: Doc, text: TextArrays, sections: Sequence[int] = ()) -> None:
        """`sections` are the tokens at which sections start or end."""
        super().__init__(doc)
        outer = np.array([sentence.outer_start for sentence in text.sentences], dtype=int)
        opening = self.token.searchsorted(text.tokens.covering(outer, outer)[0])
        is_heading = np.array([sentence.label == HEADING for sentence in text.sentences], bool)
        gap = np.zeros(len(self) + 1, dtype=int)
        gap[opening] = SENTENCE
        gap[opening[np.diff(text.paragraph, prepend=-1) > 0]] = PARAGRAPH
        gap[opening[is_heading]] = BEFORE_HEADING
        gap[self.token.searchsorted(sections)] = SECTION
        gap[opening[np.diff(text.document, prepend=-1) > 0]] = gap[0] = DOCUMENT
        self.gap = gap[:-1]
        """The strongest break before the word, from INSIDE to DOCUMENT."""
        sentence = opening.searchsorted(np.arange(len(self)), "right") - 1
        self.in_heading = np.append(is_heading, False)[sentence]
        term = np.full(len(doc), -1)
        term[text.words.token] = np.where(text.words.is_stop, -1, text.words.term)
        self.term = term[self.token]
        """-1 for punctuation and stop words."""

    def highest(self, group: np.ndarray, count: int) -> np.ndarray:
        """The first of the words nearest the root in each group; -1 in a group without any."""
        order = np.argsort(2 * self.depth + 1000 * self.is_punct, kind="stable")
        groups, first = np.unique(group[order], return_index=True)
        highest = np.full(count, -1)
        highest[groups] = order[first]
        return highest
