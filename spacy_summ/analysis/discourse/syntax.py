"""The dependency parse as arrays over the tokens that are not white space."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.attrs import DEP, HEAD, IS_PUNCT, LOWER, SHAPE, TAG
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ...structure.document import HEADING
from ...text.arrays import TextArrays

INSIDE, SENTENCE, PARAGRAPH, BEFORE_HEADING, SECTION, DOCUMENT = range(6)


@dataclass(frozen=True, eq=False)
class Syntax:
    """Words, tags and labels are spaCy's hashes; `head`, `first` and `last` index these arrays."""

    token: np.ndarray
    word: np.ndarray
    shape: np.ndarray
    tag: np.ndarray
    dep: np.ndarray
    is_punct: np.ndarray
    head: np.ndarray
    depth: np.ndarray
    first: np.ndarray
    last: np.ndarray
    """The edges of the token's subtree."""
    gap: np.ndarray
    """The strongest break before the token, from INSIDE to DOCUMENT."""
    in_heading: np.ndarray
    term: np.ndarray
    """-1 for punctuation and stop words."""

    def __len__(self) -> int:
        return len(self.token)

    def child(self, *labels: str) -> np.ndarray:
        """Each token's first child with one of `labels`, or -1."""
        children = np.flatnonzero(is_one_of(self.dep, labels))
        heads, first = np.unique(self.head[children], return_index=True)
        child = np.full(len(self), -1)
        child[heads] = children[first]
        return child

    def highest(self, group: np.ndarray, count: int) -> np.ndarray:
        """The first of the tokens nearest the root in each group; -1 in a group without any."""
        order = np.argsort(2 * self.depth + 1000 * self.is_punct, kind="stable")
        groups, first = np.unique(group[order], return_index=True)
        highest = np.full(count, -1)
        highest[groups] = order[first]
        return highest


def is_one_of(hashes: np.ndarray, strings: Sequence[str]) -> np.ndarray:
    return np.isin(hashes, np.array([get_string_id(s) for s in strings], dtype="uint64"))


def is_parsed(doc: Doc) -> bool:
    return doc.has_annotation("DEP") and doc.has_annotation("TAG")


def read_syntax(doc: Doc, text: TextArrays, sections: Sequence[int] = ()) -> Syntax:
    """`sections` are the tokens at which sections start or end."""
    is_space = text.tokens.is_space
    token = np.flatnonzero(~is_space)
    columns = doc.to_array([LOWER, SHAPE, TAG, DEP, IS_PUNCT, HEAD]).reshape(-1, 6)
    word, shape, tag, dep, is_punct, _ = np.ascontiguousarray(columns[token].T)
    head = np.arange(len(doc)) + columns[:, -1].astype("int64")
    # A parser may hang words on a line break; they move up to its head, or become roots.
    head = np.where(is_space[head], head[head], head)[token]
    head = np.searchsorted(token, np.where(is_space[head], token, head))
    depth = _depths(head)

    first, last = np.arange(len(token)), np.arange(len(token))
    deepest_first = np.argsort(-depth, kind="stable")
    for level in np.split(deepest_first, np.flatnonzero(np.diff(depth[deepest_first])) + 1):
        np.minimum.at(first, head[level], first[level])
        np.maximum.at(last, head[level], last[level])

    outer = np.array([sentence.outer_start for sentence in text.sentences], dtype=int)
    opening = np.searchsorted(token, text.tokens.covering(outer, outer)[0])
    is_heading = np.array([sentence.label == HEADING for sentence in text.sentences], dtype=bool)
    gap = np.zeros(len(token) + 1, dtype=int)
    gap[opening] = SENTENCE
    gap[opening[np.diff(text.paragraph, prepend=-1) > 0]] = PARAGRAPH
    gap[opening[is_heading]] = BEFORE_HEADING
    gap[np.searchsorted(token, np.array(sections, dtype=int))] = SECTION
    gap[opening[np.diff(text.document, prepend=-1) > 0]] = gap[0] = DOCUMENT
    sentence = np.searchsorted(opening, np.arange(len(token)), "right") - 1

    term = np.full(len(doc), -1)
    term[text.words.token] = np.where(text.words.is_stop, -1, text.words.term)
    return Syntax(
        token=token,
        word=word,
        shape=shape,
        tag=tag,
        dep=dep,
        is_punct=is_punct.astype(bool),
        head=head,
        depth=depth,
        first=first,
        last=last,
        gap=gap[:-1],
        in_heading=np.append(is_heading, False)[sentence],
        term=term[token],
    )


def _depths(head: np.ndarray) -> np.ndarray:
    """By pointer doubling. The number of rounds is bounded, in case given heads form a cycle."""
    depth, above = (head != np.arange(len(head))).astype(int), head
    for _ in range(len(head).bit_length()):
        if not depth[above].any():
            break
        depth, above = depth + depth[above], above[above]
    return depth
