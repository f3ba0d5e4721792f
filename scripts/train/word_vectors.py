"""Distil the shipped word vectors from a sentence encoder, by encoding each common word alone."""

import argparse
import re
import string
from collections import defaultdict
from pathlib import Path

import numpy as np
import onnxruntime
import wordfreq

from spacy_summ.models.encoder import unit
from spacy_summ.models.hub import model_file, read_tokenizer
from spacy_summ.models.word_vectors import WIDTH, dump_vectors

WORDS = 55_000
BATCH = 256
_WORD = re.compile(r"[a-zà-ÿ]+(?:'t)?")


def vocabulary() -> list[str]:
    """Whole words, not the encoder's pieces: it has none for "refund", and the mean of "ref" and
    "und" means nothing."""
    words = [word for word in wordfreq.top_n_list("en", 2 * WORDS) if _WORD.fullmatch(word)]
    return list(dict.fromkeys([*string.punctuation, "n't", *words]))[:WORDS]


def encoded(words: list[str], encoder: str) -> np.ndarray:
    """Words of one length go together, so that none is padded."""
    tokenizer = model_file(encoder, "tokenizer.json")
    assert tokenizer is not None
    ids = list(map(read_tokenizer(tokenizer, special_tokens=True), words))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model_file(encoder, "onnx/model.onnx"), options)
    by_length = defaultdict(list)
    vectors: dict[int, np.ndarray] = {}
    for place, pieces in enumerate(ids):
        by_length[len(pieces)].append(place)
    for places in by_length.values():
        for start in range(0, len(places), BATCH):
            batch = places[start : start + BATCH]
            tokens = np.array([ids[place] for place in batch])
            inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens)}
            outputs = session.run(None, {**inputs, "token_type_ids": np.zeros_like(tokens)})
            vectors.update(zip(batch, outputs[0].mean(axis=1)))
    return unit(np.array([vectors[place] for place in range(len(words))]))


def reduced(vectors: np.ndarray) -> np.ndarray:
    """Common words count for more, since the rare ones are mostly names."""
    weights = 1 / np.sqrt(np.arange(len(vectors)) + 1000)
    centred = vectors - np.average(vectors, axis=0, weights=weights)
    _, directions = np.linalg.eigh((centred.T * weights) @ centred)
    return unit(centred @ directions[:, ::-1][:, :WIDTH])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--encoder", required=True, help="such as Xenova/all-MiniLM-L6-v2")
    args = parser.parse_args()
    words = vocabulary()
    args.output.parent.mkdir(parents=True, exist_ok=True)
    args.output.write_bytes(dump_vectors(words, reduced(encoded(words, args.encoder))))


if __name__ == "__main__":
    main()
