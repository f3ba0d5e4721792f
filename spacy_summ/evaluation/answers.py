"""Answer survival: whether a summary still holds the answer to its query."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from ..errors import SummarizerError


def answer_scores(summary: str, task: Mapping[str, Any]) -> dict[str, float]:
    """100 if the summary contains one of the task's `answers`, whatever their case and line
    breaks, else 0; and the same for all of its `evidence`. What a task lacks gets no score."""
    text, scores = _folded(summary), {}
    if answers := answers_of(task):
        scores["answer_survival"] = 100.0 * any(_folded(answer) in text for answer in answers)
    if evidence := answers_of(task, "evidence"):
        scores["evidence_survival"] = 100.0 * all(_folded(part) in text for part in evidence)
    return scores


def answers_of(task: Mapping[str, Any], field: str = "answers") -> list[str]:
    given = task.get(field)
    listed = [] if given is None else given if isinstance(given, list | tuple) else [given]
    if any(type(answer) not in (str, int, float) for answer in listed):
        raise SummarizerError(f"Task {task.get('id')!r}: {field!r} must be a list of strings.")
    return [str(answer) for answer in listed if str(answer).strip()]


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())
