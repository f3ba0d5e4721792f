"""The words by which a topic is shown."""

import numpy as np
from spacy.tokens import Doc

from ...lang.en.phrases import NOT_TOPICS
from ...text.arrays import TextArrays
from ..phrases import noun_phrases
from .model import TOP_WORDS, TopicModel

CONSIDERED = 50  # of a topic's top words


def topic_names(doc: Doc, text: TextArrays, model: TopicModel) -> list[list[str]]:
    """Each topic's top words, less those that name nothing, such as "non" and "including".

    A model of this one text also loses the words that the text seldom uses in noun phrases. A model
    of a corpus must have the same names in every Doc.
    """
    unfit = set(NOT_TOPICS if text.language.lang == "en" else ())
    if model.terms and all(term in text.term_number for term in model.terms):
        is_name = _is_name(doc, text)[[text.term_number[term] for term in model.terms]]
        unfit.update(word for word, fits in zip(model.words, is_name.tolist()) if not fits)
    tops = model.top_words(CONSIDERED)
    return [([word for word in top if word not in unfit] or top)[:TOP_WORDS] for top in tops]


def _is_name(doc: Doc, text: TextArrays) -> np.ndarray:
    """For each term: is it mostly in a noun phrase, and not the first half of a hyphenated word?"""
    phrases, token = noun_phrases(doc, text), text.words.token
    opened = phrases.start.searchsorted(token, "right")
    closed = phrases.end.searchsorted(token, "right")
    is_hyphen = np.array([string == "-" for string in text.tokens.strings])[text.tokens.string]
    is_prefix = np.append(is_hyphen[1:] & (text.tokens.start[1:] == text.tokens.end[:-1]), False)
    is_naming = (opened > closed) & ~is_prefix[token]
    return np.bincount(text.words.term, is_naming - 0.5, len(text.terms)) >= 0
