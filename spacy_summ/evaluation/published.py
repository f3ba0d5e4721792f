"""The default method's table of results, as Markdown."""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from ..api import collect, summarize
from ..errors import SummarizerError
from ..lang.profile import blank
from ..readers.output import replacing
from ..readers.tasks import Task, read_tasks
from ..selection.budget import Budget
from .results import compare
from .rouge import rouge

HELD_OUT = (
    "cnn-test",
    "gum-dev",
    "duc2004",
    "multiling",
    "meetings-test",
    "calls-test",
    "threads-test",
    "reviews-test",
)
WORDS = 50  # for a task without a budget


def beside_first_words(pairs: Iterable[tuple[Task, Doc]]) -> list[dict[str, Any]]:
    """`compare`'s rows for the text's first words, cut at the budget, and for the default."""
    scores: dict[str, dict] = defaultdict(dict)
    for task, doc in pairs:
        words = task.get("words", WORDS)
        ours = summarize(doc, words=words, query=task.get("query")).text
        for system, summary in (("first words", doc.text), ("coverage", ours)):
            found = rouge(summary, task["references"], Budget("words", words), doc.lang_, True)
            scores[system][task["id"]] = {key: found[key] for key in ("rouge1_r", "rouge2_r")}
    return compare(scores)


def markdown(results: dict[str, list[dict[str, Any]]]) -> str:
    lines = ["| set | tasks | ROUGE-1 | ROUGE-2 | the first words |", "|---|---|---|---|---|"]
    for name, (first, ours) in results.items():
        cells = ["{mean:.1f} [{low:.1f}, {high:.1f}]".format(**s) for s in ours["scores"].values()]
        cells.append(" / ".join(f"{score['mean']:.1f}" for score in first["scores"].values()))
        lines.append(f"| {name} | {ours['tasks']} | {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def _held_out(path: Path) -> list[dict[str, Any]]:
    return beside_first_words(
        (task, collect(blank(task.get("lang", "en")), task["documents"]))
        for task in read_tasks(path)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of task files")
    parser.add_argument("folds", type=Path, nargs="?", help="cross-validated scores, as JSON")
    parser.add_argument("output", type=Path)
    parser.add_argument("--sets", nargs="+", default=HELD_OUT)
    args = parser.parse_args()
    try:
        results = {f"`{name}`": _held_out(args.corpora / f"{name}.jsonl.gz") for name in args.sets}
        for name, rows in json.loads(args.folds.read_bytes()).items() if args.folds else ():
            results[f"`{name}`, cross-validated"] = rows
        with replacing(args.output) as file:
            file.write(markdown(results))
    except (SummarizerError, OSError) as error:
        parser.exit(1, f"{error}\n")
    print(markdown(results))


if __name__ == "__main__":
    main()
