"""Train the network that finds English noun phrases on a blank pipeline, from a tagger's.

python -m scripts.train.phrases cnn-train.jsonl.gz scisumm-train.jsonl.gz phrases.bin
"""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc
from thinc.api import Adam, Model

from spacy_summ.analysis.phrases import (
    FORMAT,
    build_network,
    network_input,
    tags_by_grammar,
    token_features,
)
from spacy_summ.errors import SummarizerError
from spacy_summ.models.weights import network_arrays
from spacy_summ.readers.tasks import read_tasks
from spacy_summ.text.arrays import text_arrays

EPOCHS = 4
BATCH = 2000  # tokens
OPENING = 2500  # characters of each text, so that many subjects are seen
WORDS = 150_000  # of each file


def openings(path: str, words: int) -> Iterator[str]:
    for task in read_tasks(path):
        for document in task["documents"][:1]:
            text = (document if isinstance(document, str) else document["text"])[:OPENING]
            yield text
            words -= len(text.split())
        if words <= 0:
            return


def examples(docs: Iterable[Doc]) -> tuple[np.ndarray, np.ndarray]:
    """The features and the tag of each token of Docs that have parts of speech."""
    arrays = ((doc, text_arrays(doc)) for doc in docs)
    keys, tags = zip(*((token_features(t), tags_by_grammar(doc, t)) for doc, t in arrays if len(t)))
    return np.concatenate(keys), np.concatenate(tags)


def train(keys: np.ndarray, tags: np.ndarray, epochs: int = EPOCHS) -> Model:
    """Logistic regression. The gradient of its loss goes straight to the linear layer."""
    network = build_network().initialize()
    linear, softmax = network.layers
    optimizer, rng = Adam(0.02, L2=0.02, eps=1e-4), np.random.default_rng(0)
    for epoch in range(epochs):
        optimizer.learn_rate = 0.02 / 2**epoch
        for rows in np.array_split(rng.permutation(len(tags)), -(-len(tags) // BATCH)):
            logits, backprop = linear.begin_update(network_input(keys[rows]))
            backprop((softmax.predict(logits) - np.eye(3, dtype="float32")[tags[rows]]) / BATCH)
            linear.finish_update(optimizer)
    return network


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("tasks", nargs="+")
    parser.add_argument("output", type=Path)
    parser.add_argument("--model", default="en_core_web_sm", help="tags the texts")
    parser.add_argument("--words", type=int, default=WORDS, help="of each file")
    args = parser.parse_args(argv)
    try:
        texts = [text for path in args.tasks for text in openings(path, args.words)]
    except SummarizerError as error:
        parser.exit(1, f"{error}\n")
    tagger = spacy.load(args.model, exclude=["parser", "lemmatizer"])
    keys, tags = examples(tagger.pipe(texts, batch_size=16))
    args.output.parent.mkdir(parents=True, exist_ok=True)
    args.output.write_bytes(FORMAT.dump(network_arrays(train(keys, tags)), precision="int8"))
    print(f"Trained on {len(tags):,} tokens. Wrote {args.output}.")


if __name__ == "__main__":
    main()
