"""A parsed Doc as arrays, with its whitespace tokens taken out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ...lang.en import anaphora as lexicon

Array = NDArray[Any]


class Table:
    """Maps spaCy's string ids to small codes, a whole array at once. Other strings get 0."""

    def __init__(self, codes: Mapping[str, int]) -> None:
        self.codes = dict(codes)
        self.size = max(codes.values()) + 1
        keys = np.array([get_string_id(string) for string in codes], dtype=np.uint64)
        order = np.argsort(keys)
        self._keys = keys[order]
        self._values = np.array(list(codes.values()), dtype=np.intp)[order]

    @classmethod
    def numbering(cls, strings: str) -> "Table":
        return cls({string: code for code, string in enumerate(dict.fromkeys(strings.split()), 1)})

    @classmethod
    def of_classes(cls, classes: Mapping[Any, str], plurals: bool = False) -> "Table":
        endings = ("s", "") if plurals else ("",)
        return cls(
            {
                word + ending: code
                for ending in endings
                for code, words in classes.items()
                for word in words.split()
            }
        )

    def __call__(self, ids: Array) -> Array:
        slots = np.minimum(self._keys.searchsorted(ids), len(self._keys) - 1)
        return self._values[slots] * (self._keys[slots] == ids)


TAGS = Table.numbering(
    """NN NNS NNP NNPS PRP PRP$ DT CD JJ JJR JJS VB VBD VBG VBN VBP VBZ MD IN TO CC RB WP WDT WRB
    POS HYPH UH , . : `` '' -LRB- -RRB- NFP"""
)
DEPS = Table.numbering(
    """ROOT nsubj nsubjpass dobj pobj dative poss attr appos conj compound nmod npadvmod oprd det
    predet amod nummod quantmod advmod prep agent relcl acl advcl ccomp xcomp pcomp acomp csubj
    case cc mark aux punct parataxis expl preconj"""
)
ENTITIES = Table.numbering("PERSON ORG GPE LOC FAC NORP DATE TIME EVENT WORK_OF_ART PRODUCT")
FORMS = Table.numbering(lexicon.FUNCTION_WORDS)
PRONOUNS = Table.of_classes(lexicon.PRONOUNS)
GENDERS = Table.of_classes(lexicon.GENDERS)
SENSES = Table.of_classes(lexicon.SENSES, plurals=True)


@cache
def _mask(table: Table, strings: str) -> Array:
    mask = np.zeros(table.size, dtype=bool)
    mask[[table.codes[string] for string in strings.split()]] = True
    return mask


@cache
def _word_set(strings: str) -> Table:
    return Table(dict.fromkeys(strings.split(), 1))


def among(ids: Array, strings: str) -> Array:
    """Which string ids are among the given space-separated strings."""
    return _word_set(strings)(ids) > 0


@dataclass
class Words:
    """One entry a word. Positions count words; `token` leads back to the Doc."""

    token: Array
    lower: Array
    shape: Array
    initial: Array
    capitalized: Array
    punctuation: Array
    form: Array
    tag: Array
    dep: Array
    entity: Array
    head: Array
    left: Array  # first and last word of the subtree
    right: Array
    depth: Array
    document: Array
    paragraph: Array
    sentence: Array

    def __len__(self) -> int:
        return len(self.token)

    def tagged(self, tags: str) -> Array:
        return _mask(TAGS, tags)[self.tag]

    def attached(self, deps: str) -> Array:
        return _mask(DEPS, deps)[self.dep]

    def spelled(self, function_words: str) -> Array:
        return _mask(FORMS, function_words)[self.form]

    def first_child(self, wanted: Array) -> Array:
        """For each word, its first child for which `wanted` holds, or -1."""
        children = np.flatnonzero(wanted & (self.depth > 0))
        first = np.full(len(self), len(self))
        np.minimum.at(first, self.head[children], children)
        return np.where(first < len(self), first, -1)

    def nearest_ancestor(self, wanted: Array) -> Array:
        """For each word, itself or its lowest ancestor for which `wanted` holds, else the root."""
        return _follow(np.where(wanted, np.arange(len(self)), self.head))


def read_words(doc: Doc) -> Words:
    names = "HEAD IS_SPACE SENT_START LOWER SHAPE PREFIX IS_LOWER IS_PUNCT TAG DEP ENT_TYPE"
    table = doc.to_array(list(names.split())).T
    is_word = table[1] == 0
    token = np.flatnonzero(is_word)
    lower, shape, initial, is_lower, is_punct, tag, dep, entity = table[3:, token]
    head = _word_heads(table[0].astype(np.int64), is_word)
    document_starts = sorted(
        edge for span in doc.spans.get("documents", ()) for edge in (span.start, span.end)
    )
    document = np.searchsorted(document_starts, token, side="right")
    # The parser knows nothing of documents, so cut the arcs that join two of them.
    cut = document != document[head]
    head[cut] = np.flatnonzero(cut)
    left, right, depth = _subtrees(head)
    breaks = _blank_lines(doc, np.flatnonzero(~is_word), table[3])
    return Words(
        token=token,
        lower=lower,
        shape=shape,
        initial=initial,
        capitalized=is_lower == 0,
        punctuation=is_punct == 1,
        form=FORMS(lower),
        tag=TAGS(tag),
        dep=np.where(cut, DEPS.codes["ROOT"], DEPS(dep)),
        entity=ENTITIES(entity),
        head=head,
        left=left,
        right=right,
        depth=depth,
        document=document,
        paragraph=document + breaks.searchsorted(token),
        sentence=document + np.cumsum(table[2] == 1)[token],
    )


def strings_of(doc: Doc, ids: Array) -> Iterable[str]:
    return map(doc.vocab.strings.__getitem__, ids.tolist())


def shifted(values: Array, by: int) -> Array:
    """The value `by` places further on, or zero beyond the ends."""
    result = np.zeros_like(values)
    if by > 0:
        result[:-by] = values[by:]
    else:
        result[-by:] = values[:by]
    return result


def _blank_lines(doc: Doc, spaces: Array, lower: Array) -> Array:
    blank = [text.count("\n") > 1 for text in strings_of(doc, lower[spaces])]
    return spaces[np.array(blank, dtype=bool)]


def _follow(pointers: Array) -> Array:
    """Where each path of pointers ends. Doubling keeps this fast on deep trees."""
    for _ in range(len(pointers).bit_length()):
        further = pointers[pointers]
        if (further == pointers).all():
            break
        pointers = further
    return pointers


def _word_heads(offsets: Array, is_word: Array) -> Array:
    """Heads as word positions, skipping any whitespace that the parser made a head."""
    own = np.arange(len(offsets))
    head = own + offsets
    head = _follow(np.where(is_word, own, head))[head]
    head = np.where(is_word[head], head, own)
    return (np.cumsum(is_word) - 1)[head[is_word]]


def _subtrees(head: Array) -> tuple[Array, Array, Array]:
    own = np.arange(len(head))
    left, right, depth = own.copy(), own.copy(), (head != own).astype(np.intp)
    ancestor = head
    for _ in range(len(head).bit_length()):
        np.minimum.at(left, ancestor, left.copy())
        np.maximum.at(right, ancestor, right.copy())
        remaining = depth[ancestor]
        if not remaining.any():
            break
        depth += remaining
        ancestor = ancestor[ancestor]
    return left, right, depth
