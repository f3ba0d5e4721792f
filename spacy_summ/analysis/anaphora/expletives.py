"""Finds the "it" that refers to nothing: "it rains", "it is hard to say", "it seems that"."""

import numpy as np

from ...lang.en import anaphora as lexicon
from ..parsing import Parse, among, shifted


def find_expletives(parse: Parse) -> np.ndarray:
    """The positions of every non-referring "it"."""
    its = np.flatnonzero(parse.spelled("it"))

    def has_child(wanted: np.ndarray) -> np.ndarray:
        return parse.child(wanted) >= 0

    # A clause that could be the real subject. One after a comma is a run-on sentence.
    attached = (np.arange(len(parse)) > parse.head) & ~shifted(parse.is_punct, -1)[parse.left]
    introduced = has_child(parse.attached("mark") & parse.spelled(lexicon.COMPLEMENTIZERS))
    clause = has_child(attached & (parse.attached("ccomp csubj") | introduced))
    to = attached & has_child(parse.tagged("TO"))
    infinitive = has_child(to & parse.attached("xcomp ccomp advcl"))

    # Everything is asked of the word that "it" is the subject of.
    verb = parse.nearest_ancestor(~parse.attached("aux"))[parse.head[its]]
    verb_word = parse.lower[verb]
    predicate = parse.child("acomp attr")[verb]
    copular = among(verb_word, lexicon.COPULAS) & (predicate >= 0)
    raising = among(verb_word, lexicon.RAISING_VERBS)
    either = (clause | infinitive)[verb]
    graded = has_child(parse.spelled(lexicon.DEGREES))[predicate]  # "so heavy that"
    adjective = parse.tagged("JJ JJR")
    weighed = among(parse.lower[predicate], lexicon.JUDGEMENTS)

    weather = among(verb_word, lexicon.WEATHER)
    weather |= copular & among(parse.lower[predicate], lexicon.WEATHER)
    extraposed = (copular | (raising & (predicate >= 0))) & either & ~graded
    extraposed |= copular & adjective[predicate] & clause[predicate] & ~graded
    extraposed |= copular & weighed & (has_child(to) | clause)[predicate]
    extraposed |= (raising | parse.attached("nsubjpass")[its]) & clause[verb]
    extraposed |= (
        among(verb_word, lexicon.EXTRAPOSING_VERBS)
        & (infinitive | has_child(attached & introduced))[verb]
    )
    extraposed |= among(verb_word, lexicon.TAKE) & has_child(has_child(to))[verb]
    # In "makes it hard to see", the parser takes "it" for the subject of "hard".
    extraposed |= adjective[verb] & either
    return its[parse.attached("nsubj nsubjpass expl")[its] & (weather | extraposed)]
