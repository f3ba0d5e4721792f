"""Cover the most valuable unigrams and bigrams, counting each once."""

import numpy as np
from spacy.util import registry

from ..analysis.concepts import concepts, counted_weights
from .candidates import readable_plan
from .plan import Method, Plan, Request

UNIGRAM_SHARE = 0.25
SHORT = 8


@registry.misc("spacy_summ.Coverage.v1")
def make_coverage() -> Method:
    return coverage


def coverage(request: Request) -> Plan:
    text = request.text
    found = concepts(text)
    weights = counted_weights(text) * np.where(found.is_bigram, 1, UNIGRAM_SHARE)
    density = found.sum_by_sentence(weights) / np.maximum(text.word_count, 2 * SHORT)
    return readable_plan(request, density, np.zeros(len(text)), weights)
