"""The corpus that the shipped salience weights learn from."""

from collections.abc import Iterator
from pathlib import Path

from ..readers.tasks import Task, read_tasks

# Single news articles are the commonest use and the smallest set, so they count most.
TRAINING_SETS = {"duc2003": 1, "duc2006": 1, "news-writers": 2, "gum-train": 1}


def mixed_tasks(folder: Path) -> Iterator[Task]:
    """The training sets, each task with its "set", its "weight" and its "number" in the set."""
    for name, weight in TRAINING_SETS.items():
        for number, task in enumerate(read_tasks(folder / f"{name}.jsonl.gz")):
            kept = {key: task.get(key) for key in ("id", "documents", "references", "query")}
            yield {
                **kept,
                "words": task.get("words", 50),
                "set": name,
                "number": number,
                "weight": 0 if "NC" in (task.get("licence") or "") else weight,
            }
