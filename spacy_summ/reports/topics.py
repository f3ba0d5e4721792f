"""A report's topics, which a filing's exhibits do not make."""

from spacy.tokens import Doc

from ..analysis.topics.assignment import Topics, assigned_topics
from ..text.arrays import text_arrays
from .filings.parts import filing_parts


def report_topics(doc: Doc) -> Topics:
    parts = filing_parts(text_arrays(doc))
    return assigned_topics(doc, ignored=parts.exhibits if parts else None)
