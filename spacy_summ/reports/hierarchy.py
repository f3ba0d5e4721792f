"""RUNNER's tree of summaries: one for each section, and one for each of its major topics."""

from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..analysis.discourse import discourse
from ..analysis.sections import Section, section_of, sections
from ..analysis.topics.assignment import assigned_topics
from ..methods.lengths import Ruler
from ..selection.budget import Budget
from ..selection.solve import fill
from ..text.arrays import text_arrays
from .nuclei import Nuclei

SECTION_WORDS = 100
MOST_TOPICS = 3
LEAST_SHARE = 0.1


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
    topics: list[TopicSummary]


def section_summaries(doc: Doc, words: int = SECTION_WORDS) -> list[SectionSummary]:
    """Without a parse there is no tree, so sentences are whole, and ranked by topic alone."""
    text, found = text_arrays(doc), sections(doc)
    if not len(text):
        return [SectionSummary(section, [], []) for section in found]
    nuclei = Nuclei(doc, text, discourse(doc), assigned_topics(doc))
    ruler = Ruler(text, Budget("words", words))
    lengths, passages = ruler.lengths(), [Passage(s.start, s.end, s.text) for s in text.sentences]
    for i, (end, shorter) in nuclei.shortened.items():
        lengths[i], passages[i] = ruler.length(shorter), Passage(passages[i].start, end, shorter)

    def summary(units: np.ndarray) -> list[Passage]:
        units = units[nuclei.stands_alone[units]]
        units = units[np.sort(np.unique(text.wording[units], return_index=True)[1])]
        order = nuclei.ranked(units, "topics")
        return [passages[i] for i in np.sort(order[fill(range(len(order)), lengths[order], words)])]

    bounds = section_of(found, text).searchsorted(np.arange(len(found) + 1))
    summaries = []
    for section, first, last in zip(found, bounds, bounds[1:]):
        prose = first + np.flatnonzero(text.is_prose[first:last])
        topic, sizes = nuclei.topic[prose], text.word_count[prose]
        shares = np.bincount(topic, sizes) / max(sizes.sum(), 1)
        parts = [
            TopicSummary(t, round(float(shares[t]), 4), summary(prose[topic == t]))
            for t in np.argsort(-shares, kind="stable")[:MOST_TOPICS].tolist()
            if shares[t] >= LEAST_SHARE
        ]
        summaries.append(SectionSummary(section, summary(prose), [p for p in parts if p.passages]))
    return summaries
