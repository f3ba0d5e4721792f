"""Learn which passages of annual reports their references are made of.

python -m scripts.train.narrative fns-train.jsonl.gz narrative.bin
"""

import argparse
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.linear_model import Ridge
from thinc.api import Adam, Model, fix_random_seed

from spacy_summ.analysis.sections import find_sections
from spacy_summ.errors import SummarizerError
from spacy_summ.evaluation.rouge import tokens
from spacy_summ.lang.profile import blank
from spacy_summ.readers.tasks import Task, read_tasks, references
from spacy_summ.reports.narrative import (
    KINDS,
    Narrative,
    bag_entries,
    features,
    main_parts,
    network,
)
from spacy_summ.text.arrays import TextArrays, text_arrays
from spacy_summ.text.documents import join

FOLDS = 5
NETWORKS = 10  # their mean is steadier than any one
EPOCHS = 10
BATCH = 256
NOISE = 1.0  # standard deviations, on every feature: there are few reports to learn from
COMMON = 0.1  # share of the reports that must use a term, which keeps out companies' names
SUMMARY_TOKENS = 1100

# Further on, every sentence is an easy negative. At run time the whole report is scored.
_OPENING = re.compile(r"(?:\s*\S+){0,15000}")


class Example(NamedTuple):
    text: TextArrays
    targets: np.ndarray


def example(task: Task) -> Example:
    doc = join(blank("en"), task["documents"])
    text = text_arrays(blank("en").make_doc(_OPENING.findall(doc.text)[0]))
    return Example(text, targets(text, references(task)))


def targets(text: TextArrays, summaries: Sequence[str]) -> np.ndarray:
    """A sentence earns from each reference that holds most of it, and more from a short one."""
    found = np.zeros((len(text), KINDS))
    own = [_fourgrams(tokens(sentence.text)) for sentence in text.sentences]
    by_length = sorted(map(tokens, summaries), key=len)
    for rank, words in enumerate(by_length):
        kind = 1 if 0 < rank < len(by_length) - 1 else (KINDS - 1) * (rank > 0)
        known = _fourgrams(words)
        is_inside = np.array([2 * len(grams & known) > len(grams) for grams in own])
        found[:, kind] += is_inside * 3000 / (SUMMARY_TOKENS + len(words)) / len(by_length)
    return np.minimum(found, 1)


def train(data: Sequence[Example], epochs: int = EPOCHS, networks: int = NETWORKS) -> Narrative:
    uses = Counter(term for text, _ in data for term in text.terms if term.isalpha())
    terms = sorted(term for term, count in uses.items() if count >= COMMON * len(data))
    bags = [_bag(text, terms) for text, _ in data]

    def wording_model(reports: Sequence[int]) -> np.ndarray:
        rows = vstack([bags[i][data[i].text.is_prose] for i in reports])
        wanted = np.concatenate([data[i].targets[data[i].text.is_prose] for i in reports])
        return Ridge(10, solver="sparse_cg").fit(rows, 2 * wanted).coef_.T.astype("float32")

    # The networks must see the wording model as it behaves on reports that it has not read.
    reports, parts = range(len(data)), []
    for fold in range(min(FOLDS, len(data))):
        weights = wording_model([i for i in reports if i % FOLDS != fold])
        for i in reports[fold::FOLDS]:
            text, wanted = data[i]
            table, kept = (
                features(text, main_parts(find_sections(text)), bags[i] @ weights),
                _sampled(text),
            )
            parts.append((table[kept], wanted[kept], np.minimum(text.word_count[kept], 40) / 25))
    table, wanted, sizes = map(np.concatenate, zip(*parts))
    fitted = [_network(table, wanted, sizes, epochs, seed) for seed in range(networks)]
    return Narrative(terms, wording_model(reports), fitted)


def _fourgrams(words: list[str]) -> set[tuple[str, ...]]:
    return set(zip(words, words[1:], words[2:], words[3:]))


def _bag(text: TextArrays, terms: list[str]) -> csr_array:
    sentence, term, value = bag_entries(text, terms)
    return csr_array((value, (sentence, term)), shape=(len(text), len(terms)))


def _sampled(text: TextArrays) -> np.ndarray:
    """The prose of the first pages, and a third of the rest."""
    is_early = np.cumsum(text.word_count) < 7000
    return text.is_prose & (is_early | (np.arange(len(text)) % 3 == 0))


def _network(
    table: np.ndarray, wanted: np.ndarray, sizes: np.ndarray, epochs: int, seed: int
) -> Model:
    fix_random_seed(seed)
    rng = np.random.default_rng(seed)
    mean, spread = table.mean(axis=0), table.std(axis=0) + 0.05
    table = (table - mean) / spread
    model = network(64, 32).initialize(X=table[:1])
    model.layers[-1].set_param("b", model.ops.asarray1f([-2.5] * KINDS))
    optimizer = Adam(L2=0.01)
    for epoch in range(epochs):
        optimizer.learn_rate = 0.002 * (1 - epoch / epochs)
        for batch in np.array_split(rng.permutation(len(table)), 1 + len(table) // BATCH):
            noise = NOISE * 12**0.5 * (rng.random((len(batch), len(mean)), dtype="float32") - 0.5)
            logits, backprop = model.begin_update(table[batch] + noise)
            gradient = (model.ops.sigmoid(logits) - wanted[batch]) * sizes[batch, None] / len(batch)
            backprop(gradient.astype("float32"))
            model.finish_update(optimizer)
    # The first layer takes over the scaling, so that it reads the features as they are.
    first = model.layers[0]
    weights, bias = np.asarray(first.get_param("W")), np.asarray(first.get_param("b"))
    first.set_param("W", weights / spread)
    first.set_param("b", bias - weights @ (mean / spread))
    return model


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("tasks", help="one report a task, with 'references' that are parts of it")
    parser.add_argument("output", type=Path)
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    args = parser.parse_args(argv)
    try:
        data = [example(task) for task in read_tasks(args.tasks)]
    except SummarizerError as error:
        parser.exit(1, f"{error}\n")
    data = [one for one in data if one.targets.any()]
    if len(data) < 2:
        parser.exit(1, f"{args.tasks} needs two or more reports that their references quote.\n")
    weights = train(data, args.epochs).to_bytes()
    args.output.parent.mkdir(parents=True, exist_ok=True)
    args.output.write_bytes(weights)
    print(f"Trained on {len(data)} reports. Wrote {args.output}.")


if __name__ == "__main__":
    main()
