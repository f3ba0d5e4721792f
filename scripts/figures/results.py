"""The default method's table of results, as Markdown."""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from spacy_summ.api import summarize
from spacy_summ.errors import SummarizerError
from spacy_summ.evaluation.results import compare
from spacy_summ.evaluation.rouge import rouge
from spacy_summ.lang.profile import MAX_CHARS
from spacy_summ.readers.output import replacing
from spacy_summ.readers.tasks import Task, read_tasks
from spacy_summ.selection.budget import Budget
from spacy_summ.text.documents import join
from spacy_summ.text.tokenizing import tokenizing

HELD_OUT = (
    "cnn-test",
    "gum-dev",
    "newts-test",
    "duc2004",
    "multiling",
    "meetings-test",
    "calls-test",
    "threads-test",
    "reviews-test",
)
WORDS = 50  # for a task without a budget


def beside_first_words(pairs: Iterable[tuple[Task, Doc]]) -> list[dict[str, Any]]:
    """`compare`'s rows for the text's first words, cut at the budget, for the default, and for
    the default with `trim`."""
    scores: dict[str, dict] = defaultdict(dict)
    for task, doc in pairs:
        words = task.get("words", WORDS)
        summaries = {"first words": doc.text}
        for system, trim in (("coverage", False), ("trimmed", True)):
            summaries[system] = summarize(doc, words=words, query=task.get("query"), trim=trim).text
        for system, summary in summaries.items():
            measured = rouge(summary, task["references"], Budget("words", words), doc.lang_)
            scores[system][task["id"]] = {key: measured[key] for key in ("rouge1_r", "rouge2_r")}
    return compare(scores)


def markdown(results: dict[str, list[dict[str, Any]]]) -> str:
    lines = [
        "| set | tasks | ROUGE-1 | ROUGE-2 | with `trim` | the first words |",
        "|---" * 6 + "|",
    ]
    for name, (first, ours, trimmed) in results.items():
        cells = ["{mean:.1f} [{low:.1f}, {high:.1f}]".format(**s) for s in ours["scores"].values()]
        for row in (trimmed, first):
            cells.append(" / ".join(f"{score['mean']:.1f}" for score in row["scores"].values()))
        lines.append(f"| {name} | {ours['tasks']} | {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def _held_out(path: Path) -> list[dict[str, Any]]:
    return beside_first_words(
        (task, join(tokenizing(task.get("lang", "en"), MAX_CHARS), task["documents"]))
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
