"""Finds the "it" that refers to nothing: "it rains", "it is hard to say", "it seems that"."""

import numpy as np

from . import lexicon
from .words import Array, Words, among


def find_expletives(words: Words) -> Array:
    """The positions of every non-referring "it"."""
    its = np.flatnonzero(words.spelled("it"))
    if not len(its):
        return its
    verb = words.head[its]
    verb_word = words.lower[verb]
    follows_head = np.arange(len(words)) > words.head

    def has_child(wanted: Array) -> Array:
        return words.first_child(wanted) >= 0

    clause = follows_head & words.attached("ccomp csubj")
    clause |= follows_head & words.attached("advcl") & has_child(among(words.lower, "whether"))
    infinitive = follows_head & has_child(words.tagged("TO"))
    takes_clause = has_child(clause)
    takes_infinitive = has_child(infinitive & words.attached("xcomp ccomp"))
    takes_either = takes_clause | takes_infinitive
    predicate = words.first_child(words.attached("acomp attr"))[verb]
    has_predicate = predicate >= 0
    copular = among(verb_word, lexicon.COPULAS)
    raising = among(verb_word, lexicon.RAISING_VERBS)
    extraposing = among(words.lower, lexicon.EXTRAPOSING_VERBS)

    weather = among(verb_word, lexicon.WEATHER)
    weather |= has_predicate & among(words.lower[predicate], lexicon.WEATHER)
    extraposed = (copular | raising) & has_predicate & takes_either[verb]
    extraposed |= (
        copular & has_predicate & words.tagged("JJ JJR")[predicate] & (takes_clause[predicate])
    )
    extraposed |= (
        copular
        & has_predicate
        & among(words.lower[predicate], "time")
        & (has_child(infinitive)[predicate])
    )
    extraposed |= (raising | words.attached("nsubjpass")[its]) & takes_clause[verb]
    extraposed |= extraposing[verb] & takes_either[verb]
    # In "makes it hard to see", the parser takes "it" for the subject of "hard".
    extraposed |= words.tagged("JJ JJR")[verb] & extraposing[words.head[verb]] & takes_either[verb]
    return its[words.attached("nsubj nsubjpass expl")[its] & (weather | extraposed)]
