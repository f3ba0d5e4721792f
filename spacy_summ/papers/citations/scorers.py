"""The three ways to score a paper's sentences by its citations."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np
from spacy.util import registry
from spacy.vocab import Vocab

from ...checks import check_choice
from ...errors import SummarizerError
from ...lang.profile import Profile
from ...methods.building.steering import query_relevance
from ...methods.plan import Request
from ...models.encoder import unit
from ...models.pretrained import load_pretrained
from .library import Library, Scorer
from .network import CNN
from .overlap import PaperTerms, plain_words

QUERY_WEIGHT = 0.4
LONGEST_QUESTION = 30  # words; a longer query is an abstract
# Of the wording that the papers' descriptions share, beside the scorer's 1.
WORDS_WEIGHT = 1.5
PHRASES_WEIGHT = 1.0
MOST_SHARERS = 4  # papers; a phrase is worth no more for describing yet others
SATURATION = 15  # a word in one citing sentence of this many has most of its worth
SHORT = 3  # words added to each sentence's length, or a bare term would be the best sentence
FLOOR = 0.01  # every sentence is worth something, so that the budget is filled
BATCH = 32  # texts for a transformer
MOST_TOKENS = 128


@registry.misc("spacy_summ.CitationJaccard.v1")
def make_jaccard() -> Scorer:
    return jaccard


@registry.misc("spacy_summ.CitationEmbeddings.v1")
def make_embeddings(model: str | None = None) -> Scorer:
    """`model` is a transformer's name or folder. The default is the pipeline's word vectors."""
    return partial(embeddings, model=model)


@registry.misc("spacy_summ.CitationCNN.v1")
def make_cnn(
    summary: str = "community", target: str = "average", path: str | None = None
) -> Scorer:
    """Predicts the `target` similarity to a kind of `summary`. `path` holds other weights."""
    return CNN(summary, target, path)


def find_scorer(scorer: str | Scorer) -> Scorer:
    if callable(scorer):
        return scorer
    makers: dict = {"cnn": make_cnn, "jaccard": make_jaccard, "embeddings": make_embeddings}
    check_choice("scorer", scorer, list(makers))
    return makers[scorer]()


def focused_scores(
    library: Library, scorer: Scorer, request: Request, weight: float
) -> tuple[np.ndarray, bool | None]:
    """Scores above 0 and up to 1 in each paper, and whether anything bears on the query."""
    likeness, weight = _likeness(library, request, weight)
    scores = np.asarray(scorer(library), dtype=float)
    if scores.shape != (len(library.text),) or not np.isfinite(scores).all():
        raise SummarizerError("A scorer must give a finite number for each sentence.")
    scores = _scaled(library, scores)
    if len(library.terms) > 1:
        scores = _scaled(library, scores + _on_subject(library))
    if likeness is not None:
        bears = np.bincount(library.text.document, likeness != 0)[library.text.document] > 0
        scores = (1 - weight * bears) * scores + weight * _scaled(library, likeness)
    # Rounding keeps the last bits of a sum from deciding between equals.
    return np.maximum(scores, FLOOR).round(5), None if likeness is None else bool(likeness.any())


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
    return library.by_paper(lambda terms: terms.cosine([terms.phrase(query)])[:, 0]), weight


def _on_subject(library: Library) -> np.ndarray:
    """How much each sentence has of the words and phrases by which the papers are described."""
    share, sharers = Counter[str](), Counter[tuple[str, str]]()
    for guides in (terms.guide_phrases for terms in library.terms):
        sharers.update({bigram for guide in guides for bigram in guide.bigrams})
        for guide in guides:
            share.update(dict.fromkeys(guide.terms, 1 / len(guides) / len(library.terms)))
    bigram_worth = {bigram: min(count, MOST_SHARERS) for bigram, count in sharers.items()}

    def by_words(terms: PaperTerms) -> np.ndarray:
        worth = 1 - np.exp(-SATURATION * np.array([share.get(stem, 0) for stem in terms.stems]))
        return terms.mean_by_word(worth, SHORT) ** 2

    words = _scaled(library, library.by_paper(by_words))
    phrases = _scaled(library, library.by_paper(lambda terms: terms.mean_by_bigram(bigram_worth)))
    return WORDS_WEIGHT * words + PHRASES_WEIGHT * phrases


def _scaled(library: Library, scores: np.ndarray) -> np.ndarray:
    """From 0 up, with 1 for each paper's best sentence on its own work."""

    def scale(terms: PaperTerms) -> np.ndarray:
        values = scores[terms.rows] - min(scores[terms.rows].min(), 0)
        best = values[library.is_own_work[terms.rows]].max(initial=0)
        return values / (best or values.max() or 1)

    return library.by_paper(scale)


def jaccard(library: Library) -> np.ndarray:
    return library.by_paper(lambda terms: terms.jaccard(terms.guide_phrases) @ terms.guide_weights)


def embeddings(library: Library, model: str | None = None) -> np.ndarray:
    """The cosine of each sentence's centroid with those of the citing sentences."""

    def score(terms: PaperTerms) -> np.ndarray:
        texts = [*(sentence.text for sentence in library.text.sentences[terms.rows]), *terms.guides]
        if model:
            vectors = unit(_transformer_sums(model, texts))
        else:
            vectors = unit(_word_sums(library.doc.vocab, texts, library.text.language))
        return vectors[: terms.size] @ vectors[terms.size :].T @ terms.guide_weights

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


class HoldsScorer:
    """A method whose scorer's weights, if it has any, are saved with the pipeline."""

    scorer: Scorer

    def to_bytes(self) -> bytes:
        return self.scorer.to_bytes() if hasattr(self.scorer, "to_bytes") else b""

    def from_bytes(self, data: bytes) -> None:
        if hasattr(self.scorer, "from_bytes"):
            self.scorer.from_bytes(data)
