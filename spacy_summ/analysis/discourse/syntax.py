"""The parse, with what the text's layout says about each word."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc

from ...structure.document import HEADING
from ...text.arrays import TextArrays
from ..parsing import Parse, read_parse

INSIDE, SENTENCE, PARAGRAPH, BEFORE_HEADING, SECTION, DOCUMENT = range(6)


@dataclass(frozen=True, eq=False)
class Syntax(Parse):
    gap: np.ndarray
    """The strongest break before the word, from INSIDE to DOCUMENT."""
    in_heading: np.ndarray
    term: np.ndarray
    """-1 for punctuation and stop words."""

    def highest(self, group: np.ndarray, count: int) -> np.ndarray:
        """The first of the words nearest the root in each group; -1 in a group without any."""
        order = np.argsort(2 * self.depth + 1000 * self.is_punct, kind="stable")
        groups, first = np.unique(group[order], return_index=True)
        highest = np.full(count, -1)
        highest[groups] = order[first]
        return highest


def read_syntax(doc: Doc, text: TextArrays, sections: Sequence[int] = ()) -> Syntax:
    """`sections` are the tokens at which sections start or end."""
    parse = read_parse(doc)
    outer = np.array([sentence.outer_start for sentence in text.sentences], dtype=int)
    opening = parse.token.searchsorted(text.tokens.covering(outer, outer)[0])
    is_heading = np.array([sentence.label == HEADING for sentence in text.sentences], dtype=bool)
    gap = np.zeros(len(parse) + 1, dtype=int)
    gap[opening] = SENTENCE
    gap[opening[np.diff(text.paragraph, prepend=-1) > 0]] = PARAGRAPH
    gap[opening[is_heading]] = BEFORE_HEADING
    gap[parse.token.searchsorted(sections)] = SECTION
    gap[opening[np.diff(text.document, prepend=-1) > 0]] = gap[0] = DOCUMENT
    sentence = opening.searchsorted(np.arange(len(parse)), "right") - 1
    in_heading = np.append(is_heading, False)[sentence]
    term = np.full(len(doc), -1)
    term[text.words.token] = np.where(text.words.is_stop, -1, text.words.term)
    return Syntax(**vars(parse), gap=gap[:-1], in_heading=in_heading, term=term[parse.token])
