"""What a measure is given: a summary of ours, or one that any system wrote earlier."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from ..errors import SummarizerError
from ..readers.tasks import Task, read_records
from ..text.summary import Sentence

Written = tuple[str, list[Sentence] | None]


@dataclass(frozen=True)
class Case:
    """One summary of one task."""

    task: Task
    doc: Doc
    """The task's documents as a collection, annotated by the user's pipeline."""
    summary: str
    given_sentences: list[Sentence] | None

    @property
    def sentences(self) -> list[Sentence]:
        if self.given_sentences is None:
            raise SummarizerError(
                f"The summary of task {self.task['id']!r} has no 'sentences' with offsets, which "
                "this measure needs. Use the output of `spacy-summ batch`."
            )
        return self.given_sentences


def read_summaries(path: str) -> dict[str, dict[str, Written]]:
    """Earlier summaries by task id, then by the line's `system`, by default the file's name."""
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
        summaries[task][system] = record["summary"], _sentences(record.get("sentences"))
    return summaries


def _sentences(entries: Any) -> list[Sentence] | None:
    try:
        return [
            Sentence(
                e["document"], int(e["start"]), int(e["end"]), e["text"], 0, parts=e.get("parts")
            )
            for e in entries
        ]
    except (TypeError, KeyError, ValueError):
        return None  # another system's own format; ROUGE needs only the text
