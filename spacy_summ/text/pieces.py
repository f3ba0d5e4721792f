"""Run a pipeline over a long Doc, giving its parser a piece at a time."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import Any

import numpy as np
from spacy.attrs import NORM, ORTH, SPACY
from spacy.language import Language
from spacy.tokens import Doc

from .tokens import read_tokens

PIECE_TOKENS = 10_000

# spaCy's own components that leave nothing but token attributes, and the encoders that feed them.
_PIECEWISE = {
    *("tok2vec", "transformer", "curated_transformer"),
    *("tagger", "morphologizer", "attribute_ruler", "lemmatizer", "trainable_lemmatizer"),
    *("parser", "beam_parser", "senter", "sentencizer", "ner", "beam_ner", "entity_ruler"),
}
_ATTRIBUTES = ["NORM", "TAG", "POS", "MORPH", "LEMMA", "ENT_IOB", "ENT_TYPE", "ENT_ID"]


def process(nlp: Language, doc: Doc, piece_tokens: int = PIECE_TOKENS) -> Doc:
    """`nlp(doc)`, in memory that the models' activations do not multiply by the text's length."""
    if len(doc) <= piece_tokens:
        return nlp(doc)
    early = list(takewhile(lambda n: nlp.get_pipe_meta(n).factory in _PIECEWISE, nlp.pipe_names))
    if early:
        _annotate(doc, [nlp.get_pipe(name) for name in early], piece_tokens)
    late = set(nlp.pipe_names) - set(early)
    # An encoder runs again, on the whole, for a later component that listens to it.
    done = [n for n in early if not late & set(getattr(nlp.get_pipe(n), "listener_map", ()))]
    return nlp(doc, disable=done)


def _annotate(doc: Doc, pipes: Sequence[Callable[[Doc], Doc]], piece_tokens: int) -> None:
    tokens: Any = doc.to_array([ORTH, SPACY, NORM])
    columns: list[int | str] = [*_ATTRIBUTES, "HEAD", "DEP", "SENT_START"]
    result: Any = np.zeros((len(doc), len(columns)), dtype="uint64")
    for start, end in _bounds(doc, piece_tokens):
        words, spaces = tokens[start:end, :2].T
        piece = Doc(doc.vocab, words=words.tolist(), spaces=spaces.astype(bool).tolist())
        piece.from_array([NORM], tokens[start:end, 2:].copy())
        for pipe in pipes:
            piece = pipe(piece)
        result[start:end] = piece.to_array(columns)
    # A parse implies its sentence starts, and `from_array` refuses to take both.
    unused = ("SENT_START",) if result[:, columns.index("DEP")].any() else ("HEAD", "DEP")
    kept = [i for i, name in enumerate(columns) if name not in unused and result[:, i].any()]
    if kept:
        doc.from_array([columns[i] for i in kept], result[:, kept].copy(order="C"))


def _bounds(doc: Doc, size: int) -> Iterator[tuple[int, int]]:
    """Cut after the last blank line in a piece's second half; failing that, after a full stop."""
    tokens = read_tokens(doc)
    strength = [2 * (s.count("\n") > 1) + (s in ".!?。") for s in tokens.strings]
    cuts = np.array(strength, dtype="int8")[tokens.string]
    start = 0
    while len(doc) - start > size:
        end = start + size - int(cuts[start + size // 2 : start + size][::-1].argmax())
        yield start, end
        start = end
    yield start, len(doc)
