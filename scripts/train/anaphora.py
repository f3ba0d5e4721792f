"""Trains the built-in resolver on tasks with gold chains and, optionally, LitBank and GAP."""

import argparse
import re
import tarfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Adam, fix_random_seed

from spacy_summ.analysis.anaphora.features import Analysis, analyze
from spacy_summ.analysis.anaphora.ranker import Batch, Ranker, build_network, shares
from spacy_summ.errors import SummarizerError
from spacy_summ.lang.en.anaphora import Pronoun
from spacy_summ.models.layers import initialize_layers
from spacy_summ.models.weights import fill_network, network_arrays
from spacy_summ.readers.tasks import read_tasks

from .gap import GapExample, gap_examples, read_gap
from .mix import may_ship

_WIDTH = 48
_UNLINKED_WIDTH = 16
_EPOCHS = 16
_LEARN_RATE = 0.004
_WEIGHT_DECAY = 0.001
_DROPOUT = 0.2
_AVERAGING = 0.998
_GRADIENT_SCALE = 200  # about the anaphors in a document; keeps steps clear of Adam's clipping

# LitBank is tokenized, and the parser does better on ordinary text.
_SPURIOUS_SPACE = re.compile(
    r" (?=[,.;:!?)”]|n['’]t\b|['’](?:s|d|ll|m|re|ve)\b)|(?<=[(“]) |(?<=s) (?=['’] )"
)


@dataclass
class Example:
    batch: Batch
    correct: np.ndarray
    table_sizes: tuple[int, int]

    def gradient(self, scores: np.ndarray) -> np.ndarray:
        """For each score, of minus the log of the chance of any correct antecedent."""
        anaphor = self.batch.anaphor[:, 0]
        chances = shares(scores[:, 0], anaphor)
        correct = chances * self.correct
        target = correct / np.maximum(np.bincount(anaphor, correct), 1e-300)[anaphor]
        return (chances - target).astype("float32")[:, None]


def load_parser(model: str) -> Language:
    try:
        return spacy.load(model, exclude=["lemmatizer"])
    except OSError as error:
        raise SummarizerError(
            f"Cannot load {model!r}. Install it with: python -m spacy download {model}"
        ) from error


def chain_examples(nlp: Language, tasks: list[dict], litbank: Path | None) -> list[list[Example]]:
    """Tasks whose `licence` is null or non-commercial are left out."""
    tasks = [task for task in tasks if task.get("chains") and may_ship(task)]
    novels = read_litbank(litbank) if litbank else []
    texts = (task["documents"][0]["text"] for task in tasks + novels)
    documents = [
        make_examples(doc, task["chains"], complete=number < len(tasks))
        for number, (task, doc) in enumerate(zip(tasks + novels, nlp.pipe(texts, batch_size=4)))
    ]
    # Only the tasks teach about nouns, so beside the novels they count twice.
    return documents + (documents[: len(tasks)] if novels else [])


def read_litbank(path: Path) -> list[dict]:
    """LitBank's brat files, from a folder or a .tar.gz, as tasks with `chains`."""
    try:
        if path.is_dir():
            found = (file for file in path.rglob("*") if file.suffix in (".ann", ".txt"))
            contents = {str(file): file.read_bytes() for file in found}
        else:
            with tarfile.open(path) as archive:
                streams = ((member.name, archive.extractfile(member)) for member in archive)
                contents = {name: stream.read() for name, stream in streams if stream}
    except (OSError, EOFError, tarfile.TarError) as error:
        raise SummarizerError(f"Cannot read {path}. Give LitBank's folder or .tar.gz.") from error
    stems = sorted(name.removesuffix(".ann") for name in contents if name.endswith(".ann"))
    tasks = [
        _litbank_task(contents[f"{stem}.txt"].decode(), contents[f"{stem}.ann"].decode())
        for stem in stems
        if f"{stem}.txt" in contents
    ]
    if not any(task["chains"] for task in tasks):
        raise SummarizerError(f"{path} holds no chains. Give LitBank's coref/brat files.")
    return tasks


def _litbank_task(text: str, annotations: str) -> dict:
    text = text.replace("\n", " ")
    keep = np.ones(len(text), dtype=bool)
    keep[[space.start() for space in _SPURIOUS_SPACE.finditer(text)]] = False
    for number, quote in enumerate(re.finditer('"', text)):
        inner = quote.start() + (-1 if number % 2 else 1)
        if text[inner : inner + 1] == " ":
            keep[inner] = False
    moved = [0, *np.cumsum(keep).tolist()]
    chains: dict[str, list[list[int]]] = {}
    for label, start, end in re.findall(r"^T\d+\t(\S+-\d+) (\d+) (\d+)\t", annotations, re.M):
        chains.setdefault(label, []).append([moved[int(start)], moved[int(end)]])
    return {
        "documents": [{"text": "".join(char for char, kept in zip(text, keep) if kept)}],
        "chains": [sorted(chain) for chain in chains.values()],
    }


