"""What a query is matched against. It is worked out once for a text."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...lang.en.pronouns import THIRD_PERSON
from ...lang.profile import phrase_words
from ...lang.questions import MONTHS, NUMBERS
from ...models.word_vectors import UNKNOWN, vector_rows, word_vectors
from ...structure.document import CODE, ROW
from ...text.arrays import TextArrays
from ...text.lexicon import CAPITAL, DIGIT, STOP, UPPER, describer
from ..chains import Chains
from ..tables import head_rows

_MARKS = re.compile("[\u0300-\u036f.]")
_NAME, _YEAR, _MONTH, _NUMBER, _PRONOUN = range(1, 6)
_CLASSES = dict.fromkeys(MONTHS, _MONTH) | dict.fromkeys(NUMBERS, _NUMBER)
_CLASSES |= dict.fromkeys(map(str, range(1000, 2100)), _YEAR)
_ENGLISH_CLASSES = _CLASSES | dict.fromkeys(THIRD_PERSON, _PRONOUN)
_OPENING_WORDS = 6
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
    """Rows of a unit for each sentence: each heading from the nearest, its title, its lead-in
    and its column heads."""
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
    """Prose, code and rows but for heads; and all of a document that has none of these."""
    own_features: np.ndarray
    vector_row: np.ndarray
    weight: np.ndarray
    """For each term, the word vector of its commonest form, and how rare that is."""
    passage: np.ndarray
    """For each sentence, the number of its section or document."""
    subjects: np.ndarray
    """A row of passages, and a row of the terms that name what they are about."""

    @cached_property
    def vectors(self) -> np.ndarray:
        return word_vectors()[self.vector_row]

    @cached_property
    def bare_terms(self) -> str:
        """A line for each term, without accents and dots, to search in."""
        return bare("\n" + "\n".join(self.terms) + "\n")


def word_weight(vector_row: np.ndarray) -> np.ndarray:
    """From about 0 for "the" to 1 for a rare word, since rows are in order of frequency."""
    return np.where(vector_row == UNKNOWN, 1, vector_row / (vector_row + 600)).astype("float32")


def column_heads(arrays: TextArrays) -> np.ndarray:
    """For each row of a table's body, the last row of heads above it; else -1."""
    heads = np.full(len(arrays), _NONE)
    if (is_row := arrays.kind == ROW).any():
        heads[head_rows(arrays)] = head_rows(arrays)
        is_body = is_row & (heads == _NONE)
        heads, table = np.maximum.accumulate(heads), np.cumsum(~is_row) + arrays.document
        heads[~is_body | (table[heads] != table)] = _NONE
    return heads


def bare(term: str) -> str:
    if term.isascii():
        return term.replace(".", "")
    return _MARKS.sub("", unicodedata.normalize("NFD", term))


def index(arrays: TextArrays, chains: Chains | None = None) -> Index:
    known: list = arrays.derived("relevance index", list)
    if not known or known[0] != chains:
        known[:] = chains, _build(arrays, chains)
    return known[1]


class _Units:
    """Gathers the words of the units that are not sentences."""

    def __init__(self, arrays: TextArrays) -> None:
        self.arrays, self.count = arrays, len(arrays)
        self.number = dict(arrays.term_number)
        self.term: list[int] = []
        self.unit: list[int] = []
        self.spelling: dict[str, int] = {}
        """The term of each form that the phrases have."""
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
            language = self.arrays.language
            words = map(describer(language.lang), phrase_words(phrase or "", language))
            terms = {form: self.number_of(term) for form, term, _ in words if term}
            self.spelling |= terms
            self._phrases[phrase] = self.add(list(dict.fromkeys(terms.values())))
        return self._phrases[phrase]


def _build(arrays: TextArrays, chains: Chains | None) -> Index:
    words, size, units = arrays.words, len(arrays), _Units(arrays)
    heads = column_heads(arrays)
    above = _above(arrays, units, heads)
    speaker = np.full(size, _NONE)
    if arrays.speakers:
        speaker = np.array([*map(units.phrase, arrays.speakers), _NONE])[arrays.speaker]
    behind = None if chains is None else _behind(arrays, chains, units)

    term = np.concatenate([words.term, np.array(units.term, dtype=int)])
    unit = np.concatenate([words.sentence, np.array(units.unit, dtype=int)])
    for word in (words.flags & (STOP | UPPER) == STOP | UPPER).nonzero()[0].tolist():
        term[word] = units.number_of(arrays.tokens.form(words.token[word]).upper())

    kind = arrays.tokens.facts(_classes)[words.token]
    is_name = words.flags & (STOP | CAPITAL) == CAPITAL
    first = arrays.word_count.cumsum() - arrays.word_count
    opening = first[arrays.word_count > 0]
    is_name[opening] = False
    is_name[opening] = np.bincount(words.term, is_name)[words.term[opening]] > 0
    kind = np.where(kind, kind, np.where(words.flags & DIGIT, _NUMBER, is_name))
    classes = np.bincount(kind * size + words.sentence, minlength=6 * size).reshape(6, size)[1:]

    starts, ends = _ranges(arrays)
    is_question = np.array(["?" in sentence.text[-3:] for sentence in arrays.sentences])
    own = [
        np.log1p(arrays.word_count) / 3,
        np.minimum(arrays.word_count, 8) / 8,
        starts[5] == np.arange(size),
        1 / (1 + np.arange(size) - starts[6]),
        np.log(ends[5] - starts[5]) / 2,
        is_question,
        is_question[starts[0]] & (starts[0] < ends[0]),
        np.bincount(words.sentence, words.is_stop, size) / np.maximum(arrays.word_count, 1),
        speaker != _NONE,
        above[0] != _NONE,
    ]
    vector_row = _vector_rows(arrays, units, term[: len(words.term)])
    sizes = np.bincount(unit, minlength=units.count + 1)
    passage = np.cumsum(starts[6] == np.arange(size)) - 1
    return Index(
        terms=list(units.number),
        number=units.number,
        term=term,
        unit=unit,
        sizes=sizes,
        above=above,
        speaker=speaker,
        behind=behind,
        starts=starts,
        ends=ends,
        is_name=kind == _NAME,
        classes=classes,
        can_answer=_can_answer(arrays, heads),
        own_features=np.array(own, dtype="float32"),
        vector_row=vector_row,
        weight=word_weight(vector_row),
        passage=passage,
        subjects=_subjects(arrays, np.unique(starts[6]), above[0], term, sizes),
    )


