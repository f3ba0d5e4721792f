"""The second step of a question: from a name in a good sentence to the passage about it."""

import numpy as np

from .index import PASSAGE, Index
from .question import Question

SEEDS = 10


def links(index: Index, question: Question, promise: np.ndarray) -> np.ndarray:
    """Rows of a value for each sentence. `promise` is the share of the query that it has."""
    passage, (owner, subject) = index.passage, index.subjects
    count, words = passage[-1] + 1, len(index.is_name)
    term, sentence = index.term[:words], index.unit[:words]
    is_asked = (question.likeness == 1).any(axis=0)
    weight = index.weight[subject]
    weight = weight / np.maximum(np.bincount(owner, weight, count), 1e-6)[owner]
    asked = np.bincount(owner, weight * is_asked[subject], count) ** 3

    promise = promise + 0.3 * asked[passage]
    seeds = np.argsort(-promise, kind="stable")[:SEEDS]
    strength = np.exp(4 * (promise[seeds] - promise[seeds[0]]))
    seed_of = np.full(len(passage), len(seeds))
    seed_of[seeds] = np.arange(len(seeds))
    has = np.zeros((len(seeds) + 1, len(index.number)), dtype=bool)
    has[seed_of[sentence], term] = True
    named = np.array([np.bincount(owner, weight * row, count) for row in has[:-1, subject]]) ** 3
    named *= (1 - asked) * (passage[seeds, None] != np.arange(count))
    followed = (named * strength[:, None]).max(axis=0)
    from_asked = (named * asked[passage[seeds], None]).max(axis=0)

    # A rare name that a sentence shares with a seed of another passage, titles or not.
    is_new = index.is_name & ~is_asked[term]
    names, holders = term[is_new], sentence[is_new]
    shared = has[:-1, names] * (passage[seeds, None] != passage[holders])
    shared = shared * (index.weight[names] / np.sqrt(np.bincount(names)[names]))
    rows = np.zeros((3, len(passage)))
    np.maximum.at(rows[0], holders, 2 * (shared * strength[:, None]).max(axis=0))
    rows[1, seeds] = named.max(axis=1)
    rows[2, seeds] = 2 * shared.max(axis=1, initial=0)
    best = np.maximum.reduceat(promise, passage.searchsorted(np.arange(count)))
    of_passage = np.array([asked, followed, from_asked, best - best.max()])[:, passage]
    among_own = np.exp(6 * (promise - best[passage]))
    opens = index.starts[PASSAGE] == np.arange(len(passage))
    several = np.full(len(passage), min(asked.sum(), 2) / 2)
    return np.vstack([rows, of_passage, among_own, of_passage[:2] * opens, several])
