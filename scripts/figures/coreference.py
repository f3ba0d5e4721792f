"""Measures of coreference: MUC, B-cubed, CEAF-e, their mean (CoNLL F1), and GAP's F1.

A mention is any hashable value, such as a pair of offsets, and counts only if it matches exactly.
Scores of documents add up to the score of a corpus, as in the CoNLL-2012 shared task.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import astuple, dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment
from spacy.tokens import Doc

Clustering = Sequence[Collection[Hashable]]


@dataclass(frozen=True)
class Score:
    """The numerators and denominators of precision and recall."""

    correct: float = 0.0
    predicted: float = 0.0
    recalled: float = 0.0
    expected: float = 0.0

    def __add__(self, other: "Score") -> "Score":
        return Score(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other))))

    @property
    def precision(self) -> float:
        return self.correct / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.recalled / self.expected if self.expected else 0.0

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


def muc(gold: Clustering, predicted: Clustering) -> Score:
    """The share of links that the two sides have in common (Vilain et al. 1995)."""
    links = sum(shared - 1 for shared in _overlaps(gold, predicted).values())
    return Score(links, _size(predicted) - len(predicted), links, _size(gold) - len(gold))


def b_cubed(gold: Clustering, predicted: Clustering) -> Score:
    """The overlap of each mention's two chains, averaged over mentions (Bagga and Baldwin 1998)."""
    overlaps = _overlaps(gold, predicted).items()
    return Score(
        sum(shared**2 / len(predicted[guess]) for (_, guess), shared in overlaps),
        _size(predicted),
        sum(shared**2 / len(gold[truth]) for (truth, _), shared in overlaps),
        _size(gold),
    )


def ceaf_e(gold: Clustering, predicted: Clustering) -> Score:
    """The similarity of chains under their best one-to-one alignment (Luo 2005)."""
    similarity = np.zeros((len(gold), len(predicted)))
    for (truth, guess), shared in _overlaps(gold, predicted).items():
        similarity[truth, guess] = 2 * shared / (len(gold[truth]) + len(predicted[guess]))
    best = float(similarity[linear_sum_assignment(similarity, maximize=True)].sum())
    return Score(best, len(predicted), best, len(gold))


def conll_scores(documents: Iterable[tuple[Clustering, Clustering]]) -> dict[str, float]:
    """F1 by each measure, and their mean as "conll", over pairs of gold and predicted chains."""
    pairs = list(documents)
    scores = {
        measure.__name__: sum((measure(*pair) for pair in pairs), Score()).f1
        for measure in (muc, b_cubed, ceaf_e)
    }
    return {**scores, "conll": sum(scores.values()) / len(scores)}


def gap_score(decisions: Iterable[tuple[bool, bool]]) -> Score:
    """GAP's score (Webster et al. 2018) from a gold and a predicted answer for each name."""
    counts = Counter(decisions)
    hits = counts[True, True]
    return Score(hits, hits + counts[False, True], hits, hits + counts[True, False])


def links_pronoun_to_name(
    doc: Doc,
    chains: Iterable[Sequence[tuple[int, int]]],
    pronoun: Sequence[int],
    name: Sequence[int],
) -> bool:
    """Whether chains of token offsets join a pronoun and a name, both given in characters.

    A mention stands for the name if its head, or a word in apposition to its head, lies in the
    name. So "his wife, Mary" stands for Mary, and "Mary's brother" does not.
    """
    for chain in chains:
        spans = [doc[start:end] for start, end in chain]
        if any((span.start_char, span.end_char) == tuple(pronoun) for span in spans):
            return any(
                name[0] <= token.idx < name[1]
                for span in spans
                for token in span
                if token == span.root or (token.dep_ == "appos" and token.head == span.root)
            )
    return False


def character_chains(
    doc: Doc, chains: Iterable[Sequence[tuple[int, int]]]
) -> list[list[tuple[int, int]]]:
    """Chains of token offsets as character offsets, which is how task files give them."""
    return [[(doc[start].idx, doc[start:end].end_char) for start, end in chain] for chain in chains]


def _overlaps(gold: Clustering, predicted: Clustering) -> Counter[tuple[int, int]]:
    chain_of = {mention: number for number, chain in enumerate(predicted) for mention in chain}
    return Counter(
        (number, chain_of[mention])
        for number, chain in enumerate(gold)
        for mention in chain
        if mention in chain_of
    )


def _size(chains: Clustering) -> int:
    return sum(map(len, chains))
