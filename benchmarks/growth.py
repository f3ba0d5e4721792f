"""Each method's time and memory on one Doc of 100,000 words and of a million, reading included."""

import argparse
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import psutil
import spacy
from spacy.tokens import Doc, DocBin
from systems import peak_megabytes

from spacy_summ import summarize
from spacy_summ.engine.registry import METHODS
from spacy_summ.readers.tasks import read_tasks

SIZES = (100_000, 1_000_000)
NEED_A_PARSE = ("entity-path", "entity-global", "runner")


def articles(corpora: Path) -> list[str]:
    sets = (read_tasks(corpora / f"{name}.jsonl.gz") for name in ("duc2003", "duc2006", "duc2004"))
    return [f"{d['text']}\n\n" for tasks in sets for task in tasks for d in task["documents"]]


def save(texts: list[str], model: str, folder: Path) -> None:
    nlp = spacy.load(model, exclude=["ner", "lemmatizer"])
    docs, words, stream = [], 0, nlp.pipe(texts, batch_size=16)
    for size in SIZES:
        while words < size:
            docs.append(next(stream))
            words += len(docs[-1].text.split())
        DocBin(docs=[Doc.from_docs(docs, exclude=["tensor"])]).to_disk(folder / f"{model}-{size}")


def measure(method: str, path: Path) -> tuple[float, float]:
    (doc,) = DocBin().from_disk(path).get_docs(spacy.blank("en").vocab)
    summarize(doc[:2000].as_doc(), method=method)  # imports and weights
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak so far (Linux)
    before, start = psutil.Process().memory_info().rss / 2**20, time.process_time()
    summarize(doc, method=method)
    return time.process_time() - start, peak_megabytes() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="holds duc2003, duc2004 and duc2006")
    parser.add_argument("--methods", nargs="+", default=list(METHODS))
    parser.add_argument("--cache", type=Path, help="a folder that keeps the Docs for the next run")
    options = parser.parse_args()
    print("| method | seconds | times as long | added MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.cache or Path(scratch)
        for method in options.methods:
            model = "en_core_web_sm" if method in NEED_A_PARSE else "blank:en"
            if not (folder / f"{model}-{SIZES[-1]}").exists():
                save(articles(options.corpora), model, folder)
            with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
                paths = [folder / f"{model}-{size}" for size in SIZES]
                (short, small), (long, large) = pool.map(measure, [method] * 2, paths)
            cells = f"{short:.2f}, {long:.2f} | {long / short:.1f} | {small:.0f}, {large:.0f}"
            print(f"| `{method}` | {cells} |", flush=True)


if __name__ == "__main__":
    main()
