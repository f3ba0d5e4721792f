"""The default's cost in CPU time, each figure as a ratio to a peer in the same run."""

import argparse
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import growth
import numpy as np
import spacy

from spacy_summ import collect, summarize
from spacy_summ.readers.tasks import read_tasks

WARM_UP, BATCH = 100, 50  # articles
REVIEWS = 10_000

ENTRY_POINTS = """
import time, spacy
from importlib.metadata import distribution
ours = distribution("spacy-summ").entry_points.select(group="spacy_factories")
start = time.process_time()
[point.load() for point in ours]
print(time.process_time() - start)
"""


class Corpora:
    def __init__(self, folder: Path, clusters: Path) -> None:
        self.folder, self.clusters = folder, self.texts(clusters)

    def texts(self, path: Path) -> list[list[str]]:
        return [[d["text"] for d in task["documents"]] for task in read_tasks(path)]

    def named(self, name: str) -> list[str]:
        return [text for texts in self.texts(self.folder / f"{name}.jsonl.gz") for text in texts]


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


def clusters(corpora: Corpora) -> None:
    data = corpora.clusters
    nlp = spacy.blank("en")
    for name in ("clusters from raw text", "the same clusters again"):
        report(name, *race(data, summarize, lambda texts: list(nlp.pipe(texts))), "tokenizing")


def articles(corpora: Corpora) -> None:
    texts = corpora.named("cnn-test")
    plain, ours = spacy.blank("en"), spacy.blank("en")
    ours.add_pipe("summarizer")
    runners = [lambda batch, nlp=nlp: deque(nlp.pipe(batch), 0) for nlp in (ours, plain)]
    race([texts[:WARM_UP]], *runners)
    batches = [texts[start : start + BATCH] for start in range(WARM_UP, len(texts), BATCH)]
    report("articles through nlp.pipe", *race(batches, *runners) / BATCH, "the bare pipeline")


def reviews(corpora: Corpora) -> None:
    """The corpus has under a thousand, so each of these is sentences of several."""
    known = [text.split(". ") for text in corpora.named("reviews-train")]
    generator = random.Random(0)
    texts = [
        ". ".join(generator.choice(generator.choice(known)) for _ in generator.choice(known))
        for _ in range(REVIEWS)
    ]
    nlp = spacy.blank("en")
    times = race([texts], summarize, lambda texts: deque(nlp.pipe(texts), 0))
    report(f"{REVIEWS:,} reviews as one collection", *times, "tokenizing")


def memory(corpora: Corpora) -> None:
    with tempfile.TemporaryDirectory() as folder:
        growth.save(growth.articles(corpora.folder), "blank:en", Path(folder))
        path = Path(folder, f"blank:en-{growth.SIZES[-1]}")
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            _, megabytes = pool.submit(growth.measure, "coverage", path).result()
    print(f"added memory for a million words: {megabytes:.0f} MB")


def parsed(corpora: Corpora) -> None:
    data = corpora.clusters
    nlp, summarizer = spacy.load("en_core_web_sm"), spacy.blank("en").add_pipe("summarizer")
    summarizer(nlp(data[-1][0]))
    docs = []
    parsing, adding = race(
        data[:15],
        lambda texts: docs.extend(nlp.pipe(texts)),
        lambda texts: [summarizer(docs.pop()) for _ in texts],
    )
    print(f"summarizer after en_core_web_sm: {adding / parsing:.1%} more time")


def again(corpora: Corpora) -> None:
    data = corpora.clusters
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


def solvers(corpora: Corpora) -> None:
    data = corpora.clusters
    docs = [collect(spacy.blank("en"), texts) for texts in data]
    pairs = [[summarize(doc, solver=solver) for solver in ("search", "ilp")] for doc in docs]
    share, proved = np.mean([(a.objective / b.objective, b.optimal) for a, b in pairs], axis=0)
    print(f"search reaches {share:.2%} of ilp's objective; ilp proves {proved:.0%} optimal")


def start_up(corpora: Corpora) -> None:
    def child_time(*arguments: str) -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)

    loading = [
        float(subprocess.check_output([sys.executable, "-c", ENTRY_POINTS])) for _ in range(5)
    ]
    print(f"our factories add {1000 * np.median(loading):.0f} ms to the first spacy.blank")
    with tempfile.NamedTemporaryFile("w", suffix=".txt", encoding="utf-8") as file:
        print(corpora.clusters[0][0], file=file, flush=True)
        commands = (
            ("-m", "spacy_summ", "summarize", file.name),
            ("-c", "import spacy; spacy.blank('en')"),
        )
        times = np.median(
            [[child_time(*command) for command in commands] for _ in range(9)], axis=0
        )
    report("the command on one article, cold", *times, "making a blank pipeline")


def main() -> None:
    measures = (articles, clusters, reviews, parsed, again, solvers, memory, start_up)
    parts = {measure.__name__: measure for measure in measures}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="their folder, or a file of clusters in it")
    parser.add_argument("--only", nargs="+", choices=parts)
    options = parser.parse_args()
    path = options.corpora / "duc2004.jsonl.gz" if options.corpora.is_dir() else options.corpora
    corpora = Corpora(path.parent, path)
    summarize("The first call loads the weights. It is not timed.", words=5)
    for name in options.only or parts:
        parts[name](corpora)


if __name__ == "__main__":
    main()
