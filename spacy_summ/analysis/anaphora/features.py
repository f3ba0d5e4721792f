"""Describes mentions, and pairs of them, by small category numbers."""

from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc

from ...lang.en import anaphora as lexicon
from ...lang.en.anaphora import Gender, Pronoun, Sense
from ..parsing import Parse, shifted
from .candidates import Pairs, find_pairs, name_initials
from .context import KINDS, LEVELS, Context
from .mentions import SENSES, Classes, Mentions, hash_words

_Column = tuple[np.ndarray, int]  # values, and how many there can be
_STEPS = np.array([1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128])
_TAGS, _DEPS, _ENTITIES, _FORMS = (
    Classes(dict(enumerate(vocabulary.split(), 1)))
    for vocabulary in (lexicon.TAGS, lexicon.DEPS, lexicon.ENTITIES, lexicon.FUNCTION_WORDS)
)
_PLURAL = 1 + lexicon.TAGS.split().index("NNS")


@dataclass
class Features:
    """One row an item and one column a feature. Each value picks a row of a weight table."""

    rows: np.ndarray
    table_size: int


@dataclass
class Analysis:
    parse: Parse
    mentions: Mentions
    pairs: Pairs
    mention_features: Features
    pair_features: Features


def analyze(doc: Doc) -> Analysis | None:
    """Everything the ranker needs to know about a Doc; None if it has no mentions."""
    parse = Parse(doc)
    if not len(parse) or not len(mentions := Mentions(parse)):
        return None
    initials = name_initials(doc, parse, mentions)
    pairs = find_pairs(parse, mentions, initials)
    context = Context(doc, parse, mentions)
    of_mentions = _mention_columns(parse, mentions, context)
    of_pairs = _position_columns(parse, mentions, context, pairs)
    of_pairs += _wording_columns(parse, mentions, context, pairs, initials)
    of_pairs += _person_columns(parse, mentions, context, pairs)
    return Analysis(parse, mentions, pairs, _stack(of_mentions), _stack(of_pairs))


def _mention_columns(parse: Parse, mentions: Mentions, context: Context) -> list[_Column]:
    head, first, last, governor = mentions.head, mentions.first, mentions.last, context.governor
    form, dep = _FORMS(parse.lower), _DEPS(parse.dep)
    look = np.where(form, form + _TAGS.size, _TAGS(parse.tag))  # a function word, else its tag
    looks = _FORMS.size + _TAGS.size
    sentence_first = parse.sentence.searchsorted(parse.sentence[head])
    brackets = np.cumsum(parse.spelled("(").astype(np.intp) - parse.spelled(")"))
    return [
        (context.kind, KINDS),
        (np.where(mentions.coordinated, _PLURAL, look[head]), looks),
        (look[first], looks),
        (shifted(look, -1)[first], looks),
        (shifted(look, 1)[last], looks),
        (look[governor], looks),
        (dep[head], _DEPS.size),
        (_DEPS(context.role), _DEPS.size),
        (dep[governor], _DEPS.size),
        (dep[context.clause], _DEPS.size),
        (_ENTITIES(parse.entity[mentions.core]), _ENTITIES.size),
        (mentions.sense, len(Sense)),
        (SENSES(parse.lower[governor]), len(Sense)),
        (context.gender + 3 * mentions.plural, 6),
        (context.personal + 4 * mentions.named, 8),
        (context.agency + 4 * context.locative, 8),
        _flags(
            mentions.coordinated, context.quotation > 0, brackets[head] > brackets[sentence_first]
        ),
        _flags(context.is_new, mentions.titled, ~parse.is_lower[head]),
        _scale(context.repeats * (mentions.pronoun == 0)),
        _scale(head - first),
        _scale(last - head),
        _scale(first - sentence_first),
        _scale(parse.depth[head]),
        (context.female, LEVELS),
        (context.human, LEVELS),
        _scale(context.name_uses),
        _scale(context.subject_uses.astype(int) * mentions.named),
        _scale(context.names_before * mentions.named),
        (dep[parse.head[governor]], _DEPS.size),
        _flags(
            mentions.named & (mentions.name_first == mentions.name_last),
            mentions.core != head,
            parse.depth[context.clause] == 0,
            context.subject == head,
        ),
    ]


def _position_columns(
    parse: Parse, mentions: Mentions, context: Context, pairs: Pairs
) -> list[_Column]:
    this, other = pairs.anaphor, pairs.antecedent
    head, other_head = mentions.head[this], mentions.head[other]
    governor, other_governor = context.governor[this], context.governor[other]
    earlier, count_nearer = other < this, pairs.count_nearer
    role, is_subject = _DEPS(context.role), mentions.is_subject[other]
    same_word = parse.lower[head] == parse.lower[other_head]
    same_kind = context.kind[this] == context.kind[other]
    is_repeat = np.where(mentions.pronoun[this], same_kind, same_word)
    quotation, other_quotation = context.quotation[this], context.quotation[other]
    commands = (parse.left[other_governor] <= head) & (head <= parse.right[other_governor])
    subjects_between = np.minimum(count_nearer(is_subject), 3)
    repeats_between = np.minimum(count_nearer(is_repeat), 2)
    people_between = np.minimum(count_nearer(context.personal[other] > 0), 3)
    return [
        _scale(parse.sentence[head] - parse.sentence[other_head]),
        _scale(np.abs(head - other_head) // 2),
        _scale(count_nearer(earlier)),
        (subjects_between + 4 * repeats_between + 12 * people_between, 48),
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
            role[this] == role[other],
            parse.lower[governor] == parse.lower[other_governor],
            parse.paragraph[head] == parse.paragraph[other_head],
        ),
        _flags(quotation > 0, other_quotation > 0, quotation == other_quotation),
    ]


