"""Turns the probabilities of pairs into chains whose members agree with one another."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

import numpy as np

from .features import Analysis
from .lexicon import Gender, Pronoun
from .names import namesakes
from .storage import Chains, tidy_chains
from .words import Array

_NEGLIGIBLE = 0.02
_NOUN_THRESHOLD = 0.4
_PRONOUN_THRESHOLD = 0.25
# A wrong link inside a sentence makes it look self-contained, so such links need more support.
_OWN_SENTENCE_THRESHOLD = 0.5

_MALE, _FEMALE, _NEUTER = 1, 2, 4
_ANY = _MALE | _FEMALE | _NEUTER


class _Entities:
    """Disjoint sets of mentions, each led by its earliest, with the genders it may still have."""

    def __init__(self, genders: list[int]) -> None:
        self._parent = list(range(len(genders)))
        self._genders = genders

    def leader(self, mention: int) -> int:
        parent = self._parent
        while parent[mention] != mention:
            parent[mention] = parent[parent[mention]]
            mention = parent[mention]
        return mention

    def agree(self, leader: int, other_leader: int) -> bool:
        return self._genders[leader] & self._genders[other_leader] != 0

    def join(self, mention: int, other: int) -> None:
        first, second = sorted((self.leader(mention), self.leader(other)))
        if self.agree(first, second):
            self._parent[second] = first
            self._genders[first] &= self._genders[second]

    def leaders(self) -> Array:
        return np.array([self.leader(mention) for mention in range(len(self._parent))])


def link(analysis: Analysis, probabilities: Array) -> Chains:
    """Link nouns first, so that a pronoun can weigh whole entities rather than single mentions."""
    words, mentions, pairs = analysis.words, analysis.mentions, analysis.pairs
    entities = _Entities(_possible_genders(analysis).tolist())
    sentence = words.sentence[mentions.head].tolist()
    is_pronoun = mentions.pronoun > 0

    def options(anaphors: Array, threshold: float) -> Iterable[tuple[int, int, float]]:
        total = np.bincount(pairs.anaphor, probabilities, len(mentions))
        keep = (anaphors & (total >= threshold))[pairs.anaphor] & (probabilities > _NEGLIGIBLE)
        columns = pairs.anaphor, pairs.antecedent, probabilities
        return zip(*(column[keep].tolist() for column in columns))

    for anaphor, group in groupby(options(~is_pronoun, _NOUN_THRESHOLD), itemgetter(0)):
        best, support = _likeliest(entities, anaphor, group)
        if support >= _NOUN_THRESHOLD:
            entities.join(anaphor, best)

    third_person = (is_pronoun & (mentions.pronoun <= Pronoun.THEY)).tolist()
    for anaphor, group in groupby(options(is_pronoun, _PRONOUN_THRESHOLD), itemgetter(0)):
        best, support = _likeliest(entities, anaphor, group)
        stays_inside = third_person[anaphor] and sentence[best] == sentence[anaphor]
        if support >= (_OWN_SENTENCE_THRESHOLD if stays_inside else _PRONOUN_THRESHOLD):
            entities.join(anaphor, best)

    for entity, other in namesakes(words, mentions, entities.leaders()):
        entities.join(entity, other)
    return _chains(analysis, entities.leaders())


def _likeliest(
    entities: _Entities, anaphor: int, options: Iterable[tuple[int, int, float]]
) -> tuple[int, float]:
    """The entity with the most probability among those that agree, and that probability."""
    own = entities.leader(anaphor)
    support: dict[int, float] = {}
    excluded = 0.0
    for _, antecedent, probability in options:
        leader = entities.leader(antecedent)
        if entities.agree(own, leader):
            support[leader] = support.get(leader, 0.0) + probability
        else:
            excluded += probability
    best, probability = max(support.items(), key=itemgetter(1), default=(anaphor, 0.0))
    return best, probability / max(1 - excluded, 0.2)


def _possible_genders(analysis: Analysis) -> Array:
    mentions = analysis.mentions
    genders = np.full(len(mentions), _ANY)
    # A given name alone proves little: "Victoria" and "Virginia" are also places.
    certain = (mentions.pronoun > 0) | mentions.titled | (mentions.name_last > mentions.name_first)
    genders[certain & (mentions.gender == Gender.MALE)] = _MALE
    genders[certain & (mentions.gender == Gender.FEMALE)] = _FEMALE
    genders[mentions.named & ~mentions.titled] |= _NEUTER
    genders[(mentions.pronoun == Pronoun.IT) | (mentions.pronoun == Pronoun.THEY)] = _NEUTER
    return genders


def _chains(analysis: Analysis, leaders: Array) -> Chains:
    token, mentions = analysis.words.token, analysis.mentions
    linked = np.bincount(leaders)[leaders] > 1
    starts, ends = token[mentions.first[linked]], token[mentions.last[linked]] + 1
    chains: dict[int, list[tuple[int, int]]] = {}
    for leader, start, end in zip(leaders[linked].tolist(), starts.tolist(), ends.tolist()):
        chains.setdefault(leader, []).append((start, end))
    return tidy_chains(chains.values())
