"""Task files: JSON Lines, one summarization task a line."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import SummarizerError
from .files import read_text

Task = dict[str, Any]


def numbered_lines(path: str | Path) -> list[tuple[str, str]]:
    """The lines of a file that are not blank, each with a name for messages."""
    text = read_text(path)
    # Not `splitlines`: JSON strings may hold U+2028 and its like.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return [(f"{path}, line {n}", line) for n, line in enumerate(lines, 1) if line.strip()]


def parse_record(line: str, where: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", error)
        raise SummarizerError(
            f"{where} is not valid JSON ({reason}). Write one JSON object on each line."
        ) from None
    if not isinstance(record, dict) or not isinstance(record.get("id"), str | int):
        raise SummarizerError(f"{where} must be a JSON object with an 'id' string.")
    return record


def check_task(task: Task, where: str) -> Task:
    if not isinstance(task.get("documents"), list):
        raise SummarizerError(f"{where} needs 'documents': a list of objects with a 'text'.")
    for key in ("query", "lang"):
        if not isinstance(task.get(key), str | None):
            raise SummarizerError(f"{where}: '{key}' must be a string.")
    return task


def references(task: Task) -> list[str]:
    found = task.get("references")
    if not found or not isinstance(found, list) or not all(isinstance(r, str) for r in found):
        raise SummarizerError(f"Task {task['id']!r} needs 'references': a list of summaries.")
    return found


def read_records(path: str | Path) -> Iterator[dict[str, Any]]:
    return (parse_record(line, where) for where, line in numbered_lines(path))


def read_tasks(path: str | Path) -> list[Task]:
    return [check_task(parse_record(line, where), where) for where, line in numbered_lines(path)]
