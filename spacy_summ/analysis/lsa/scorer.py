"""Score sentences by latent semantic analysis.

Steinberger, Kabadjov, Poesio and Sanchez-Graillet (2005), "Improving LSA-based Summarization with
Anaphora Resolution", which also states Gong and Liu's rule.
"""

from dataclasses import asdict, dataclass, replace

import numpy as np
from spacy.tokens import Doc

from ...checks import check_choice, check_range
from ...text.annotations import store_values, stored_values
from ...text.arrays import TextArrays
from ..chains import required_chains
from ..vectors import Vectors, term_counts
from .chain_terms import added_counts, substituted_counts
from .svd import Dimensions, truncated_svd

_NAME, _VERSION = "lsa", 1


@dataclass(frozen=True)
class LsaScorer:
    rule: str = "length"
    weighting: str = "boolean"
    cutoff: float = 0.5
    anaphora: str = "none"
    chain_weight: float = 2.0

    def __post_init__(self) -> None:
        check_choice("rule", self.rule, ("length", "gong-liu"))
        check_choice("weighting", self.weighting, ("boolean", "tf-isf"))
        check_range("cutoff", self.cutoff, 0, 1)
        check_choice("anaphora", self.anaphora, ("none", "substitution", "addition"))
        check_range("chain_weight", self.chain_weight, 0, 1000)

    def __call__(self, doc: Doc, text: TextArrays, eligible: np.ndarray) -> np.ndarray:
        """`scores`, under any settings that `summ_lsa` was given too. It has the last word."""
        stored = stored_values(doc, _NAME, _VERSION, text.token_start)
        if stored is None:
            return self.scores(doc, text, eligible)
        theirs = stored["settings"]
        scorer = replace(self, **{k: v for k, v in theirs.items() if v != getattr(LsaScorer, k)})
        has_same_choice = scorer.rule == "length" or (eligible == text.is_prose).all()
        if asdict(scorer) == theirs and has_same_choice:
            return np.array(stored["scores"], dtype=float)
        return scorer.scores(doc, text, eligible)

    def scores(self, doc: Doc, text: TextArrays, eligible: np.ndarray) -> np.ndarray:
        """A score for each sentence. Only `eligible` ones can stand for a dimension."""
        if not len(text):
            return np.zeros(0)
        vectors = self.vectors(doc, text)
        if self.rule == "length":
            return vector_lengths(truncated_svd(vectors, self.cutoff))
        return gong_liu_scores(truncated_svd(vectors, 0), eligible)

    def vectors(self, doc: Doc, text: TextArrays) -> Vectors:
        if self.anaphora == "none":
            return self._weighted(term_counts(text))
        chains = required_chains(doc, text)
        if self.anaphora == "substitution":
            return self._weighted(substituted_counts(text, chains))
        weights = np.repeat([1, self.chain_weight], [len(text.terms), len(chains)])
        return self._weighted(added_counts(text, chains)).weighted(weights)

    def _weighted(self, counts: Vectors) -> Vectors:
        return counts.boolean() if self.weighting == "boolean" else counts.weighted(counts.isf())


def store_scores(doc: Doc, text: TextArrays, scorer: LsaScorer, scores: np.ndarray) -> None:
    values = {"settings": asdict(scorer), "scores": scores.tolist()}
    store_values(doc, _NAME, _VERSION, values, text.token_start)


def vector_lengths(dimensions: Dimensions) -> np.ndarray:
    """Steinberger and Ježek's rule: the length of a sentence's vector in the reduced space."""
    return np.sqrt(dimensions.sentences**2 @ dimensions.values**2)


def gong_liu_scores(dimensions: Dimensions, eligible: np.ndarray) -> np.ndarray:
    """Gong and Liu's rule: 1/k for the best sentence not yet taken on the kth dimension.

    When the dimensions run out, the other sentences follow by the length of their vectors.
    """
    lengths = vector_lengths(dimensions)
    scores = lengths / (lengths.max() or 1) / (len(dimensions.values) + 1)
    free = eligible.copy()
    for place, axis in enumerate(dimensions.sentences.T[: free.sum()], 1):
        best = np.where(free, axis.round(9), -np.inf).argmax()
        scores[best], free[best] = 1 / place, False
    return scores
