"""Users' files, in any format, as documents."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..errors import SummarizerError
from ..structure.document import CODE, Document
from ..structure.given import blocks_from
from .formats import SINGLE, Reading, extract
from .items import read_items
from .records import Item
from .rows import settle_dates
from .streams import STDIN, too_large
from .tasks import Task, as_task, parse_item, task_size

__all__ = ["STDIN", "Reading", "read_collection", "read_document", "read_text"]

_DEFAULTS = Reading()


def read_collection(paths: Iterable[str | Path], options: Reading = _DEFAULTS) -> Task:
    """Everything in the files as one task. A lone task keeps its own id and settings."""
    names = [str(path) for path in paths]
    return collection_of(read_items(names, options), names[0], options)


def collection_of(items: Iterable[Item], name: str, options: Reading) -> Task:
    tasks, size = [], 0
    files: dict[str, list[Any]] = {}
    for item in items:
        tasks.append(as_task(parse_item(item, options), item.where, options))
        if item.format == "record":
            files.setdefault(item.file, []).extend(tasks[-1]["documents"])
        # Counting the tasks too puts an end to a file of countless empty rows.
        size += task_size(tasks[-1]) + 1
        if size > options.max_chars + 1:
            raise too_large(f"The text up to {item.where}", options.max_chars)
    if len(tasks) == 1:
        return tasks[0]
    for documents in files.values():
        settle_dates(documents)
    task = {"id": name, "documents": [d for task in tasks for d in task["documents"]]}
    languages = {task.get("lang") for task in tasks}
    return {**task, "lang": languages.pop()} if len(languages) == 1 else task


def read_document(
    path: str | Path, encoding: str | None = None, options: Reading = _DEFAULTS
) -> Document:
    """The one document in a file, or in standard input for "-"."""
    options = replace(options, encoding=encoding or options.encoding)
    items = read_items([path], options)
    first = list(islice(items, 2))
    if len(first) == 1 and first[0].format in SINGLE:
        return extract(first[0].data, first[0].where, first[0].format, options)
    documents = collection_of(chain(first, items), str(path), options)["documents"]
    if len(documents) != 1:
        raise SummarizerError(f"{path} holds {len(documents)} documents. Give a file with one.")
    fields = documents[0] if isinstance(documents[0], dict) else {"text": documents[0]}
    text = getattr(fields.get("text"), "text", fields.get("text"))
    if not isinstance(text, str):
        raise SummarizerError(f"The document in {path} needs a 'text' string.")
    title, date = (str(fields[key]) if fields.get(key) else None for key in ("title", "date"))
    blocks = blocks_from(fields.get("blocks"), len(text), str(path))
    return Document(text, blocks or None, title, date)


def read_text(path: str | Path, options: Reading = _DEFAULTS) -> str:
    """Its text less its code, which without blocks could be taken for prose."""
    document = read_document(path, options=options)
    code = [block for block in document.blocks or () if block.kind == CODE and not block.page]
    if not code:
        return document.text
    starts, ends = [0, *(b.end for b in code)], [*(b.start for b in code), None]
    return "\n\n".join(filter(None, (document.text[a:b].strip() for a, b in zip(starts, ends))))
