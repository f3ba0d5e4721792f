"""The three ways to score a paper's sentences by its citations."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from spacy.util import registry

from ...errors import SummarizerError
from .embeddings import centroids, transformer_centroids
from .features import sentence_features
from .library import Library, Scorer
from .network import column, load_network, read_weights
from .overlap import PaperTerms
from .subject import shared_phrases, shared_words

QUERY_WEIGHT = 0.4
# Of the wording that the papers' descriptions share, beside the scorer's 1.
WORDS_WEIGHT = 1.5
PHRASES_WEIGHT = 1.0
FLOOR = 0.01  # every sentence is worth something, so that the budget is filled


@registry.misc("spacy_summ.CitationJaccard.v1")
def make_jaccard() -> Scorer:
    return jaccard


@registry.misc("spacy_summ.CitationEmbeddings.v1")
def make_embeddings(model: str | None = None) -> Scorer:
    """`model` is a transformer's name or folder. The default is the pipeline's word vectors."""
    return Embeddings(model)


@registry.misc("spacy_summ.CitationCNN.v1")
def make_cnn(
    summary: str = "community", target: str = "average", path: str | None = None
) -> Scorer:
    """Predicts the `target` similarity to a kind of `summary`. `path` holds other weights."""
    weights = read_weights(path)
    load_network(weights)
    return CNN(weights, column(summary, target))


SCORERS: dict[str, Callable[[], Scorer]] = {
    "cnn": make_cnn,
    "jaccard": make_jaccard,
    "embeddings": make_embeddings,
}


def find_scorer(scorer: str | Scorer) -> Scorer:
    if callable(scorer):
        return scorer
    if scorer not in SCORERS:
        raise SummarizerError(f"Unknown scorer {scorer!r}. Choose from: {', '.join(SCORERS)}.")
    return SCORERS[scorer]()


def focused_scores(
    library: Library, scorer: Scorer, query: str | None, weight: float
) -> np.ndarray:
    """Scores above 0 and up to 1 in each paper; `weight` of each is likeness to the query."""
    scores = np.asarray(scorer(library), dtype=float)
    if scores.shape != (len(library.text),) or not np.isfinite(scores).all():
        raise SummarizerError("A scorer must give a finite number for each sentence.")

    subject = []
    if len(library.terms) > 1:
        subject = [(WORDS_WEIGHT, shared_words(library)), (PHRASES_WEIGHT, shared_phrases(library))]

    def relative(terms: PaperTerms) -> np.ndarray:
        def scaled(values: np.ndarray) -> np.ndarray:
            return _scaled(values, library.is_own_work[terms.rows])

        own = scaled(scores[terms.rows])
        own = scaled(own + sum(factor * scaled(shared[terms.rows]) for factor, shared in subject))
        if query and weight:
            own = (1 - weight) * own + weight * scaled(terms.cosine(terms.phrases([query]))[:, 0])
        return own

    # Rounding keeps the last bits of a sum from deciding between equals.
    return np.maximum(by_paper(library, relative), FLOOR).round(5)


def _scaled(values: np.ndarray, counted: np.ndarray) -> np.ndarray:
    values = values - min(values.min(), 0)
    return values / (values[counted].max(initial=0) or values.max() or 1)


def by_paper(library: Library, score: Callable[[PaperTerms], np.ndarray]) -> np.ndarray:
    scores = np.zeros(len(library.text))
    for terms in library.terms:
        scores[terms.rows] = score(terms)
    return scores


def jaccard(library: Library) -> np.ndarray:
    return by_paper(library, lambda terms: terms.jaccard(terms.guide_phrases) @ terms.guides[1])


@dataclass(frozen=True)
class Embeddings:
    model: str | None = None

    def __call__(self, library: Library) -> np.ndarray:
        def score(terms: PaperTerms) -> np.ndarray:
            texts, weights = terms.guides
            texts = [*texts, *(sentence.text for sentence in library.text.sentences[terms.rows])]
            if self.model:
                vectors = transformer_centroids(self.model, texts)
            else:
                vectors = centroids(library.doc.vocab, texts, library.text.language)
            vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
            return vectors[len(weights) :] @ vectors[: len(weights)].T @ weights

        return by_paper(library, score)


@dataclass(frozen=True)
class CNN:
    weights: bytes = field(repr=False)
    column: int

    def __call__(self, library: Library) -> np.ndarray:
        network = load_network(self.weights)
        return by_paper(
            library,
            lambda terms: network.predict(sentence_features(library, terms))[:, self.column],
        )
