"""What a query is matched against. It is worked out once for a text."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...lang.en.pronouns import THIRD_PERSON
from ...lang.profile import phrase_words
from ...lang.questions import MONTHS, NUMBERS
from ...structure.document import CODE, ROW
from ...text.arrays import TextArrays
from ...text.lexicon import CAPITAL, DIGIT, STOP, UPPER, describer
from ..chains import Chains

_MARKS = re.compile("[\u0300-\u036f.]")
_NAME, _YEAR, _MONTH, _NUMBER, _PRONOUN = range(1, 6)
_CLASSES = dict.fromkeys(MONTHS, _MONTH) | dict.fromkeys(NUMBERS, _NUMBER)
_CLASSES |= dict.fromkeys(map(str, range(1000, 2100)), _YEAR)
_ENGLISH_CLASSES = _CLASSES | dict.fromkeys(THIRD_PERSON, _PRONOUN)
_NONE = -1  # the last unit, which has no words


@dataclass(frozen=True, eq=False)
class Index:
    """A unit is anything with words to match: first the sentences, then titles, speakers and the
    names behind pronouns. `term` and `unit` have one entry for each word of each unit."""

    terms: list[str]
    """The text's own, then those of titles and speakers, then stop words in capitals, as "WHO"."""
    number: dict[str, int]
    term: np.ndarray
    unit: np.ndarray
    sizes: np.ndarray
    """The words of each unit."""
    above: np.ndarray
    """Rows of a unit for each sentence: its title, its lead-in, each heading from the nearest."""
    speaker: np.ndarray
    behind: np.ndarray | None
    """The unit with the names behind each sentence's pronouns; `None` without chains."""
    starts: np.ndarray
    ends: np.ndarray
    """Rows of ranges for each sentence: the one before, the three before, the next, its
    neighbours, its surroundings, its paragraph, and its section or document."""
    is_name: np.ndarray
    """For each word of the sentences."""
    classes: np.ndarray
    """For each sentence, how many names, years, months, numbers and pronouns it has."""
    can_answer: np.ndarray
    """Prose, rows and code; and all of a document that has none of these."""
    own_features: np.ndarray

    @cached_property
    def bare_terms(self) -> str:
        """A line for each term, without accents and dots, to search in."""
        return bare("\n" + "\n".join(self.terms) + "\n")


def bare(term: str) -> str:
    if term.isascii():
        return term.replace(".", "")
    return _MARKS.sub("", unicodedata.normalize("NFD", term))


def index(text: TextArrays, chains: Chains | None = None) -> Index:
    known: list = text.derived("relevance index", list)
    if not known or known[0] != chains:
        known[:] = chains, _build(text, chains)
    return known[1]


class _Units:
    """Gathers the words of the units that are not sentences."""

    def __init__(self, text: TextArrays) -> None:
        self.text, self.count = text, len(text)
        self.number = dict(text.term_number)
        self.term: list[int] = []
        self.unit: list[int] = []
        self._phrases: dict[str | None, int] = {None: _NONE}

    def number_of(self, term: str) -> int:
        return self.number.setdefault(term, len(self.number))

    def add(self, terms: list[int]) -> int:
        self.term += terms
        self.unit += [self.count] * len(terms)
        self.count += 1
        return self.count - 1

    def phrase(self, phrase: str | None) -> int:
        if phrase not in self._phrases:
            language = self.text.language
            words = map(describer(language.lang), phrase_words(phrase or "", language))
            terms = dict.fromkeys(term for _, term, _ in words if term)
            self._phrases[phrase] = self.add(list(map(self.number_of, terms)))
        return self._phrases[phrase]


