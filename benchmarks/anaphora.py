"""Measures the built-in resolver: accuracy, cost beside the parse, and growth with length."""

import argparse
import gzip
import json
import time
from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from scripts.figures.coreference import (
    character_chains,
    conll_scores,
    gap_score,
    links_pronoun_to_name,
)
from spacy_summ.analysis.anaphora import Chains, resolve


def read_lines(path: Path) -> list[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def run(nlp: Language, name: str, texts: Sequence[str]) -> tuple[list[Doc], list[Chains]]:
    start = time.process_time()
    docs = list(nlp.pipe(texts, batch_size=32))
    parsed = time.process_time()
    chains = [resolve(doc) for doc in docs]
    parsing, resolving = parsed - start, time.process_time() - parsed
    print(
        f"{name}: {sum(map(len, docs)):,} tokens in {len(docs):,} texts; parse {parsing:.1f} s, "
        f"resolve {resolving:.2f} s, {resolving / parsing:.1%} of the parse"
    )
    return docs, chains


def report_gap(nlp: Language, cases: list[dict]) -> None:
    docs, found = run(nlp, "gap-dev", [case["text"] for case in cases])
    score = gap_score(
        (name["coreferent"], links_pronoun_to_name(doc, chains, case["pronoun"], name["span"]))
        for case, doc, chains in zip(cases, docs, found)
        for name in case["candidates"]
    )
    print(
        f"  F1 {100 * score.f1:.1f}, precision {100 * score.precision:.1f}, "
        f"recall {100 * score.recall:.1f}"
    )


def report_gum(nlp: Language, tasks: list[dict]) -> list[Doc]:
    docs, found = run(nlp, "gum-dev", [task["documents"][0]["text"] for task in tasks])
    scores = conll_scores(
        ([list(map(tuple, chain)) for chain in task["chains"]], character_chains(doc, chains))
        for task, doc, chains in zip(tasks, docs, found)
    )
    print("  F1: " + ", ".join(f"{name} {100 * score:.1f}" for name, score in scores.items()))
    return docs


def report_growth(docs: list[Doc]) -> None:
    print("growth, on copies of gum-dev joined into one text:")
    for copies in (1, 2, 4, 8, 16):
        doc = Doc.from_docs(docs * copies)
        seconds = []
        for _ in range(3):
            start = time.process_time()
            resolve(doc)
            seconds.append(time.process_time() - start)
        best = min(seconds)
        print(f"  {len(doc):>8,} tokens: {best:.2f} s, {1e6 * best / len(doc):.1f} µs a token")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="holds gap-dev.jsonl.gz and gum-dev.jsonl.gz")
    parser.add_argument("--model", default="en_core_web_sm")
    parser.add_argument("--exclude", nargs="*", default=[], help="components to leave out")
    options = parser.parse_args()
    nlp = spacy.load(options.model, exclude=options.exclude)
    resolve(nlp("Loading the weights is not timed, as it happens once."))
    report_gap(nlp, read_lines(options.corpora / "gap-dev.jsonl.gz"))
    report_growth(report_gum(nlp, read_lines(options.corpora / "gum-dev.jsonl.gz")))


if __name__ == "__main__":
    main()
