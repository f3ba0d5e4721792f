"""How well each sentence answers a query."""

import re
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ...lang.frequency import is_everyday
from ...text.arrays import TextArrays
from ..chains import Chains, available_chains
from .features import features
from .index import index
from .network import FORMAT, expected_row, load_weights, logits
from .question import Question
from .years import is_of_another_year

# Logits of the chance that the text answers. A lost answer costs more than a false hope.
MATCHED, ELSEWHERE = -1.6, -3.0
NOT_AN_ANSWER = 5.0  # taken from the logit of a heading, a reference and the like
LITERAL = 2.0  # added for all the query's words, which the reworded training questions avoid
NEAR = 0.35  # a cosine; where no word comes so near, an unlikely match is none
SOFTNESS = 2.0
FAR = 0.1  # of the best odds; a sentence with less, and no word of the query, does not bear on it
SAME_QUESTION = 0.7  # of the query's words
MENTION = 0.2  # how much the sentence with most of the query's words bears on it, at least


class Relevance(NamedTuple):
    sentences: np.ndarray
    """How much each sentence bears on the query, from 0 to 1 for the best."""
    chances: np.ndarray
    """For each sentence, the chance that it is the one that answers. They sum to 1."""
    covered: np.ndarray
    """The share of the query's words that each sentence has, with its title and headings."""
    is_topic: bool
    """Whether the query names a subject at length, so that no one sentence can answer it."""
    matched: bool = True
    """Whether the text bears on the query. If not, it is only not sure to be on another subject."""


def relevance(
    doc: Doc,
    arrays: TextArrays,
    query: str | None,
    encoder: str | None = None,
    weights: bytes | None = None,
) -> Relevance | None:
    """`None` if there is no query, or if the text is surely on another subject. `weights` are those
    of a saved pipeline."""
    if not query or not len(arrays.words.term):
        return None
    chains = available_chains(doc, arrays)
    inputs = chains, query, encoder, weights
    return arrays.latest("relevance", inputs, lambda: _relevance(arrays, *inputs))


def _relevance(
    arrays: TextArrays,
    chains: Chains | None,
    query: str,
    encoder: str | None,
    weights: bytes | None,
) -> Relevance | None:
    searched = index(arrays, chains)
    question = Question(query, arrays.language, searched)
    if not question.is_content.any():
        return None
    networks, words = load_weights(weights), features(arrays, searched, question)
    scores = logits(networks.words.ranking, words.table) + LITERAL * words.covered**2
    others = ~searched.can_answer
    scores[others] = np.minimum(scores[others], scores[~others].max()) - NOT_AN_ANSWER
    match = logits(networks.words.matching, expected_row(words.table, scores))[0]
    if encoder:
        from .meaning import in_doubt, meaning

        doubted = in_doubt(scores, searched.can_answer)
        table, overall = meaning(arrays, query, encoder, doubted, scores, words)
        corrected = logits(networks.meaning.ranking, table)
        scores += (corrected - scores[doubted]).mean()
        scores[doubted] = corrected
        match = (match + logits(networks.meaning.matching, overall)[0]) / 2
    elif arrays.language.lang != "en" or _is_foreign(query):
        # Without vectors, any sentence may say it in other words.
        match = max(match, ELSEWHERE) if words.is_near.any() else ELSEWHERE
    elif match <= MATCHED and question.cosines[question.is_content].max() < NEAR:
        return None
    if match < ELSEWHERE:
        return None
    odds = np.exp(scores - scores.max())
    if arrays.speakers:
        _pass_to_replies(arrays, odds, words.covered)
    held = words.held * words.is_near * searched.can_answer
    bearing = odds ** (1 / SOFTNESS) * (words.is_near | (odds > FAR))
    bearing = np.maximum(bearing, MENTION * (held / (held.max() or 1)) ** 4)
    matched = match > MATCHED and not is_of_another_year(arrays, searched, query, words.undated)
    return Relevance(bearing, odds / odds.sum(), words.covered, question.is_topic, bool(matched))


def _is_foreign(query: str) -> bool:
    """Whether it is in another script, or has several words and few that are everyday English."""
    words = re.findall(r"[^\W\d]+", query.lower())
    is_english = 2 * sum(is_everyday(word, "en") for word in words) >= len(words)
    return not is_english and (len(words) > 2 or not any(map(str.isascii, words)))


def _pass_to_replies(arrays: TextArrays, odds: np.ndarray, covered: np.ndarray) -> None:
    """Where someone has asked much the same, the reply answers, though it may share no word."""
    for asking in np.flatnonzero(covered > SAME_QUESTION).tolist():
        if arrays.sentences[asking].text.endswith("?"):
            after = np.arange(asking + 1, min(asking + 3, len(arrays)))
            reply = after[
                arrays.is_prose[after] & (arrays.speaker[after] != arrays.speaker[asking])
            ]
            odds[reply] = np.maximum(odds[reply], odds[asking])


def shipped_weights() -> bytes:
    return FORMAT.read()
