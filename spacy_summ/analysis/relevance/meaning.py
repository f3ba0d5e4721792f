"""What an encoder adds, for the sentences that words and word vectors leave in doubt."""

import numpy as np

from ...models.encoder import encoded, load_encoder, unit
from ...text.arrays import TextArrays
from .features import Features

FEWEST, MOST = 12, 200
LEFT_OUT = 0.005  # the chance that the answer is not among those encoded


def in_doubt(logits: np.ndarray, can_answer: np.ndarray) -> np.ndarray:
    order = np.argsort(-logits, kind="stable")
    order = order[can_answer[order]]
    held = np.exp(logits[order] - logits[order[0]]).cumsum()
    return order[: np.clip(held.searchsorted((1 - LEFT_OUT) * held[-1]) + 1, FEWEST, MOST)]


def meaning(
    arrays: TextArrays,
    query: str,
    encoder: str,
    sentences: np.ndarray,
    logits: np.ndarray,
    words: Features,
) -> tuple[np.ndarray, np.ndarray]:
    """Compares whole texts, and also each token of the query with its nearest in the sentence,
    as ColBERT does (Khattab and Zaharia 2020). Gives a row of features for each of `sentences`,
    and one row for whether any of them answers, which does not depend on shared words."""
    model = load_encoder(encoder)
    strings = [model.prefix + _placed(arrays, sentence) for sentence in sentences]
    asked, *candidates = encoded(arrays, encoder, [model.query_prefix + query, *strings])
    whole = model.likeness(np.array([each[0] for each in candidates]), asked[0])
    asked_tokens = asked[2:-1] if len(asked) > 3 else asked[1:]  # less those that frame any text
    targets = np.vstack([unit(asked_tokens), asked[0]])
    nearest = np.array([model.likeness(unit(each[1:]), targets).max(axis=0) for each in candidates])
    nearest, to_whole = nearest[:, :-1], nearest[:, -1]

    weight = np.linalg.norm(asked_tokens, axis=1)
    weight /= weight.sum() or 1
    spread, sharp = nearest.std(axis=0) + 1e-6, np.exp(10 * (nearest - nearest.max(axis=0)))
    is_beside = arrays.paragraph[sentences, None] == arrays.paragraph[sentences]
    tokens, in_paragraph = nearest @ weight, (is_beside[:, :, None] * nearest).max(axis=1) @ weight
    in_text = np.full(len(arrays) + 1, whole.min())
    in_text[sentences] = whole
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
            in_text[sentences - 1],
            in_text[sentences + 1],
        ]
    )
    best = compared.max(axis=1, keepdims=True)
    by_words = np.maximum(logits[sentences] - np.logaddexp.reduce(logits), -16) / 4
    columns = [by_words, 2 * whole, tokens, *(4 * (compared - best))]
    table = np.hstack([np.array(columns).T, words.table[sentences, words.first_general :]])
    overall = [*(2 * best[[0, 3, 5, 6, 7], 0]), np.log(min(len(asked_tokens), 30)) / 2]
    return table, np.array([overall])


def _placed(arrays: TextArrays, sentence: int) -> str:
    """The sentence after its heading, its speaker and, among several documents, its title."""
    section = arrays.section[sentence]
    labels = (
        arrays.sources[arrays.document[sentence]].title if len(arrays.sources) > 1 else None,
        arrays.outline[section].title if section >= 0 else None,
        arrays.speaker_of(sentence),
    )
    shown = [label[:100] for label in dict.fromkeys(labels) if label]
    return ": ".join([*shown, arrays.sentences[sentence].text])
