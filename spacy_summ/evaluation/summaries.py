"""Summaries that were written earlier, by us or by another system."""

from pathlib import Path
from typing import Any, NamedTuple

from ..errors import SummarizerError
from ..readers.tasks import read_records
from ..text.summary import Sentence


class Written(NamedTuple):
    text: str
    sentences: list[Sentence] | None


def read_summaries(path: str) -> dict[str, dict[str, Written]]:
    """Summaries by task id, then by the line's `system`, which defaults to the file's name."""
    summaries: dict[str, dict[str, Written]] = {}
    for record in read_records(path):
        task, system = str(record["id"]), str(record.get("system", Path(path).name))
        if not isinstance(record.get("summary"), str):
            cause = f" It failed with: {record['error']}" if "error" in record else ""
            raise SummarizerError(f"{path} has no 'summary' string for task {task!r}.{cause}")
        if system in summaries.setdefault(task, {}):
            raise SummarizerError(
                f"{path} has two summaries of task {task!r}. Remove one, or give each a 'system'."
            )
        summaries[task][system] = Written(record["summary"], _sentences(record.get("sentences")))
    return summaries


def _sentences(entries: Any) -> list[Sentence] | None:
    try:
        return [
            Sentence(
                e["document"],
                int(e["start"]),
                int(e["end"]),
                e["text"],
                e.get("score", 0),
                parts=e.get("parts"),
            )
            for e in entries
        ]
    except (TypeError, KeyError, ValueError):
        return None  # another system's own format; ROUGE needs only the text
