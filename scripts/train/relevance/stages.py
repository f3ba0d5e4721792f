"""Fit the networks for words, and those that correct them with an encoder."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from thinc.api import Model

from spacy_summ.analysis.relevance.features import Features, features
from spacy_summ.analysis.relevance.index import index
from spacy_summ.analysis.relevance.meaning import in_doubt, meaning
from spacy_summ.analysis.relevance.network import Networks, Stage, expected_row, logits
from spacy_summ.analysis.relevance.question import Question
from spacy_summ.models.encoder import load_encoder

from .examples import Example
from .fitting import Group, fit_matching, fit_ranking

# So that no set drowns another. The others have 1.
WEIGHTS = {"duc2006": 6, "meetings-train": 0.6, "xquad-train": 0.7}
MOST_ROWS = 120
# Encoding is dear, so the second stage sees one in so many of a set's English texts.
ENCODED = {"passages-train": 10, "meetings-train": 50, "duc2006": 10, "hops-train": 8}
ENCODED |= {"points-train": 5}


class Lesson(NamedTuple):
    """What one stage learns from one example."""

    example: Example
    rows: np.ndarray
    """The sentences behind `table`."""
    table: np.ndarray
    overall: np.ndarray | None = None


def fit_networks(
    examples: Sequence[Example], encoder: str, without: Iterable[int | None]
) -> Iterator[Networks]:
    """For each of `without`, networks that have not seen that fold."""
    by_words = list(word_lessons(examples))
    by_meaning = list(meaning_lessons(by_words, encoder))
    for fold in without:
        first, second = (
            [lesson for lesson in lessons if fold is None or lesson.example.fold != fold]
            for lessons in (by_words, by_meaning)
        )
        yield Networks(fit_words(first), fit_meaning(second))


def word_lessons(examples: Sequence[Example]) -> Iterator[Lesson]:
    draw = np.random.default_rng(0)
    for example in examples:
        if (words := _features(example)) is None:
            continue
        rows, target = np.flatnonzero(index(example.text).can_answer), example.target
        if len(rows) > MOST_ROWS:  # the good ones, those that look good, and some others
            promise = words.table[rows, 0] + words.is_near[rows] / 2 + draw.random(len(rows))
            promise += 0 if target is None else 3 * target[rows]
            rows = np.sort(rows[np.argsort(-promise, kind="stable")[:MOST_ROWS]])
        if target is None or target[rows].any():
            yield Lesson(example, rows, words.table[rows])


def meaning_lessons(lessons: Sequence[Lesson], encoder: str) -> Iterator[Lesson]:
    """They come from a first stage that has not seen the example, as the second meets no other."""
    first_stages = [
        _word_ranking([lesson for lesson in lessons if _half(lesson.example) != half])
        for half in (0, 1)
    ]
    examples = [
        example
        for example, *_ in lessons
        if example.text.language.lang == "en"
        and not example.group // 2 % ENCODED.get(example.set, 1)
    ]
    examples.sort(key=lambda example: example.text.source_text)
    for _, group in groupby(examples, lambda example: example.text.source_text):
        for example in group:
            arrays, words = example.text, _features(example)
            assert words is not None
            scores = logits(first_stages[_half(example)], words.table)
            doubted = in_doubt(scores, index(arrays).can_answer)
            yield Lesson(
                example, doubted, *meaning(arrays, example.query, encoder, doubted, scores, words)
            )
        arrays.derived(("encoded", encoder), dict).clear()


def fit_words(lessons: Sequence[Lesson]) -> Stage:
    ranking = _word_ranking(lessons)
    best = [expected_row(lesson.table, logits(ranking, lesson.table)) for lesson in lessons]
    groups = [_answered(row, lesson.example) for row, lesson in zip(best, lessons)]
    return Stage(ranking, fit_matching(groups, width=24, epochs=8, decay=0.05))


def fit_meaning(lessons: Sequence[Lesson]) -> Stage:
    groups = [_answered(np.asarray(lesson.overall), lesson.example) for lesson in lessons]
    return Stage(
        fit_ranking(_ranked(lessons), width=16, epochs=12, decay=0.1),
        fit_matching(groups, width=8, epochs=15, decay=0.01),
    )


def cache_vectors(encoder: str, path: Path) -> None:
    """Make this process's encoder read each text's vectors from a file, or add them to it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    model, store = load_encoder(encoder), sqlite3.connect(path, isolation_level=None)
    store.execute("PRAGMA synchronous = OFF")
    store.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, data BLOB)")
    encode, width = model.encode, model.encode("").shape[1]

    def cached(text: str) -> np.ndarray:
        key = ascii((encoder, text))
        if not (row := store.execute("SELECT data FROM vectors WHERE key = ?", [key]).fetchone()):
            row = [encode(text).astype("float16").tobytes()]
            store.execute("INSERT OR IGNORE INTO vectors VALUES (?, ?)", [key, *row])
        return np.frombuffer(row[0], "float16").reshape(-1, width).astype("float32")

    model.encode = cached  # type: ignore[method-assign]


def _word_ranking(lessons: Sequence[Lesson]) -> Model:
    return fit_ranking(_ranked(lessons), width=32, epochs=8, decay=0.1)


def _ranked(lessons: Sequence[Lesson]) -> list[Group]:
    return [
        Group(table, e.target[rows], WEIGHTS.get(e.set, 1) * e.weight, e.any_will_do)
        for e, rows, table, _ in lessons
        if e.target is not None and e.target[rows].any()
    ]


def _half(example: Example) -> int:
    return (example.group if example.fold is None else example.fold) % 2


def _features(example: Example) -> Features | None:
    searched = index(example.text)
    question = Question(example.query, example.text.language, searched)
    return features(example.text, searched, question) if question.is_content.any() else None


def _answered(row: np.ndarray, example: Example) -> Group:
    return Group(row, np.array([example.target is not None], dtype=float))
