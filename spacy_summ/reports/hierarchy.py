"""RUNNER's tree of summaries: one for each section, and one for each of its major topics."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..analysis.discourse import discourse
from ..analysis.sections import Section, extents, section_of, sections
from ..text.arrays import text_arrays
from .filings.method import theme_name
from .nuclei import Nuclei
from .section_summary import Chooser, Passage
from .topics import report_topics

SECTION_WORDS = 100
MOST_TOPICS = 3
LEAST_SHARE = 0.1
LONGEST_HEADING = 8  # words, over a paragraph of the summary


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
    arrays, parts = text_arrays(doc), sections(doc)
    if not len(arrays):
        return [SectionSummary(section, [], []) for section in parts]
    nuclei = Nuclei(doc, arrays, discourse(doc), report_topics(doc))
    chooser = Chooser(nuclei, words)
    bounds = section_of(parts, arrays).searchsorted(np.arange(len(parts) + 1))
    summaries = []
    for section, first, end, last in zip(parts, bounds, bounds[1:], bounds[extents(parts)]):
        prose = first + np.flatnonzero(chooser.is_candidate[first:last])
        prose = prose[arrays.is_prose[prose] | (prose > first)]  # not its own heading
        whole, topics = [], []
        if len(prose):
            merit = chooser.merit(first, last)[prose - first]
            topic, sizes = nuclei.topic[prose], arrays.word_count[prose]
            shares = np.bincount(topic, sizes) / max(sizes.sum(), 1)
            whole = chooser.summary(prose, merit, section.heading)
            for t in np.argsort(-shares, kind="stable")[:MOST_TOPICS].tolist():
                on_topic = prose[topic == t], merit[topic == t], section.heading
                if shares[t] >= LEAST_SHARE and (
                    passages := whole if shares[t] == 1 else chooser.summary(*on_topic)
                ):
                    topics.append(TopicSummary(t, round(float(shares[t]), 4), passages))
        summaries.append(
            SectionSummary(
                section, chooser.with_rows(whole, range(first, end), section.heading), topics
            )
        )
    return summaries


def paragraph_headings(
    doc: Doc, paragraphs: Sequence[Sequence[tuple[int, int, str]]], by_theme: bool
) -> list[str]:
    """One short name for each paragraph of a summary: its theme in a filing, else the heading
    of the section that most of it is from, or the nearest short one above that."""
    arrays, parts = text_arrays(doc), sections(doc)
    ends, section, last = (
        [s.end for s in arrays.sentences],
        section_of(parts, arrays),
        extents(parts),
    )
    names = []
    for passages in paragraphs:
        sentences = np.searchsorted(ends, [start for start, _, _ in passages], "right").tolist()
        ((main, _),) = Counter(section[sentences].tolist()).most_common(1)
        above = [parts[n].heading for n in range(main, -1, -1) if last[n] > main]
        short = next((title for title in above if title.count(" ") < LONGEST_HEADING), "")
        names.append((by_theme and theme_name(arrays, sentences)) or short)
    return names
