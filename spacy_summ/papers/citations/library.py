"""The papers of a Doc, with all that is known of who cites them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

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


@dataclass(frozen=True, eq=False)
class Library:
    """Arrays have one entry for each sentence of `text`."""

    doc: Doc
    text: TextArrays
    papers: list[Paper]
    """One for each document. Those of them that cite each other add to `citations`."""
    cites_another: np.ndarray

    @cached_property
    def rows(self) -> list[slice]:
        """Each paper's sentences."""
        bounds = np.searchsorted(self.text.document, np.arange(len(self.papers) + 1)).tolist()
        return [slice(start, end) for start, end in zip(bounds, bounds[1:])]

    @cached_property
    def terms(self) -> list[PaperTerms]:
        """The terms of each paper that has sentences and is not a copy."""
        return [
            PaperTerms(self.text, rows, paper, self.abstract(index))
            for index, (paper, rows) in enumerate(zip(self.papers, self.rows))
            if paper.duplicate_of is None and rows.stop > rows.start
        ]

    @cached_property
    def in_body(self) -> np.ndarray:
        return self._within([paper.body for paper in self.papers])

    @cached_property
    def in_abstract(self) -> np.ndarray:
        return self._within([paper.abstract_place or (0, 0) for paper in self.papers])

    @cached_property
    def opening(self) -> np.ndarray:
        """The sentences of each abstract or, where the text has none, its first few."""
        opens = self.in_abstract.copy()
        for rows in self.rows:
            if not opens[rows].any():
                prose = np.flatnonzero(self.in_body[rows] & self.text.is_prose[rows])
                opens[rows.start + prose[:ABSTRACT_SENTENCES]] = True
        return opens

    @cached_property
    def is_own_work(self) -> np.ndarray:
        """Prose of the body, outside the sections and sentences that tell of other papers."""
        of_others = under(self.text, OTHERS_WORK) | self.cites_another
        for paper, rows in zip(self.papers, self.rows):
            for title, start, end in paper.sections:
                if OTHERS_WORK.match(title):
                    of_others[rows] |= (start <= self._offset[rows]) & (self._offset[rows] < end)
        return self.in_body & self.text.is_prose & ~of_others

    @cached_property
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

    @cached_property
    def known_words(self) -> set[str]:
        return set(self.text.forms)

    @cached_property
    def citing_words(self) -> set[str]:
        return {bare_words(citing.text) for paper in self.papers for citing in paper.citations}

    def opening_of(self, index: int) -> list[int]:
        return (self.rows[index].start + np.flatnonzero(self.opening[self.rows[index]])).tolist()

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

    @cached_property
    def _offset(self) -> np.ndarray:
        """Each sentence's last character in its own paper: its first may be in a heading."""
        ends = np.array([sentence.end - 1 for sentence in self.text.sentences], dtype=int)
        return ends - np.array([source.start for source in self.text.sources])[self.text.document]

    def _within(self, places: list[tuple[int, int]]) -> np.ndarray:
        start, end = np.array(places)[self.text.document].T
        return (start <= self._offset) & (self._offset < end)


Scorer = Callable[[Library], np.ndarray]
"""Gives each sentence a score. Only the order and ratios within one paper matter."""


def library(doc: Doc) -> Library:
    text = text_arrays(doc)
    papers = read_collection(doc)
    cited_in = citing_sentences(text, papers)
    counts = [
        len(set(text.document[sentences])) if paper.citation_count is None else paper.citation_count
        for paper, sentences in zip(papers, cited_in)
    ]
    cites_another = np.zeros(len(text), dtype=bool)
    for index, sentences in enumerate(cited_in):
        cites_another[sentences] = True
        known = {citing.text for citing in papers[index].citations}
        new = [Citing(text.sentences[i].text, counts[text.document[i]]) for i in sentences]
        citations = (*papers[index].citations, *(c for c in new if c.text not in known))
        papers[index] = replace(papers[index], citations=citations, citation_count=counts[index])
    return Library(doc, text, papers, cites_another)
