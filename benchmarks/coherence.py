"""How well the coherence score tells a text's own order from a shuffled one."""

import argparse
from pathlib import Path

import numpy as np
import spacy
from scipy.stats import kendalltau
from spacy.tokens import Doc

from spacy_summ.analysis.entities.coherence import coherence
from spacy_summ.analysis.entities.grid import EntityGrid
from spacy_summ.readers.tasks import read_tasks

LEAST_SENTENCES = 3


def most_coherent_order(grid: EntityGrid) -> list[int]:
    """The rows of a short text, moved one at a time for as long as that raises the score."""

    def score(rows: list[int]) -> float:
        return round(coherence(grid.reordered(np.array(rows, dtype=int))), 5)

    order = list(range(len(grid)))
    while True:
        options = [order]
        for row in order:
            rest = [other for other in order if other != row]
            options += [[*rest[:i], row, *rest[i:]] for i in range(len(order))]
        best = max(options, key=score)
        if best == order:
            return order
        order = best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", type=Path, help="clusters with references, such as duc2004")
    parser.add_argument("--every", type=int, default=1, help="use only every Nth text")
    options = parser.parse_args()
    tasks, rng = read_tasks(options.tasks), np.random.default_rng(0)
    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    with_grid = spacy.blank("en").add_pipe("summ_entity_grid")

    def sentences(doc: Doc) -> list[str]:
        spans = with_grid(doc).spans["sentences"]
        return [" ".join(spans[i].text.split()) for i in doc._.entity_grid.sentences.tolist()]

    def read(parts: list[str], order: np.ndarray) -> Doc:
        """Parsed anew, so that chains found in the true order give nothing away."""
        return with_grid(nlp(" ".join(parts[i] for i in order)))

    wins = []
    articles = [d["text"] for task in tasks for d in task["documents"]][:: options.every]
    for parts in map(sentences, nlp.pipe(articles, batch_size=16)):
        if len(parts) >= LEAST_SENTENCES:
            own, shuffled = np.arange(len(parts)), rng.permutation(len(parts))
            wins.append(read(parts, own)._.coherence > read(parts, shuffled)._.coherence)
    print(f"prefers the article to a shuffle in {np.mean(wins):.1%} of {len(wins)} pairs")

    taus = []
    summaries = [summary for task in tasks for summary in task["references"]][:: options.every]
    for parts in map(sentences, nlp.pipe(summaries)):
        shuffled = rng.permutation(len(parts))
        grid = read(parts, shuffled)._.entity_grid
        if len(grid) == len(parts) >= LEAST_SENTENCES:
            orders = shuffled[most_coherent_order(grid)], shuffled
            taus.append([kendalltau(order, np.sort(order)).statistic for order in orders])
    ours, chance = np.mean(taus, axis=0)
    print(f"Kendall's tau on {len(taus)} summaries: {ours:.2f} reordered, {chance:.2f} at random")


if __name__ == "__main__":
    main()
