"""What a query is matched against. It is worked out once for a text."""

import re
import unicodedata
from functools import cached_property
from itertools import chain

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

# What a sentence may have that answers, or leads to an answer.
NAME, YEAR, MONTH, NUMBER, PRONOUN = range(5)
# Ranges of sentences around each: the last, the last three, the next, two or twelve on each side,
# its paragraph, and its section or document.
LAST, EARLIER, NEXT, BESIDE, AROUND, PARAGRAPH, PASSAGE = range(7)

_REACH = np.array([(-1, 0), (-3, 0), (1, 2), (-2, 3), (-12, 13), (0, 0), (0, 0)])
_MARKS = re.compile("[\u0300-\u036f.]")
_CLASSES = dict.fromkeys(MONTHS, MONTH) | dict.fromkeys(NUMBERS, NUMBER)
_CLASSES |= dict.fromkeys(map(str, range(1000, 2100)), YEAR)
_ENGLISH_CLASSES = _CLASSES | dict.fromkeys(THIRD_PERSON, PRONOUN)
_OPENING_WORDS = 6
_NONE = -1  # the last unit, which has no words


class Index:
    """A unit is anything with words to match: first the sentences, then titles, speakers and the
    names behind pronouns. `term` and `unit` have an entry for each word of each unit."""

    def __init__(self, arrays: TextArrays, chains: Chains | None) -> None:
        words, size = arrays.words, len(arrays)
        titles = [source.title for source in arrays.sources]
        labels = {x: _stems(x, arrays) for x in (*titles, *arrays.speakers) if x is not None}
        unit_of = {label: unit for unit, label in enumerate(labels, size)} | {None: _NONE}
        self.number = dict(arrays.term_number)
        """Of each term: the text's own, those of labels, and stop words in capitals, as "WHO"."""
        units = [[*map(self._add, dict.fromkeys(stems.values()))] for stems in labels.values()]
        speakers = np.array([unit_of[name] for name in (*arrays.speakers, None)])
        self.speaker = speakers[arrays.speaker]
        heads = column_heads(arrays)
        self.above = _above(arrays, np.array([unit_of[title] for title in titles]), heads)
        self.can_answer = _can_answer(arrays, heads)
        self.behind = None
        """Given chains, the unit with the names behind each sentence's pronouns."""
        if chains is not None:
            self.behind = size + len(units) + np.arange(size)
            units += _names_behind(arrays, chains)

        self.sizes = np.array([*arrays.word_count, *map(len, units), 0])
        self.unit = np.arange(len(self.sizes)).repeat(self.sizes)
        self.term = np.append(words.term, np.fromiter(chain(*units), int))
        for word in np.flatnonzero(words.flags & (STOP | UPPER) == STOP | UPPER).tolist():
            self.term[word] = self._add(arrays.tokens.form(words.token[word]).upper())
        all_stems = {form: term for stems in labels.values() for form, term in stems.items()}
        self.vector_row = self._vector_rows(arrays, all_stems)
        self.weight = word_weight(self.vector_row)
        self.bare_terms = bare("\n" + "\n".join(self.number) + "\n")
        """A line for each term: one string is faster to search than a list."""

        kind = _word_classes(arrays)
        self.is_name = kind == NAME
        self.classes = np.array([np.bincount(words.sentence, kind == k, size) for k in range(5)])
        """A row for each class from NAME to PRONOUN: how many such words each sentence has."""
        self.starts, self.ends = _ranges(arrays)
        self.passage = np.cumsum(self.starts[PASSAGE] == np.arange(size)) - 1
        self.subjects = self._subjects(arrays)
        self.own_features = self._own_features(arrays)

    @cached_property
    def vectors(self) -> np.ndarray:
        return word_vectors()[self.vector_row]

    def _add(self, term: str) -> int:
        return self.number.setdefault(term, len(self.number))

    def _vector_rows(self, arrays: TextArrays, stems: dict[str, str]) -> np.ndarray:
        """For each term, the word vector of its commonest form."""
        in_text, none = arrays.tokens.facts(vector_rows)[arrays.words.token], np.iinfo("int32").max
        rows = np.append(in_text, vector_rows([*stems], [*stems], arrays.language.lang))
        term = np.append(self.term[: len(in_text)], [*map(self._add, stems.values())]).astype(int)
        lowest = np.full(len(self.number), none, dtype="int32")
        np.minimum.at(lowest, term[rows != UNKNOWN], rows[rows != UNKNOWN])
        return np.where(lowest == none, UNKNOWN, lowest)

    def _subjects(self, arrays: TextArrays) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of a passage and a term of its heading or title, or else of its opening names."""
        firsts, steps = np.unique(self.starts[PASSAGE]), np.arange(_OPENING_WORDS)
        is_labelled = self.above[0, firsts] != _NONE
        unit = np.where(is_labelled, self.above[0, firsts], firsts)
        places = (self.sizes.cumsum() - self.sizes)[unit, None] + steps
        is_capital = arrays.words.flags.take(places, mode="clip") & CAPITAL > 0
        is_subject = is_labelled[:, None] | np.logical_and.accumulate(is_capital, axis=1)
        for passage, document in enumerate(arrays.document[firsts].tolist()):
            name, bracket, _ = (arrays.sources[document].title or "").partition(" (")
            if bracket and unit[passage] >= len(arrays):  # as in "Mercury (planet)"
                is_subject[passage, name.count(" ") + 1 :] = False
        is_subject &= steps < self.sizes[unit, None]
        return is_subject.nonzero()[0], self.term[places[is_subject]]

    def _own_features(self, arrays: TextArrays) -> np.ndarray:
        """Those of the model's features that do not depend on the query."""
        place, words, length = np.arange(len(arrays)), arrays.words, arrays.word_count
        is_question = np.array(["?" in sentence.text[-3:] for sentence in arrays.sentences])
        rows = [
            np.log1p(length) / 3,
            np.minimum(length, 8) / 8,
            self.starts[PARAGRAPH] == place,
            1 / (1 + place - self.starts[PASSAGE]),
            np.log(self.ends[PARAGRAPH] - self.starts[PARAGRAPH]) / 2,
            is_question,
            is_question[self.starts[LAST]] & (self.starts[LAST] < place),
            np.bincount(words.sentence, words.is_stop, len(place)) / np.maximum(length, 1),
            self.speaker != _NONE,
            self.above[0] != _NONE,
        ]
        return np.array(rows, dtype="float32")


