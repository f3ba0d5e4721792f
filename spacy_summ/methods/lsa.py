"""Rank by latent semantic analysis, with or without coreference chains."""

from dataclasses import dataclass

import numpy as np
from spacy.util import registry

from ..analysis.lsa.scorer import LsaScorer
from .building.ranked import MAX_SIMILARITY, MIN_WORDS, Ranked
from .plan import Method, Request


@registry.misc("spacy_summ.Lsa.v1")
def make_lsa(
    rule: str = LsaScorer.rule,
    weighting: str = LsaScorer.weighting,
    cutoff: float = LsaScorer.cutoff,
    anaphora: str = LsaScorer.anaphora,
    chain_weight: float = LsaScorer.chain_weight,
    min_words: int = MIN_WORDS,
    max_similarity: float = MAX_SIMILARITY,
) -> Method:
    scorer = LsaScorer(rule, weighting, cutoff, anaphora, chain_weight)
    return Lsa(min_words, max_similarity, scorer)


@dataclass(frozen=True)
class Lsa(Ranked):
    scorer: LsaScorer

    def scores(self, request: Request) -> np.ndarray:
        return self.scorer(request.doc, request.text, request.eligible)
