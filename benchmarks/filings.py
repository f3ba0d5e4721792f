"""Whether summaries of 10-K filings have the year's figures, and answers their evidence.

python benchmarks/filings.py CORPORA/filings
python benchmarks/filings.py CORPORA/filings --speed amcor_2023.pdf
"""

import argparse
import json
import re
import time
from collections import Counter
from pathlib import Path
from statistics import median

import pypdfium2
import spacy

import spacy_summ
from spacy_summ.render.report_page import report_page

METHODS = ("report", "coverage")
ANSWER_WORDS = 200
REPEATS = 3


def states(summary: str, millions: list[int]) -> bool:
    """Whether it has one of the amounts, in millions or rounded to billions."""
    forms = [
        form
        for amount in millions
        for form in (f"{amount:,}", f"{amount / 1000:.1f} billion", f"{amount / 1000:.2f} billion")
    ]
    return any(re.search(rf"(?<![\d,.]){re.escape(form)}(?!,?\d)", summary) for form in forms)


def quality(folder: Path) -> None:
    labels = json.loads((folder / "labels.json").read_text("utf-8"))
    nlp, stated, answered = spacy.blank("en"), Counter[str](), Counter[str]()
    nlp.max_length = 20_000_000
    for name, label in labels.items():
        doc = spacy_summ.collect(nlp, spacy_summ.read(folder / name))
        for method in METHODS:
            text = spacy_summ.summarize(doc, method=method).text
            stated[method] += states(text, label["revenue"]) and states(text, label["net_income"])
            for question in label["questions"]:
                answer = spacy_summ.summarize(
                    doc, method=method, query=question["query"], words=ANSWER_WORDS
                )
                answered[method] += any(s.page in question["pages"] for s in answer.sentences)
    questions = sum(len(label["questions"]) for label in labels.values())
    for method in METHODS:
        print(
            f"{method}: revenue and net income in {stated[method]} of {len(labels)} summaries; "
            f"an evidence page in {answered[method]} of {questions} answers"
        )


def speed(path: Path) -> None:
    """Each side has a new pipeline, so that neither gains from the tokenizer's cache."""
    ratios = []
    for _ in range(REPEATS):
        theirs, ours = spacy.blank("en"), spacy.blank("en")
        start = time.process_time()
        with pypdfium2.PdfDocument(path) as pdf:
            pages = [page.get_textpage().get_text_range() for page in pdf]
        theirs.make_doc("\f".join(pages))
        middle = time.process_time()
        doc = spacy_summ.collect(ours, spacy_summ.read(path))
        report_page(doc, spacy_summ.summarize(doc, method="report"))
        peer, own = middle - start, time.process_time() - middle
        ratios.append(own / peer)
        print(f"{len(pages)} pages: extracting and tokenizing {peer:.1f} s, the page {own:.1f} s")
    print(f"Median: {median(ratios):.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="with the PDFs and labels.json")
    parser.add_argument("--speed", metavar="NAME", help="time this file, from PDF to page")
    args = parser.parse_args()
    if args.speed:
        speed(args.folder / args.speed)
    else:
        quality(args.folder)


if __name__ == "__main__":
    main()
