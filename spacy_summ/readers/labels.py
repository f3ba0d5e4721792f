"""A task's labelled spans: its key points, junk, decisions and so on."""

from collections.abc import Mapping
from typing import Any

from ..errors import SummarizerError

Span = tuple[int, int]
Point = list[list[Span]]
"""The ways to convey it; each way needs all of its spans."""

SPAN_FIELDS = ("junk", "needs_context", "stands_alone", "decisions", "actions")
_SHAPES = {
    1: "a list of [start, end] offsets",
    2: "a list of ways to convey it, each a list of [start, end] offsets",
    3: "a list of points, each a list of ways to convey it, each a list of [start, end] offsets",
}


def points_of(task: Mapping[str, Any]) -> list[Point]:
    """The main point comes first."""
    return [point for point in checked_spans(task, "points", task.get("points"), 3) if point]


def spans_of(task: Mapping[str, Any], field: str) -> list[Span]:
    """`field` is one of `SPAN_FIELDS`."""
    return checked_spans(task, field, task.get(field), 1)


def checked_spans(task: Mapping[str, Any], field: str, value: Any, depth: int) -> list:
    """Spans of the task's one document, in `depth` levels of lists."""
    if value is None or value == []:
        return []
    if len(task["documents"]) != 1:
        raise SummarizerError(f"Task {task['id']!r}: {field!r} needs a task of one document.")
    document = task["documents"][0]
    size = len(document.get("text", "") if isinstance(document, Mapping) else document)

    def checked(item: Any, level: int) -> Any:
        if isinstance(item, list | tuple):
            if level and (item or level != 1 or depth == 1):
                return [checked(part, level - 1) for part in item]
            if [type(offset) for offset in item] == [int, int] and 0 <= item[0] < item[1] <= size:
                return tuple(item)
        raise SummarizerError(
            f"Task {task['id']!r}: {field!r} must be {_SHAPES[depth]} "
            f"within its {size} characters, but it has {str(item)[:40]}."
        )

    return checked(value, depth)
