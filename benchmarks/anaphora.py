"""Measures the built-in resolver: accuracy, cost beside the parse, and growth with length."""

import argparse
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
from scripts.train.anaphora import chain_examples, fit
from scripts.train.gap import gap_examples, read_gap
from spacy_summ.analysis.anaphora import Chains, resolve
from spacy_summ.readers.tasks import read_tasks

FOLDS = 5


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


def report_gap(nlp: Language, corpora: Path) -> None:
    """The shipped weights learned from these cases, so their recipe is run without each fold."""
    cases = read_gap(corpora / "gap-dev.jsonl.gz")
    docs, chains = run(nlp, "gap-dev", [case["text"] for case in cases])
    tasks = read_tasks(corpora / "gum-train.jsonl.gz")
    documents = chain_examples(nlp, tasks, corpora / "litbank-coref.tar.gz")
    for fold in range(FOLDS):
        seen = [i for i in range(len(cases)) if i % FOLDS != fold]
        ranker = fit(documents, gap_examples([docs[i] for i in seen], [cases[i] for i in seen]))
        chains[fold::FOLDS] = [resolve(doc, ranker) for doc in docs[fold::FOLDS]]
    score = gap_score(
        (name["coreferent"], links_pronoun_to_name(doc, linked, case["pronoun"], name["span"]))
        for case, doc, linked in zip(cases, docs, chains)
        for name in case["candidates"]
    )
    print(
        f"  in folds: F1 {100 * score.f1:.1f}, precision {100 * score.precision:.1f}, "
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
    parser.add_argument("corpora", type=Path, help="holds the files of GAP, GUM and LitBank")
    parser.add_argument("--model", default="en_core_web_sm")
    parser.add_argument("--exclude", nargs="*", default=[], help="components to leave out")
    options = parser.parse_args()
    nlp = spacy.load(options.model, exclude=options.exclude)
    resolve(nlp("Loading the weights is not timed, as it happens once."))
    report_gap(nlp, options.corpora)
    report_growth(report_gum(nlp, read_tasks(options.corpora / "gum-dev.jsonl.gz")))


if __name__ == "__main__":
    main()
