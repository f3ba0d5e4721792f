"""What an encoder adds, for the sentences that the words leave in doubt."""

from typing import NamedTuple

import numpy as np

from ...models.encoder import load_encoder, pooled, token_vectors, unit
from ...text.arrays import TextArrays
from .features import Features

FEWEST, MOST = 4, 20
MOST_UNMATCHED = 200  # if the query's words are not in the text, any sentence may answer it
DOUBT = 9.0  # a sentence whose logit is further than this below the best is out of the question


class Meaning(NamedTuple):
    table: np.ndarray
    """A row for each sentence that was encoded."""
    overall: np.ndarray
    """One row, for whether any of them answers. It does not depend on shared words."""
    likeness: np.ndarray
    """Of each sentence as a whole to the query."""
    is_near: np.ndarray


def in_doubt(logits: np.ndarray, can_answer: np.ndarray, has_words: bool) -> np.ndarray:
    order = np.argsort(-logits, kind="stable")
    order = order[can_answer[order]]
    if not has_words:
        return order[:MOST_UNMATCHED]
    return order[: np.clip((logits[order] > logits[order[0]] - DOUBT).sum(), FEWEST, MOST)]


def meaning(
    text: TextArrays,
    query: str,
    encoder: str,
    sentences: np.ndarray,
    logits: np.ndarray,
    words: Features,
) -> Meaning:
    """Compares whole texts, and also each token of the query with its nearest in the sentence,
    as ColBERT does (Khattab and Zaharia 2020)."""
    model = load_encoder(encoder)
    asked, *found = token_vectors(text, encoder, [query, *(_placed(text, i) for i in sentences)])
    whole = model.likeness(np.array(list(map(pooled, found))), pooled(asked))
    asked_tokens = asked[1:-1] if len(asked) > 2 else asked  # without those that frame any text
    targets = np.vstack([unit(asked_tokens), pooled(asked)])
    nearest = np.array([model.likeness(unit(own), targets).max(axis=0) for own in found])
    nearest, to_whole = nearest[:, :-1], nearest[:, -1]

    weight = np.linalg.norm(asked_tokens, axis=1)
    weight /= weight.sum() or 1
    spread, sharp = nearest.std(axis=0) + 1e-6, np.exp(10 * nearest)
    is_beside = text.paragraph[sentences, None] == text.paragraph[sentences]
    tokens, in_paragraph = nearest @ weight, (is_beside[:, :, None] * nearest).max(axis=1) @ weight
    compared = np.array(
        [
            whole,
            (is_beside * whole).max(axis=1),
            is_beside @ whole / is_beside.sum(axis=1),
            to_whole,
            sharp / sharp.sum(axis=0) @ weight,
            nearest.min(axis=1),
            2 * tokens,
            2 * in_paragraph,
            2 * nearest @ spread / spread.sum(),
        ]
    )
    best = compared.max(axis=1, keepdims=True)
    by_words = np.maximum(logits[sentences] - np.logaddexp.reduce(logits), -16) / 4
    columns = [by_words, 2 * whole, tokens, *(4 * (compared - best))]
    table = np.hstack([np.array(columns).T, words.table[sentences, words.first_general :]])
    overall = [*(2 * best[[0, 3, 5, 6, 7], 0]), np.log(min(len(asked_tokens), 30)) / 2]
    return Meaning(table, np.array([overall]), whole, whole >= 0.6 * whole.max())


def _placed(text: TextArrays, sentence: int) -> str:
    """The sentence after its title, its heading and its speaker."""
    section = text.section[sentence]
    labels = (
        text.sources[text.document[sentence]].title,
        text.outline[section].title if section >= 0 else None,
        text.speaker_of(sentence),
    )
    own = text.sentences[sentence].text
    return ": ".join([*(label[:100] for label in dict.fromkeys(labels) if label), own])