def make_examples(doc: Doc, chains: Iterable[Sequence], complete: bool) -> list[Example]:
    """The document with and without named entities, so that the weights serve either pipeline.

    Where the annotation is not `complete` (LitBank marks only people, places and the like), only
    marked pronouns and names are learned from.
    """
    without_entities = doc.copy()
    without_entities.set_ents([])
    examples = []
    for version in (doc, without_entities):
        analysis = analyze(version)
        if analysis is None:
            continue
        mentions, pairs = analysis.mentions, analysis.pairs
        entity = gold_entities(version, analysis, chains)
        third_person = (mentions.pronoun > 0) & (mentions.pronoun <= Pronoun.THEY)
        usable = complete | ((entity >= 0) & (third_person | mentions.named))
        correct = (entity[pairs.anaphor] == entity[pairs.antecedent]) & (entity[pairs.anaphor] >= 0)
        keep = usable[pairs.anaphor]
        if not keep.any():
            continue
        sizes = analysis.mention_features.table_size, analysis.pair_features.table_size
        examples.append(Example(Batch.of(analysis, keep), correct[keep], sizes))
    return examples


def gold_entities(doc: Doc, analysis: Analysis, chains: Iterable[Sequence]) -> np.ndarray:
    """Each mention's gold chain, or -1. A gold span goes to the closest mention with its head."""
    token, mentions = analysis.parse.token, analysis.mentions
    by_head: dict[int, list[int]] = {}
    for mention, heads in enumerate(zip(token[mentions.head], token[mentions.core])):
        for head in set(heads):
            by_head.setdefault(head, []).append(mention)
    entity = np.full(len(mentions), -1)
    best_error = np.full(len(mentions), len(doc))
    for number, chain in enumerate(chains):
        for start, end in chain:
            span = doc.char_span(start, end, alignment_mode="expand")
            options = by_head.get(span.root.i, []) if span else []
            if span and options:
                errors = np.abs(token[mentions.first[options]] - span.start)
                errors += np.abs(token[mentions.last[options]] + 1 - span.end)
                mention = options[errors.argmin()]
                if errors.min() < best_error[mention]:
                    entity[mention], best_error[mention] = number, errors.min()
    return entity


def fit(documents: list[list[Example]], gap: Sequence[GapExample] = (), seed: int = 0) -> Ranker:
    """Maximize the probability of any correct antecedent, one document a step."""
    documents = [versions for versions in documents if versions]
    if not documents:
        raise SummarizerError(
            "Nothing to train on. Give tasks with `chains`, and an open `licence` or no such key."
        )
    fix_random_seed(seed)
    random = np.random.default_rng(seed)
    network = build_network(*documents[0][0].table_sizes, _WIDTH, _UNLINKED_WIDTH)
    initialize_layers(network)
    for layer in network.walk():
        if "dropout_rate" in layer.attrs and layer is not network.get_ref("pairs"):
            layer.attrs["dropout_rate"] = _DROPOUT
    optimizer = Adam(_LEARN_RATE, L2=_WEIGHT_DECAY / _LEARN_RATE, use_averages=False)
    averages = network_arrays(network)
    steps: list[Sequence[Example | GapExample]] = [*documents, *([example] for example in gap)]
    order = np.concatenate([random.permutation(len(steps)) for _ in range(_EPOCHS)])
    for step, number in enumerate(order.tolist()):
        example = steps[number][random.integers(len(steps[number]))]
        scores, backprop = network.begin_update(example.batch)
        backprop(example.gradient(scores) / np.float32(_GRADIENT_SCALE))
        network.finish_update(optimizer)
        memory = min(_AVERAGING, step / (step + 10))
        for name, array in network_arrays(network).items():
            averages[name] = memory * averages[name] + (1 - memory) * array
    fill_network(averages, network)
    return Ranker(network)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", type=Path, help="a task file with gold chains")
    parser.add_argument("output", type=Path, help="the weights file to write")
    parser.add_argument("--litbank", type=Path, help="LitBank's brat files: a folder or a .tar.gz")
    parser.add_argument("--gap", type=Path, help="GAP's cases, as JSON Lines")
    parser.add_argument("--model", default="en_core_web_sm", help="the pipeline that parses")
    options = parser.parse_args(arguments)
    try:
        tasks, cases = read_tasks(options.tasks), read_gap(options.gap) if options.gap else []
        nlp = load_parser(options.model)
        documents = chain_examples(nlp, tasks, options.litbank)
        ranker = fit(documents, gap_examples(list(nlp.pipe(c["text"] for c in cases)), cases))
    except SummarizerError as error:
        parser.exit(1, f"error: {error}\n")
    options.output.parent.mkdir(parents=True, exist_ok=True)
    options.output.write_bytes(ranker.to_bytes())


if __name__ == "__main__":
    main()
