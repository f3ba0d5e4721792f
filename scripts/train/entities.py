"""Learn the entity weights and the coherence score from news clusters with summaries."""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from spacy.tokens import Doc

from spacy_summ.analysis.entities.coherence import coherence_features
from spacy_summ.analysis.entities.grid import EntityGrid
from spacy_summ.analysis.entities.model import FREQUENCY_FEATURES, EntityModel, entity_features
from spacy_summ.analysis.entities.reading import entity_grid
from spacy_summ.errors import SummarizerError
from spacy_summ.lang.profile import blank
from spacy_summ.readers.output import partial_path
from spacy_summ.readers.tasks import Task, read_tasks, references
from spacy_summ.text.arrays import text_arrays
from spacy_summ.text.documents import join
from spacy_summ.text.lexicon import describer

SHUFFLES = 6
LEAST_CLUSTERS = 3  # that an entity must be in to get a weight of its own


def train_entities(tasks: Sequence[Task], docs: Sequence[Doc]) -> EntityModel:
    grids = [entity_grid(doc, text_arrays(doc)) for doc in docs]
    return EntityModel(fit_coherence(grids), **fit_importance(tasks, grids))


def fit_coherence(grids: Sequence[EntityGrid]) -> np.ndarray:
    """Rank each article, and its opening alone, above shuffles of it."""
    rng = np.random.default_rng(0)
    differences = []
    for grid in grids:
        for document in np.unique(grid.document):
            whole = np.flatnonzero(grid.document == document)
            for rows in (whole, whole[:6]):
                original = coherence_features(grid.reordered(rows))
                for _ in range(SHUFFLES):
                    shuffled = coherence_features(grid.reordered(rng.permutation(rows)))
                    differences.append((original - shuffled) * np.sqrt(len(rows)))
    table = np.array(differences)
    return _fit(np.vstack([table, -table]), np.repeat([1.0, 0.0], len(table)), 0.1)


def fit_importance(tasks: Sequence[Task], grids: Sequence[EntityGrid]) -> dict[str, Any]:
    table = np.vstack([entity_features(grid) for grid in grids])
    target = np.concatenate([_share_of_references(*pair) for pair in zip(tasks, grids)])
    names = [name for grid in grids for name in grid.entities]
    known = sorted(name for name, count in Counter(names).items() if count >= LEAST_CLUSTERS)
    number = {name: i for i, name in enumerate(known)}
    rows = np.flatnonzero([name in number for name in names])
    fallback = _fit(table[:, :FREQUENCY_FEATURES], target, 10)
    if not len(rows):
        return {"fallback": fallback, "known": np.zeros(table.shape[1]), "offsets": {}}
    places = np.arange(len(rows)), [number[names[row]] for row in rows]
    own = sparse.csr_array((np.full(len(rows), 0.3), places))  # small, so as to shrink them most
    weights = _fit(sparse.hstack([table[rows], own]), target[rows], 10)
    return {
        "fallback": fallback,
        "known": weights[: table.shape[1]],
        "offsets": {name: round(0.3 * w, 2) for name, w in zip(known, weights[table.shape[1] :])},
    }


def _share_of_references(task: Task, grid: EntityGrid) -> np.ndarray:
    summaries = [set(text_arrays(blank("en")(text)).terms) for text in references(task)]
    stems = [describer("en")(name)[1] for name in grid.entities]
    return np.array([np.mean([stem in summary for summary in summaries]) for stem in stems])


def _fit(table: Any, target: np.ndarray, strength: float) -> np.ndarray:
    """Logistic regression on targets between 0 and 1."""
    both = sparse.vstack([sparse.csr_array(table)] * 2, format="csr")
    model = LogisticRegression(C=strength, fit_intercept=False, max_iter=1000)
    model.fit(both, np.repeat([1, 0], len(target)), np.concatenate([target, 1 - target]))
    return model.coef_[0].round(4)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", type=Path)
    parser.add_argument("output", type=Path, help="the weights file to write")
    args = parser.parse_args()
    nlp = spacy.load("en_core_web_sm", exclude=["lemmatizer", "ner"])
    try:
        tasks = read_tasks(args.tasks)
        model = train_entities(tasks, [nlp(join(nlp, task["documents"])) for task in tasks])
        args.output.parent.mkdir(parents=True, exist_ok=True)
        partial = partial_path(args.output)
        partial.write_bytes(model.to_bytes())
        partial.replace(args.output)
    except SummarizerError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
