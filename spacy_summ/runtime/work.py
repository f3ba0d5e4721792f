"""Summarize items, in whichever process is given them. Only plain records go in and out."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from ..engine.settings import CALLS_IN_FLIGHT
from ..readers.formats import SINGLE, Reading
from ..readers.records import Item
from ..readers.tasks import Task, as_task, parse_item
from .setup import Setup
from .workers import one_line

if TYPE_CHECKING:
    from ..text.summary import Extract

# A ledger has a line for each chunk, so other sizes would start a half-done batch over.
CHUNK_TASKS = 64
CHUNK_BYTES = 1 << 16

Chunk = list[Item]
Result = TypeVar("Result")


def chunks_of(items: Iterable[Item], setup: Setup) -> Iterator[Chunk]:
    least = CALLS_IN_FLIGHT if "llm" in setup.options else 1
    chunk, size = [], 0
    for item in items:
        chunk.append(item)
        size += len(item.data)
        if len(chunk) == CHUNK_TASKS or (size >= CHUNK_BYTES and len(chunk) >= least):
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def attempt_all(
    attempt: Callable[[list[Task]], list[Result | Exception]], chunk: Chunk, options: Reading
) -> list[tuple[Any, Result | str]]:
    """Each task's id, and its result or the reason why it has none."""
    parsed = [_parse(item, options) for item in chunk]
    summaries = iter(attempt([t for _, t in parsed if not isinstance(t, Exception)]))
    results: list[tuple[Any, Result | str]] = []
    for item, (task_id, task) in zip(chunk, parsed):
        result = task if isinstance(task, Exception) else next(summaries)
        results.append(
            (task_id, _reason(result, item) if isinstance(result, Exception) else result)
        )
    return results


def _parse(item: Item, options: Reading) -> tuple[Any, Task | Exception]:
    task_id = item.where if item.format in (*SINGLE, "error") else None
    try:
        record = parse_item(item, options)
        task_id = record["id"]
        task = as_task(record, item.where, options)
    except Exception as error:
        return task_id, error
    if "documents" not in record:
        task["documents"][0].pop("date", None)  # a lone row is not put in order
    return task_id, task


def _reason(error: Exception, item: Item) -> str:
    message = one_line(error)
    return message if item.where in message else f"{item.where}: {message}"


def json_line(task_id: Any, result: "Extract | str") -> str:
    fields = {"error": result} if isinstance(result, str) else result.to_dict()
    return json.dumps({"id": task_id, **fields}, ensure_ascii=False)


class BatchWorker:
    """One pipeline, from chunks of items to lines of `batch` output."""

    def __init__(self, setup: Setup) -> None:
        from .summarizer import TaskSummarizer

        self.summarizer = TaskSummarizer(setup)
        self.options = setup.reading

    def __call__(self, chunk: Chunk) -> bytes:
        results = attempt_all(self.summarizer.attempt_all, chunk, self.options)
        return "".join(json_line(*result) + "\n" for result in results).encode("utf-8", "replace")
