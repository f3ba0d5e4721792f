"""A convolution over neighbouring sentences that predicts how much each resembles a summary."""

from functools import lru_cache

import numpy as np
from thinc.api import Dropout, Linear, Model, Relu, add, chain, expand_window, residual, zero_init

from ...analysis.phrases import is_among
from ...checks import check_choice
from ...models.weights import Weights, WeightsFormat, fill_network, network_arrays
from ...text.lexicon import CAPITAL, DIGIT
from ..english.cues import CUE_WORDS
from .library import Library
from .overlap import PaperTerms

SUMMARIES = ("abstract", "community", "human")
TARGETS = ("cosine", "rouge2", "average")
FEATURES = 34
WIDTH = 16
DROPOUT = 0.3
FORMAT = WeightsFormat("citations", 1, "Train them again with: python -m scripts.train.citations")


class CNN:
    """A scorer that predicts the `target` similarity to a kind of `summary`."""

    def __init__(self, summary: str, target: str, path: str | None = None) -> None:
        check_choice("summary", summary, SUMMARIES)
        check_choice("target", target, TARGETS)
        self.column = SUMMARIES.index(summary) * len(TARGETS) + TARGETS.index(target)
        # Not read yet: a saved pipeline has its own copy, and the file may be gone.
        self.path, self._weights = path, b""

    def __call__(self, library: Library) -> np.ndarray:
        predict = load_network(self.to_bytes()).predict
        return library.by_paper(lambda t: predict(sentence_features(library, t))[:, self.column])

    def to_bytes(self) -> bytes:
        if not self._weights:
            self.from_bytes(FORMAT.read(self.path))
        return self._weights

    def from_bytes(self, data: bytes) -> None:
        load_network(data)  # refuses damaged weights
        self._weights = data


def build_network() -> Model:
    """From the sentences of one paper to a column for each kind of summary and target.

    The paper trains a network for each column. Here they share the convolution, so that the few
    papers with a community summary are enough. For the same reason the network is small, and only
    corrects a linear model: a larger one ranked worse, and differently from seed to seed.
    """
    columns = len(SUMMARIES) * len(TARGETS)
    window: Model = chain(expand_window(window_size=1), Dropout(DROPOUT), Relu(WIDTH, 3 * WIDTH))
    output = Linear(columns, WIDTH, init_W=zero_init)
    correction: Model = chain(Relu(WIDTH, FEATURES), residual(window), Dropout(DROPOUT), output)
    return add(Linear(columns, FEATURES, init_W=zero_init), correction)


def network_bytes(network: Model) -> bytes:
    return FORMAT.dump(network_arrays(network))


@lru_cache(maxsize=4)
def load_network(data: bytes) -> Model:
    def build(weights: Weights) -> Model:
        network = build_network()
        fill_network(weights.arrays, network)
        return network

    return FORMAT.load(data, build)


def sentence_features(library: Library, terms: PaperTerms) -> np.ndarray:
    """A row of `FEATURES` numbers, each between about 0 and 1, for each sentence. The
    network sees no word's identity."""
    columns = [*_by_citations(terms), *_by_summary(terms), *_by_place(library, terms)]
    columns += _by_wording(terms)
    return np.stack([np.broadcast_to(c, terms.size) for c in columns], axis=1).astype("float32")


def _relative(values: np.ndarray) -> np.ndarray:
    return values / np.maximum(values.max(axis=0), 1e-9)


def _by_citations(terms: PaperTerms) -> list:
    if not terms.paper.citations:
        return [0.0] * 10
    phrases, weights = terms.guide_phrases, terms.guide_weights
    jaccard, cosine = terms.jaccard(phrases), terms.cosine(phrases)
    # Each citing sentence votes for the few sentences that it most resembles.
    votes = _relative(jaccard) ** 4 @ weights
    return [
        np.log1p(len(phrases)) / 3,
        _relative(jaccard @ weights),
        _relative(jaccard.max(axis=1)),
        _relative(jaccard).max(axis=1),
        _relative(votes),
        _relative(cosine @ weights),
        cosine.max(axis=1),
        _relative(cosine).max(axis=1),
        2 * terms.bigram_share(phrases),
        _relative(terms.bigram_share(phrases, most=4)),
    ]


def _by_summary(terms: PaperTerms) -> list:
    abstract, title = [terms.phrase(terms.abstract)], [terms.phrase(terms.paper.title)]
    vectors = terms.counts.weighted(terms.idf)
    return [
        float(bool(terms.paper.abstract)),
        terms.cosine(abstract)[:, 0],
        terms.bigram_share(abstract),
        terms.cosine(title)[:, 0],
        3 * terms.bigram_share(title),
        _relative(vectors.cosine(vectors.total())),
    ]


def _by_place(library: Library, terms: PaperTerms) -> list:
    in_body, in_abstract = library.in_body[terms.rows], library.in_abstract[terms.rows]
    counted = in_body & ~in_abstract
    before, total = counted.cumsum() - counted, max(counted.sum(), 1)
    return [
        in_abstract,
        in_body & library.text.is_prose[terms.rows],
        before / total,
        np.exp(-before / 5),
        np.exp(-before / 25),
        np.exp((before - total) / 12) * counted,
        np.log1p(total) / 6,
    ]


def _by_wording(terms: PaperTerms) -> list:
    text, flags = terms.text, terms.text.words.flags[terms.words]
    cues = text.derived("citation_cues", lambda: [is_among(text, words) for words in CUE_WORDS])
    token = text.words.token[terms.words]
    words = text.word_count[terms.rows]
    tokens = text.token_end[terms.rows] - text.token_start[terms.rows]
    return [
        np.log1p(words) / 4,
        2 * (1 - words / np.maximum(tokens, 1)),
        terms.mean_by_word(text.words.is_stop[terms.words]),
        2 * terms.mean_by_word((flags & CAPITAL) > 0),
        3 * terms.mean_by_word((flags & DIGIT) > 0),
        *(terms.mean_by_word(is_cue[token]) > 0 for is_cue in cues),
    ]
