"""The two networks. They are small, so they run on the CPU even beside a transformer.

Vectors of terms, words and sentences are worked out once, and summed for each row that links them.
"""

from typing import Any

from thinc.api import Dropout, Linear, Model, add, chain, use_ops, zero_init

from ...models.layers import (
    feature_sum,
    field,
    pooled,
    rectify,
    row_sum,
    standardized,
    summed,
    with_mean,
)
from .cues import CUE_COUNT
from .sentence_features import NEIGHBOURS

LABELS = (
    "key_point",
    "main_point",
    "junk",
    "needs_context",
    "decision",
    "action",
    "overlap",
    "news",
)
RARELY = -3.0  # the logit that training starts from: little gets into a summary
TOKEN_WIDTH, SENTENCE_WIDTH, CONTEXT_WIDTH = 32, 64, 48
PHRASE_ROWS, PHRASE_WIDTH = 2**16, 3
DROPOUT = 0.1


@use_ops("numpy")
def concept_scorer(width: int) -> Model:
    """The logit that a person's summary has the concept: from its own features, its terms, the
    cue words around it and the sentences that have it."""
    wide = 2 * width
    alone: Model = add(
        chain(standardized("sentences"), Linear(wide)), _cues("sentence_cues", 3, wide)
    )
    in_context = row_sum(chain(alone, rectify(), Linear(3 * width)), "window", 3)
    terms: Model = chain(standardized("terms"), Linear(width), rectify(), Linear(3 * width))
    hidden: Model = add(
        chain(standardized("concepts"), Linear(width)),
        row_sum(terms, "concept_terms", 3),
        _cues("concept_cues", 5, width),
        row_sum(chain(in_context, rectify(), Linear(2 * width)), "concept_sentences", 2),
    )
    model: Model = chain(hidden, rectify(), Linear(width // 2), rectify(), _output(1))
    model.attrs["width"] = width
    return model


@use_ops("numpy")  # with BLIS, whose sums do not depend on the batch
def sentence_scorer() -> Model:
    """A logit for each of `LABELS`: a convolution over a sentence's words and the features of its
    place make its vector, which is read with its neighbours' and its document's. To that is added a
    linear model of its words and phrases."""
    words: Model = add(
        chain(field("word_vectors"), Linear(3 * TOKEN_WIDTH)),
        _cues("word_cues", 1, 3 * TOKEN_WIDTH),
    )
    wording = pooled(chain(row_sum(words, "token_window", 3), rectify()), "sentence_tokens")
    alone: Model = add(
        chain(wording, Dropout(DROPOUT), Linear(SENTENCE_WIDTH)),
        chain(standardized("sentences"), Linear(SENTENCE_WIDTH)),
    )
    in_document = with_mean(chain(alone, rectify(), Dropout(DROPOUT)), "document_sentences")
    parts: Model = chain(in_document, Linear(NEIGHBOURS * CONTEXT_WIDTH))
    phrases: Model = chain(field("token_keys"), feature_sum(PHRASE_ROWS, PHRASE_WIDTH, scale=0))
    return add(
        chain(row_sum(parts, "neighbours", NEIGHBOURS), rectify(), _output(len(LABELS))),
        chain(summed(phrases, "sentence_tokens"), Linear(len(LABELS))),
    )


def _cues(name: str, parts: int, width: int) -> Model:
    return chain(field(name), feature_sum(parts * CUE_COUNT, width, scale=0))


def _output(size: int) -> Model:
    return Linear(size, init_W=zero_init, init_b=_rarely)


def _rarely(ops: Any, shape: tuple[int]) -> Any:
    return ops.alloc1f(*shape) + RARELY
