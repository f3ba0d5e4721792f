"""What the relevance model sees: how much of the query is in each sentence, and around it.

No feature names a word or a language, and each lies roughly in [0, 1].
"""

import math
from typing import NamedTuple

import numpy as np

from ...lang.questions import AMOUNT, KINDS, PERSON, PLACE, TIME
from ...text.arrays import TextArrays
from ...text.quotes import quoted_speakers
from .index import Index
from .links import links
from .nearness import nearness
from .question import Question

# Each kind of question, with the row of `Index.classes` that may answer it.
_WANTED = ((PERSON, 0), (PLACE, 0), (TIME, 1), (TIME, 2), (AMOUNT, 3))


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
    word_of, likeness_of = np.zeros(len(index.terms), dtype=int), np.zeros(len(index.terms))
    for term, (word, likeness) in question.matches.items():
        word_of[term], likeness_of[term] = word, likeness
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
    return Features(
        np.concatenate(parts, dtype="float32").T,
        is_near,
        covered[2],
        covered[len(levels)],
        (general * question.is_content * ~question.is_number) @ levels[0],
        2 * len(matching),
    )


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
        behind = earlier * named[:, None] * (index.classes[-1] > 0)
    else:
        behind = matches[:, index.behind]
    told = np.maximum(own, speaker)
    placed = np.maximum(told, above)
    return np.array(
        [
            placed,
            own > 0.99,
            told,
            above,
            speaker,
            np.maximum(placed, behind),
            own * (1 - above),
            own / np.maximum(counts[5], 1),
            before,
            after,
            np.maximum(placed, before),
            np.maximum(placed, near),
            np.maximum(placed, paragraph),
            *(counts[4:6] / (counts[4:6] + 1.5)),
            np.maximum(placed, section),
        ],
        dtype="float32",
    )


def _answer_kinds(index: Index, question: Question, asked_names: np.ndarray) -> np.ndarray:
    """What the sentence has that could be an answer, and whether that is what was asked for."""
    counts = index.classes.astype("float32")
    counts[0] -= asked_names
    matches = np.zeros((len(counts) + len(_WANTED), len(asked_names)), dtype="float32")
    matches[: len(counts)] = counts / (counts + 1)
    for row, (kind, answer) in enumerate(_WANTED, len(counts)):
        if kind == question.kind:
            matches[row] = matches[answer]
    return matches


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