def _wording_columns(
    parse: Parse, mentions: Mentions, context: Context, pairs: Pairs, initials: np.ndarray
) -> list[_Column]:
    this, other = pairs.anaphor, pairs.antecedent
    nouns = mentions.pronoun[this] == 0

    def same(values: np.ndarray) -> np.ndarray:
        return (values[this] == values[other]) & (values[this] != 0)

    # Each content word sets one bit of 64, which makes "has all the words of" one operation.
    content = parse.tagged("NN NNS NNP NNPS JJ JJR JJS CD VBN VBG PRP$")
    bits = np.append(np.left_shift(np.uint64(1), parse.lower % np.uint64(64)), np.uint64(0))
    bits[:-1] *= content

    def bag(last: np.ndarray) -> np.ndarray:
        return np.bitwise_or.reduceat(bits, np.stack([mentions.first, last + 1], 1).ravel())[::2]

    front, whole = bag(mentions.head), bag(mentions.last)
    gender, other_gender = context.gender[this], context.gender[other]
    single = mentions.name_first == mentions.name_last
    return [
        (context.kind[this] * KINDS + context.kind[other], KINDS**2),
        _flags(
            same(parse.lower[mentions.head])
            | same(parse.lower[mentions.core])
            | (same(mentions.noun) & ~mentions.named[this]),
            same(hash_words(parse, mentions.first, mentions.last)),
            same(hash_words(parse, mentions.first, mentions.head)),
            nouns,
        ),
        _flags(
            same(mentions.name),
            same(parse.lower[mentions.name_first] * mentions.named),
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
    parse: Parse, mentions: Mentions, context: Context, pairs: Pairs
) -> list[_Column]:
    """For "he" and "she", which mostly choose among the names of several people."""
    this, other = pairs.anaphor, pairs.antecedent
    head, other_head = mentions.head[this], mentions.head[other]
    pronoun = mentions.pronoun[this] * (mentions.pronoun[this] <= Pronoun.SHE)
    female = context.female[other]
    fit = np.where(pronoun == Pronoun.HE, LEVELS - 1 - female, female)
    is_rival = (fit >= LEVELS // 2 - 1) & ((context.personal > 0) & mentions.named)[other]
    is_subject = parse.attached("nsubj nsubjpass")
    role = is_subject + 2 * parse.attached("poss") + 3 * parse.attached("dobj pobj")
    ahead = parse.sentence[other_head] - parse.sentence[head]
    is_higher_subject = is_subject[other_head] & (parse.depth[head] > parse.depth[other_head])
    rivals = np.minimum(pairs.count_nearer(is_rival), 3)
    rival_subjects = np.minimum(pairs.count_nearer(is_rival & is_subject[other_head]), 2)
    main_subject = np.full(parse.sentence[-1] + 2, -1)
    main = np.flatnonzero(is_subject & (parse.depth == 1))
    main_subject[parse.sentence[main]] = main
    name = parse.lower[[mentions.name_first[other], mentions.core[other]]] * mentions.named[other]

    def in_name(word: np.ndarray) -> np.ndarray:
        return (word >= 0) & (name == parse.lower[word]).any(axis=0)

    subjects = in_name(context.subject[this]), in_name(context.outer_subject[this])
    columns = [
        ((other > this) * (1 + ahead + 3 * is_higher_subject), 7),
        (fit, LEVELS),
        (role[head] * 4 + role[other_head] + 16 * np.clip(-ahead, 0, 2), 48),
        (rivals + 4 * rival_subjects, 12),
        _flags(*subjects, role[head] == 2, role[head] == 3),
        _flags(*(in_name(main_subject[parse.sentence[head] + step]) for step in (-1, 0, 1))),
    ]
    return [((values + 1) * (pronoun > 0), size + 1) for values, size in columns]


def _scale(counts: np.ndarray) -> _Column:
    return _STEPS.searchsorted(counts, side="right"), len(_STEPS) + 1


def _flags(*flags: np.ndarray) -> _Column:
    code = flags[0].astype(np.uint8)
    for flag in flags[1:]:
        code = code + code + flag
    return code, 2 ** len(flags)


def _stack(columns: list[_Column]) -> Features:
    offsets = np.cumsum([0] + [size for _, size in columns])
    rows = np.array([values for values, _ in columns], dtype=np.int16).T
    return Features(rows + offsets[:-1].astype(np.int16), int(offsets[-1]))
