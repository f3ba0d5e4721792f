"""Users' files, in any format, as documents."""

from collections.abc import Iterable
from pathlib import Path

from ..errors import SummarizerError
from .formats import Reading
from .items import read_items
from .streams import STDIN, too_large
from .tasks import Task, as_task, parse_item, task_size

__all__ = ["STDIN", "Reading", "read_collection", "read_text"]

_DEFAULTS = Reading()


def read_collection(paths: Iterable[str | Path], options: Reading = _DEFAULTS) -> Task:
    """Everything in the files as one task. A lone task keeps its own id and settings."""
    names = [str(path) for path in paths]
    tasks, size = [], 0
    for item in read_items(names, options):
        tasks.append(as_task(parse_item(item, options), item.where, options))
        # Counting the tasks too puts an end to a file of countless empty rows.
        size += task_size(tasks[-1]) + 1
        if size > options.max_chars + 1:
            raise too_large(f"The text up to {item.where}", options.max_chars)
    if len(tasks) == 1:
        return tasks[0]
    task = {"id": names[0], "documents": [d for task in tasks for d in task["documents"]]}
    languages = {task.get("lang") for task in tasks}
    return {**task, "lang": languages.pop()} if len(languages) == 1 else task


def read_text(path: str | Path, options: Reading = _DEFAULTS) -> str:
    """The one document in a file, or in standard input for "-"."""
    documents = read_collection([path], options)["documents"]
    if len(documents) != 1:
        raise SummarizerError(f"{path} holds {len(documents)} documents. Give a file with one.")
    text = documents[0].get("text") if isinstance(documents[0], dict) else documents[0]
    text = getattr(text, "text", text)
    if not isinstance(text, str):
        raise SummarizerError(f"The document in {path} needs a 'text' string.")
    return text
