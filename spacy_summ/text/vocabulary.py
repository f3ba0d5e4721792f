"""What is known about each distinct token, kept from one text to the next."""

from collections.abc import Callable, Sequence
from itertools import repeat
from threading import RLock
from typing import Any

import numpy as np
from spacy.strings import StringStore

from .lexicon import description

KEPT_TOKENS = 40_000

Facts = Callable[[list[str], list[str], str], np.ndarray]
"""A value for each of some tokens, from their texts, their lower-case forms and the language."""

_lock = RLock()


class Column:
    """An array that only grows, so that its earlier rows never move."""

    def __init__(self, dtype: Any) -> None:
        self._data, self.size = np.empty(0, dtype), 0

    def __getitem__(self, rows: Any) -> np.ndarray:
        return self._data[rows]

    def extend(self, values: Sequence | np.ndarray) -> None:
        size = self.size + len(values)
        if size > len(self._data):
            grown = np.empty(2 * size, self._data.dtype)
            grown[: self.size] = self._data[: self.size]
            self._data = grown
        self._data[self.size : size] = values
        self.size = size


class Vocabulary:
    """Rows are in the order in which tokens were met, so no result may depend on their order."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        # Keyed by spaCy's hashes but with strings of its own, which outlive a memory zone.
        self._rows: dict[int, int] = {}
        self._terms: dict[str, int] = {"": -1}
        self._facts: dict[Facts, Column] = {}
        self.spelled = Column(object)
        """Two entries a row: the token's text, and that with a space."""
        self.form, self.term_text = Column(object), Column(object)
        self.length, self.term = Column(np.int32), Column(np.int32)
        self.flags, self.is_space = Column(np.int8), Column(bool)

    def __len__(self) -> int:
        return len(self._rows)

    def rows(self, hashes: np.ndarray, store: StringStore) -> np.ndarray:
        distinct, inverse = np.unique(hashes, return_inverse=True)
        with _lock:
            known = map(self._rows.get, distinct.tolist(), repeat(-1))
            rows = np.fromiter(known, np.int32, len(distinct))
            if len(new := np.flatnonzero(rows < 0)):
                rows[new] = np.arange(len(self), len(self) + len(new))
                self._add(distinct[new].tolist(), store)
        return rows[inverse]

    def facts(self, function: Facts) -> Column:
        """The function's value for each row. It sees each token once."""
        with _lock:
            column = self._facts.get(function)
            done = column.size if column is not None else 0
            if column is None or done < len(self):
                strings = self.spelled[2 * done : 2 * len(self) : 2].tolist()
                values = function(strings, self.form[done : len(self)].tolist(), self.lang)
                column = self._facts.setdefault(function, Column(values.dtype))
                column.extend(values)
        return column

    def _add(self, hashes: list[int], store: StringStore) -> None:
        strings = list(map(store.__getitem__, hashes))
        forms, stems, flags = zip(*map(description(self.lang), strings))
        terms = self._terms
        new = [stem for stem in dict.fromkeys(stems) if stem not in terms]
        self.term_text.extend(new)
        terms.update(zip(new, range(len(terms) - 1, len(terms) + len(new))))
        self.term.extend(list(map(terms.__getitem__, stems)))
        self.spelled.extend([text for string in strings for text in (string, string + " ")])
        self.form.extend(forms)
        self.flags.extend(flags)
        self.length.extend(list(map(len, strings)))
        self.is_space.extend(list(map(str.isspace, strings)))
        self._rows.update(zip(hashes, range(len(self), len(self) + len(hashes))))


_vocabularies: dict[str, Vocabulary] = {}


def vocabulary(lang: str) -> Vocabulary:
    """A full one is left to the texts that use it, so memory stays flat."""
    known = _vocabularies.get(lang)
    if known is None or len(known) > KEPT_TOKENS:
        known = _vocabularies[lang] = Vocabulary(lang)
    return known
