"""RUNNER's tree of summaries: one for each section, and one for each of its major topics."""

from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..analysis.discourse import discourse
from ..analysis.sections import Section, extents, section_of, sections
from ..analysis.topics.assignment import assigned_topics
from ..methods.building.lengths import LengthCounter
from ..selection.budget import Budget
from ..selection.solve import fill
from ..structure.furniture import SENTENCE
from ..text.arrays import TextArrays, text_arrays
from .filings.english import BARE_CHANGE, POINTER
from .filings.themes import told_of_the_year
from .nuclei import Nuclei

SECTION_WORDS = 100
MOST_TOPICS = 3
LEAST_SHARE = 0.1
USUAL = 25  # words in a sentence
TRIED = 3  # sentences for each that is wanted


class Passage(NamedTuple):
    start: int
    end: int
    text: str


class TopicSummary(NamedTuple):
    topic: int
    share: float
    """Of the words of the section's prose."""
    passages: list[Passage]


class SectionSummary(NamedTuple):
    section: Section
    passages: list[Passage]
    """From the section and its subsections."""
    topics: list[TopicSummary]


def section_summaries(doc: Doc, words: int = SECTION_WORDS) -> list[SectionSummary]:
    """Without a parse there is no tree, so sentences are whole, and none counts as a satellite."""
    text, found = text_arrays(doc), sections(doc)
    if not len(text):
        return [SectionSummary(section, [], []) for section in found]
    nuclei = Nuclei(doc, text, discourse(doc), assigned_topics(doc))
    chooser = _Chooser(text, nuclei, words)
    bounds = section_of(found, text).searchsorted(np.arange(len(found) + 1))
    is_sentence = np.array([sentence.label == SENTENCE for sentence in text.sentences])
    summaries = []
    for section, first, last in zip(found, bounds, bounds[extents(found)]):
        prose = first + np.flatnonzero(is_sentence[first:last])
        if not len(prose):
            summaries.append(SectionSummary(section, [], []))
            continue
        merit = chooser.merit(first, last)[prose - first]
        topic, sizes = nuclei.topic[prose], text.word_count[prose]
        shares = np.bincount(topic, sizes) / max(sizes.sum(), 1)
        whole = chooser.summary(prose, merit)
        parts = [
            TopicSummary(
                t,
                round(float(shares[t]), 4),
                whole if shares[t] == 1 else chooser.summary(prose[topic == t], merit[topic == t]),
            )
            for t in np.argsort(-shares, kind="stable")[:MOST_TOPICS].tolist()
            if shares[t] >= LEAST_SHARE
        ]
        summaries.append(SectionSummary(section, whole, [p for p in parts if p.passages]))
    return summaries


class _Chooser:
    def __init__(self, text: TextArrays, nuclei: Nuclei, words: int) -> None:
        self.text, self.nuclei, self.words = text, nuclei, words
        self.counter = LengthCounter(text, Budget("words", words)).without_context()
        self.lengths = self.counter.lengths().copy()
        for i, (_, shorter) in nuclei.shortened.items():
            self.lengths[i] = self.counter.length(shorter)
        is_content = ~text.words.is_stop
        self.term, self.sentence = text.words.term[is_content], text.words.sentence[is_content]
        self.rarity = np.log1p(len(self.term) / np.maximum(np.bincount(self.term), 1))
        opens = np.array([sentence.opens_paragraph for sentence in text.sentences])
        self.weight = (1 + 0.3 * opens) * (1 + nuclei.importance) * (1 + 2 * told_of_the_year(text))
        self._known: dict[int, bool] = {}

    def merit(self, first: int, last: int) -> np.ndarray:
        """How much each of these sentences has of the words that mark them all out."""
        own = slice(*self.sentence.searchsorted([first, last]))
        _, term, uses = np.unique(self.term[own], return_inverse=True, return_counts=True)
        worth = np.log1p(uses[term]) * self.rarity[self.term[own]]
        total = np.bincount(self.sentence[own] - first, worth, last - first)
        return self.weight[first:last] * total / (self.text.word_count[first:last] + USUAL)

    def summary(self, units: np.ndarray, merit: np.ndarray) -> list[Passage]:
        """Each stretch of `units` in turn gives its best sentence, so that the end has its say."""
        before = np.cumsum(self.lengths[units]) - self.lengths[units]
        count = max(self.words // USUAL, 1)
        stretch = before * count // max(before[-1] + self.lengths[units[-1]], 1)
        by_stretch: dict[int, list[int]] = {}
        wordings = set()
        best_first = np.argsort(-merit.round(9), kind="stable")
        for i, part in zip(units[best_first].tolist(), stretch[best_first].tolist()):
            own = by_stretch.setdefault(part, [])
            if len(own) < TRIED and self.text.wording[i] not in wordings and self._reads_well(i):
                own.append(i)
                wordings.add(self.text.wording[i])
        order = [own[turn] for turn in range(TRIED) for own in by_stretch.values() if own[turn:]]
        chosen = self._fitting(order) or self._fitting(units.tolist())
        return list(map(self._passage, sorted(chosen))) or self._start_of(int(units[0]))

    def _fitting(self, order: list[int]) -> list[int]:
        return [order[i] for i in fill(range(len(order)), self.lengths[order], self.words)]

    def _reads_well(self, sentence: int) -> bool:
        if sentence not in self._known:
            words = self.text.sentences[sentence].text
            self._known[sentence] = (
                self.lengths[sentence] <= self.words
                and self.nuclei.stands_alone(sentence)
                and not (POINTER.search(words) or BARE_CHANGE.match(words))
            )
        return self._known[sentence]

    def _passage(self, sentence: int) -> Passage:
        own = self.text.sentences[sentence]
        return Passage(own.start, *self.nuclei.shortened.get(sentence, (own.end, own.text)))

    def _start_of(self, sentence: int) -> list[Passage]:
        own = self.text.sentences[sentence]
        return [Passage(own.start, own.end, self.counter.cut_rewritten(own.text, sentence))]
