"""What the network knows of each sentence of a paper. It sees no word's identity."""

import numpy as np

from ...text.lexicon import CAPITAL, DIGIT
from ..english.cues import CUE_WORDS
from .library import Library
from .overlap import PaperTerms

FEATURES = 34


def word_classes(library: Library) -> np.ndarray:
    """For each word of the collection, the number of its class of cue words, or -1."""
    text = library.text

    def find() -> np.ndarray:
        number = {word: i for i, words in enumerate(CUE_WORDS) for word in words}
        classes = np.array([number.get(form, -1) for form in text.forms], dtype=int)
        return classes[text.tokens.string[text.words.token]]

    return text.derived("citation_cues", find)


def sentence_features(library: Library, terms: PaperTerms) -> np.ndarray:
    """A row of `FEATURES` numbers, each between about 0 and 1, for each sentence."""
    columns = [*_by_citations(terms), *_by_summary(terms), *_by_place(library, terms)]
    columns += _by_wording(library, terms)
    return np.stack([np.broadcast_to(c, terms.size) for c in columns], axis=1).astype("float32")


def _relative(values: np.ndarray) -> np.ndarray:
    return values / np.maximum(values.max(axis=0), 1e-9)


def _by_citations(terms: PaperTerms) -> list:
    if not terms.paper.citations:
        return [0.0] * 10
    texts, weights = terms.guides
    phrases = terms.guide_phrases
    jaccard, cosine = terms.jaccard(phrases), terms.cosine(phrases)
    # Each citing sentence votes for the few sentences that it most resembles.
    votes = _relative(jaccard) ** 4 @ weights
    return [
        np.log1p(len(texts)) / 3,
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
    abstract, title = terms.phrases([terms.abstract]), terms.phrases([terms.paper.title])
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
    before, total = np.cumsum(counted) - counted, max(counted.sum(), 1)
    return [
        in_abstract,
        in_body & library.text.is_prose[terms.rows],
        before / total,
        np.exp(-before / 5),
        np.exp(-before / 25),
        np.exp((before - total) / 12) * counted,
        np.log1p(total) / 6,
    ]


def _by_wording(library: Library, terms: PaperTerms) -> list:
    text = library.text
    flags, classes = text.words.flags[terms.words], word_classes(library)[terms.words]
    words = text.word_count[terms.rows]
    tokens = text.token_end[terms.rows] - text.token_start[terms.rows]
    return [
        np.log1p(words) / 4,
        2 * (1 - words / np.maximum(tokens, 1)),
        terms.mean_by_sentence(text.words.is_stop[terms.words]),
        2 * terms.mean_by_sentence((flags & CAPITAL) > 0),
        3 * terms.mean_by_sentence((flags & DIGIT) > 0),
        *(terms.mean_by_sentence(classes == i) > 0 for i in range(len(CUE_WORDS))),
    ]
