"""RUNNER's tree of summaries: one for each section, and one for each of its major topics."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..analysis.discourse import discourse
from ..analysis.sections import Section, extents, section_of, sections
from ..analysis.tables import row_statements
from ..analysis.topics.assignment import Topics, assigned_topics
from ..lang.en.tables import SUM
from ..methods.building.lengths import LengthCounter
from ..selection.budget import Budget
from ..structure.document import HEADING, ITEM
from ..structure.furniture import SENTENCE
from ..structure.sentences import ends_sentence
from ..text.arrays import text_arrays
from .filings import english as en
from .filings.parts import filing_parts
from .filings.themes import RISK, themes
from .nuclei import Nuclei
from .sentences import SHORTEST, Passage, turns, with_stop

SECTION_WORDS = 100
MOST_TOPICS = 3
LEAST_SHARE = 0.1
USUAL = 25  # words in a sentence
TRIED = 12  # sentences for each that is wanted

_OPENING = re.compile(r"(?![a-z]{2}).{12}")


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


def report_topics(doc: Doc) -> Topics:
    """A filing's exhibits do not make them."""
    parts = filing_parts(text_arrays(doc))
    return assigned_topics(doc, ignored=parts.exhibits if parts else None)


def section_summaries(doc: Doc, words: int = SECTION_WORDS) -> list[SectionSummary]:
    """Without a parse there is no tree, so sentences are whole, and none counts as a satellite."""
    arrays, parts = text_arrays(doc), sections(doc)
    if not len(arrays):
        return [SectionSummary(section, [], []) for section in parts]
    chooser = _Chooser(Nuclei(doc, arrays, discourse(doc), report_topics(doc)), words)
    bounds = section_of(parts, arrays).searchsorted(np.arange(len(parts) + 1))
    return list(map(chooser.section, parts, bounds, bounds[1:], bounds[extents(parts)]))


