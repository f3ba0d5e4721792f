"""Answer survival: whether a summary still holds the answer to its query."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from ..errors import SummarizerError


def answer_scores(summary: str, task: Mapping[str, Any]) -> dict[str, float]:
    """100 if the summary contains one of the task's `answers`, whatever their case and line
    breaks, else 0. A task without answers gets no score."""
    answers = answers_of(task)
    if not answers:
        return {}
    text = _folded(summary)
    return {"answer_survival": 100.0 * any(_folded(answer) in text for answer in answers)}


def answers_of(task: Mapping[str, Any]) -> list[str]:
    given = task.get("answers")
    listed = [] if given is None else given if isinstance(given, list | tuple) else [given]
    if any(type(answer) not in (str, int, float) for answer in listed):
        raise SummarizerError(f"Task {task.get('id')!r}: 'answers' must be a list of strings.")
    return [str(answer) for answer in listed if str(answer).strip()]


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())