def _vector_rows(arrays: TextArrays, units: _Units, term: np.ndarray) -> np.ndarray:
    forms, none = list(units.spelling), np.iinfo(np.int32).max
    in_text = arrays.tokens.facts(vector_rows)[arrays.words.token]
    rows = np.concatenate([in_text, vector_rows(forms, forms, arrays.language.lang)])
    term = np.concatenate([term, np.fromiter(units.spelling.values(), int)])
    lowest = np.full(len(units.number), none, dtype=np.int32)
    np.minimum.at(lowest, term[rows != UNKNOWN], rows[rows != UNKNOWN])
    return np.where(lowest == none, UNKNOWN, lowest)


def _subjects(
    arrays: TextArrays, firsts: np.ndarray, label: np.ndarray, term: np.ndarray, sizes: np.ndarray
) -> np.ndarray:
    """The words of a passage's heading or title, or else the names with which it opens."""
    is_labelled = label[firsts] != _NONE
    unit = np.where(is_labelled, label[firsts], firsts)
    steps = np.arange(_OPENING_WORDS)
    places = np.minimum((sizes.cumsum() - sizes)[unit, None] + steps, len(term) - 1)
    is_capital = arrays.words.flags.take(places, mode="clip") & CAPITAL > 0
    is_subject = is_labelled[:, None] | np.logical_and.accumulate(is_capital, axis=1)
    for passage, document in enumerate(arrays.document[firsts].tolist()):
        name, bracket, _ = (arrays.sources[document].title or "").partition(" (")
        if bracket and unit[passage] >= len(arrays):  # as in "Mercury (planet)"
            is_subject[passage, name.count(" ") + 1 :] = False
    is_subject &= steps < sizes[unit, None]
    return np.array([is_subject.nonzero()[0], term[places[is_subject]]])


def _classes(strings: list[str], forms: list[str], lang: str) -> np.ndarray:
    known = _ENGLISH_CLASSES if lang == "en" else _CLASSES
    return np.array([known.get(form, 0) for form in forms], dtype=int)


def _can_answer(arrays: TextArrays, heads: np.ndarray) -> np.ndarray:
    if arrays.is_prose.all():
        return arrays.is_prose
    can = arrays.is_prose | np.array([s.label in (ROW, CODE) for s in arrays.sentences])
    can[heads[heads != _NONE]] = False
    return can | (np.bincount(arrays.document, can) == 0)[arrays.document]


def _above(arrays: TextArrays, units: _Units, heads: np.ndarray) -> np.ndarray:
    """The first row has the nearest label of each sentence, wherever it has any."""
    titles = np.array([units.phrase(source.title) for source in arrays.sources])
    rows = []
    if arrays.outline:
        headings, levels, parents, _ = (np.array([*own, _NONE]) for own in zip(*arrays.outline))
        on_top = headings[levels == 0]
        untitled = titles[arrays.document[on_top]] == _NONE
        titles[arrays.document[on_top[untitled]]] = on_top[untitled]
        section = arrays.section
        while (section >= 0).any():
            rows.append(headings[section])
            section = parents[section]
    rows.append(titles[arrays.document])
    rows += [row for row in (arrays.lead_in, heads) if row.max() >= 0]
    rows[0] = np.where(rows[0] == _NONE, titles[arrays.document], rows[0])
    return np.array(rows)


def _behind(arrays: TextArrays, chains: Chains, units: _Units) -> np.ndarray:
    """Each sentence with a mention gets the names by which its chain goes."""
    names: dict[int, set[int]] = {}
    words = arrays.words
    is_capital = words.flags & (STOP | CAPITAL) == CAPITAL
    for chain in chains:
        own: set[int] = set()
        for first, last in np.searchsorted(words.token, chain).tolist():
            if last - first <= 4:  # a longer mention has other things' names in it
                own.update(words.term[first:last][is_capital[first:last]].tolist())
        for sentence in arrays.sentences_at([start for start, _ in chain]):
            names.setdefault(int(sentence), set()).update(own)
    behind = np.full(len(arrays), _NONE)
    for sentence, own in names.items():
        behind[sentence] = units.add(sorted(own))
    return behind


_BEFORE = np.array([[-1], [-3], [1], [-2], [-12], [0], [0]])
_AFTER = np.array([[0], [0], [2], [3], [13], [0], [0]])


def _ranges(arrays: TextArrays) -> tuple[np.ndarray, np.ndarray]:
    def bounds(groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return groups.searchsorted(groups), groups.searchsorted(groups, "right")

    place, (first, last) = np.arange(len(arrays)), bounds(arrays.document)
    starts = np.minimum(np.maximum(place + _BEFORE, first), last)
    ends = np.minimum(place + _AFTER, last)
    starts[5], ends[5] = bounds(arrays.paragraph)
    starts[6], ends[6] = first, last
    if arrays.outline:
        starts[6], ends[6] = bounds(arrays.document + np.maximum.accumulate(arrays.section))
    return starts, ends
