"""Finds the "it" that refers to nothing: "it rains", "it is hard to say", "it seems that"."""

import numpy as np

from ...lang.en import anaphora as lexicon
from .words import Array, Words, among, shifted


def find_expletives(words: Words) -> Array:
    """The positions of every non-referring "it"."""
    its = np.flatnonzero(words.spelled("it"))
    if not len(its):
        return its

    def has_child(wanted: Array) -> Array:
        return words.first_child(wanted) >= 0

    # A clause that could be the real subject. One after a comma is a run-on sentence.
    attached = (np.arange(len(words)) > words.head) & ~shifted(words.punctuation, -1)[words.left]
    introduced = has_child(words.attached("mark") & among(words.lower, lexicon.COMPLEMENTIZERS))
    clause = has_child(attached & (words.attached("ccomp csubj") | introduced))
    to = attached & has_child(words.tagged("TO"))
    infinitive = has_child(to & words.attached("xcomp ccomp advcl"))

    # Everything is asked of the word that "it" is the subject of.
    verb = words.nearest_ancestor(~words.attached("aux"))[words.head[its]]
    verb_word = words.lower[verb]
    predicate = words.first_child(words.attached("acomp attr"))[verb]
    copular = among(verb_word, lexicon.COPULAS) & (predicate >= 0)
    raising = among(verb_word, lexicon.RAISING_VERBS)
    either = (clause | infinitive)[verb]
    graded = has_child(among(words.lower, lexicon.DEGREES))[predicate]  # "so heavy that"
    adjective = words.tagged("JJ JJR")
    weighed = among(words.lower[predicate], lexicon.JUDGEMENTS)

    weather = among(verb_word, lexicon.WEATHER)
    weather |= copular & among(words.lower[predicate], lexicon.WEATHER)
    extraposed = (copular | (raising & (predicate >= 0))) & either & ~graded
    extraposed |= copular & adjective[predicate] & clause[predicate] & ~graded
    extraposed |= copular & weighed & (has_child(to) | clause)[predicate]
    extraposed |= (raising | words.attached("nsubjpass")[its]) & clause[verb]
    extraposed |= (
        among(verb_word, lexicon.EXTRAPOSING_VERBS)
        & (infinitive | has_child(attached & introduced))[verb]
    )
    extraposed |= among(verb_word, lexicon.TAKE) & has_child(has_child(to))[verb]
    # In "makes it hard to see", the parser takes "it" for the subject of "hard".
    extraposed |= adjective[verb] & either
    return its[words.attached("nsubj nsubjpass expl")[its] & (weather | extraposed)]
