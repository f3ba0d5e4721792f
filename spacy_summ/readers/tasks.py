"""Tasks: what to summarize together, and how."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..errors import SummarizerError
from .columns import REFERENCES
from .formats import Reading, extract
from .items import read_items
from .libraries import reading
from .records import Item
from .rows import parse_record, settle_dates
from .streams import too_large

Task = dict[str, Any]

_TASK_FILE = Reading(default_format="jsonl")


def parse_item(item: Item, options: Reading) -> dict[str, Any]:
    """An item as a record with an id, which `as_task` has yet to check."""
    if item.format in ("record", "error"):
        return parse_record(item, options)
    if item.format == "doc":
        document = {"text": _parse_doc(item)}
    else:
        document = extract(item.data, item.where, item.format, options).to_dict()
    return {"id": item.where, "documents": [{"id": item.where, **document}]}


def as_task(record: dict[str, Any], where: str, options: Reading) -> Task:
    """A task as it is; a row with a text column as a task of one document."""
    task = record
    if "documents" not in record and options.text_column in record:
        text = record[options.text_column]
        if not isinstance(text, str):
            raise SummarizerError(f"{where}: {options.text_column!r} must be a string.")
        summaries = record.get(options.reference_column or REFERENCES)
        if isinstance(summaries, str):
            summaries = [summaries] if summaries.strip() else None
        settings = {"words": record.get("words"), REFERENCES: summaries}
        kept = ("answers", "weight", options.reference_column or REFERENCES)
        settings = {key: record[key] for key in kept if key in record} | settings
        settings |= {key: record.get(key) or None for key in ("query", "lang")}
        task = {"id": record["id"], **settings, "documents": [{**record, "text": text}]}
    if not isinstance(task.get("documents"), list):
        raise SummarizerError(
            f"{where} needs 'documents', a list of objects with a 'text'; or "
            f"{options.text_column!r}, or another field named by --text-column."
        )
    if len(task["documents"]) > 1:
        settle_dates(task["documents"])
    for key in ("query", "lang"):
        if not isinstance(task.get(key), str | None):
            raise SummarizerError(f"{where}: '{key}' must be a string.")
    if task_size(task) > options.max_chars:
        raise too_large(where, options.max_chars)
    return task


def task_size(task: Task) -> int:
    """The characters in a task's documents."""
    texts = (d.get("text") if isinstance(d, Mapping) else d for d in task["documents"])
    return sum(len(t) if isinstance(t, str) else len(getattr(t, "text", "")) for t in texts)


def references(task: Task) -> list[str]:
    summaries = task.get("references")
    is_list = isinstance(summaries, list) and all(isinstance(text, str) for text in summaries)
    if not summaries or not is_list:
        raise SummarizerError(
            f"Task {task['id']!r} needs 'references': a list of summaries. "
            "In a table, that is a column 'highlights' or 'summary'."
        )
    return summaries


def read_records(path: str | Path) -> Iterator[dict[str, Any]]:
    return (parse_item(item, _TASK_FILE) for item in read_items([path], _TASK_FILE))


def read_tasks(path: str | Path, options: Reading = _TASK_FILE) -> list[Task]:
    items = read_items([path], options)
    return [as_task(parse_item(item, options), item.where, options) for item in items]


def _parse_doc(item: Item) -> Any:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    with reading(item.where, "a Doc"):
        return next(iter(DocBin(store_user_data=True).from_bytes(item.data).get_docs(Vocab())))
