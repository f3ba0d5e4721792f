"""The time and memory of the method `report`, and of its page.

python benchmarks/reports.py CORPORA
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import spacy

from spacy_summ import summarize
from spacy_summ.readers.tasks import read_tasks

WORDS = 40_000
REPORTS = 5
REPEATS = 3


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def against_tokenizing(text: str) -> tuple[float, float, float]:
    """Medians: tokenizing a new text, summarizing its Doc, and tokenizing it again."""
    runs = []
    for _ in range(REPEATS):
        nlp = spacy.blank("en")
        first, again = (seconds(partial(nlp.make_doc, text)) for _ in range(2))
        runs.append(
            (first, seconds(partial(summarize, nlp.make_doc(text), method="report")), again)
        )
    first, summarizing, again = map(median, zip(*runs))
    return first, summarizing, again


def command(*arguments: str | Path) -> str:
    """The CPU time and peak memory of `spacy-summ report` in a process of its own."""
    process = subprocess.Popen(
        [sys.executable, "-m", "spacy_summ", "report", *arguments], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"The command failed on {arguments[0]}.")
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss / 1024:,.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpora", type=Path, help="a folder with fns-train and fns-test")
    corpora = parser.parse_args().corpora
    files = [corpora / f"fns-{split}.jsonl.gz" for split in ("train", "test")]
    texts = [task["documents"][0]["text"] for file in files for task in read_tasks(file)]
    longest = max(texts, key=len)
    texts = sorted(texts, key=lambda text: abs(len(text.split()) - WORDS))[:REPORTS]
    with tempfile.TemporaryDirectory() as folder:
        file, page = Path(folder, "report.txt"), Path(folder, "report.html")
        for text in (texts[0], longest):
            file.write_text(text, "utf-8")
            print(f"The command on {len(text.split()):,} words, {len(text):,} characters")
            print(f"  summary: {command(file)}")
            print(f"  with --html: {command(file, '--html', page)}")
    for text in texts:
        first, summarizing, again = against_tokenizing(text)
        print(
            f"{len(text.split()):,} words: tokenizing {first:.2f} s ({again:.2f} s again), "
            f"report {summarizing:.2f} s more, {1 + summarizing / first:.2f} times in all"
        )


if __name__ == "__main__":
    main()
