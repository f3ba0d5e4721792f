"""Quality, time and peak memory beside other summarizers, on the same texts, with a chart."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from systems import SYSTEMS

from spacy_summ.evaluation.rouge import rouge
from spacy_summ.readers.tasks import Task, read_tasks
from spacy_summ.selection.budget import Budget

OURS, NEURAL = "spacy-summ", "BART"
ARTICLE_GENRES = ("news", "interview", "bio")


class Result(NamedTuple):
    rouge1: float
    rouge2: float
    milliseconds: float
    megabytes: float


def measure(system: str, python: str, tasks: list[Task], words: int) -> Result:
    given = json.dumps([([d["text"] for d in task["documents"]], words) for task in tasks])
    command = [python, str(Path(__file__).with_name("systems.py")), system]
    one_core = {**os.environ, "OMP_NUM_THREADS": "1"}
    printed = subprocess.check_output(command, input=given, text=True, env=one_core)
    found = json.loads(printed.splitlines()[-1])
    scores = [
        rouge(summary, task["references"], Budget("words", words), ngrams_only=True)
        for summary, task in zip(found["summaries"], tasks)
    ]
    means = np.mean([(score["rouge1_r"], score["rouge2_r"]) for score in scores], axis=0)
    return Result(*means, 1000 * found["seconds"], found["peak"])


def table(results: dict[str, Result]) -> str:
    lines = ["| system | ROUGE-1 | ROUGE-2 | ms | time beside ours | peak MB |", "|---" * 6 + "|"]
    for name, (rouge1, rouge2, time, memory) in results.items():
        ratio = time / results[OURS].milliseconds
        cells = f"{rouge1:.1f} | {rouge2:.1f} | {time:,.0f} | {ratio:,.1f} | {memory:,.0f}"
        lines.append(f"| {name} | {cells} |")
    return "\n".join(lines)


def draw(panels: dict[str, dict[str, Result]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4 * len(panels), 3.8), layout="constrained")
    markers = dict(zip([*SYSTEMS, *next(iter(panels.values()))], "o^v<sDP*X"))
    handles = {}
    for axes, (title, results) in zip(figure.subplots(1, len(panels)), panels.items()):
        for name, result in results.items():
            colour = f"C{list(markers).index(name)}"
            style = {"color": colour, "marker": markers[name], "s": 130 if name == OURS else 55}
            handles[name] = axes.scatter(result.milliseconds, result.rouge2, zorder=2, **style)
        axes.set(title=title, xscale="log", xlabel="CPU milliseconds a summary")
        axes.set_ylim(0, 1.15 * max(result.rouge2 for result in results.values()))
        axes.margins(x=0.15)
        axes.grid(color="0.92")
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].set_ylabel("ROUGE-2 recall")
    figure.legend(handles.values(), handles, loc="outside lower center", ncols=8, frameon=False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="holds duc2004 and gum-dev")
    parser.add_argument("--chart", type=Path, default=Path("docs/benchmark.png"))
    parser.add_argument("--bart", metavar="PYTHON", help="a Python with transformers and torch")
    parser.add_argument("--systems", nargs="+", help="some of them, or a pipeline's folder")
    options = parser.parse_args()
    singles = read_tasks(options.corpora / "gum-dev.jsonl.gz")
    articles = [task for task in singles if task["genre"] in ARTICLE_GENRES]
    workloads = {
        "News clusters (duc2004)": (read_tasks(options.corpora / "duc2004.jsonl.gz"), 100),
        "Single texts (gum-dev)": (singles, 50),
        f"{len(articles)} articles of gum-dev": (articles, 50),
    }
    names = dict.fromkeys([OURS, *(options.systems or (s for s in SYSTEMS if s != NEURAL))])
    panels = {}
    for title, (tasks, words) in workloads.items():
        pythons = dict.fromkeys(names, sys.executable)
        if options.bart and tasks is articles:
            pythons[NEURAL] = options.bart
        panels[title] = {name: measure(name, at, tasks, words) for name, at in pythons.items()}
        print(f"{title}, {words} words\n\n{table(panels[title])}\n", flush=True)
    draw(panels, options.chart)


if __name__ == "__main__":
    main()
