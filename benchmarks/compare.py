"""Key points, time and peak memory beside other summarizers, on the same texts, with a chart."""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from llm import drawn

from spacy_summ.evaluation.points import point_scores
from spacy_summ.readers.tasks import Task
from spacy_summ.text.summary import Sentence

OURS = "spacy-summ"
SYSTEMS = (OURS, "first words", "sumy LexRank", "pytextrank")
WORDS = 100


class Result(NamedTuple):
    key_points: float
    main_point: float
    milliseconds: float
    megabytes: float


def located(pieces: list[str], text: str) -> Iterator[Sentence]:
    """Where a summary's pieces are in the text, whatever their white space, cut at the budget."""
    offsets = [place for place, character in enumerate(text) if not character.isspace()]
    bare, room = "".join(text.split()), WORDS
    for piece in pieces:
        words = piece.split()[:room]
        room -= len(words)
        if words and (start := bare.find(letters := "".join(words))) >= 0:
            yield Sentence(0, offsets[start], offsets[start + len(letters) - 1] + 1, piece, 0)


def measure(system: str, tasks: list[Task], folds: Path) -> Result:
    texts = [task["documents"][0]["text"] for task in tasks]
    weights = [str(folds / f"fold-{task['fold']}.bin") for task in tasks]
    command = [sys.executable, str(Path(__file__).with_name("systems.py")), system, str(WORDS)]
    given, one_core = json.dumps(list(zip(texts, weights))), {**os.environ, "OMP_NUM_THREADS": "1"}
    printed = subprocess.check_output(command, input=given, encoding="utf-8", env=one_core)
    run = json.loads(printed.splitlines()[-1])
    scores = [
        point_scores(task, list(located(pieces, text)))
        for task, pieces, text in zip(tasks, run["summaries"], texts)
    ]
    means = (fmean(score[name] for score in scores) for name in ("key_points", "main_point"))
    return Result(*means, 1000 * run["seconds"], run["peak"])


def table(results: dict[str, Result]) -> str:
    lines = ["| system | key points | main point | time beside ours | peak MB |", "|---" * 5 + "|"]
    for name, (points, main, time, memory) in results.items():
        ratio = time / results[OURS].milliseconds
        lines.append(f"| {name} | {points:.1f} | {main:.1f} | {ratio:,.1f} | {memory:,.0f} |")
    return "\n".join(lines)


def draw(results: dict[str, Result], llm: float, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.2), layout="constrained")
    axes = figure.subplots()
    for name, result in results.items():
        point = result.milliseconds, result.key_points
        axes.plot(*point, "o", color="C0" if name == OURS else "0.55", markersize=8)
        label = f"{name}: {result.key_points:.0f}"
        axes.annotate(label, point, (0, 8), textcoords="offset points", ha="center")
    axes.axhline(llm, color="C0", linestyle="--")
    label = f"{OURS} with a large language model: {llm:.0f}, in the time that its server takes"
    axes.annotate(label, (0.5, llm + 1.5), xycoords=("axes fraction", "data"), ha="center")
    axes.set(xscale="log", xlabel="CPU time for one document (ms)", ylabel="key points (%)")
    axes.set_ylim(0, llm + 10)
    axes.margins(x=0.12)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", help="points-train")
    parser.add_argument("folds", type=Path, help="holds fold-N.bin, trained without fold N")
    parser.add_argument("--llm", type=float, required=True, help="the key points of llm.py")
    parser.add_argument("--each", type=int, default=16, help="tasks of each kind")
    parser.add_argument("--chart", type=Path, default=Path("docs/benchmark.png"))
    options = parser.parse_args()
    tasks = drawn(options.tasks, options.each)
    results = {system: measure(system, tasks, options.folds) for system in SYSTEMS}
    print(table(results), f"\nOurs takes {results[OURS].milliseconds:.0f} ms.")
    draw(results, options.llm, options.chart)


if __name__ == "__main__":
    main()