def _build(text: TextArrays, chains: Chains | None) -> Index:
    words, size, units = text.words, len(text), _Units(text)
    above = _above(text, units)
    speaker = np.full(size, _NONE)
    if text.speakers:
        speaker = np.array([*map(units.phrase, text.speakers), _NONE])[text.speaker]
    behind = None if chains is None else _behind(text, chains, units)

    term = np.concatenate([words.term, np.array(units.term, dtype=int)])
    unit = np.concatenate([words.sentence, np.array(units.unit, dtype=int)])
    for word in (words.flags & (STOP | UPPER) == STOP | UPPER).nonzero()[0].tolist():
        term[word] = units.number_of(text.tokens.form(words.token[word]).upper())

    kind = text.tokens.facts(_classes)[words.token]
    is_name = words.flags & (STOP | CAPITAL) == CAPITAL
    first = text.word_count.cumsum() - text.word_count
    opening = first[text.word_count > 0]
    is_name[opening] = False
    is_name[opening] = np.bincount(words.term, is_name)[words.term[opening]] > 0
    kind = np.where(kind, kind, np.where(words.flags & DIGIT, _NUMBER, is_name))
    classes = np.bincount(kind * size + words.sentence, minlength=6 * size).reshape(6, size)[1:]

    starts, ends = _ranges(text)
    is_question = np.array(["?" in sentence.text[-3:] for sentence in text.sentences])
    own = [
        np.log1p(text.word_count) / 3,
        np.minimum(text.word_count, 8) / 8,
        starts[5] == np.arange(size),
        1 / (1 + np.arange(size) - starts[6]),
        np.log(ends[5] - starts[5]) / 2,
        is_question,
        is_question[starts[0]] & (starts[0] < ends[0]),
        np.bincount(words.sentence, words.is_stop, size) / np.maximum(text.word_count, 1),
        speaker != _NONE,
        above[0] != _NONE,
    ]
    return Index(
        terms=list(units.number),
        number=units.number,
        term=term,
        unit=unit,
        sizes=np.bincount(unit, minlength=units.count + 1),
        above=above,
        speaker=speaker,
        behind=behind,
        starts=starts,
        ends=ends,
        is_name=kind == _NAME,
        classes=classes,
        can_answer=_can_answer(text),
        own_features=np.array(own, dtype="float32"),
    )


def _classes(strings: list[str], forms: list[str], lang: str) -> np.ndarray:
    known = _ENGLISH_CLASSES if lang == "en" else _CLASSES
    return np.array([known.get(form, 0) for form in forms], dtype=int)


def _can_answer(text: TextArrays) -> np.ndarray:
    if text.is_prose.all():
        return text.is_prose
    found = text.is_prose | np.array([s.label in (ROW, CODE) for s in text.sentences])
    return found | (np.bincount(text.document, found) == 0)[text.document]


def _above(text: TextArrays, units: _Units) -> np.ndarray:
    """The first row has the nearest label of each sentence, wherever it has any."""
    titles = np.array([units.phrase(source.title) for source in text.sources])
    rows = []
    if text.outline:
        headings, levels, parents, _ = (np.array([*own, _NONE]) for own in zip(*text.outline))
        on_top = headings[levels == 0]
        untitled = titles[text.document[on_top]] == _NONE
        titles[text.document[on_top[untitled]]] = on_top[untitled]
        section = text.section
        while (section >= 0).any():
            rows.append(headings[section])
            section = parents[section]
    rows.append(titles[text.document])
    if text.lead_in.max() >= 0:
        rows.append(text.lead_in)
    rows[0] = np.where(rows[0] == _NONE, titles[text.document], rows[0])
    return np.array(rows)


def _behind(text: TextArrays, chains: Chains, units: _Units) -> np.ndarray:
    """Each sentence with a mention gets the names by which its chain goes."""
    names: dict[int, set[int]] = {}
    words = text.words
    is_capital = words.flags & (STOP | CAPITAL) == CAPITAL
    for chain in chains:
        own: set[int] = set()
        for first, last in np.searchsorted(words.token, chain).tolist():
            if last - first <= 4:  # a longer mention has other things' names in it
                own.update(words.term[first:last][is_capital[first:last]].tolist())
        for sentence in text.sentences_at([start for start, _ in chain]):
            names.setdefault(int(sentence), set()).update(own)
    behind = np.full(len(text), _NONE)
    for sentence, own in names.items():
        behind[sentence] = units.add(sorted(own))
    return behind


_BEFORE = np.array([[-1], [-3], [1], [-2], [-12], [0], [0]])
_AFTER = np.array([[0], [0], [2], [3], [13], [0], [0]])


def _ranges(text: TextArrays) -> tuple[np.ndarray, np.ndarray]:
    def bounds(groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return groups.searchsorted(groups), groups.searchsorted(groups, "right")

    place, (first, last) = np.arange(len(text)), bounds(text.document)
    starts = np.minimum(np.maximum(place + _BEFORE, first), last)
    ends = np.minimum(place + _AFTER, last)
    starts[5], ends[5] = bounds(text.paragraph)
    starts[6], ends[6] = first, last
    if text.outline:
        starts[6], ends[6] = bounds(text.document + np.maximum.accumulate(text.section))
    return starts, ends
