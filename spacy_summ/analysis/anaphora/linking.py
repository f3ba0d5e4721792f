"""Turns the probabilities of pairs into chains whose members agree with one another."""

from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter

import numpy as np

from ...lang.en.anaphora import Gender, Pronoun, Sense
from ..parsing import Parse
from .features import Analysis
from .mentions import Mentions
from .rules import description_links, namesakes, statement_links
from .storage import Chains, tidy_chains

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

    def leaders(self) -> np.ndarray:
        return np.array([self.leader(mention) for mention in range(len(self._parent))])

    def agree(self, mention: int, other: int) -> bool:
        return self._pronouns[self.leader(mention)] & self._pronouns[self.leader(other)] != 0

    def join(self, mention: int, other: int) -> None:
        """The leader of `other` leads the union. Entities that disagree stay apart."""
        first, second = self.leader(other), self.leader(mention)
        if self.agree(first, second):
            self._parent[second] = first
            self._pronouns[first] &= self._pronouns[second]

    def likeliest(self, anaphor: int, options: Iterable[tuple[int, float]]) -> tuple[int, float]:
        """The entity with the most probability among those that agree, and that probability."""
        support: dict[int, float] = defaultdict(float)
        excluded = 0.0
        for antecedent, probability in options:
            if self.agree(anaphor, antecedent):
                support[self.leader(antecedent)] += probability
            else:
                excluded += probability
        best, probability = max(support.items(), key=itemgetter(1), default=(anaphor, 0.0))
        return best, probability / max(1 - excluded, 0.2)


def link(analysis: Analysis, probabilities: np.ndarray) -> Chains:
    """Link nouns first, so that a pronoun can weigh whole entities rather than single mentions."""
    parse, mentions = analysis.parse, analysis.mentions
    entities = _Entities(_possible_pronouns(parse, mentions).tolist())
    pronoun, sentence = mentions.pronoun.tolist(), parse.sentence[mentions.head].tolist()
    options = _options(analysis, probabilities)

    for noun in [mention for mention in options if not pronoun[mention]]:
        best, support = entities.likeliest(noun, options.pop(noun))
        if support >= _NOUN_THRESHOLD:
            entities.join(noun, best)
    for description, name in description_links(parse, mentions):
        if entities.leader(description) == description:
            entities.join(description, name)
    for it, speaker in statement_links(parse, mentions):
        entities.join(it, speaker)
        options.pop(it, None)

    present = {(entities.leader(i), sentence[i]) for i in range(len(mentions)) if not pronoun[i]}
    for anaphor, antecedents in options.items():
        best, support = entities.likeliest(anaphor, antecedents)
        stays_inside = pronoun[anaphor] <= Pronoun.THEY and (best, sentence[anaphor]) in present
        needed = _OWN_SENTENCE_THRESHOLD if stays_inside else _PRONOUN_THRESHOLD
        if support >= (_PERSON_THRESHOLD if pronoun[anaphor] <= Pronoun.SHE else needed):
            entities.join(anaphor, best)

    for entity, other in namesakes(parse, mentions, entities.leaders()):
        entities.join(entity, other)
    starts, ends = parse.token[mentions.first].tolist(), (parse.token[mentions.last] + 1).tolist()
    chains = defaultdict(list)
    # Under a bad parse two mentions can have one span, which must still be in one chain.
    for span, leader in dict(zip(zip(starts, ends), entities.leaders().tolist())).items():
        chains[leader].append(span)
    return tidy_chains(chains.values())


def _options(analysis: Analysis, probabilities: np.ndarray) -> dict[int, list[tuple[int, float]]]:
    """For each mention that may well have an antecedent, the likely ones with their chances."""
    anaphor, antecedent = analysis.pairs.anaphor, analysis.pairs.antecedent
    pronoun = analysis.mentions.pronoun[anaphor]
    discount = np.where(pronoun <= Pronoun.SHE, _PERSON_DISCOUNT, _UNLINKED_DISCOUNT)
    discount *= (pronoun > 0) & (pronoun <= Pronoun.THEY)
    linked = np.bincount(anaphor, probabilities)[anaphor]
    scale = 1 / (1 - discount * (1 - linked))
    chance, needed = probabilities * scale, np.where(pronoun, _PRONOUN_THRESHOLD, _NOUN_THRESHOLD)
    options = defaultdict(list)
    for pair in np.flatnonzero((linked * scale >= needed) & (chance > _NEGLIGIBLE)).tolist():
        options[int(anaphor[pair])].append((int(antecedent[pair]), float(chance[pair])))
    return options


def _possible_pronouns(parse: Parse, mentions: Mentions) -> np.ndarray:
    """For each mention, one bit for each third-person pronoun that its chain may hold."""
    possible = np.full(len(mentions), _HE | _SHE | _IT | _THEY)
    # A given name alone proves little: "Victoria" and "Virginia" are also places.
    certain = mentions.titled | (mentions.name_last > mentions.name_first) | ~mentions.named
    possible[certain & (mentions.gender == Gender.MALE)] &= ~_SHE
    possible[certain & (mentions.gender == Gender.FEMALE)] &= ~_HE
    possible[(mentions.sense == Sense.PERSON) & (mentions.titled | ~mentions.named)] &= ~_IT
    possible[mentions.titled & (mentions.gender > 0)] &= ~_THEY  # or Mr. and Mrs. Dale would agree
    possible[parse.tagged("NNS")[mentions.head] & parse.is_lower[mentions.head]] &= _IT | _THEY
    possible[mentions.pronoun == Pronoun.HE] = _HE
    possible[mentions.pronoun == Pronoun.SHE] = _SHE
    possible[mentions.pronoun == Pronoun.IT] = _IT
    # A company or a team can be both "it" and "they".
    possible[mentions.pronoun == Pronoun.THEY] = _IT | _THEY
    return possible
