"""Train the network that scores a paper's sentences by its citations.

python -m scripts.train.citations scisumm-train.jsonl.gz citations.bin
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from thinc.api import Adam, Model, fix_random_seed

from spacy_summ.errors import SummarizerError
from spacy_summ.lang.profile import blank, profile
from spacy_summ.papers.citations.library import Library
from spacy_summ.papers.citations.network import build_network, network_bytes, sentence_features
from spacy_summ.papers.citations.overlap import PaperTerms
from spacy_summ.readers.tasks import Task, read_tasks
from spacy_summ.structure.sentences import sentence_starts
from spacy_summ.text.documents import join

EPOCHS = 3
REPEATS = 7  # of each of the few papers with a community summary


class Example(NamedTuple):
    """A row for each sentence of a paper. Targets are NaN for a summary that the paper lacks."""

    features: np.ndarray
    targets: np.ndarray


def examples(task: Task, number: int) -> Iterator[Example]:
    """The paper as users may give it: with its abstract in the text or apart, cited or not."""
    paper = task["documents"][0]
    abstract, community = paper.get("abstract") or "", task.get("cited_spans") or []
    summaries = [_sentences(abstract), community, _sentences(" ".join(task.get("references", ())))]
    whole = {**paper, "text": f"{abstract}\n\n{paper['text']}"}
    few = {**whole, "citations": paper.get("citations", [])[:2]}
    forms = [paper, whole, {**whole, "citations": []}, few]
    forms += [{**paper, "abstract": None}, {**paper, "citations": []}]
    for form in forms if community else [forms[number % len(forms)]]:
        repeats = REPEATS if community and form in (paper, whole) else 1
        found = Library(join(blank("en"), [form]))
        for terms in found.terms:
            targets = np.hstack([similarities(terms, summary) for summary in summaries])
            example = Example(sentence_features(found, terms), targets.astype("float32"))
            yield from [example] * repeats


def similarities(terms: PaperTerms, summary: Sequence[str]) -> np.ndarray:
    """Each sentence's cosine with the nearest one of `summary`, its ROUGE-2, and their mean."""
    if not summary:
        return np.full((terms.size, 3), np.nan)
    phrases = list(map(terms.phrase, summary))
    cosine, rouge2 = terms.cosine(phrases).max(axis=1), terms.bigram_share(phrases)
    return np.stack([cosine, rouge2, (cosine + rouge2) / 2], axis=1)


def train(data: Sequence[Example], epochs: int = EPOCHS, seed: int = 0) -> Model:
    """Least squares, a paper at a time. The result is the running average of the weights."""
    fix_random_seed(seed)
    network = build_network()
    network.initialize()
    optimizer = Adam(0.002, L2=0.01, use_averages=True)
    rng = np.random.default_rng(seed)
    for _ in range(epochs):
        for index in rng.permutation(len(data)).tolist():
            features, targets = data[index]
            predicted, backprop = network.begin_update(features)
            backprop(np.nan_to_num(predicted - targets) / len(features))
            network.finish_update(optimizer)
    for node in network.walk():
        for name in node.param_names:
            node.set_param(name, optimizer.averages[node.id, name])
    return network


def _sentences(text: str) -> list[str]:
    starts = [0, *sentence_starts(text, 0, len(text), profile("en")), len(text)]
    return [text[start:end] for start, end in zip(starts, starts[1:]) if end > start]


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("tasks", help="one paper a task, with 'references' and any 'cited_spans'")
    parser.add_argument("output", type=Path)
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    args = parser.parse_args(argv)
    try:
        tasks = [task for task in read_tasks(args.tasks) if task["documents"]]
        data = [example for n, task in enumerate(tasks) for example in examples(task, n)]
    except SummarizerError as error:
        parser.exit(1, f"{error}\n")
    if not data:
        parser.exit(1, f"{args.tasks} has no papers to learn from.\n")
    weights = network_bytes(train(data, args.epochs))
    args.output.parent.mkdir(parents=True, exist_ok=True)
    args.output.write_bytes(weights)
    print(f"Trained on {len(tasks)} papers. Wrote {args.output}.")


if __name__ == "__main__":
    main()
