"""The three ways to score a paper's sentences by its citations."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from spacy.util import registry
from thinc.api import Model

from ...checks import check_choice
from ...errors import SummarizerError
from ...methods.building.steering import query_relevance
from ...methods.plan import Request
from .embeddings import centroids, transformer_centroids
from .features import sentence_features
from .library import Library, Scorer
from .network import FORMAT, column, load_network, network_bytes
from .overlap import PaperTerms
from .subject import shared_phrases, shared_words

QUERY_WEIGHT = 0.4
LONGEST_QUESTION = 30  # words; a longer query is an abstract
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
    return CNN(column(summary, target), path)


SCORERS: dict[str, Callable[[], Scorer]] = {
    "cnn": make_cnn,
    "jaccard": make_jaccard,
    "embeddings": make_embeddings,
}


def find_scorer(scorer: str | Scorer) -> Scorer:
    if callable(scorer):
        return scorer
    check_choice("scorer", scorer, list(SCORERS))
    return SCORERS[scorer]()


def focused_scores(
    library: Library, scorer: Scorer, request: Request, weight: float
) -> tuple[np.ndarray, bool | None]:
    """Scores above 0 and up to 1 in each paper, and whether anything bears on the query."""
    likeness, weight = _likeness(library, request, weight)
    scores = np.asarray(scorer(library), dtype=float)
    if scores.shape != (len(library.text),) or not np.isfinite(scores).all():
        raise SummarizerError("A scorer must give a finite number for each sentence.")

    subject = []
    if len(library.terms) > 1:
        subject = [(WORDS_WEIGHT, shared_words(library)), (PHRASES_WEIGHT, shared_phrases(library))]

    def relative(terms: PaperTerms) -> np.ndarray:
        def scaled(values: np.ndarray) -> np.ndarray:
            return _scaled(values, library.is_own_work[terms.rows])

        on_subject = sum(factor * scaled(shared[terms.rows]) for factor, shared in subject)
        mixed = scaled(scaled(scores[terms.rows]) + on_subject)
        if likeness is not None and likeness[terms.rows].any():
            mixed = (1 - weight) * mixed + weight * scaled(likeness[terms.rows])
        return mixed

    # Rounding keeps the last bits of a sum from deciding between equals.
    focused = np.maximum(by_paper(library, relative), FLOOR).round(5)
    return focused, None if likeness is None else bool(likeness.any())


def _likeness(library: Library, request: Request, weight: float) -> tuple[np.ndarray | None, float]:
    """Each sentence's likeness to the query, and the share of a score that it makes up. A
    question asks for one thing, so it steers three times over."""
    query = (request.query or "").strip()
    if not query or not weight:
        return None, 0
    is_question = len(query.split()) <= LONGEST_QUESTION
    if is_question or request.encoder:
        relevance = query_relevance(request)
        likeness = relevance.sentences if relevance else np.zeros(len(library.text))
        return likeness, 1 - (1 - weight) ** 3 if is_question else weight
    return by_paper(library, lambda terms: terms.cosine(terms.phrases([query]))[:, 0]), weight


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


class CNN:
    def __init__(self, column: int, path: str | None = None) -> None:
        self.column, self.path = column, path
        # Not read yet: a saved pipeline has its own copy, and the file may be gone.
        self._weights: bytes | None = None

    def __call__(self, library: Library) -> np.ndarray:
        network = self._network()
        return by_paper(
            library,
            lambda terms: network.predict(sentence_features(library, terms))[:, self.column],
        )

    def to_bytes(self) -> bytes:
        return network_bytes(self._network())

    def from_bytes(self, data: bytes) -> None:
        load_network(data)
        self._weights = data

    def _network(self) -> Model:
        if self._weights is None:
            self._weights = FORMAT.read(self.path)
        return load_network(self._weights)


class HoldsScorer:
    """A method whose scorer's weights, if it has any, are saved with the pipeline."""

    scorer: Scorer

    def to_bytes(self) -> bytes:
        return self.scorer.to_bytes() if hasattr(self.scorer, "to_bytes") else b""

    def from_bytes(self, data: bytes) -> None:
        if hasattr(self.scorer, "from_bytes"):
            self.scorer.from_bytes(data)
