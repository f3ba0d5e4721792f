"""Summarize items, in whichever process is given them. Only plain records go in and out."""

import json
from argparse import Namespace
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ..errors import SummarizerError
from ..readers.formats import SINGLE, Reading
from ..readers.records import Item
from ..readers.tasks import as_task, parse_item
from .arguments import reading_options

if TYPE_CHECKING:
    from ..methods.summary import Extract
    from .engine import Engine


def attempt(engine: "Engine", item: Item, options: Reading) -> tuple[Any, "Extract | str"]:
    """The task's id, and its summary or the reason why it has none."""
    task_id = item.where if item.format in (*SINGLE, "error") else None
    try:
        record = parse_item(item, options)
        task_id = record["id"]
        task = as_task(record, item.where, options)
        if "documents" not in record:
            task["documents"][0].pop("date", None)  # a lone row is not put in order
        return task_id, engine.summarize(task)
    except Exception as error:  # a user's own component may raise anything
        message = one_line(error)
        return task_id, message if item.where in message else f"{item.where}: {message}"


def one_line(error: Exception) -> str:
    message = " ".join(str(error).split())
    return message if isinstance(error, SummarizerError) else f"{type(error).__name__}: {message}"


def json_line(task_id: Any, result: "Extract | str") -> str:
    fields = {"error": result} if isinstance(result, str) else result.to_dict()
    return json.dumps({"id": task_id, **fields}, ensure_ascii=False)


class BatchWorker:
    """One pipeline, from chunks of items to lines of `batch` output."""

    def __init__(self, args: Namespace) -> None:
        from .engine import Engine

        self.engine = Engine(args)
        self.options = reading_options(args)

    def __call__(self, chunk: Iterable[Item]) -> bytes:
        lines = (json_line(*attempt(self.engine, item, self.options)) + "\n" for item in chunk)
        return "".join(lines).encode("utf-8", "replace")
