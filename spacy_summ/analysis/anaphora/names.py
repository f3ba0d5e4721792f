"""Matches names: acronyms, and the same name in different documents."""

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ...lang.en.anaphora import Sense
from .mentions import Mentions
from .words import SENSES, Array, Words, among, strings_of


def name_initials(doc: Doc, words: Words, mentions: Mentions) -> Array:
    """A hash that "United Nations", "UN" and "U.N." share; 0 for other kinds of mention."""
    initials = np.zeros(len(mentions), dtype=np.uint64)
    single = mentions.name_first == mentions.name_last
    acronyms = mentions.named & single
    acronyms &= among(words.shape[mentions.core], "XX XXX XXXX X.X. X.X X.X.X.")
    if not acronyms.any():
        return initials
    initials[acronyms] = [
        get_string_id(text.replace(".", "").upper())
        for text in strings_of(doc, words.lower[mentions.core[acronyms]])
    ]
    full = np.flatnonzero(mentions.named & ~single)
    _, examples, which = np.unique(mentions.name[full], return_index=True, return_inverse=True)
    keys = []
    for example in full[examples]:
        letters = words.initial[mentions.name_first[example] : mentions.name_last[example] + 1]
        keys.append(get_string_id("".join(filter(str.isupper, strings_of(doc, letters)))))
    initials[full] = np.array(keys, dtype=np.uint64)[which]
    return initials


def namesakes(words: Words, mentions: Mentions, entity: Array) -> list[tuple[int, int]]:
    """Pairs of entities that bear the same name.

    An entity goes by its fullest name, so that Bill Clinton in one document and Hillary Clinton
    in another stay apart although both are later called Clinton. One that has only a short name
    joins another that uses it, if there is just one such.
    """
    # "the President" and "Tuesday" are capitalized, but mean something else in each document.
    sense = SENSES(words.lower[mentions.core])
    generic = (sense == Sense.TIME) | ((sense > 0) & words.spelled("the")[mentions.first])
    generic &= mentions.name_first == mentions.name_last
    named = np.flatnonzero(mentions.named & ~generic)
    named = named[np.argsort((mentions.name_first - mentions.name_last)[named], kind="stable")]
    entities, names = entity[named].tolist(), mentions.name[named].tolist()
    fullest: dict[int, int] = {}
    longer_forms: dict[int, set[int]] = {}
    for owner, name in zip(entities, names):
        if fullest.setdefault(owner, name) != name:
            longer_forms.setdefault(name, set()).add(fullest[owner])
    bearers: dict[int, int] = {}
    pairs = []
    for owner, name in fullest.items():
        forms = longer_forms.get(name, ())
        if len(forms) == 1 and min(forms) in bearers:
            name = min(forms)
        if bearers.setdefault(name, owner) != owner:
            pairs.append((bearers[name], owner))
    return pairs
