"""Describes mentions, and pairs of them, by small category numbers."""

from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc

from ...lang.en import anaphora as lexicon
from ...lang.en.anaphora import Gender, Pronoun, Sense
from .candidates import Pairs, find_pairs
from .mentions import Mentions, find_mentions, hash_words
from .names import name_initials
from .persons import leanings
from .words import DEPS, ENTITIES, FORMS, SENSES, TAGS, Array, Words, among, read_words, shifted

_Column = tuple[Array, int]  # values, and how many there can be
_STEPS = np.array([1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128])
_STEP_OF = _STEPS.searchsorted(np.arange(_STEPS[-1] + 1), side="right")
_KINDS = len(Pronoun) + 2
_LEVELS = 9


@dataclass
class Features:
    """One row a feature and one column an item. Each value picks a row of a weight table."""

    rows: Array
    table_size: int


@dataclass
class Analysis:
    words: Words
    mentions: Mentions
    pairs: Pairs
    mention_features: Features
    pair_features: Features


def analyze(doc: Doc) -> Analysis | None:
    """Everything the ranker needs to know about a Doc; None if it has no mentions."""
    words = read_words(doc)
    if not len(words):
        return None
    mentions = find_mentions(words)
    if not len(mentions):
        return None
    initials = name_initials(doc, words, mentions)
    pairs = find_pairs(words, mentions, initials)
    context = _Context(doc, words, mentions)
    return Analysis(
        words,
        mentions,
        pairs,
        _stack(_mention_columns(words, mentions, context)),
        _stack(
            _position_columns(words, mentions, context, pairs)
            + _wording_columns(words, mentions, context, pairs, initials)
            + _person_columns(words, mentions, context, pairs)
        ),
    )


class _Context:
    """Facts about each mention that both kinds of feature use."""

    def __init__(self, doc: Doc, words: Words, mentions: Mentions) -> None:
        head = mentions.head
        definite = words.spelled(lexicon.DEFINITE)[mentions.first]
        noun_kind = np.where(mentions.named, len(Pronoun), definite * (len(Pronoun) + 1))
        self.kind = np.where(mentions.pronoun, mentions.pronoun, noun_kind)
        # A later conjunct has the role of the first.
        holder = words.nearest_ancestor(~words.attached("conj"))[head]
        self.role = words.dep[holder]
        self.governor = words.head[holder]
        subject = words.first_child(words.attached("nsubj nsubjpass"))
        self.clause = words.nearest_ancestor(subject >= 0)[head]
        self.subject = subject[self.clause]
        outer_clause = words.nearest_ancestor(subject >= 0)[words.head[self.clause]]
        self.outer_subject = subject[outer_clause]
        self.quotation = _quotations(words)[head]

        # What is known about any mention of a word in a document holds for all of them.
        key = words.lower[mentions.core] + words.document[head].astype(np.uint64)
        _, earliest, word, counts = np.unique(
            key, return_index=True, return_inverse=True, return_counts=True
        )
        self.repeats = counts[word]
        self.is_new = earliest[word] == np.arange(len(mentions))

        def share(holds: Array) -> Array:
            return (np.bincount(word, holds) / counts)[word]

        male, female = (share(mentions.gender == sex) > 0 for sex in (Gender.MALE, Gender.FEMALE))
        self.gender = np.where(mentions.gender, mentions.gender, (male + 2 * female) % 3)
        self.gender[mentions.coordinated] = Gender.UNKNOWN
        self.personal = (share(mentions.sense == Sense.PERSON) > 0) + 2 * (
            share(words.entity[mentions.core] == ENTITIES.codes["PERSON"]) > 0.3
        )
        self.agency = np.ceil(3 * share(words.attached("nsubj nsubjpass poss")[head]))
        self.locative = share(words.spelled(lexicon.BEFORE_PLACE)[mentions.name_first - 1]) > 0.3

        # A surname alone takes its gender from the given name that it has elsewhere.
        given = np.where(mentions.named, mentions.name_first, head)
        female, personal = leanings(doc, words.lower[given])
        is_full = mentions.named & (given < mentions.core)
        weight = np.where(is_full, 1, 0.01)
        self.female, self.human = (
            _level(np.where(is_full | ~mentions.named, x, share(x * weight) / share(weight)))
            for x in (female, personal)
        )
        _, spelling, uses = np.unique(
            words.lower + words.document.astype(np.uint64), return_inverse=True, return_counts=True
        )
        self.name_uses = np.maximum(*uses[spelling[[given, mentions.core]]]) * mentions.named
        self.subject_uses = np.rint(share(words.attached("nsubj nsubjpass")[head]) * counts[word])
        names_so_far = np.cumsum(mentions.named & self.is_new)
        document_first = words.document[head].searchsorted(words.document[head])
        self.names_before = names_so_far[earliest[word]] - names_so_far[document_first]


