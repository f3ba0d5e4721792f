"""What a mention's clause and the rest of its document tell about it."""

from functools import cache

import numpy as np
from spacy.tokens import Doc

from ...lang.en.anaphora import BEFORE_PLACE, DEFINITE, GENDERS, SENSES, Gender, Pronoun, Sense
from ...models.word_vectors import UNKNOWN, word_vectors
from ..parsing import Parse, among, shifted
from .mentions import Mentions

KINDS = len(Pronoun) + 2  # a name and a definite phrase are kinds too
LEVELS = 9


class Context:
    """Arrays with an entry for each mention, for the features of mentions and of pairs."""

    def __init__(self, doc: Doc, parse: Parse, mentions: Mentions) -> None:
        head = mentions.head
        definite = parse.spelled(DEFINITE)[mentions.first]
        noun_kind = np.where(mentions.named, len(Pronoun), definite * (len(Pronoun) + 1))
        self.kind = np.where(mentions.pronoun, mentions.pronoun, noun_kind)
        # A later conjunct has the role of the first.
        holder = parse.nearest_ancestor(~parse.attached("conj"))[head]
        self.role = parse.dep[holder]
        self.governor = parse.head[holder]
        subject = parse.child("nsubj nsubjpass")
        self.clause = parse.nearest_ancestor(subject >= 0)[head]
        self.subject = subject[self.clause]
        outer_clause = parse.nearest_ancestor(subject >= 0)[parse.head[self.clause]]
        self.outer_subject = subject[outer_clause]
        self.quotation = _quotations(parse)[head]

        # What is known about any mention of a word in a document holds for all of them.
        key = parse.lower[mentions.core] + parse.document[head].astype(np.uint64)
        _, earliest, word = np.unique(key, return_index=True, return_inverse=True)
        counts = np.bincount(word)
        self.repeats = counts[word]
        self.is_new = earliest[word] == np.arange(len(mentions))

        def share(holds: np.ndarray) -> np.ndarray:
            return (np.bincount(word, holds) / counts)[word]

        male, female = (share(mentions.gender == sex) > 0 for sex in (Gender.MALE, Gender.FEMALE))
        self.gender = np.where(mentions.gender, mentions.gender, (male + 2 * female) % 3)
        self.gender[mentions.coordinated] = Gender.UNKNOWN
        is_labelled_person = share(among(parse.entity[mentions.core], "PERSON")) > 0.3
        self.personal = (share(mentions.sense == Sense.PERSON) > 0) + 2 * is_labelled_person
        self.agency = np.ceil(3 * share(parse.attached("nsubj nsubjpass poss")[head]))
        self.locative = share(parse.spelled(BEFORE_PLACE)[mentions.name_first - 1]) > 0.3

        # A surname alone takes its gender from the given name that it has elsewhere.
        given = np.where(mentions.named, mentions.name_first, head)
        female, personal = _leanings(doc, parse.lower[given])
        is_full = mentions.named & (given < mentions.core)
        weight = np.where(is_full, 1, 0.01)
        self.female, self.human = (
            _level(np.where(is_full | ~mentions.named, x, share(x * weight) / share(weight)))
            for x in (female, personal)
        )
        _, spelling = np.unique(parse.lower + parse.document.astype(np.uint64), return_inverse=True)
        uses = np.bincount(spelling)
        self.name_uses = np.maximum(*uses[spelling[[given, mentions.core]]]) * mentions.named
        self.subject_uses = np.rint(share(mentions.is_subject) * counts[word])
        names_so_far = np.cumsum(mentions.named & self.is_new)
        document_first = parse.document[head].searchsorted(parse.document[head])
        self.names_before = names_so_far[earliest[word]] - names_so_far[document_first]


def _leanings(doc: Doc, lower: np.ndarray) -> np.ndarray:
    """For each string id, how female and how personal its word is: about -1 for a typical man or
    thing, 1 for a typical woman or person, and 0 for a word without a vector."""
    distinct, which = np.unique(lower, return_inverse=True)
    rows = word_vectors().rows(doc.vocab.strings[key] for key in distinct.tolist())
    axes, middles = _axes()
    return ((word_vectors()[rows] @ axes.T - middles) * (rows != UNKNOWN)[:, None])[which].T


@cache
def _axes() -> tuple[np.ndarray, np.ndarray]:
    def centre(*lists: str) -> np.ndarray:
        return word_vectors()[word_vectors().rows(" ".join(lists).split())].mean(axis=0)

    things = (SENSES[sense] for sense in (Sense.GROUP, Sense.PLACE, Sense.TIME, Sense.WORK))
    low = np.array([centre(GENDERS[Gender.MALE]), centre(*things)])
    high = np.array([centre(GENDERS[Gender.FEMALE]), centre(*GENDERS.values())])
    axes = 2 * (high - low) / ((high - low) ** 2).sum(axis=1, keepdims=True)
    return axes, (axes * (high + low) / 2).sum(axis=1)


def _level(leaning: np.ndarray) -> np.ndarray:
    return np.clip(np.rint(leaning * 4).astype(int) + LEVELS // 2, 0, LEVELS - 1)


def _quotations(parse: Parse) -> np.ndarray:
    """A number for each quotation, 0 outside them. A new paragraph closes an open one."""
    marks = np.cumsum(parse.spelled("“ ” `` '' \""))
    before_paragraph = shifted(marks, -1)[parse.paragraph.searchsorted(parse.paragraph)]
    return marks * ((marks - before_paragraph) % 2)
