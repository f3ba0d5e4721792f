"""How well ten keyphrases' content words match the references', beside pytextrank's ten.

python benchmarks/keyphrases.py CORPORA/cnn-test.jsonl.gz
"""

import argparse
import time
from collections.abc import Callable
from itertools import permutations
from statistics import mean

import spacy

from spacy_summ.lang.profile import profile
from spacy_summ.readers.tasks import read_tasks
from spacy_summ.text.lexicon import content_terms

COUNT = 10


def ours() -> Callable[[str], list[str]]:
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_keyphrases", config={"count": COUNT})

    def phrases(text: str) -> list[str]:
        doc = nlp(text)
        return [span.text for span in doc.spans["keyphrases"]]

    return phrases


def pytextrank() -> Callable[[str], list[str]]:
    import pytextrank  # noqa: F401

    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("textrank")
    return lambda text: [phrase.text for phrase in nlp(text)._.phrases[:COUNT]]


def scores(phrases: list[str], references: list[str]) -> tuple[float, float, float]:
    """Precision, recall and F1 of the distinct stems of content words."""
    found, wanted = (
        content_terms(" ".join(texts), profile("en")) - {""} for texts in (phrases, references)
    )
    shared = len(found & wanted)
    return shared / (len(found) or 1), shared / len(wanted), 2 * shared / (len(found) + len(wanted))


def is_nested(phrases: list[str]) -> bool:
    return any(f" {a} ".lower() in f" {b} ".lower() for a, b in permutations(phrases, 2))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("tasks")
    parser.add_argument("--first", type=int, metavar="N", help="only so many tasks")
    args = parser.parse_args()
    tasks = read_tasks(args.tasks)[: args.first]
    texts = ["\n\n".join(document["text"] for document in task["documents"]) for task in tasks]
    print("| | precision | recall | F1 | texts with a phrase inside another | CPU ms a text |")
    print("|---|---|---|---|---|---|")
    f1 = []
    for name, system in (("spacy-summ", ours()), ("pytextrank", pytextrank())):
        system(texts[0])  # loading is not timed
        start = time.process_time()
        found = list(map(system, texts))
        milliseconds = 1000 * (time.process_time() - start) / len(texts)
        rows = [scores(phrases, task["references"]) for phrases, task in zip(found, tasks)]
        means = [100 * mean(column) for column in zip(*rows)]
        cells = " | ".join(f"{value:.1f}" for value in means)
        print(f"| {name} | {cells} | {mean(map(is_nested, found)):.0%} | {milliseconds:.0f} |")
        f1.append(means[2])
    return f1[0] <= f1[1]


if __name__ == "__main__":
    raise SystemExit(main())
