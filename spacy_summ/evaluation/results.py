"""Scores on tasks, gathered into means and comparisons."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from .statistics import bootstrap, paired_test

Scores = Mapping[Any, Mapping[str, Any]]
"""One system's scores, by task and then by measure. Lists of scores are pooled."""

_ROUGE = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L", "rougeSU4": "ROUGE-SU4"}
_PARTS = {"r": "recall", "p": "precision", "f": "F1"}


def compare(systems: Mapping[str, Scores]) -> list[dict[str, Any]]:
    """Each system's means with their intervals and, after the first, a test against the first."""
    first = next(iter(systems.values()))
    rows = []
    for system, scores in systems.items():
        measures = {}
        for name in dict.fromkeys(name for values in scores.values() for name in values):
            by_task = {task: values[name] for task, values in scores.items() if name in values}
            is_pooled = isinstance(next(iter(by_task.values())), list)
            sample = chain(*by_task.values()) if is_pooled else by_task.values()
            measures[name] = bootstrap(list(sample))
            shared = [task for task in by_task if name in first.get(task, ())]
            if scores is not first and shared and not is_pooled:
                pairs = [by_task[task] for task in shared], [first[task][name] for task in shared]
                measures[name]["p"] = paired_test(*pairs)
        rows.append({"system": system, "tasks": len(scores), "scores": measures})
    return rows


def table(rows: list[dict[str, Any]]) -> str:
    """`compare`'s rows as aligned text: a block for each kind of score, a line for each system."""
    names = list(dict.fromkeys(name for row in rows for name in row["scores"]))
    blocks = {
        title: {f"{key}_{part}": label for key, label in _ROUGE.items() if f"{key}_{part}" in names}
        for part, title in _PARTS.items()
    }
    blocks["other"] = {name: name for name in names if not name.startswith("rouge")}
    parts = [_block(title, columns, rows) for title, columns in blocks.items() if columns]
    note = "Means over tasks, with 95% bootstrap intervals."
    if len(rows) > 1:
        note += f" p: paired randomization test against {rows[0]['system']}."
    if any(name.endswith("_derived") for name in names):
        note += " _derived: sentence utilities were derived from the references."
    return "\n\n".join([*parts, note])


def _block(title: str, columns: Mapping[str, str], rows: list[dict[str, Any]]) -> str:
    cells = [[title, "tasks", *columns.values()]]
    for row in rows:
        name = " ".join(row["system"].split())
        cells.append([name, str(row["tasks"]), *(_cell(row["scores"].get(c)) for c in columns)])
    return aligned(cells)


def aligned(cells: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*cells)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in cells)


def _cell(score: Mapping[str, float] | None) -> str:
    if score is None:
        return "-"
    digits = 2 if score["high"] > 1 else 3
    mean, low, high = (f"{score[key]:.{digits}f}" for key in ("mean", "low", "high"))
    return f"{mean} [{low}, {high}]" + (f" p={score['p']:.3f}" if "p" in score else "")
