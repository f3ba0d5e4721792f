"""Picks a bounded number of possible antecedents for each mention, so the work stays linear."""

from dataclasses import dataclass

import numpy as np

from ...lang.en import anaphora as lexicon
from ...lang.en.anaphora import Gender, Pronoun, Sense
from .mentions import Mentions
from .words import ENTITIES, Array, Words, shifted

_Links = tuple[Array, Array]


@dataclass
class Pairs:
    """Mention numbers, sorted by anaphor and then from the latest antecedent to the earliest."""

    anaphor: Array
    antecedent: Array

    def count_nearer(self, holds: Array) -> Array:
        """For each pair, how many earlier antecedents with `holds` lie nearer to its anaphor."""
        holds = holds & (self.antecedent < self.anaphor)
        before: Array = np.cumsum(holds) - holds
        return before - before[self.anaphor.searchsorted(self.anaphor)]


def find_pairs(words: Words, mentions: Mentions, initials: Array) -> Pairs:
    links = _pronoun_links(words, mentions) + _noun_links(words, mentions, initials)
    anaphor, antecedent = (np.concatenate(side) for side in zip(*links))
    head, other_head = mentions.head[anaphor], mentions.head[antecedent]
    keep = (words.document[head] == words.document[other_head]) & (head != other_head)
    count = len(mentions)
    codes = np.sort((anaphor * count + count - 1 - antecedent)[keep])
    codes = codes[np.diff(codes, prepend=-1) > 0]
    return Pairs(codes // count, count - 1 - codes % count)


def _pronoun_links(words: Words, mentions: Mentions) -> list[_Links]:
    pronoun, sense = mentions.pronoun, mentions.sense
    noun = pronoun == Pronoun.NONE
    singular = noun & ~mentions.plural
    is_person = (sense == Sense.PERSON) | (words.entity == ENTITIES.codes["PERSON"])[mentions.core]
    could_be_person = (mentions.named & ~words.attached("compound")[mentions.head]) | (
        singular & (is_person | words.attached("nsubj nsubjpass poss")[mentions.head])
    )
    could_be_person &= noun
    he, she = pronoun == Pronoun.HE, pronoun == Pronoun.SHE
    it, they = pronoun == Pronoun.IT, pronoun == Pronoun.THEY
    demonstrative = pronoun == Pronoun.DEMONSTRATIVE
    participant = (pronoun >= Pronoun.SPEAKER) & ~demonstrative
    male = he | (could_be_person & (mentions.gender != Gender.FEMALE))
    female = she | (could_be_person & (mentions.gender != Gender.MALE))
    thing = singular & (mentions.gender == Gender.UNKNOWN) & ~mentions.titled
    thing |= it | demonstrative | (mentions.named & (sense != Sense.PERSON))
    several = they | (mentions.plural & ~participant)
    conjunct = words.attached("conj")[mentions.head] | shifted(mentions.coordinated, -1)
    links = [
        _nearest(he, male, 16),
        _nearest(she, female, 16),
        _nearest(it, thing, 16),
        _nearest(they, several, 10),
        _nearest(they, singular & ~conjunct, 6),
        _nearest(demonstrative, noun | it | demonstrative, 5),
        _nearest(participant, participant | he | she | (noun & is_person), 4),
        _same_key(pronoun, ~noun, 3),
    ]
    # "In his book, Smith says": the subject that follows in the same sentence.
    subject = noun & words.attached("nsubj nsubjpass")[mentions.head]
    sentence = words.sentence[mentions.head]
    for anaphors, fitting in ((he, male), (she, female), (it, thing), (they, several)):
        anaphor, later = _nearest(anaphors, fitting & subject, 1, forward=True)
        keep = sentence[anaphor] == sentence[later]
        keep &= words.depth[mentions.head[anaphor]] > words.depth[mentions.head[later]]
        links.append((anaphor[keep], later[keep]))
    # An excerpt may open with "He", and give the name later.
    for anaphors, fitting in ((he, male), (she, female)):
        anaphor, later = _nearest(anaphors, fitting & mentions.named, 4, forward=True)
        keep = sentence[later] - sentence[anaphor] <= 2
        links.append((anaphor[keep], later[keep]))
    return links


def _noun_links(words: Words, mentions: Mentions, initials: Array) -> list[_Links]:
    noun = mentions.pronoun == Pronoun.NONE
    named = mentions.named
    definite = noun & ~named & words.spelled(lexicon.DEFINITE)[mentions.first]
    short = definite & (mentions.last - mentions.first < 3)
    classified = short & (mentions.sense > Sense.NONE) & (mentions.sense < Sense.SAYING)
    return [
        _same_key(words.lower[mentions.head], noun, 4),
        _same_key(words.lower[mentions.core], named, 3),
        _same_key(mentions.noun, noun, 2),
        _same_key(mentions.name, named, 1),
        _same_key(words.lower[mentions.name_first], named, 2),
        _same_key(initials, initials > 0, 2),
        _nearest(classified, named, 8),
        _nearest(short, noun & words.attached("nsubj nsubjpass dobj")[mentions.head], 3),
    ]


def _nearest(anaphors: Array, antecedents: Array, count: int, forward: bool = False) -> _Links:
    """Pair each anaphor with the `count` antecedents closest before it, or after it."""
    anaphor, pool = np.flatnonzero(anaphors), np.flatnonzero(antecedents)
    steps = np.arange(count) if forward else -1 - np.arange(count)
    slots = pool.searchsorted(anaphor)[:, None] + steps
    valid = (slots >= 0) & (slots < len(pool))
    return anaphor.repeat(valid.sum(axis=1)), pool[slots[valid]]


def _same_key(keys: Array, included: Array, count: int) -> _Links:
    """Pair each included mention with the last `count` that have its key."""
    members = np.flatnonzero(included)
    members = members[np.argsort(keys[members], kind="stable")]
    slots = np.arange(len(members))[:, None] - 1 - np.arange(count)
    sorted_keys = keys[members]
    valid = (slots >= 0) & (sorted_keys[np.maximum(slots, 0)] == sorted_keys[:, None])
    return members.repeat(valid.sum(axis=1)), members[slots[valid]]
