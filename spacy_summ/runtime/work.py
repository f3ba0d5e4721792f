"""Summarize items, in whichever process is given them. Only plain records go in and out."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ..engine.settings import batched
from ..readers.formats import SINGLE
from ..readers.records import Item
from ..readers.tasks import as_task, parse_item
from .setup import Setup
from .workers import one_line

if TYPE_CHECKING:
    from ..text.summary import Extract

# A ledger has a line for each chunk, so other sizes would start a half-done batch over.
CHUNK_TASKS = 64
CHUNK_BYTES = 1 << 16

Chunk = list[Item]


def chunks_of(items: Iterable[Item], setup: Setup) -> Iterator[Chunk]:
    has_llm = "llm" in setup.options
    return batched(items, CHUNK_TASKS, lambda item: len(item.data), CHUNK_BYTES, has_llm)


def chunk_digest(chunk: Chunk) -> bytes:
    digest = hashlib.sha256()
    for item in chunk:
        digest.update(f"{item.where} {item.format} {len(item.data)}\n".encode())
        digest.update(item.data)
    return digest.digest()


def json_line(task_id: Any, result: "Extract | str") -> str:
    fields = {"error": result} if isinstance(result, str) else result.to_dict()
    return json.dumps({"id": task_id, **fields}, ensure_ascii=False)


class BatchWorker:
    """One pipeline, for chunks of items. A bad task costs no other."""

    def __init__(self, setup: Setup, work: Callable[[list, list], Iterable] | None = None) -> None:
        """`work` gives a result or an error for each Doc; by default, its summary."""
        from ..engine.extract import attempt_many
        from .summarizer import TaskSummarizer

        self.summarizer = TaskSummarizer(setup)
        self._options, self._work = setup.reading, work or attempt_many

    def __call__(self, chunk: Chunk) -> tuple[bytes, bytes]:
        """The chunk's digest, and its lines of `batch` output."""
        lines = "".join(json_line(*result) + "\n" for result in self.results(chunk))
        return chunk_digest(chunk), lines.encode("utf-8", "replace")

    def results(self, chunk: Chunk) -> list[tuple[Any, Any]]:
        """Each task's id, and its result or, as a string, the reason why it has none."""
        ids = [item.where if item.format in (*SINGLE, "error") else None for item in chunk]
        docs, settings, errors = [], [], {}
        with self.summarizer.forgetting():
            for place, item in enumerate(chunk):
                try:
                    record = parse_item(item, self._options)
                    ids[place] = record["id"]
                    task = as_task(record, item.where, self._options)
                    if "documents" not in record:
                        task["documents"][0].pop("date", None)  # a lone row is not put in order
                    doc = self.summarizer.annotate(task)
                    settings.append(self.summarizer.settings_for(task))
                    docs.append(doc)
                except Exception as error:  # a user's own component may raise anything
                    errors[place] = error
            done = iter(self._work(docs, settings))
        results = (errors[place] if place in errors else next(done) for place in range(len(chunk)))
        return list(zip(ids, map(_with_reason, results, chunk)))


def _with_reason(result: Any, item: Item) -> Any:
    if not isinstance(result, Exception):
        return result
    message = one_line(result)
    return message if item.where in message else f"{item.where}: {message}"
