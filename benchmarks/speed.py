"""The default's cost in CPU time, each figure as a ratio to a peer in the same run."""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import spacy

from spacy_summ import collect, summarize
from spacy_summ.readers.tasks import read_tasks

Clusters = list[list[str]]

ENTRY_POINTS = """
import time, spacy
from importlib.metadata import distribution
ours = distribution("spacy-summ").entry_points.select(group="spacy_factories")
start = time.process_time()
[point.load() for point in ours]
print(time.process_time() - start)
"""


def race(items: Iterable, *runners: Callable[[Any], Any]) -> np.ndarray:
    """Each runner's mean milliseconds. They take turns, so that noise hits all alike."""
    rows = []
    for item in items:
        times = [time.process_time()]
        for runner in runners:
            runner(item)
            times.append(time.process_time())
        rows.append(np.diff(times))
    return 1000 * np.mean(rows, axis=0)


def report(what: str, ours: float, peer: float, peer_name: str) -> None:
    print(f"{what}: {ours:.1f} ms, {ours / peer:.2f} times {peer_name} ({peer:.1f} ms)", flush=True)


def clusters(data: Clusters) -> None:
    nlp = spacy.blank("en")
    for name in ("clusters from raw text", "the same clusters again"):
        report(name, *race(data, summarize, lambda texts: list(nlp.pipe(texts))), "tokenizing")


def articles(data: Clusters) -> None:
    plain, ours = spacy.blank("en"), spacy.blank("en")
    ours.add_pipe("summarizer")
    times = race(data, lambda texts: list(ours.pipe(texts)), lambda texts: list(plain.pipe(texts)))
    report("articles through nlp.pipe", *times * len(data) / sum(map(len, data)), "tokenizing")


def parsed(data: Clusters) -> None:
    nlp, summarizer = spacy.load("en_core_web_sm"), spacy.blank("en").add_pipe("summarizer")
    summarizer(nlp(data[-1][0]))
    docs = []
    parsing, adding = race(
        data[:15],
        lambda texts: docs.extend(nlp.pipe(texts)),
        lambda texts: [summarizer(docs.pop()) for _ in texts],
    )
    print(f"summarizer after en_core_web_sm: {adding / parsing:.1%} more time")


def again(data: Clusters) -> None:
    nlp = spacy.blank("en")
    runners = (
        summarize,
        partial(summarize, words=60),
        partial(summarize, query="what officials said"),
    )
    for name, items in (("cluster", data), ("article", [texts[0] for texts in data])):
        first, budget, query = race([collect(nlp, item) for item in items], *runners)
        report(f"a new budget on one {name}'s Doc", budget, first, "the first call")
        report(f"a new query on one {name}'s Doc", query, first, "the first call")


def solvers(data: Clusters) -> None:
    docs = [collect(spacy.blank("en"), texts) for texts in data]
    pairs = [[summarize(doc, solver=solver) for solver in ("search", "ilp")] for doc in docs]
    share, proved = np.mean([(a.objective / b.objective, b.optimal) for a, b in pairs], axis=0)
    print(f"search reaches {share:.2%} of ilp's objective; ilp proves {proved:.0%} optimal")


def start_up(data: Clusters) -> None:
    def child_time(*arguments: str) -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)

    loading = [
        float(subprocess.check_output([sys.executable, "-c", ENTRY_POINTS])) for _ in range(5)
    ]
    print(f"our factories add {1000 * np.median(loading):.0f} ms to the first spacy.blank")
    with tempfile.NamedTemporaryFile("w", suffix=".txt", encoding="utf-8") as file:
        print(data[0][0], file=file, flush=True)
        commands = (
            ("-m", "spacy_summ", "summarize", file.name),
            ("-c", "import spacy; spacy.blank('en')"),
        )
        times = np.median(
            [[child_time(*command) for command in commands] for _ in range(9)], axis=0
        )
    report("the command on one article, cold", *times, "making a blank pipeline")


def main() -> None:
    parts = {f.__name__: f for f in (clusters, articles, parsed, again, solvers, start_up)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", type=Path, help="clusters, such as duc2004.jsonl.gz")
    parser.add_argument("--only", nargs="+", choices=parts)
    options = parser.parse_args()
    data = [[d["text"] for d in task["documents"]] for task in read_tasks(options.tasks)]
    summarize("The first call loads the weights. It is not timed.", words=5)
    for name in options.only or parts:
        parts[name](data)


if __name__ == "__main__":
    main()
