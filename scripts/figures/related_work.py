"""Compare related-work sections with the paper's baselines, with and without topic ordering.

python -m scripts.figures.related_work relwork-test.jsonl.gz --output metrics/papers.json
"""

import argparse
import json
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from spacy.tokens import Doc

from spacy_summ.api import collect, summarize
from spacy_summ.errors import SummarizerError
from spacy_summ.evaluation.results import compare, table
from spacy_summ.evaluation.rouge import cut, rouge
from spacy_summ.lang.profile import blank
from spacy_summ.methods.plan import Method
from spacy_summ.papers.citations.grouping import by_topic
from spacy_summ.papers.citations.library import Library
from spacy_summ.papers.citations.scorers import make_embeddings
from spacy_summ.papers.metadata import Paper
from spacy_summ.papers.related_work import PapersLeftOut, make_related_work
from spacy_summ.papers.rewriting.seq2seq import make_seq2seq
from spacy_summ.readers.output import replacing
from spacy_summ.readers.tasks import Task, read_tasks, references
from spacy_summ.selection.budget import Budget

CLASSICS = ("mead", "lexrank", "textrank", "centroid")
TOPS = (1, 3, 6)

Accounts = dict[int, str]
"""What a system says of each paper, by the paper's number."""


def baselines(found: Library, words: int) -> dict[str, Accounts]:
    """As in the paper, each is given one paper at a time, and its text follows the citation."""
    systems: dict[str, Accounts] = defaultdict(dict)
    distinct = [i for i, paper in enumerate(found.papers) if paper.duplicate_of is None]
    for index in distinct:
        paper, source = found.papers[index], found.text.sources[index]
        text = found.text.tokens.text[source.start : source.end]
        share = max(words // len(distinct) - len(paper.in_brackets.split()), 1)
        for name, said in _said(paper, text, found.abstract(index), share, found.doc.lang_):
            systems[name][index] = f"{paper.in_brackets} {said}"
    return systems


def _said(paper: Paper, text: str, abstract: str, words: int, lang: str) -> Iterator[tuple]:
    sentences = [s.text for s in summarize(abstract, ratio=1.0, lang=lang).sentences] or [""]
    yield "title", f"{paper.title}."
    yield "abstract, first sentence", sentences[0]
    yield "abstract, last sentence", sentences[-1]
    yield "abstract, start", cut(abstract, Budget("words", words))
    doc = collect(blank(lang), text)
    for method in CLASSICS:
        yield method, summarize(doc, method=method, words=words).text


def _drafted(doc: Doc, method: Method, words: int, query: str | None) -> Accounts:
    with warnings.catch_warnings(action="ignore", category=PapersLeftOut):
        summary = summarize(doc, method=method, words=words, query=query)
    accounts: Accounts = {}
    for sentence, (index, _, _) in zip(summary.sentences, summary.places):
        accounts[index] = f"{accounts.get(index, '')} {sentence.text}".lstrip()
    return accounts


def score(
    task: Task, methods: Mapping[str, Method], with_baselines: bool = True
) -> dict[str, dict[str, float]]:
    """Each system's ROUGE F1, with the length of the reference as the budget."""
    texts, lang = references(task), task.get("lang") or "en"
    words = max(round(sum(len(text.split()) for text in texts) / len(texts)), 1)
    doc = collect(blank(lang), task["documents"])
    found = Library(doc)
    systems = {name: _drafted(doc, m, words, task.get("query")) for name, m in methods.items()}
    if with_baselines:
        systems |= baselines(found, words)
    given = range(len(found.papers))
    distinct = [i for i in given if found.papers[i].duplicate_of is None]
    orders = {"": given, " + topics": [i for group in by_topic(found, distinct) for i in group]}
    scores = {}
    for name, accounts in systems.items():
        for suffix, order in orders.items():
            text = " ".join(accounts[index] for index in order if index in accounts)
            measured = rouge(cut(text, Budget("words", words)), texts, lang=lang)
            scores[name + suffix] = {k: v for k, v in measured.items() if k.endswith("_f")}
    return scores


def _methods(args: argparse.Namespace) -> dict[str, Method]:
    methods = {name: make_related_work(name, topics=False) for name in ("cnn", "jaccard")}
    if args.embeddings:
        methods["embeddings"] = make_related_work(make_embeddings(args.embeddings), topics=False)
    for top in TOPS if args.rewriter else ():
        rewriter = make_seq2seq(args.rewriter, top)
        methods[f"cnn, model on top {top}"] = make_related_work(rewriter=rewriter, topics=False)
    return methods


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("tasks", help="cited papers, with the real section under 'references'")
    add("--prefix", default="", help="only the tasks whose id starts so, such as acl:")
    add("--first", type=int, metavar="N", help="only the first N of those")
    add("--embeddings", metavar="MODEL", help="also score sentences with this transformer")
    add("--rewriter", metavar="MODEL", help="also rewrite with this fine-tuned model")
    add("--no-baselines", action="store_true")
    add("--output", type=Path, metavar="FILE", help="also write the scores there, as JSON")
    args = parser.parse_args(argv)
    groups: dict[str, dict[str, dict]] = defaultdict(lambda: defaultdict(dict))
    try:
        methods = _methods(args)
        tasks = [task for task in read_tasks(args.tasks) if str(task["id"]).startswith(args.prefix)]
        for number, task in enumerate(tasks[: args.first]):
            prefix, colon, _ = str(task["id"]).partition(":")
            for system, scores in score(task, methods, not args.no_baselines).items():
                groups[prefix if colon else "all"][system][number] = scores
        if not groups:
            raise SummarizerError(f"{args.tasks} has no task to score.")
        results = {group: compare(systems) for group, systems in groups.items()}
        if args.output:
            rows = [{"prefix": group, **row} for group in results for row in results[group]]
            with replacing(args.output) as file:
                print(json.dumps({"version": 1, "results": rows}, indent=1), file=file)
    except SummarizerError as error:
        parser.exit(1, f"{error}\n")
    print("\n\n".join(f"{group}:\n{table(rows)}" for group, rows in results.items()))


if __name__ == "__main__":
    main()
