"""Measures for tasks with labelled spans, as percentages."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import Any

from ..errors import SummarizerError
from ..readers.labels import Point, Span, checked_spans, points_of, spans_of
from ..text.summary import Sentence

COVERED = 0.6  # of a span's characters; then a summary has it
CONTEXT_REACH = 300  # characters before a sentence, in which its context ends
ROLE_QUERIES = {"decisions": "What was decided?", "actions": "What are the action items?"}
ROLE_SENTENCES = 3
QUESTION_WORDS = 60


def has_labels(task: Mapping[str, Any]) -> bool:
    return any(task.get(field) for field in ("points", *ROLE_QUERIES))


def has_span(sentences: Sequence[Sentence], span: Sequence[int]) -> bool:
    start, end = span
    parts = (part for s in sentences for part in s.parts or [[s.start, s.end]])
    return sum(max(min(end, b) - max(start, a), 0) for a, b in parts) >= COVERED * (end - start)


def conveys(sentences: Sequence[Sentence], point: Point) -> bool:
    return any(all(has_span(sentences, span) for span in way) for way in point)


def point_scores(task: Mapping[str, Any], sentences: Sequence[Sentence]) -> dict[str, Any]:
    """Key points, the main point, junk and orphans, as far as the task has their labels.
    Orphans are a list, with a value for each chosen span, since those are pooled over tasks."""
    scores: dict[str, Any] = {}
    if conveyed := [100.0 * conveys(sentences, point) for point in points_of(task)]:
        scores |= {"key_points": fmean(conveyed), "main_point": conveyed[0]}
    if task.get("junk") is not None:
        scores["junk"] = 100.0 * any(has_span(sentences, s) for s in spans_of(task, "junk"))
    leaning = spans_of(task, "needs_context")
    judged = [s for s in leaning + spans_of(task, "stands_alone") if has_span(sentences, s)]
    if judged:
        scores["orphans"] = [
            100.0 * (s in leaning and _lacks_context(sentences, s)) for s in judged
        ]
    return scores


def query_scores(
    task: Mapping[str, Any], summarize: Callable[..., Sequence[Sentence]]
) -> dict[str, float]:
    """Decisions, tasks and questions, which each need a summary of their own.
    `summarize` takes a `query` and a budget, such as `words=60`."""
    scores = {}
    for field, query in ROLE_QUERIES.items():
        if spans := spans_of(task, field):
            sentences = summarize(query=query, sentences=ROLE_SENTENCES)
            chosen = sum(has_span(sentences, span) for span in spans)
            scores[field] = 100 * min(chosen / min(ROLE_SENTENCES, len(spans)), 1)
    answered = [
        100.0 * conveys(summarize(query=query, words=QUESTION_WORDS), evidence)
        for query, evidence in _questions(task)
    ]
    return scores | ({"questions": fmean(answered)} if answered else {})


def _lacks_context(sentences: Sequence[Sentence], span: Span) -> bool:
    return not any(0 <= span[0] - sentence.end <= CONTEXT_REACH for sentence in sentences)


def _questions(task: Mapping[str, Any]) -> list[tuple[str, Point]]:
    questions = task.get("questions") or []
    if not isinstance(questions, list) or not all(isinstance(q, Mapping) for q in questions):
        raise SummarizerError(f"Task {task['id']!r}: 'questions' must be a list of objects.")
    return [
        (question["query"], checked_spans(task, "evidence", question["evidence"], 2))
        for question in questions
        if question.get("evidence") and isinstance(question.get("query"), str)
    ]
