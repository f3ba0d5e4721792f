"""The papers of a Doc, with all that is known of who cites them."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from ...analysis.sections import under
from ...lang.frequency import RARE, general_frequency
from ...text.arrays import TextArrays, text_arrays
from ...text.lexicon import CAPITAL, DIGIT
from ..english.cues import OTHERS_WORK
from ..metadata import Citing, Paper, bare_words, read_collection
from .links import citing_sentences
from .overlap import PaperTerms

ABSTRACT_SENTENCES = 5  # stand in for an abstract that was not found
FULL_TEXT_WORDS = 1000


class Library:
    """`papers` and `rows` have an entry for each document, and arrays one for each sentence."""

    def __init__(self, doc: Doc) -> None:
        self.doc, self.text = doc, (text := text_arrays(doc))
        papers = read_collection(doc)
        cited_in = citing_sentences(text, papers)
        self.papers = _with_citations(text, papers, cited_in)
        bounds = text.document.searchsorted(np.arange(len(papers) + 1)).tolist()
        self.rows = [slice(start, end) for start, end in pairwise(bounds)]

        # Each sentence's last character in its own paper: its first may be in a heading.
        offset = np.array([sentence.end - 1 for sentence in text.sentences], dtype=int)
        offset -= np.array([source.start for source in text.sources], dtype=int)[text.document]
        self.in_body, self.in_abstract = np.zeros((2, len(text)), dtype=bool)
        of_others = under(text, OTHERS_WORK)
        for paper, rows, citing in zip(papers, self.rows, cited_in):
            self.in_body[rows] = _within(offset[rows], *paper.body)
            self.in_abstract[rows] = _within(offset[rows], *paper.abstract_place or (0, 0))
            for title, start, end in paper.sections:
                if OTHERS_WORK.match(title):
                    of_others[rows] |= _within(offset[rows], start, end)
            of_others[citing] = True
        self.is_own_work = self.in_body & text.is_prose & ~of_others

        # Those of each paper that has sentences and is not a copy.
        self.terms = [
            PaperTerms(text, rows, paper, self.abstract(index))
            for index, (paper, rows) in enumerate(zip(self.papers, self.rows))
            if paper.duplicate_of is None and rows.stop > rows.start
        ]
        self.known_words = set(text.forms)
        self.citing_words = {bare_words(c.text) for paper in self.papers for c in paper.citations}

    def garbled_words(self) -> np.ndarray:
        """How many words are neither common nor repeated, as in "twodifferent sen timents"."""
        text, counts = self.text, np.zeros(len(self.text))
        frequency = general_frequency(text.forms, text.language.lang)
        if frequency is None:
            return counts
        is_rare = (frequency <= RARE)[text.tokens.string[text.words.token]]
        is_rare &= (text.words.flags & (CAPITAL | DIGIT)) == 0
        for terms in self.terms:
            if len(terms.term) > FULL_TEXT_WORDS:
                is_odd = is_rare[terms.words] & (np.bincount(terms.term) == 1)[terms.term]
                counts[terms.rows] = np.bincount(terms.sentence, is_odd, terms.size)
        return counts

    def opening_of(self, index: int) -> list[int]:
        """The sentences of a paper's abstract or, where the text has none, its first few."""
        rows = self.rows[index]
        abstract = np.flatnonzero(self.in_abstract[rows])
        first = np.flatnonzero(self.in_body[rows] & self.text.is_prose[rows])[:ABSTRACT_SENTENCES]
        return (rows.start + (abstract if len(abstract) else first)).tolist()

    def abstract(self, index: int) -> str:
        """A paper's abstract, or else its opening."""
        opening = (self.text.sentences[i].text for i in self.opening_of(index))
        return self.papers[index].abstract or " ".join(opening)

    def by_paper(self, score: Callable[[PaperTerms], np.ndarray]) -> np.ndarray:
        """The `score` of each paper's sentences, and 0 for those of a copy."""
        scores = np.zeros(len(self.text))
        for terms in self.terms:
            scores[terms.rows] = score(terms)
        return scores


Scorer = Callable[[Library], np.ndarray]
"""Gives each sentence a score. Only the order and ratios within one paper matter."""


def _within(offsets: np.ndarray, start: int, end: int) -> np.ndarray:
    return (start <= offsets) & (offsets < end)


def _with_citations(
    text: TextArrays, papers: list[Paper], cited_in: list[list[int]]
) -> list[Paper]:
    """The papers, with the sentences in which they cite each other, and any missing counts."""
    counts = [
        len(set(text.document[sentences])) if paper.citation_count is None else paper.citation_count
        for paper, sentences in zip(papers, cited_in)
    ]
    completed = []
    for paper, sentences, count in zip(papers, cited_in, counts):
        known = {citing.text for citing in paper.citations}
        new = [Citing(text.sentences[i].text, counts[text.document[i]]) for i in sentences]
        citations = (*paper.citations, *(citing for citing in new if citing.text not in known))
        completed.append(replace(paper, citations=citations, citation_count=count))
    return completed
