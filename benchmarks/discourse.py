"""Measures the discourse parser's accuracy, and RUNNER's summaries and speed."""

import argparse
import json
import re
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_summ import collect, summarize
from spacy_summ.analysis.discourse import Tree, stored_discourse
from spacy_summ.analysis.discourse.parser import places
from spacy_summ.analysis.discourse.syntax import PARAGRAPH, Syntax
from spacy_summ.evaluation.discourse import parseval
from spacy_summ.readers.output import replacing
from spacy_summ.readers.tasks import read_tasks
from spacy_summ.reports.runner import make_runner
from spacy_summ.text.arrays import text_arrays
from spacy_summ.text.pieces import process
from spacy_summ.training.discourse import read_examples

REPORT_WORDS = 40_000
UNUSED = ["ner", "lemmatizer"]


def report_parser(options: argparse.Namespace) -> None:
    nlp = spacy.load(options.model, exclude=UNUSED)
    pipe = nlp.add_pipe("summ_discourse")
    examples = read_examples(nlp, read_tasks(options.corpora / "gum-dev.jsonl.gz"))
    for example in examples:
        pipe(example.predicted)
    results = {"parser": pipe.score(examples)}
    for name, by_layout in (("right-branching", False), ("the same, by layout", True)):
        results[name] = parseval(baseline(example, by_layout) for example in examples)
    for name, scores in results.items():
        print(f"{name}: " + ", ".join(f"{key} {100 * value:.1f}" for key, value in scores.items()))


def baseline(example: Example, by_layout: bool) -> tuple[Tree, Tree]:
    """A right-branching tree and the gold one. By layout, sentences and paragraphs stay whole."""
    gold, doc = stored_discourse(example.reference), example.predicted
    syntax = Syntax(doc, text_arrays(doc))
    gap = syntax.gap[places(syntax, gold.token_start)].clip(max=PARAGRAPH) * by_layout
    nodes, pending = [], [(0, len(gap))]
    while pending:
        start, end = pending.pop()
        if end - start > 1:
            split = start + 1 + int(gap[start + 1 : end].argmax())
            nodes.append((start, split, end, "NS", "elaboration"))
            pending += [(start, split), (split, end)]
    return Tree.of(nodes), gold.tree


def write_variants(options: argparse.Namespace) -> None:
    """Each report is parsed once for all the variants."""
    nlp = spacy.load(options.model, exclude=UNUSED)
    nlp.max_length = 10**8
    tasks = read_tasks(options.corpora / "fns-test.jsonl.gz")
    docs = ((task["id"], process(nlp, collect(nlp, task["documents"]))) for task in tasks)
    with replacing(options.output) as file:
        file.writelines(json.dumps(record) + "\n" for record in variants(docs))


def variants(docs: Iterable[tuple[str, Doc]]) -> Iterator[dict]:
    choices = list(product(("edus", "clauses"), ("dominant", "vector"), ("topics", "importance")))
    for name, doc in docs:
        for units, smoothing, strategy in choices:
            summary = summarize(doc, method=make_runner(smoothing, strategy, units))
            yield {"id": name, "system": f"{units} {smoothing} {strategy}", "summary": summary.text}


def report_speed(options: argparse.Namespace) -> None:
    nlp = spacy.load(options.model)
    texts = [t["documents"][0]["text"] for t in read_tasks(options.corpora / "fns-train.jsonl.gz")]
    text = min(texts, key=lambda text: abs(len(text.split()) - REPORT_WORDS))
    summarize(nlp(text[:5000]), method="runner")  # imports and weights load once
    parsing, doc = timed(lambda: nlp(text))
    summarizing = min(timed(lambda: summarize(doc.copy(), method="runner"))[0] for _ in range(2))
    print(
        f"{len(text.split()):,} words: {options.model} {parsing:.1f} s, runner {summarizing:.1f} s "
        f"more, {1 + summarizing / parsing:.2f} times the time"
    )
    report_growth(nlp, text, options.copies)


def report_growth(nlp: Language, text: str, most: int) -> None:
    part = text[: list(re.finditer(r"\S+", text))[REPORT_WORDS // 4].start()]
    doc, copies = nlp(part, disable=UNUSED), 1
    while copies <= most:
        joined = Doc.from_docs([doc] * copies)
        seconds, _ = timed(lambda joined=joined: summarize(joined, method="runner"))
        print(f"{copies * REPORT_WORDS // 4:>9,} parsed words: {seconds:.1f} s")
        copies *= 10


def timed(work: Callable) -> tuple[float, object]:
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def main() -> None:
    jobs = {"parser": report_parser, "variants": write_variants, "speed": report_speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("corpora", type=Path, help="holds gum-dev, fns-train and fns-test")
    parser.add_argument("--output", type=Path, default=Path("runner.jsonl"), help="for 'variants'")
    parser.add_argument("--copies", type=int, default=100, help="the largest growth, for 'speed'")
    parser.add_argument("--model", default="en_core_web_sm")
    options = parser.parse_args()
    jobs[options.job](options)


if __name__ == "__main__":
    main()
