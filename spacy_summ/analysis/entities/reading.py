"""From a parse to the entity grid."""

import numpy as np
from spacy.attrs import DEP, HEAD, POS
from spacy.symbols import NOUN, PROPN
from spacy.tokens import Doc

from ...text.annotations import store_values, stored_values
from ...text.arrays import TextArrays
from ..anaphora import stored_chains
from ..chains import available_chains
from ..parsing import among, require_parse
from .grid import OBJECT, OTHER, SUBJECT, EntityGrid

_NAME, _VERSION = "entity_grid", 1

# The labels of spaCy's English, German and Universal Dependencies parsers. As Barzilay and
# Lapata have it, the subject of a passive counts as an object.
_SUBJECTS = "nsubj csubj sb"
_OBJECTS = "dobj obj iobj dative nsubjpass nsubj:pass oa da"
_SHARES_ROLE = "compound conj appos flat flat:name pnc cj"
_MODIFIERS = "compound amod appos relcl acl nmod prep flat flat:name"


def entity_grid(doc: Doc, text: TextArrays, user: str = "The entity grid") -> EntityGrid:
    """The grid that a component stored, if its sentences and chains still hold; else a new one."""
    stored = stored_values(doc, _NAME, _VERSION, _basis(doc, text))
    if stored and max(stored["sentences"], default=-1) < len(text):
        return EntityGrid.from_dict(stored)
    return read_grid(doc, text, user)


def store_grid(doc: Doc, text: TextArrays, grid: EntityGrid) -> None:
    store_values(doc, _NAME, _VERSION, grid.to_dict(), _basis(doc, text))


def stored_grid(doc: Doc) -> EntityGrid | None:
    stored = stored_values(doc, _NAME, _VERSION)
    return EntityGrid.from_dict(stored) if stored else None


def _basis(doc: Doc, text: TextArrays) -> np.ndarray:
    mentions = [
        n for chain in stored_chains(doc) or () for pair in chain for n in (*pair, len(chain))
    ]
    return np.concatenate([text.token_start, text.is_prose, mentions])


def read_grid(doc: Doc, text: TextArrays, user: str) -> EntityGrid:
    """Nouns with the same stem are one entity, and so are the mentions of a chain."""
    require_parse(doc, user, "POS")
    words = text.words
    offset, dep, pos = doc.to_array([HEAD, DEP, POS]).reshape(len(doc), 3).T
    head = np.arange(len(doc)) + offset.astype("int64")
    role = np.select([among(dep, _SUBJECTS), among(dep, _OBJECTS)], [SUBJECT, OBJECT], OTHER)
    shares_role = among(dep, _SHARES_ROLE)
    for _ in range(3):
        role = np.where(shares_role, role[head], role)
    is_noun, is_name = (pos == NOUN) | (pos == PROPN), pos == PROPN
    term = np.full(len(doc), -1)
    term[words.token] = words.term
    term[~is_noun] = -1
    for chain in available_chains(doc, text) or ():
        # The head of each mention takes the term of its chain's first name, or else first noun.
        heads = [doc[start:end].root.i for start, end in chain]
        if nouns := [i for i in heads if is_noun[i] and term[i] >= 0]:
            term[heads] = term[next((i for i in nouns if is_name[i]), nouns[0])]

    form = np.array(text.forms, dtype=object)[text.tokens.string]
    is_definite = np.bincount(head[form == "the"], minlength=len(doc)) > 0
    detail = np.where(is_noun, np.bincount(head[among(dep, _MODIFIERS)], minlength=len(doc)), -1)

    kept = (term[words.token] >= 0) & text.is_prose[words.sentence]
    token, row = words.token[kept], (np.cumsum(text.is_prose) - 1)[words.sentence[kept]]
    _, first, entity = np.unique(term[token], return_index=True, return_inverse=True)
    entity = np.argsort(np.argsort(first))[entity]  # in order of appearance
    # A cell has the highest role of its entity in its sentence, and its first mention's form.
    _, mention, cell = np.unique(entity * len(text) + row, return_index=True, return_inverse=True)
    best_role = np.full(len(mention), OTHER)
    np.minimum.at(best_role, cell, role[token])
    # An entity goes by its term as that is first written.
    terms, first_use = np.unique(words.term, return_index=True)
    first_use = first_use[terms.searchsorted(term[token[np.sort(first)]])]
    return EntityGrid(
        entities=form[words.token[first_use]].tolist(),
        sentences=np.flatnonzero(text.is_prose),
        document=text.document[text.is_prose],
        row=row[mention],
        entity=entity[mention],
        role=best_role,
        detail=detail[token[mention]],
        is_name=is_name[token[mention]].astype(int),
        is_definite=is_definite[token[mention]].astype(int),
    )
