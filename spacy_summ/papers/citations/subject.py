"""What the descriptions of several papers have in common: the subject of a section about them."""

import numpy as np

from .library import Library
from .overlap import bigrams, places_in

MOST_SHARERS = 4  # papers; a phrase is worth no more for describing yet others
SATURATION = 15  # a word in one citing sentence of this many has most of its worth
SHORT = 3  # words added to each sentence's length, or a bare term would be the best sentence


def shared_words(library: Library) -> np.ndarray:
    """For each sentence, how likely its words are to be used in describing one of the papers."""
    text, size = library.text, len(library.text.terms)
    share = np.zeros(size)
    for terms in library.terms:
        guides = terms.guide_phrases
        uses = (guides.phrase * size + guides.shared_term)[guides.shared_term >= 0]
        np.add.at(share, np.unique(uses) % size, 1 / guides.count / len(library.terms))
    worth = 1 - np.exp(-SATURATION * share)
    totals = np.bincount(text.words.sentence, worth[text.words.term], len(text))
    return (totals / (text.word_count + SHORT)) ** 2


def shared_phrases(library: Library) -> np.ndarray:
    """For each sentence, the mean number of papers that its bigrams are used to describe."""
    text, size = library.text, len(library.text.terms)
    guides = (terms.guide_phrases for terms in library.terms)
    used = [np.unique(bigrams(guide.phrase, guide.shared_term, size)[1]) for guide in guides]
    known, sharers = np.unique(np.concatenate(used), return_counts=True)
    row, ours = bigrams(text.words.sentence, text.words.term, size)
    described = np.append(np.minimum(sharers, MOST_SHARERS), [0])[places_in(known, ours)]
    return np.bincount(row, described, len(text)) / np.maximum(text.word_count - 1, 1)
