"""Picks a bounded number of possible antecedents for each mention, so the work stays linear."""

from dataclasses import dataclass

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ...lang.en import anaphora as lexicon
from ...lang.en.anaphora import Gender, Pronoun, Sense
from ..parsing import Parse, among, shifted
from .mentions import Mentions

_Links = tuple[np.ndarray, np.ndarray]


@dataclass
class Pairs:
    """Mention numbers, sorted by anaphor and then from the latest antecedent to the earliest."""

    anaphor: np.ndarray
    antecedent: np.ndarray

    def count_nearer(self, holds: np.ndarray) -> np.ndarray:
        """For each pair, how many earlier antecedents with `holds` lie nearer to its anaphor."""
        holds = holds & (self.antecedent < self.anaphor)
        before: np.ndarray = np.cumsum(holds) - holds
        return before - before[self.anaphor.searchsorted(self.anaphor)]


def find_pairs(parse: Parse, mentions: Mentions, initials: np.ndarray) -> Pairs:
    links = _pronoun_links(parse, mentions) + _noun_links(parse, mentions, initials)
    anaphor, antecedent = (np.concatenate(side) for side in zip(*links))
    head, other_head = mentions.head[anaphor], mentions.head[antecedent]
    keep = (parse.document[head] == parse.document[other_head]) & (head != other_head)
    count = len(mentions)
    codes = np.sort((anaphor * count + count - 1 - antecedent)[keep])
    codes = codes[np.diff(codes, prepend=-1) > 0]
    return Pairs(codes // count, count - 1 - codes % count)


def name_initials(doc: Doc, parse: Parse, mentions: Mentions) -> np.ndarray:
    """A hash that "United Nations", "UN" and "U.N." share; 0 for other kinds of mention."""
    single = mentions.name_first == mentions.name_last
    acronym = single & among(parse.shape[mentions.core], "XX XXX XXXX X.X. X.X X.X.X.")
    initials = np.zeros(len(mentions), dtype="uint64")
    if (mentions.named & acronym).any():
        for i in np.flatnonzero(mentions.named & (acronym | ~single)).tolist():
            name = doc[parse.token[mentions.name_first[i]] : parse.token[mentions.name_last[i]] + 1]
            letters = name.text if single[i] else [token.text[0] for token in name]
            initials[i] = get_string_id("".join(filter(str.isupper, letters)))
    return initials


def _pronoun_links(parse: Parse, mentions: Mentions) -> list[_Links]:
    pronoun, sense = mentions.pronoun, mentions.sense
    noun = pronoun == Pronoun.NONE
    singular = noun & ~mentions.plural
    is_person = (sense == Sense.PERSON) | among(parse.entity[mentions.core], "PERSON")
    could_be_person = singular & (is_person | parse.attached("nsubj nsubjpass poss")[mentions.head])
    could_be_person |= noun & mentions.named & ~parse.attached("compound")[mentions.head]
    he, she = pronoun == Pronoun.HE, pronoun == Pronoun.SHE
    it, they = pronoun == Pronoun.IT, pronoun == Pronoun.THEY
    demonstrative = pronoun == Pronoun.DEMONSTRATIVE
    participant = (pronoun >= Pronoun.SPEAKER) & ~demonstrative
    male = he | (could_be_person & (mentions.gender != Gender.FEMALE))
    female = she | (could_be_person & (mentions.gender != Gender.MALE))
    thing = singular & (mentions.gender == Gender.UNKNOWN) & ~mentions.titled
    thing |= it | demonstrative | (mentions.named & (sense != Sense.PERSON))
    several = they | (mentions.plural & ~participant)
    conjunct = parse.attached("conj")[mentions.head] | shifted(mentions.coordinated, -1)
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
    subject = noun & mentions.is_subject
    sentence = parse.sentence[mentions.head]
    for anaphors, fitting in ((he, male), (she, female), (it, thing), (they, several)):
        anaphor, later = _nearest(anaphors, fitting & subject, 1, forward=True)
        keep = sentence[anaphor] == sentence[later]
        keep &= parse.depth[mentions.head[anaphor]] > parse.depth[mentions.head[later]]
        links.append((anaphor[keep], later[keep]))
    # An excerpt may open with "He", and give the name later.
    for anaphors, fitting in ((he, male), (she, female)):
        anaphor, later = _nearest(anaphors, fitting & mentions.named, 4, forward=True)
        keep = sentence[later] - sentence[anaphor] <= 2
        links.append((anaphor[keep], later[keep]))
    return links


def _noun_links(parse: Parse, mentions: Mentions, initials: np.ndarray) -> list[_Links]:
    noun = mentions.pronoun == Pronoun.NONE
    named = mentions.named
    definite = noun & ~named & parse.spelled(lexicon.DEFINITE)[mentions.first]
    short = definite & (mentions.last - mentions.first < 3)
    classified = short & (mentions.sense > Sense.NONE) & (mentions.sense < Sense.SAYING)
    return [
        _same_key(parse.lower[mentions.head], noun, 4),
        _same_key(parse.lower[mentions.core], named, 3),
        _same_key(mentions.noun, noun, 2),
        _same_key(mentions.name, named, 1),
        _same_key(parse.lower[mentions.name_first], named, 2),
        _same_key(initials, initials > 0, 2),
        _nearest(classified, named, 8),
        _nearest(short, noun & parse.attached("nsubj nsubjpass dobj")[mentions.head], 3),
    ]


def _nearest(
    anaphors: np.ndarray, antecedents: np.ndarray, count: int, forward: bool = False
) -> _Links:
    """Pair each anaphor with the `count` antecedents closest before it, or after it."""
    anaphor, pool = np.flatnonzero(anaphors), np.flatnonzero(antecedents)
    steps = np.arange(count) if forward else -1 - np.arange(count)
    slots = pool.searchsorted(anaphor)[:, None] + steps
    valid = (slots >= 0) & (slots < len(pool))
    return anaphor.repeat(valid.sum(axis=1)), pool[slots[valid]]


def _same_key(keys: np.ndarray, included: np.ndarray, count: int) -> _Links:
    """Pair each included mention with the last `count` that have its key."""
    members = np.flatnonzero(included)
    members = members[np.argsort(keys[members], kind="stable")]
    slots = np.arange(len(members))[:, None] - 1 - np.arange(count)
    sorted_keys = keys[members]
    valid = (slots >= 0) & (sorted_keys[np.maximum(slots, 0)] == sorted_keys[:, None])
    return members.repeat(valid.sum(axis=1)), members[slots[valid]]
