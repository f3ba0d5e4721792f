"""Train the shipped relevance weights."""

import argparse
from pathlib import Path

from spacy_summ.analysis.relevance.network import FORMAT
from spacy_summ.errors import SummarizerError
from spacy_summ.models.weights import network_arrays

from .examples import read_examples
from .stages import cache_vectors, fit_networks

FOLDS = range(5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder with the training sets")
    parser.add_argument("output", type=Path)
    parser.add_argument("--encoder", required=True, help="such as Xenova/all-MiniLM-L6-v2")
    parser.add_argument("--folds", type=Path, help="a folder for weights that each lack a fold")
    parser.add_argument("--cache", type=Path, help="a file that keeps the encoder's vectors")
    args = parser.parse_args()
    outputs: dict[int | None, Path] = {None: args.output}
    outputs |= {fold: args.folds / f"{fold}.bin" for fold in FOLDS if args.folds}
    try:
        if args.cache:
            cache_vectors(args.encoder, args.cache)
        fitted = fit_networks(read_examples(args.corpora), args.encoder, list(outputs))
        for path, networks in zip(outputs.values(), fitted):
            path.parent.mkdir(parents=True, exist_ok=True)
            arrays = network_arrays(*networks.words, *networks.meaning)
            path.write_bytes(FORMAT.dump(arrays, precision="float16"))
    except SummarizerError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