class _Chooser:
    def __init__(self, nuclei: Nuclei, words: int) -> None:
        self.arrays, self.nuclei, self.words = (arrays := nuclei.text), nuclei, words
        self.counter = LengthCounter(arrays, Budget("words", words)).without_context()
        is_content = ~arrays.words.is_stop
        self.term, self.sentence = arrays.words.term[is_content], arrays.words.sentence[is_content]
        self.rarity = np.log1p(len(self.term) / np.maximum(np.bincount(self.term), 1))
        opens = np.array([sentence.opens_paragraph for sentence in arrays.sentences])
        self.weight = (1 + 0.3 * opens) * (1 + nuclei.importance)
        self.is_candidate = np.array([sentence.label == SENTENCE for sentence in arrays.sentences])
        self.names: dict[int, str] = {}
        if parts := filing_parts(arrays):
            told = themes(arrays, parts)
            self.weight, self.names = self.weight * (1 + 2 * np.minimum(told.merit, 1)), told.names
            self.is_candidate |= (arrays.kind == HEADING) & (told.theme == RISK)
        self._bundles: dict[int, list[int]] = {}

    def section(self, section: Section, first: int, end: int, last: int) -> SectionSummary:
        """Its own sentences run from `first` to `end`, and those of its subsections to `last`."""
        prose = first + np.flatnonzero(self.is_candidate[first:last])
        prose = prose[self.arrays.is_prose[prose] | (prose > first)]  # not its own heading
        merit, heading = self._merit(first, last)[prose - first], section.heading
        topic, sizes = self.nuclei.topic[prose], self.arrays.word_count[prose]
        shares = np.bincount(topic, sizes) / max(sizes.sum(), 1)
        whole, topics = self._summary(prose, merit, heading), []
        for t in np.argsort(-shares, kind="stable")[:MOST_TOPICS].tolist():
            if shares[t] >= LEAST_SHARE:
                on_topic = prose[topic == t], merit[topic == t], heading
                if passages := whole if shares[t] == 1 else self._summary(*on_topic):
                    topics.append(TopicSummary(t, round(float(shares[t]), 3), passages))
        return SectionSummary(section, self._with_rows(whole, range(first, end), heading), topics)

    def _merit(self, first: int, last: int) -> np.ndarray:
        """How much each of these sentences has of the words that mark them all out."""
        inside = slice(*self.sentence.searchsorted([first, last]))
        _, term, uses = np.unique(self.term[inside], return_inverse=True, return_counts=True)
        worth = np.log1p(uses[term]) * self.rarity[self.term[inside]]
        total = np.bincount(self.sentence[inside] - first, worth, last - first)
        return self.weight[first:last] * total / (self.arrays.word_count[first:last] + USUAL)

    def _summary(self, units: np.ndarray, merit: np.ndarray, heading: str) -> list[Passage]:
        """Whole sentences, each with those that it needs. `heading` is not said again."""
        chosen: dict[int, Passage] = {}
        room, wordings = self.words, set()
        for i in self._candidates(units, merit, heading):
            if room < SHORTEST:
                break
            if self.arrays.wording[i] in wordings or self.arrays.word_count[i] > 1.5 * room:
                continue
            bundle = [j for j in self._bundle(i) if j not in chosen]
            passages = {j: self._passage(j, heading) for j in bundle}
            length = sum(self.counter.length(passage.text) for passage in passages.values())
            if bundle and bundle[0] >= units[0] and length <= room:
                chosen, room = chosen | passages, room - length
                wordings.add(self.arrays.wording[i])
        return sorted(chosen.values()) or self._start_of(units, heading)

    def _with_rows(self, passages: list[Passage], sentences: range, heading: str) -> list[Passage]:
        """A section about amounts may have them in a table. Its totals come first."""
        if not en.ABOUT_AMOUNTS.search(heading):
            return passages
        room = self.words - sum(self.counter.length(passage.text) for passage in passages)
        rows = row_statements(self.arrays, sentences)
        for i in sorted(rows, key=lambda i: not SUM.match(rows[i])):
            if (length := self.counter.length(rows[i])) <= room:
                row, room = self.arrays.sentences[i], room - length
                passages = [*passages, Passage(row.start, row.end, rows[i])]
        return sorted(passages)

    def _candidates(self, units: np.ndarray, merit: np.ndarray, heading: str) -> Iterator[int]:
        """First the amounts that are expected, or that the heading names. Then each stretch of
        `units` in turn gives its best sentence, so that the end has its say."""
        count, lengths = max(self.words // USUAL, 1), self.arrays.word_count[units]
        stretch = (lengths.cumsum() - lengths) * count // max(lengths.sum(), 1)
        best_first = np.argsort(-merit.round(9), kind="stable")
        if en.ABOUT_AMOUNTS.search(heading):
            texts = {i: self.arrays.sentences[i].text for i in units[best_first].tolist()}
            amounts = [i for i, text in texts.items() if en.AMOUNT.search(text)]
            yield from sorted(amounts, key=lambda i: not en.OUTLOOK.search(texts[i]))[:count]
        turn = turns(stretch[best_first].tolist())
        yield from units[best_first[np.argsort(turn, kind="stable")]][: TRIED * count].tolist()

    def _bundle(self, sentence: int) -> list[int]:
        """With the sentences that it needs; none if they do not read as whole statements."""
        if sentence not in self._bundles:
            text, lead_in = self.arrays.sentences[sentence].text, self.arrays.lead_in[sentence]
            if self.arrays.kind[sentence] == HEADING:
                return [sentence]
            bundle = self.nuclei.needs.bundle(sentence) or []
            if bundle and en.BARE_CHANGE.match(text):
                before = self._bundle(sentence - 1) if sentence else []
                bundle = sorted({*bundle, *before}) if before else []
            is_whole = all(self._is_whole(i) for i in bundle if i != lead_in)
            self._bundles[sentence] = bundle if is_whole else []
        return self._bundles[sentence]

    def _is_whole(self, sentence: int) -> bool:
        text = self.arrays.sentences[sentence].text
        if self.arrays.lead_in[sentence] >= 0:
            return text[-1] != ":" and self.arrays.word_count[sentence] >= SHORTEST
        return self.nuclei.is_statement(sentence) and not en.POINTER.search(text)

    def _passage(self, sentence: int, heading: str) -> Passage:
        source = self.arrays.sentences[sentence]
        end, text = self.nuclei.shortened.get(sentence, (source.end, source.text))
        if self.arrays.kind[sentence] in (ITEM, HEADING) and text[-1] != ":":
            text = with_stop(text)
        name = self.names.get(sentence, heading)
        return Passage(source.start, end, text if name in heading else f"{name}: {text}")

    def _start_of(self, units: np.ndarray, heading: str) -> list[Passage]:
        """Where none stands alone: the first finished sentence that fits, else the start of one."""
        passages = [self._passage(i, heading) for i in units[:TRIED].tolist()]
        finished = [p for p in passages if ends_sentence(p.text) and _OPENING.match(p.text)]
        fitting = [p for p in finished if self.counter.length(p.text) <= self.words]
        if fitting or not finished:
            return fitting[:1]
        words = self.counter.cut_rewritten(finished[0].text).split(" ")
        while words[1:] and words[-1].lower() in self.arrays.language.stop_words:
            words.pop()
        return [finished[0]._replace(text=" ".join(words).rstrip(",;:") + self.counter.cut_mark)]
