"""Turns the probabilities of pairs into chains whose members agree with one another."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

import numpy as np

from ...lang.en.anaphora import Gender, Pronoun, Sense
from .features import Analysis
from .names import namesakes
from .organizations import description_links, statement_links
from .storage import Chains, tidy_chains
from .words import Array

_NEGLIGIBLE = 0.02
# The ranker learns "no antecedent" partly from parse errors, and so expects it too often.
_UNLINKED_DISCOUNT = 0.5
# "He" and "she" nearly always have one, so they take the likeliest.
_PERSON_DISCOUNT = 0.99
_PERSON_THRESHOLD = 0.2
_NOUN_THRESHOLD = 0.33
_PRONOUN_THRESHOLD = 0.35
# A wrong link inside a sentence makes it look self-contained, so such links need more support.
_OWN_SENTENCE_THRESHOLD = 0.5

_HE, _SHE, _IT, _THEY = 1, 2, 4, 8


class _Entities:
    """Disjoint sets of mentions, each with the pronouns that it may still take."""

    def __init__(self, pronouns: list[int]) -> None:
        self._parent = list(range(len(pronouns)))
        self._pronouns = pronouns

    def leader(self, mention: int) -> int:
        parent = self._parent
        while parent[mention] != mention:
            parent[mention] = parent[parent[mention]]
            mention = parent[mention]
        return mention

    def agree(self, leader: int, other_leader: int) -> bool:
        return self._pronouns[leader] & self._pronouns[other_leader] != 0

    def join(self, mention: int, other: int) -> None:
        """The leader of `other` leads the union. Entities that disagree stay apart."""
        first, second = self.leader(other), self.leader(mention)
        if self.agree(first, second):
            self._parent[second] = first
            self._pronouns[first] &= self._pronouns[second]

    def leaders(self) -> Array:
        return np.array([self.leader(mention) for mention in range(len(self._parent))])


def link(analysis: Analysis, probabilities: Array) -> Chains:
    """Link nouns first, so that a pronoun can weigh whole entities rather than single mentions."""
    words, mentions, pairs = analysis.words, analysis.mentions, analysis.pairs
    entities = _Entities(_possible_pronouns(analysis).tolist())
    sentence = words.sentence[mentions.head].tolist()
    is_pronoun = mentions.pronoun > 0
    is_third_person = is_pronoun & (mentions.pronoun <= Pronoun.THEY)
    unlinked = 1 - np.bincount(pairs.anaphor, probabilities, len(mentions))
    is_person = (mentions.pronoun == Pronoun.HE) | (mentions.pronoun == Pronoun.SHE)
    discount = np.where(is_person, _PERSON_DISCOUNT, _UNLINKED_DISCOUNT)
    probabilities = probabilities / (1 - discount * unlinked * is_third_person)[pairs.anaphor]

    def options(anaphors: Array, threshold: float) -> Iterable[tuple[int, int, float]]:
        total = np.bincount(pairs.anaphor, probabilities, len(mentions))
        keep = (anaphors & (total >= threshold))[pairs.anaphor] & (probabilities > _NEGLIGIBLE)
        columns = pairs.anaphor, pairs.antecedent, probabilities
        return zip(*(column[keep].tolist() for column in columns))

    for anaphor, group in groupby(options(~is_pronoun, _NOUN_THRESHOLD), itemgetter(0)):
        best, support = _likeliest(entities, anaphor, group)
        if support >= _NOUN_THRESHOLD:
            entities.join(anaphor, best)

    for description, name in description_links(words, mentions):
        if entities.leader(description) == description:
            entities.join(description, name)

    undecided = is_pronoun.copy()
    for pronoun, speaker in statement_links(words, mentions):
        entities.join(pronoun, speaker)
        undecided[pronoun] = False

    present = {
        (entities.leader(noun), sentence[noun]) for noun in np.flatnonzero(~is_pronoun).tolist()
    }
    third_person = is_third_person.tolist()
    for anaphor, group in groupby(options(undecided, _PRONOUN_THRESHOLD), itemgetter(0)):
        best, support = _likeliest(entities, anaphor, group)
        stays_inside = third_person[anaphor] and (best, sentence[anaphor]) in present
        needed = _OWN_SENTENCE_THRESHOLD if stays_inside else _PRONOUN_THRESHOLD
        if support >= (_PERSON_THRESHOLD if is_person[anaphor] else needed):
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


def _possible_pronouns(analysis: Analysis) -> Array:
    """For each mention, one bit for each third-person pronoun that its chain may hold."""
    words, mentions = analysis.words, analysis.mentions
    possible = np.full(len(mentions), _HE | _SHE | _IT | _THEY)
    # A given name alone proves little: "Victoria" and "Virginia" are also places.
    certain = mentions.titled | (mentions.name_last > mentions.name_first) | ~mentions.named
    possible[certain & (mentions.gender == Gender.MALE)] &= ~_SHE
    possible[certain & (mentions.gender == Gender.FEMALE)] &= ~_HE
    possible[(mentions.sense == Sense.PERSON) & (mentions.titled | ~mentions.named)] &= ~_IT
    possible[mentions.titled & (mentions.gender > 0)] &= ~_THEY  # or Mr. and Mrs. Dale would agree
    possible[words.tagged("NNS")[mentions.head] & ~words.capitalized[mentions.head]] &= _IT | _THEY
    possible[mentions.pronoun == Pronoun.HE] = _HE
    possible[mentions.pronoun == Pronoun.SHE] = _SHE
    possible[mentions.pronoun == Pronoun.IT] = _IT
    # A company or a team can be both "it" and "they".
    possible[mentions.pronoun == Pronoun.THEY] = _IT | _THEY
    return possible


def _chains(analysis: Analysis, leaders: Array) -> Chains:
    token, mentions = analysis.words.token, analysis.mentions
    linked = np.bincount(leaders)[leaders] > 1
    starts, ends = token[mentions.first[linked]], token[mentions.last[linked]] + 1
    chains: dict[int, list[tuple[int, int]]] = {}
    # Under a bad parse two mentions can have one span, which must still be in one chain.
    leader_of = dict(zip(zip(starts.tolist(), ends.tolist()), leaders[linked].tolist()))
    for span, leader in leader_of.items():
        chains.setdefault(leader, []).append(span)
    return tidy_chains(chains.values())
