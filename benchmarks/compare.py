"""Quality, time and peak memory beside other summarizers, on the same texts, with a chart."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_summ.evaluation.rouge import rouge
from spacy_summ.readers.tasks import Task, read_tasks
from spacy_summ.selection.budget import Budget

OURS, NEURAL = "spacy-summ", "BART"
USUAL = (OURS, "first words", "sumy LexRank", "pytextrank", "lede")
ARTICLES = 200
ONE, QUESTIONS, CLUSTERS = (
    "One article (cnn-test)",
    "A question (passages-test)",
    "Ten articles (duc2004)",
)
ANSWERERS = (
    OURS,
    f"{OURS} + encoder",
    "first words",
    "BM25",
    "all-MiniLM-L6-v2",
    "sumy",
    "pytextrank",
)

Bars = dict[str, tuple[float, str]]
"""Each system's score, and a note to put beside it."""


class Result(NamedTuple):
    rouge1: float
    rouge2: float
    milliseconds: float
    megabytes: float


def measure(system: str, python: str, tasks: list[Task], words: int) -> Result:
    given = json.dumps([([d["text"] for d in task["documents"]], words) for task in tasks])
    command = [python, str(Path(__file__).with_name("systems.py")), system]
    one_core = {**os.environ, "OMP_NUM_THREADS": "1"}
    printed = subprocess.check_output(command, input=given, encoding="utf-8", env=one_core)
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


def draw(panels: dict[tuple[str, str], Bars], path: Path) -> None:
    """A panel's key is its title and its measure."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.2 * len(panels), 3), layout="constrained")
    for axes, ((title, unit), bars) in zip(figure.subplots(1, len(panels)), panels.items()):
        names = sorted(bars, key=lambda name: bars[name][0])
        colours = ["C0" if name.startswith(OURS) else "0.72" for name in names]
        drawn = axes.barh(names, [bars[name][0] for name in names], color=colours)
        labels = ["{:.1f}{}".format(*bars[name]) for name in names]
        axes.bar_label(drawn, labels, padding=3, fontsize=9)
        axes.set(title=title, xlabel=unit, xticks=[])
        axes.margins(x=0.5 if any(note for _, note in bars.values()) else 0.2)
        axes.spines[["top", "right", "bottom"]].set_visible(False)
        axes.tick_params(length=0)
    figure.savefig(path, dpi=110)


def timed_bars(results: dict[str, Result]) -> Bars:
    def note(milliseconds: float) -> str:
        return f" in {milliseconds:,.0f} ms" if milliseconds >= 1 else ""

    return {name: (own.rouge2, note(own.milliseconds)) for name, own in results.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="holds cnn-test and duc2004")
    parser.add_argument("--chart", type=Path, default=Path("docs/benchmark.png"))
    parser.add_argument("--systems", nargs="+", default=USUAL, help="names, or pipelines' folders")
    parser.add_argument("--bart", metavar="PYTHON", help="a Python with transformers and torch")
    parser.add_argument("--questions", type=Path, help="what `questions.py --figures` wrote")
    parser.add_argument("--figures", type=Path, help="a JSON file that keeps systems not run now")
    options = parser.parse_args()
    workloads = {
        ONE: (read_tasks(options.corpora / "cnn-test.jsonl.gz")[:ARTICLES], 50),
        CLUSTERS: (read_tasks(options.corpora / "duc2004.jsonl.gz"), 100),
    }
    kept = options.figures
    figures = json.loads(kept.read_bytes()) if kept and kept.exists() else {}
    panels = []
    for title, (tasks, words) in workloads.items():
        results = {name: Result(*own) for name, own in figures.get(title, {}).items()}
        pythons = dict.fromkeys([OURS, *options.systems], sys.executable)
        if options.bart and title == ONE:
            pythons[NEURAL] = options.bart
        results |= {name: measure(name, at, tasks, words) for name, at in pythons.items()}
        print(f"{title}, {words} words\n\n{table(results)}\n", flush=True)
        figures[title] = results
        panels.append(((title, "ROUGE-2 recall, and CPU time"), timed_bars(results)))
    if kept:
        kept.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")
    if options.questions:
        survival = json.loads(options.questions.read_bytes())["passages-test"]
        bars = {name: (survival[name], "") for name in ANSWERERS if name in survival}
        panels.insert(1, ((QUESTIONS, "% of summaries with the answer"), bars))
    draw(dict(panels), options.chart)


if __name__ == "__main__":
    main()
