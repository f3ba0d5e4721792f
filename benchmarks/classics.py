"""The classic methods: score and speed beside sumy, the two solvers, and a very long text."""

import argparse
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

import spacy_summ
from spacy_summ.evaluation.rouge import rouge
from spacy_summ.lang.profile import blank
from spacy_summ.methods.lsa import make_lsa
from spacy_summ.readers.tasks import read_tasks
from spacy_summ.selection.budget import Budget
from spacy_summ.text.arrays import text_arrays

WORDS = 100
LONG = 20_000  # sentences
METHODS = ["lexrank", "textrank", "centroid", "mead", "lsa", "lsa, gong-liu", "pairwise"]


def timed(function: Callable[[], Any]) -> tuple[Any, float]:
    start = time.process_time()
    return function(), time.process_time() - start


def beside_sumy(corpora: Path) -> None:
    from peers import SUMY

    for method in SUMY:
        in_new_process(race, corpora, method)


def race(corpora: Path, method: str) -> None:
    """Both sides start from strings, with caches that have seen only one other cluster."""
    from peers import sumy_summarizer

    systems = {
        "ours": lambda texts, words: spacy_summ.summarize(texts, method=method, words=words).text,
        "sumy": sumy_summarizer(method),
    }
    warm_up = read_tasks(corpora / "duc2003.jsonl.gz")[0]
    rows: dict[str, list] = {name: [] for name in systems}
    for task in [warm_up, *read_tasks(corpora / "duc2004.jsonl.gz")]:
        texts = [document["text"] for document in task["documents"]]
        for name, system in systems.items():
            summary, seconds = timed(partial(system, texts, WORDS))
            scores = rouge(summary, task["references"], Budget("words", WORDS))
            rows[name].append((scores["rouge1_r"], scores["rouge2_r"], 1000 * seconds))
    means = {name: np.mean(values[1:], axis=0) for name, values in rows.items()}
    cells = [f"{name} {r1:.2f} / {r2:.2f} in {ms:.0f} ms" for name, (r1, r2, ms) in means.items()]
    print(f"{method}: {'; '.join(cells)}; {means['sumy'][2] / means['ours'][2]:.1f} times as fast")


def solvers(corpora: Path) -> None:
    rows = []
    for task in read_tasks(corpora / "duc2004.jsonl.gz"):
        doc = spacy_summ.collect(blank("en"), task["documents"])
        run = partial(spacy_summ.summarize, doc, method="pairwise")
        run()  # leave reading the Doc out of the timing
        (found, fast), (best, slow) = (timed(partial(run, solver=s)) for s in ("search", "ilp"))
        rows.append((found.objective / best.objective, best.optimal, 1000 * fast, 1000 * slow))
    share, proved, fast, slow = np.mean(rows, axis=0)
    print(
        f"pairwise: search reaches {share:.2%} of ilp's objective in {fast:.0f} ms; "
        f"ilp takes {slow:.0f} ms and proves {proved:.0%} optimal"
    )


def long_text(corpora: Path) -> None:
    sentences: dict[str, None] = {}
    for name in ("duc2003", "duc2006"):
        for task in read_tasks(corpora / f"{name}.jsonl.gz"):
            text = text_arrays(spacy_summ.collect(blank("en"), task["documents"]))
            sentences |= {text.sentences[i].text: None for i in np.flatnonzero(text.is_prose)}
    joined = "\n\n".join(list(sentences)[:LONG])
    for method in METHODS:
        in_new_process(summarize_long, joined, method)


def summarize_long(text: str, name: str) -> None:
    method = make_lsa(rule="gong-liu") if name == "lsa, gong-liu" else name
    doc, tokenizing = timed(partial(blank("en"), text))
    _, short = timed(partial(spacy_summ.summarize, doc, method=method))
    _, long = timed(partial(spacy_summ.summarize, doc, method=method, ratio=0.3))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"{name}: {len(text_arrays(doc)):,} sentences, tokenized in {tokenizing:.1f} s; "
        f"100 words in {short:.1f} s, then 30% in {long:.1f} s; peak {megabytes:.0f} MB"
    )


def in_new_process(function: Callable[..., None], *arguments: Any) -> None:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(function, *arguments).result()


def main() -> None:
    parts = {"sumy": beside_sumy, "solvers": solvers, "long": long_text}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="holds duc2003, duc2004 and duc2006")
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    for name in [options.only] if options.only else parts:
        parts[name](options.corpora)


if __name__ == "__main__":
    main()
