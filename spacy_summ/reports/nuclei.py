"""RUNNER's units, and its two ways to rank them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from spacy.tokens import Doc

from ..analysis.discourse import Discourse
from ..analysis.readability.dependence import Dependence, dependence
from ..analysis.topics.assignment import Topics, node_importance, section_at, topic_importance
from ..analysis.trimming import has_main_clause
from ..analysis.trimming.satellites import stopping_places
from ..structure.cleaning import readable, repaired
from ..structure.sentences import ends_sentence
from ..text.arrays import TextArrays
from ..text.segments import Segment
from .sentences import turns

STRATEGIES = ("topics", "importance")
LEAST_WORDS = 6


@dataclass(frozen=True, eq=False)
class Nuclei:
    """Arrays have an entry for each unit of `text`. A sentence counts as its foremost nucleus."""

    doc: Doc
    text: TextArrays
    parsed: Discourse | None
    topics: Topics

    @cached_property
    def topic(self) -> np.ndarray:
        return self.topics.of_sentences(self.text)

    @cached_property
    def mass(self) -> np.ndarray:
        mass = np.zeros((len(self.text), len(self.topics.words)))
        np.add.at(mass, self._holding(self.topics.token_start), self.topics.mass)
        return mass

    @cached_property
    def importance(self) -> np.ndarray:
        """The paper's NI, or zero for a satellite. Without a tree, all sentences are alike."""
        if not self.parsed:
            return np.ones(len(self.text))
        starts, tree = self.parsed.token_start, self.parsed.tree
        of_edus = node_importance(tree, section_at(self.doc, starts)) * tree.is_nucleus
        importance = np.zeros(len(self.text))
        unit = self._holding(starts)
        is_inside = self.parsed.token_end > self.text.token_start[unit]  # a dateline is not
        np.maximum.at(importance, unit, of_edus * is_inside)
        return importance

    def ranked(self, units: np.ndarray, strategy: str) -> np.ndarray:
        """`units` from best to worst, nuclei before satellites. Ties go to the earlier."""
        topic, node = self.topic[units], self.importance[units]
        weight = topic_importance(self.mass[units])[topic].round(9)
        if strategy == "importance":
            return units[np.lexsort((-weight, -(node * weight).round(9)))]
        # Each topic in turn gives its next nucleus, in reading order.
        turn = turns((2 * topic + (node == 0)).tolist())
        return units[np.lexsort((topic, -weight, turn, node == 0))]

    @cached_property
    def shortened(self) -> dict[int, tuple[int, str]]:
        """The end and the text of each sentence that can do without its trailing satellites."""
        stops = stopping_places(self.doc, self.text, self.parsed) if self.parsed else {}
        shorter = {}
        for i, token in stops.items():
            sentence, end = self.text.sentences[i], int(self.text.tokens.end[token - 1])
            words = _cleaner(self.text, sentence)(self.text.tokens.text[sentence.start : end])
            if sentence.text.startswith(words):  # else page furniture lies in the slice
                shorter[i] = end, words.removesuffix(".") + "."
        return shorter

    def stands_alone(self, sentence: int) -> bool:
        return self.is_statement(sentence) and self.needs.bundle(sentence) == [sentence]

    def is_statement(self, sentence: int) -> bool:
        text, words = self.text, self.text.sentences[sentence].text
        if not text.is_prose[sentence] or text.word_count[sentence] < LEAST_WORDS:
            return False
        span = self.doc[text.token_start[sentence] : text.token_end[sentence]]
        is_closed = ends_sentence(words) and not (words[0].islower() or words.endswith("?"))
        return is_closed and (not self.parsed or has_main_clause(span))

    @cached_property
    def needs(self) -> Dependence:
        return dependence(self.doc, self.text)

    def _holding(self, tokens: np.ndarray) -> np.ndarray:
        return self.text.token_end.searchsorted(tokens, "right").clip(max=len(self.text) - 1)


def edu_arrays(arrays: TextArrays, parsed: Discourse) -> TextArrays:
    """`text` with EDUs in the place of its sentences."""
    tokens, edus, owners = arrays.tokens, [], []
    cuts = tokens.start[parsed.token_start]
    for number, sentence in enumerate(arrays.sentences):
        inner = cuts[cuts.searchsorted(sentence.start, "right") : cuts.searchsorted(sentence.end)]
        clean, starts = _cleaner(arrays, sentence), [sentence.start, *inner.tolist()]
        parts = [tokens.text[a:b].rstrip() for a, b in zip(starts, [*starts[1:], sentence.end])]
        later = sentence._replace(opens_paragraph=False)
        units = [
            later._replace(outer_start=start, start=start, end=start + len(part), text=clean(part))
            for start, part in zip(starts, parts)
        ]
        if len(units) == 1 or not all(edu.text and edu.text in sentence.text for edu in units):
            units = [sentence]
        edus += [sentence._replace(end=units[0].end, text=units[0].text), *units[1:]]
        owners += [number] * len(units)
    bounds = np.array([(edu.start, edu.end) for edu in edus], dtype=int).reshape(-1, 2)
    token_start, token_end = tokens.covering(*bounds.T)
    holder = token_start.searchsorted(arrays.words.token, "right") - 1
    return replace(
        arrays,
        sentences=edus,
        document=arrays.document[owners],
        token_start=token_start,
        token_end=token_end,
        words=replace(arrays.words, sentence=holder),
        _derived={},
    )


def _cleaner(arrays: TextArrays, sentence: Segment) -> Callable[[str], str]:
    """Parts of a sentence are cleaned as the whole was: only printed pages need repairs."""
    if readable(arrays.tokens.text[sentence.start : sentence.end]) == sentence.text:
        return readable
    return lambda part: repaired(part, arrays.language.lang)
