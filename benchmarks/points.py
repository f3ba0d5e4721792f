"""How well many short texts are grouped by their point, in the core and with an encoder.

Each CSV file has a `text` and its `point`, which is empty if no other text makes it.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path

import numpy as np

from spacy_summ import summarize

COMMONEST = 5  # points


def measure(path: Path, encoder: str | None) -> str:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    texts, sizes = [row["text"] for row in rows], Counter(row["point"] for row in rows)
    del sizes[""]
    errors = [
        abs(sentence.support - sizes.get(rows[sentence.document]["point"], 1))
        for sentence in summarize(texts, ratio=1, encoder=encoder).sentences
    ]
    chosen = summarize(texts, sentences=COMMONEST, encoder=encoder).sentences
    least = sizes.most_common(COMMONEST)[-1][1]
    found = {rows[sentence.document]["point"] for sentence in chosen}
    covered = sum(sizes[point] >= least for point in found)
    return f"{covered} of the {COMMONEST} commonest points; support is off by {np.mean(errors):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--encoder", default="Xenova/all-MiniLM-L6-v2")
    options = parser.parse_args()
    for path in options.files:
        for encoder in (None, options.encoder):
            print(f"{path.stem}, {encoder or 'core'}: {measure(path, encoder)}")


if __name__ == "__main__":
    main()
