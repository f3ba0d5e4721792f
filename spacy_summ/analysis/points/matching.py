"""Two ways to find the sentences that are like one: by their words, and by an encoder."""

import numpy as np

from ...models.encoder import load_encoder, vectors
from ...text.arrays import TextArrays
from ..concepts import concepts
from .profiles import MANY, NEUTRAL, SIDE_WEIGHT, SPECIFIC, profile

SAME = 0.5  # cosine
SAME_ENCODED = 0.7  # likeness by the encoder
ABOVE_USUAL = 0.38  # among many texts: of the way from their usual likeness to 1
COMPARED = 100  # sentences, to find what is usual
MOST_ENCODED = 800  # sentences
LONGEST_REMARK = 20  # words


class Index:
    """For each term, those of `sentences` that have it."""

    def __init__(self, text: TextArrays, sentences: np.ndarray) -> None:
        self.text, self.sentences, self.profile = text, sentences, profile(text)
        table, place = concepts(text), np.full(len(text), -1)
        place[sentences] = np.arange(len(sentences))
        entries = slice(table.entry_concept.searchsorted(len(text.terms)))
        holders = place[table.entry_sentence[entries]]
        self._holders = holders[holders >= 0]
        terms = table.entry_concept[entries][holders >= 0]
        self._bounds = terms.searchsorted(np.arange(len(text.terms) + 1))
        self._side, self._norm = self.profile.side[sentences], self.profile.norm[sentences]
        self._key = self.profile.key[sentences]

    def cosines(self, sentence: int) -> np.ndarray:
        """With each of `sentences`; negative where that takes the other side."""
        weight, _, side, norm, key = self.profile[:5]
        words = self.text.words_of(sentence)
        agreement = self._side * side[sentence]
        products, shared = np.zeros((2, len(agreement)))
        for term in sorted(set(self.text.words.term[words].tolist())):
            if weight[term]:
                holders = self._holders[self._bounds[term] : self._bounds[term + 1]]
                products[holders] += weight[term] ** 2
                shared[holders] += 1
        # Bare praise does not make the point of praise that says what for.
        may_agree = products > 0 if self.profile.specific[sentence] > SPECIFIC else True
        products += SIDE_WEIGHT[side[sentence]] ** 2 * ((agreement > 0) & may_agree)
        cosines = (products / (self._norm * norm[sentence])).round(6)
        if key[sentence] >= 0:
            cosines = np.maximum(cosines, SAME * (self._key == key[sentence]))
        cosines[self._swap_a_word(sentence, shared)] = 0
        return np.where(self.profile.opposes(sentence, self.sentences, shared), -1, cosines)

    def _swap_a_word(self, sentence: int, shared: np.ndarray) -> np.ndarray:
        """Those that are the same remark but for a word, which no list tells from its opposite."""
        length, size = self.text.word_count, self.profile.size
        if self.profile.side[sentence] != NEUTRAL or length[sentence] > LONGEST_REMARK:
            return np.zeros(len(shared), dtype=bool)
        differs = (size[self.sentences] - shared == 1) & (size[sentence] - shared == 1)
        is_as_long = abs(length[self.sentences] - length[sentence]) <= 1
        return differs & is_as_long & (self._side == NEUTRAL) & (shared > 0)


class Meanings:
    """The encoder's vectors for the commonest wordings among `sentences`."""

    def __init__(self, text: TextArrays, encoder: str, sentences: np.ndarray) -> None:
        self.text, self.encoder, self._is_many = text, encoder, len(text.sources) >= MANY
        wordings, self._row, uses = np.unique(
            text.wording[sentences], return_inverse=True, return_counts=True
        )
        self._encoded = np.argsort(-uses, kind="stable")[:MOST_ENCODED]
        self._vectors = self._of(wordings[self._encoded].tolist())
        self._size, self._same = len(wordings), SAME_ENCODED
        if self._is_many and self._size >= MANY:
            some = self._vectors[:COMPARED]
            usual = float(np.median(load_encoder(encoder).likeness(some, some)))
            self._same = min(usual + ABOVE_USUAL * (1 - usual), SAME_ENCODED)

    def alike(self, sentence: int) -> np.ndarray:
        is_alike = np.zeros(self._size, dtype=bool)
        likeness = load_encoder(self.encoder).likeness(self._of([sentence]), self._vectors)
        is_alike[self._encoded] = likeness[0] >= self._same
        return is_alike[self._row]

    def _of(self, sentences: list[int]) -> np.ndarray:
        return vectors(self.text, self.encoder, map(self._wording, sentences))

    def _wording(self, sentence: int) -> str:
        """Without the subject of many texts, which would make any two of them alike."""
        text, words = self.text, self.text.words_of(sentence)
        is_subject = profile(text).is_subject[text.words.term[words]]
        if not self._is_many or not is_subject.any() or is_subject.all():
            return text.sentences[sentence].text
        return " ".join(map(text.tokens.form, text.words.token[words][~is_subject].tolist()))
