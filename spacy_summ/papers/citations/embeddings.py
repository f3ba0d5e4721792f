"""Score by the centroids of sentences' embeddings, from a pipeline's vectors or a transformer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.vocab import Vocab

from ...errors import SummarizerError
from ...lang.profile import Profile
from ...models.encoder import unit
from ...models.pretrained import load_pretrained
from .library import Library
from .overlap import PaperTerms, plain_words

BATCH = 32
MOST_TOKENS = 128


@dataclass(frozen=True)
class Embeddings:
    model: str | None = None

    def __call__(self, library: Library) -> np.ndarray:
        def score(terms: PaperTerms) -> np.ndarray:
            texts, weights = terms.guides
            texts = [*texts, *(sentence.text for sentence in library.text.sentences[terms.rows])]
            if self.model:
                vectors = unit(_transformer_sums(self.model, texts))
            else:
                vectors = unit(_word_sums(library.doc.vocab, texts, library.text.language))
            return vectors[len(weights) :] @ vectors[: len(weights)].T @ weights

        return library.by_paper(score)


def _word_sums(vocab: Vocab, texts: Sequence[str], language: Profile) -> np.ndarray:
    """The sum of the vectors of each text's content words."""
    if not vocab.vectors.size:
        raise SummarizerError(
            "This scorer needs word vectors, and the pipeline has none. Use one that has them "
            "(python -m spacy download en_core_web_md), or set the scorer's `model`."
        )
    sums = np.zeros((len(texts), vocab.vectors_length))
    for row, text in zip(sums, texts):
        for word in plain_words(text, language):
            if word.lower() not in language.stop_words:
                form = word if vocab.has_vector(word) else word.lower()
                row += np.asarray(vocab.get_vector(form))
    return sums


def _transformer_sums(name: str, texts: Sequence[str]) -> np.ndarray:
    """The sum of the last layer's vectors over each text's tokens."""
    tokenizer, model = load_pretrained(name, "AutoModel")
    sums = np.zeros((len(texts), model.config.hidden_size))
    order = np.argsort([len(text) for text in texts], kind="stable")  # spares padding
    for start in range(0, len(texts), BATCH):
        rows = order[start : start + BATCH]
        batch = [texts[row] for row in rows]
        inputs = tokenizer(
            batch, padding=True, truncation=True, max_length=MOST_TOKENS, return_tensors="pt"
        )
        states = model(**inputs).last_hidden_state * inputs["attention_mask"][..., None]
        sums[rows] = states.sum(dim=1).numpy()
    return sums
