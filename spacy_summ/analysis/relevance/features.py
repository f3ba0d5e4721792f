"""What the relevance model sees: how much of the query is in each sentence, and around it.

No feature names a word or a language, and each lies roughly in [0, 1].
"""

import math
from typing import NamedTuple

import numpy as np

from ...lang.questions import AMOUNT, KINDS, PERSON, PLACE, TIME
from ...text.arrays import TextArrays
from ...text.quotes import quoted_speakers
from .index import AROUND, MONTH, NAME, NUMBER, PARAGRAPH, PRONOUN, YEAR, Index
from .links import links
from .nearness import nearness
from .question import Question

# Each kind of question, with a class of word that may answer it.
_WANTED = ((PERSON, NAME), (PLACE, NAME), (TIME, YEAR), (TIME, MONTH), (AMOUNT, NUMBER))


class Features(NamedTuple):
    table: np.ndarray
    """A row for each sentence."""
    is_near: np.ndarray
    """The sentences with a content word of the query in them or around them."""
    held: np.ndarray
    """The share that each sentence has in its own words, of those of the query's that occur."""
    covered: np.ndarray
    """Its share of all the query's words, with those of its title and headings."""
    undated: np.ndarray
    """The same, of the content words that are no numbers."""
    first_general: int
    """The column from which on they do not measure shared words."""


def features(arrays: TextArrays, index: Index, question: Question) -> Features:
    size, count = len(index.speaker), len(question.rarity)
    word_of, likeness_of = question.likeness.argmax(axis=0), question.likeness.max(axis=0)
    places = likeness_of[index.term].nonzero()[0]
    term, unit = index.term[places], index.unit[places]
    word, likeness = word_of[term], likeness_of[term]
    matches = np.zeros((count, len(index.sizes)), dtype="float32")
    np.maximum.at(matches, (word, unit), likeness.astype("float32"))

    inside = unit.searchsorted(size)  # the words of sentences come first
    places, word, unit = places[:inside], word[:inside], unit[:inside]
    is_name = index.is_name[places]
    named = np.bincount(word, is_name, count) / np.maximum(np.bincount(word, minlength=count), 1)
    speaker = matches[:, index.speaker]
    if question.speech:
        said_by = quoted_speakers(arrays)
        speaker = np.maximum(speaker, matches[:, said_by] * named[:, None])
        matches[question.speech, :size] += (said_by >= 0) | (index.speaker >= 0)
        np.minimum(matches, 1, out=matches)
    levels = _levels(index, matches, speaker, named)

    # A word that matches everywhere, even if only through a title, tells little.
    holders = levels[0].sum(axis=1)
    local = np.log((size + 1) / (holders + 0.5)) * (holders > 0) * np.sqrt(question.rarity)
    local *= np.where(question.is_content, 1, 0.5)
    shares = local / (local.sum() or 1)
    general = question.rarity / question.rarity.sum()
    weights = np.array([shares, general, shares * (1 - named)], dtype="float32")
    covered = (weights @ levels).reshape(-1, size)

    gap = places[1:] - places[:-1]
    pair = (shares[word[1:]] + shares[word[:-1]]) * (unit[1:] == unit[:-1])
    pair *= word[1:] != word[:-1]
    matched_words = (matches.T @ question.is_content) / np.maximum(index.sizes, 1)
    counts = [
        np.bincount(unit[1:], pair * (gap == 1) * (word[1:] == word[:-1] + 1), size),
        np.bincount(unit[1:], pair / gap, size),
        matched_words[:size],
        matched_words[index.above[0]],
    ]
    # Where a question compares things, each has a best sentence of its own.
    with_word = levels[0] * covered[0]
    counts.append(shares @ (with_word / (with_word.max(axis=1, keepdims=True) + 1e-6)) ** 4)
    near, overall = nearness(index, question, matches)
    matching = np.concatenate([covered, np.minimum(np.array(counts, dtype="float32"), 2), near])
    best = matching[:, index.can_answer].max(axis=1, keepdims=True)

    parts = [
        matching,
        matching - best,
        links(index, question, covered[0]),
        _answer_kinds(index, question, np.bincount(unit, is_name, size)),
        index.own_features,
        _about(question, [general @ (holders == 0), *overall], size),
    ]
    is_near = question.is_content @ levels[-1] > 0
    undated = (general * question.is_content * ~question.is_number) @ levels[0]
    table = np.concatenate(parts, dtype="float32").T
    return Features(table, is_near, covered[2], covered[len(levels)], undated, 2 * len(matching))


def _levels(
    index: Index, matches: np.ndarray, speaker: np.ndarray, named: np.ndarray
) -> np.ndarray:
    """For each reach, how much each word of the query matches each sentence."""
    size = len(index.speaker)
    own = matches[:, :size]
    above = matches[:, index.above].max(axis=1)
    totals = np.zeros((len(matches), size + 1), dtype="float32")
    own.cumsum(axis=1, out=totals[:, 1:])
    counts = (totals[:, index.ends] - totals[:, index.starts]).swapaxes(0, 1)
    before, earlier, after, near, _, paragraph, section = np.minimum(counts, 1)
    if index.behind is None:
        behind = earlier * named[:, None] * (index.classes[PRONOUN] > 0)
    else:
        behind = matches[:, index.behind]
    told = np.maximum(own, speaker)
    placed = np.maximum(told, above)
    inside = [placed, own > 0.99, told, above, speaker, np.maximum(placed, behind)]
    alone = [own * (1 - above), own / np.maximum(counts[PARAGRAPH], 1)]
    reaching = [np.maximum(placed, others) for others in (before, near, paragraph)]
    often = [counts[reach] / (counts[reach] + 1.5) for reach in (AROUND, PARAGRAPH)]
    levels = [*inside, *alone, before, after, *reaching, *often, np.maximum(placed, section)]
    return np.array(levels, dtype="float32")


def _answer_kinds(index: Index, question: Question, asked_names: np.ndarray) -> np.ndarray:
    """What the sentence has that could be an answer, and whether that is what was asked for."""
    counts = index.classes.copy()
    counts[NAME] -= asked_names
    has = counts / (counts + 1)
    return np.vstack([has, *(has[answer] * (kind == question.kind) for kind, answer in _WANTED)])


def _about(question: Question, overall: list[float], size: int) -> np.ndarray:
    """What holds for the whole query. `overall` says how much of it the text has."""
    content = np.count_nonzero(question.is_content)
    about = [
        *(float(question.kind == kind) for kind in KINDS),
        float(question.is_topic),
        math.log1p(content) / 3,
        content / len(question.is_content),
        *overall,
        float(question.cosines.any()),
        min(math.log(size), 7) / 7,
    ]
    return np.array(about, dtype="float32")[:, None].repeat(size, axis=1)
