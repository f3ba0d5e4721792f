"""Train the shipped relevance weights."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from thinc.api import Model

from spacy_summ.analysis.relevance.features import Features, features
from spacy_summ.analysis.relevance.index import index
from spacy_summ.analysis.relevance.meaning import in_doubt, meaning
from spacy_summ.analysis.relevance.network import Networks, Stage, dump_weights, logits
from spacy_summ.analysis.relevance.question import read_question
from spacy_summ.errors import SummarizerError

from .examples import Example, read_examples
from .fitting import Group, fit_matching, fit_ranking

# So that no set drowns another. The others have 1.
WEIGHTS = {"duc2006": 6, "meetings-train": 0.6, "xquad-train": 0.7}
MOST_ROWS = 200
# Encoding is dear, so the second stage sees one in so many of a set's English texts.
ENCODED = {"passages-train": 2, "meetings-train": 12, "duc2006": 3}


class Seen(NamedTuple):
    """An example, with the features of those of its sentences that are worth learning from."""

    example: Example
    rows: np.ndarray
    table: np.ndarray

    def group(self, table: np.ndarray, rows: np.ndarray) -> Group:
        own = self.example
        assert own.target is not None
        return Group(table, own.target[rows], WEIGHTS.get(own.set, 1) * own.weight, own.any_will_do)


def seen(examples: Sequence[Example]) -> Iterator[Seen]:
    draw = np.random.default_rng(0)
    for example in examples:
        if (words := _features(example)) is None:
            continue
        rows, target = np.flatnonzero(index(example.text).can_answer), example.target
        if len(rows) > MOST_ROWS:  # the good ones, those that look good, and some others
            promise = words.table[rows, 0] + words.is_near[rows] + draw.random(len(rows))
            promise += 0 if target is None else 3 * target[rows]
            rows = np.sort(rows[np.argsort(-promise, kind="stable")[:MOST_ROWS]])
        if words.is_near.any() and (target is None or target[rows].any()):
            yield Seen(example, rows, words.table[rows].astype("float16"))


def fit_words(data: Sequence[Seen]) -> Stage:
    ranking = _fit_word_ranking(data)
    best = [own.table[[logits(ranking, own.table).argmax()]] for own in data]
    groups = [_answered(row, own.example) for row, own in zip(best, data)]
    return Stage(ranking, fit_matching(groups, width=16, epochs=8, decay=0.3))


def fit_meaning(data: Sequence[Seen], encoder: str) -> Stage:
    """It learns from a first stage that has not seen the example, as it will meet no other."""
    halves = [[own for own in data if own.example.group % 2 != half] for half in (0, 1)]
    first_stages = list(map(_fit_word_ranking, halves))
    ranked, matched = [], []
    for own in data:
        example = own.example
        if example.text.language.lang != "en" or example.group // 2 % ENCODED.get(example.set, 1):
            continue
        words = _features(example)
        assert words is not None
        scores = logits(first_stages[example.group % 2], words.table)
        doubted = in_doubt(scores, index(example.text).can_answer, True)
        found = meaning(example.text, example.query, encoder, doubted, scores, words)
        matched.append(_answered(found.overall, example))
        if example.target is not None and example.target[doubted].any():
            ranked.append(own.group(found.table, doubted))
    return Stage(
        fit_ranking(ranked, width=16, epochs=15, decay=0.1),
        fit_matching(matched, width=8, epochs=40, decay=0.01),
    )


def _fit_word_ranking(data: Sequence[Seen]) -> Model:
    groups = [own.group(own.table, own.rows) for own in data if own.example.target is not None]
    return fit_ranking(groups, width=32, epochs=12, decay=0.1)


def _features(example: Example) -> Features | None:
    searched = index(example.text)
    question = read_question(example.query, example.text.language, searched)
    return features(example.text, searched, question) if question.is_content.any() else None


def _answered(row: np.ndarray, example: Example) -> Group:
    return Group(row, np.array([example.target is not None], dtype=float))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder with the training sets")
    parser.add_argument("output", type=Path)
    parser.add_argument("--encoder", required=True, help="such as Xenova/all-MiniLM-L6-v2")
    args = parser.parse_args()
    try:
        data = list(seen(read_examples(args.corpora)))
        networks = Networks(fit_words(data), fit_meaning(data, args.encoder))
    except SummarizerError as error:
        parser.exit(1, f"{error}\n")
    args.output.parent.mkdir(parents=True, exist_ok=True)
    args.output.write_bytes(dump_weights(networks))


if __name__ == "__main__":
    main()
