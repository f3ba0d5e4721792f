"""What the network knows of each sentence of a paper. It sees no word's identity."""

import numpy as np

from ...text.lexicon import CAPITAL, DIGIT
from ..english.cues import CUE_WORDS
from .library import Library
from .overlap import PaperTerms

FEATURES = 34


def sentence_features(library: Library, terms: PaperTerms) -> np.ndarray:
    """A row of `FEATURES` numbers, each between about 0 and 1, for each sentence."""
    columns = [*_by_citations(terms), *_by_summary(terms), *_by_place(library, terms)]
    columns += _by_wording(terms)
    return np.stack([np.broadcast_to(c, terms.size) for c in columns], axis=1).astype("float32")


def _relative(values: np.ndarray) -> np.ndarray:
    return values / np.maximum(values.max(axis=0), 1e-9)


def _by_citations(terms: PaperTerms) -> list:
    if not terms.paper.citations:
        return [0.0] * 10
    phrases, (_, weights) = terms.guide_phrases, terms.guides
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


def _by_wording(terms: PaperTerms) -> list:
    text, flags = terms.text, terms.text.words.flags[terms.words]
    cues = text.derived("citation_cues", lambda: _cue_masks(text.forms))
    string = text.tokens.string[text.words.token[terms.words]]
    words = text.word_count[terms.rows]
    tokens = text.token_end[terms.rows] - text.token_start[terms.rows]
    return [
        np.log1p(words) / 4,
        2 * (1 - words / np.maximum(tokens, 1)),
        terms.mean_by_word(text.words.is_stop[terms.words]),
        2 * terms.mean_by_word((flags & CAPITAL) > 0),
        3 * terms.mean_by_word((flags & DIGIT) > 0),
        *(terms.mean_by_word(is_cue[string]) > 0 for is_cue in cues),
    ]


def _cue_masks(forms: list[str]) -> list[np.ndarray]:
    return [np.array([form in cues for form in forms], dtype=bool) for cues in CUE_WORDS]