def _mention_columns(words: Words, mentions: Mentions, context: _Context) -> list[_Column]:
    head, first, last, governor = mentions.head, mentions.first, mentions.last, context.governor
    look = np.where(words.form, words.form + TAGS.size, words.tag)
    looks = FORMS.size + TAGS.size
    sentence_first = words.sentence.searchsorted(words.sentence[head])
    brackets = np.cumsum(words.spelled("(").astype(np.intp) - words.spelled(")"))
    return [
        (context.kind, _KINDS),
        (np.where(mentions.coordinated, TAGS.codes["NNS"], look[head]), looks),
        (look[first], looks),
        (shifted(look, -1)[first], looks),
        (shifted(look, 1)[last], looks),
        (look[governor], looks),
        (words.dep[head], DEPS.size),
        (context.role, DEPS.size),
        (words.dep[governor], DEPS.size),
        (words.dep[context.clause], DEPS.size),
        (words.entity[mentions.core], ENTITIES.size),
        (mentions.sense, len(Sense)),
        (SENSES(words.lower[governor]), len(Sense)),
        (context.gender + 3 * mentions.plural, 6),
        (context.personal + 4 * mentions.named, 8),
        (context.agency + 4 * context.locative, 8),
        _flags(
            mentions.coordinated, context.quotation > 0, brackets[head] > brackets[sentence_first]
        ),
        _flags(context.is_new, mentions.titled, words.capitalized[head]),
        _scale(context.repeats * (mentions.pronoun == 0)),
        _scale(head - first),
        _scale(last - head),
        _scale(first - sentence_first),
        _scale(words.depth[head]),
        (context.female, _LEVELS),
        (context.human, _LEVELS),
        _scale(context.name_uses),
        _scale(context.subject_uses.astype(int) * mentions.named),
        _scale(context.names_before * mentions.named),
        (words.dep[words.head[governor]], DEPS.size),
        _flags(
            mentions.named & (mentions.name_first == mentions.name_last),
            mentions.core != head,
            words.depth[context.clause] == 0,
            context.subject == head,
        ),
    ]