def index(arrays: TextArrays, chains: Chains | None = None) -> Index:
    return arrays.latest("relevance index", chains, lambda: Index(arrays, chains))


def word_weight(vector_row: np.ndarray) -> np.ndarray:
    """From about 0 for "the" to 1 for a rare word, since rows are in order of frequency."""
    return np.where(vector_row == UNKNOWN, 1, vector_row / (vector_row + 600)).astype("float32")


def bare(term: str) -> str:
    """Without accents and dots."""
    if term.isascii():
        return term.replace(".", "")
    return _MARKS.sub("", unicodedata.normalize("NFD", term))


def column_heads(arrays: TextArrays) -> np.ndarray:
    """For each row of a table's body, the last row of heads above it; else -1."""
    heads = np.full(len(arrays), _NONE)
    if (is_row := arrays.kind == ROW).any():
        rows = head_rows(arrays)
        heads[rows] = rows
        is_body = is_row & (heads == _NONE)
        heads, table = np.maximum.accumulate(heads), np.cumsum(~is_row) + arrays.document
        heads[~is_body | (table[heads] != table)] = _NONE
    return heads


def _stems(label: str, arrays: TextArrays) -> dict[str, str]:
    """The term of each word of a title or a speaker's name."""
    words = map(describer(arrays.language.lang), phrase_words(label, arrays.language))
    return {form: term for form, term, _ in words if term}


def _word_classes(arrays: TextArrays) -> np.ndarray:
    """The class of each word, or -1. One that opens a sentence is a name if it is one elsewhere."""
    words = arrays.words
    is_name = words.flags & (STOP | CAPITAL) == CAPITAL
    opens = np.diff(words.sentence, prepend=-1) > 0
    is_name[opens] = np.bincount(words.term, is_name & ~opens)[words.term[opens]] > 0
    listed = arrays.tokens.facts(_listed_classes)[words.token]
    return np.select([listed >= 0, words.flags & DIGIT > 0, is_name], [listed, NUMBER, NAME], -1)


def _listed_classes(strings: list[str], forms: list[str], lang: str) -> np.ndarray:
    known = _ENGLISH_CLASSES if lang == "en" else _CLASSES
    return np.array([known.get(form, -1) for form in forms], dtype=int)


def _can_answer(arrays: TextArrays, heads: np.ndarray) -> np.ndarray:
    """Prose, code and rows but for heads; and all of a document that has none of these."""
    can = arrays.is_prose | np.array([s.label in (ROW, CODE) for s in arrays.sentences])
    can[heads[heads != _NONE]] = False
    return can | (np.bincount(arrays.document, can) == 0)[arrays.document]


def _above(arrays: TextArrays, titles: np.ndarray, heads: np.ndarray) -> np.ndarray:
    """Rows of a unit for each sentence: each heading from the nearest, its title, its lead-in and
    its column heads. The first row has its nearest heading, or else its title."""
    rows = []
    if arrays.outline:
        headings, levels, parents, _ = (np.array([*part, _NONE]) for part in zip(*arrays.outline))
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


def _names_behind(arrays: TextArrays, chains: Chains) -> list[list[int]]:
    """For each sentence, the names by which the chains of its mentions go."""
    words, behind = arrays.words, [set[int]() for _ in arrays.sentences]
    is_capital = words.flags & (STOP | CAPITAL) == CAPITAL
    for mentions in chains:
        names: set[int] = set()
        for first, last in words.token.searchsorted(mentions).tolist():
            if last - first <= 4:  # a longer mention has other things' names in it
                names.update(words.term[first:last][is_capital[first:last]].tolist())
        for sentence in arrays.sentences_at([start for start, _ in mentions]):
            behind[sentence] |= names
    return [sorted(names) for names in behind]


def _ranges(arrays: TextArrays) -> tuple[np.ndarray, np.ndarray]:
    """Starts and ends, with a row for each range from LAST to PASSAGE. None leaves its document."""

    def bounds(groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return groups.searchsorted(groups), groups.searchsorted(groups, "right")

    starts, ends = (np.arange(len(arrays)) + _REACH.T[:, :, None]).clip(*bounds(arrays.document))
    starts[PARAGRAPH], ends[PARAGRAPH] = bounds(arrays.paragraph)
    starts[PASSAGE], ends[PASSAGE] = bounds(arrays.document + np.maximum.accumulate(arrays.section))
    return starts, ends
