"""Steinberger et al.'s (2005) comparison: LSA alone, by substitution and by addition."""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_summ.analysis.anaphora import Chains, resolve, store_chains
from spacy_summ.analysis.anaphora.storage import tidy_chains
from spacy_summ.analysis.lsa.scorer import LsaScorer
from spacy_summ.api import Summary, collect, summarize
from spacy_summ.errors import SummarizerError
from spacy_summ.evaluation import content
from spacy_summ.evaluation.case import Case
from spacy_summ.evaluation.results import compare, table
from spacy_summ.methods.lsa import make_lsa
from spacy_summ.readers.output import replacing
from spacy_summ.readers.tasks import Task, read_tasks

RATIOS = (0.15, 0.3)
MEASURES = (content.relative_utility, content.sentence_f, content.cosine, content.main_topic)


def run(nlp: Language, tasks: Sequence[Task], **settings: Any) -> dict[float, list[dict]]:
    """For each ratio, the rows of `results.compare`, tested against LSA on words alone."""
    scores: dict[float, dict[str, dict]] = {ratio: defaultdict(dict) for ratio in RATIOS}
    for number, task in enumerate(tasks):
        doc = nlp(collect(nlp, task["documents"]))
        for system, ratio, summary in _summaries(doc, gold_chains(task, doc), settings):
            case = Case(task, doc, summary.text, summary.sentences)
            scores[ratio][system][number] = {k: v for f in MEASURES for k, v in f(case).items()}
    return {ratio: compare(systems) for ratio, systems in scores.items()}


def gold_chains(task: Task, doc: Doc) -> Chains:
    if len(task["documents"]) != 1 or not isinstance(task.get("chains"), list):
        raise SummarizerError(
            f"Task {task['id']!r} needs one document and its 'chains', as in GUM."
        )
    spans = (
        [doc.char_span(start, end, alignment_mode="expand") for start, end in chain]
        for chain in task["chains"]
    )
    return tidy_chains([(span.start, span.end) for span in chain if span] for chain in spans)


def _summaries(doc: Doc, gold: Chains, settings: dict) -> Iterator[tuple[str, float, Summary]]:
    systems: dict[str, tuple[str, Chains]] = {"lexical": ("none", [])}
    for source, chains in (("gold", gold), ("resolver", resolve(doc))):
        systems |= {f"{way}, {source}": (way, chains) for way in ("substitution", "addition")}
    for system, (anaphora, chains) in systems.items():
        store_chains(doc, chains)
        # The paper takes the bare ranking.
        method = make_lsa(anaphora=anaphora, min_words=0, max_similarity=1, **settings)
        for ratio in RATIOS:
            yield system, ratio, summarize(doc, method=method, ratio=ratio)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", help="a task file with 'references' and 'chains', such as GUM's")
    parser.add_argument("--model", default="en_core_web_sm", help="to parse for the resolver")
    parser.add_argument("--chain-weight", type=float, default=LsaScorer.chain_weight)
    parser.add_argument("--output", type=Path, help="also write the scores there, as JSON")
    args = parser.parse_args(arguments)
    try:
        tasks = read_tasks(args.tasks)
        if not tasks:
            raise SummarizerError(f"{args.tasks} has no tasks. Check the file.")
        results = run(spacy.load(args.model), tasks, chain_weight=args.chain_weight)
        for ratio, rows in results.items():
            print(f"At {ratio:.0%} of the words:\n{table(rows)}\n")
        if args.output:
            flat = [{"ratio": ratio, **row} for ratio, rows in results.items() for row in rows]
            with replacing(args.output) as file:
                print(json.dumps({"version": 1, "results": flat}, indent=1), file=file)
    except (SummarizerError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
