"""The CPU time of a related-work section, as a multiple of the time to tokenize its papers.

python benchmarks/related_work.py CORPORA/relwork-train.jsonl.gz
"""

import argparse
import time
from statistics import median

import spacy

from spacy_summ import collect, summarize
from spacy_summ.papers.related_work import default_words
from spacy_summ.readers.tasks import read_tasks

FULL_PAPER = 15_000  # characters
MOST_RATIO = 3


def seconds(papers: list[dict], query: str | None) -> tuple[float, float]:
    """To tokenize with a new tokenizer, as a command does; then to write the draft."""
    nlp = spacy.blank("en")
    nlp.max_length = 10**8
    start = time.process_time()
    doc = collect(nlp, papers)
    tokenized = time.process_time()
    summarize(doc, method="related-work", words=default_words(len(papers)), query=query)
    return tokenized - start, time.process_time() - tokenized


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("tasks")
    parser.add_argument("--papers", type=int, default=50)
    parser.add_argument("--runs", type=int, default=3, help="each on papers of its own")
    args = parser.parse_args()
    tasks = read_tasks(args.tasks)
    by_id = {d["id"]: d for task in tasks for d in task["documents"] if len(d["text"]) > FULL_PAPER}
    papers, query = list(by_id.values()), tasks[0].get("query")
    if len(papers) < args.papers * args.runs + 5:
        parser.error(f"{args.tasks} has only {len(papers)} full papers")
    seconds(papers[-5:], query)  # imports and word lists are not timed
    ratios = []
    for run in range(args.runs):
        own = papers[run * args.papers : (run + 1) * args.papers]
        tokenizing, drafting = seconds(own, query)
        ratios.append((tokenizing + drafting) / tokenizing)
        words = sum(len(paper["text"].split()) for paper in own)
        print(f"{words:,} words: tokenizing {tokenizing:.2f} s, the rest {drafting:.2f} s")
    print(f"In all, {median(ratios):.2f} times the time of tokenizing (at most {MOST_RATIO}).")
    return median(ratios) > MOST_RATIO


if __name__ == "__main__":
    raise SystemExit(main())
