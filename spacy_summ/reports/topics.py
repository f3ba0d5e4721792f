"""A report's topics, which a filing's exhibits do not make."""

from dataclasses import replace

import numpy as np
from spacy.tokens import Doc

from ..analysis.discourse import discourse
from ..analysis.topics.assignment import (
    Topics,
    assign_topics,
    assigned_topics,
    stored_topics,
    topics_are_configured,
)
from ..analysis.topics.model import DEFAULT_TOPICS, bags, fit_topics, passages
from ..text.arrays import text_arrays
from .filings.parts import filing_parts


def report_topics(doc: Doc) -> Topics:
    arrays = text_arrays(doc)
    parts = filing_parts(arrays)
    if parts is None or (topics_are_configured(doc) and stored_topics(doc)):
        return assigned_topics(doc)
    group = np.where(arrays.is_prose & ~parts.exhibits, passages(arrays), -1)
    model = arrays.derived("filing topics", lambda: fit_topics(bags(arrays, group), DEFAULT_TOPICS))
    topics = assign_topics(doc, model, discourse(doc), "dominant")
    is_attached = parts.exhibits[arrays.sentences_at(topics.token_start)]
    return replace(topics, mass=topics.mass * ~is_attached[:, None])
