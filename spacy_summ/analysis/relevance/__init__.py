"""How well each sentence answers a query."""

from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ...text.arrays import TextArrays
from ..chains import Chains, available_chains
from .features import features
from .index import index
from .network import FORMAT, load_weights, logits
from .question import read_question

LENIENCE = 1.6  # added to the logit of a match: a lost answer costs more than a false hope
NOT_AN_ANSWER = 5.0  # taken from the logit of a heading, a reference and the like
SOFTNESS = 2.0
BY_MEANING_ALONE = 15.0  # logits for a likeness of 1; the networks have seen few such queries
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


def relevance(
    doc: Doc,
    text: TextArrays,
    query: str | None,
    encoder: str | None = None,
    weights: bytes | None = None,
) -> Relevance | None:
    """`None` if there is no query, or if nothing in the text answers it. `weights` are those of
    a saved pipeline."""
    if not query or not len(text.words.term):
        return None
    chains = available_chains(doc, text)
    inputs = chains, query, encoder, weights
    return text.latest("relevance", inputs, lambda: _relevance(text, *inputs))


def _relevance(
    text: TextArrays, chains: Chains | None, query: str, encoder: str | None, weights: bytes | None
) -> Relevance | None:
    searched = index(text, chains)
    question = read_question(query, text.language, searched)
    if not question.is_content.any():
        return None
    networks, words = load_weights(weights), features(text, searched, question)
    scores = logits(networks.words.ranking, words.table) - NOT_AN_ANSWER * ~searched.can_answer
    is_near, match = words.is_near, -np.inf
    if is_near.any():
        match = logits(networks.words.matching, words.table[[scores.argmax()]])[0] + LENIENCE
    if encoder:
        from .meaning import in_doubt, meaning

        doubted = in_doubt(scores, searched.can_answer, match > 0)
        found = meaning(text, query, encoder, doubted, scores, words)
        corrected = logits(networks.meaning.ranking, found.table)
        if match <= 0:
            corrected += BY_MEANING_ALONE * found.likeness
        scores += (corrected - scores[doubted]).mean()
        scores[doubted] = corrected
        is_near[doubted] |= found.is_near
        by_meaning = logits(networks.meaning.matching, found.overall)[0] + LENIENCE
        match = by_meaning + max(match, 0)
    if match <= 0:
        return None
    odds = np.exp(scores - scores[is_near].max(), where=is_near, out=np.zeros(len(text)))
    if text.speakers:
        _pass_to_replies(text, odds, words.covered)
    held = words.held * is_near * searched.can_answer
    bearing = np.maximum(odds ** (1 / SOFTNESS), MENTION * (held / (held.max() or 1)) ** 4)
    return Relevance(bearing, odds / odds.sum(), words.covered, question.is_topic)


def _pass_to_replies(text: TextArrays, odds: np.ndarray, covered: np.ndarray) -> None:
    """Where someone has asked much the same, the reply answers, though it may share no word."""
    for asking in np.flatnonzero(covered > SAME_QUESTION).tolist():
        if text.sentences[asking].text.endswith("?"):
            after = np.arange(asking + 1, min(asking + 3, len(text)))
            reply = after[text.is_prose[after] & (text.speaker[after] != text.speaker[asking])]
            odds[reply] = np.maximum(odds[reply], odds[asking])


def shipped_weights() -> bytes:
    return FORMAT.read()