def _position_columns(
    words: Words, mentions: Mentions, context: _Context, pairs: Pairs
) -> list[_Column]:
    this, other = pairs.anaphor, pairs.antecedent
    head, other_head = mentions.head[this], mentions.head[other]
    governor, other_governor = context.governor[this], context.governor[other]
    earlier, count_nearer = other < this, pairs.count_nearer
    is_subject = words.attached("nsubj nsubjpass")[other_head]
    same_word = words.lower[head] == words.lower[other_head]
    same_kind = context.kind[this] == context.kind[other]
    quotation, other_quotation = context.quotation[this], context.quotation[other]
    commands = (words.left[other_governor] <= head) & (head <= words.right[other_governor])
    return [
        _scale(words.sentence[head] - words.sentence[other_head]),
        _scale(np.abs(head - other_head) // 2),
        _scale(count_nearer(earlier)),
        (
            np.minimum(count_nearer(is_subject), 3)
            + 4
            * np.minimum(count_nearer(np.where(mentions.pronoun[this], same_kind, same_word)), 2)
            + 12 * np.minimum(count_nearer(context.personal[other] > 0), 3),
            48,
        ),
        _flags(
            ~earlier,
            (mentions.first[other] <= head) & (head <= mentions.last[other]),
            (mentions.first[this] <= other_head) & (other_head <= mentions.last[this]),
            commands,
        ),
        _flags(
            governor == other_governor,
            context.subject[this] == other_head,
            context.outer_subject[this] == other_head,
            context.clause[this] == context.clause[other],
        ),
        _flags(
            context.role[this] == context.role[other],
            words.lower[governor] == words.lower[other_governor],
            words.paragraph[head] == words.paragraph[other_head],
        ),
        _flags(quotation > 0, other_quotation > 0, quotation == other_quotation),
    ]


def _wording_columns(
    words: Words, mentions: Mentions, context: _Context, pairs: Pairs, initials: Array
) -> list[_Column]:
    this, other = pairs.anaphor, pairs.antecedent
    nouns = mentions.pronoun[this] == 0

    def same(values: Array) -> Array:
        return (values[this] == values[other]) & (values[this] != 0)

    # Each content word sets one bit of 64, which makes "has all the words of" one operation.
    content = words.tagged("NN NNS NNP NNPS JJ JJR JJS CD VBN VBG PRP$")
    bits = np.append(np.uint64(1) << (words.lower % np.uint64(64)), np.uint64(0))
    bits[:-1] *= content

    def bag(last: Array) -> Array:
        return np.bitwise_or.reduceat(bits, np.stack([mentions.first, last + 1], 1).ravel())[::2]

    front, whole = bag(mentions.head), bag(mentions.last)
    gender, other_gender = context.gender[this], context.gender[other]
    single = mentions.name_first == mentions.name_last
    return [
        (context.kind[this] * _KINDS + context.kind[other], _KINDS**2),
        _flags(
            same(words.lower[mentions.head])
            | same(words.lower[mentions.core])
            | (same(mentions.noun) & ~mentions.named[this]),
            same(hash_words(words, mentions.first, mentions.last)),
            same(hash_words(words, mentions.first, mentions.head)),
            nouns,
        ),
        _flags(
            same(mentions.name),
            same(words.lower[mentions.name_first] * mentions.named),
            same(initials) & (single[this] != single[other]),
            single[this] & mentions.named[this],
            single[other] & mentions.named[other],
        ),
        _flags(
            nouns & (front[this] & ~whole[other] == 0),
            nouns & (whole[this] & ~whole[other] == 0),
            nouns & (front[other] & ~whole[this] == 0),
        ),
        _flags(
            same(context.gender),
            gender * other_gender == Gender.MALE * Gender.FEMALE,
            mentions.plural[this] == mentions.plural[other],
            same(mentions.sense),
        ),
    ]


def _person_columns(
    words: Words, mentions: Mentions, context: _Context, pairs: Pairs
) -> list[_Column]:
    """For "he" and "she", which mostly choose among the names of several people."""
    this, other = pairs.anaphor, pairs.antecedent
    head, other_head = mentions.head[this], mentions.head[other]
    pronoun = mentions.pronoun[this] * (mentions.pronoun[this] <= Pronoun.SHE)
    female = context.female[other]
    fit = np.where(pronoun == Pronoun.HE, _LEVELS - 1 - female, female)
    is_rival = (fit >= _LEVELS // 2 - 1) & ((context.personal > 0) & mentions.named)[other]
    is_subject = words.attached("nsubj nsubjpass")
    role = is_subject + 2 * words.attached("poss") + 3 * words.attached("dobj pobj")
    ahead = words.sentence[other_head] - words.sentence[head]
    is_higher_subject = is_subject[other_head] & (words.depth[head] > words.depth[other_head])
    rivals = np.minimum(pairs.count_nearer(is_rival), 3)
    rival_subjects = np.minimum(pairs.count_nearer(is_rival & is_subject[other_head]), 2)
    main_subject = np.full(words.sentence[-1] + 2, -1)
    main = np.flatnonzero(is_subject & (words.depth == 1))
    main_subject[words.sentence[main]] = main
    name = words.lower[[mentions.name_first[other], mentions.core[other]]] * mentions.named[other]

    def in_name(word: Array) -> Array:
        return (word >= 0) & (name == words.lower[word]).any(axis=0)

    subjects = in_name(context.subject[this]), in_name(context.outer_subject[this])
    columns = [
        ((other > this) * (1 + ahead + 3 * is_higher_subject), 7),
        (fit, _LEVELS),
        (role[head] * 4 + role[other_head] + 16 * np.clip(-ahead, 0, 2), 48),
        (rivals + 4 * rival_subjects, 12),
        _flags(*subjects, role[head] == 2, role[head] == 3),
        _flags(*(in_name(main_subject[words.sentence[head] + step]) for step in (-1, 0, 1))),
    ]
    return [((values + 1) * (pronoun > 0), size + 1) for values, size in columns]


def _level(leaning: Array) -> Array:
    return np.clip(np.rint(leaning * 4).astype(int) + _LEVELS // 2, 0, _LEVELS - 1)


def _quotations(words: Words) -> Array:
    """A number for each quotation, 0 outside them. A new paragraph closes an open one."""
    opening = words.spelled("“") | among(words.lower, "``")
    closing = words.spelled("”") | among(words.lower, "''")
    marks = np.cumsum(opening | closing | words.spelled('"'))
    before_paragraph = shifted(marks, -1)[words.paragraph.searchsorted(words.paragraph)]
    return marks * ((marks - before_paragraph) % 2)


def _scale(counts: Array) -> _Column:
    return _STEP_OF.take(counts, mode="clip"), len(_STEPS) + 1


def _flags(*flags: Array) -> _Column:
    code = flags[0].astype(np.uint8)
    for flag in flags[1:]:
        code = code + code + flag
    return code, 2 ** len(flags)


def _stack(columns: list[_Column]) -> Features:
    offsets = np.cumsum([0] + [size for _, size in columns])
    rows = np.array([values for values, _ in columns], dtype=np.int16)
    return Features(rows + offsets[:-1, None].astype(np.int16), int(offsets[-1]))
