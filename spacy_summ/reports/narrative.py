"""Which passages of an annual report are the narrative that matters: a linear model of wording,
and over it a few small perceptrons that also see where a sentence stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from thinc.api import Linear, Model, Relu, chain

from ..analysis.concepts import concepts
from ..analysis.sections import Section, section_of
from ..lang.en.report_titles import TITLES
from ..lang.words import word_set
from ..models.weights import Weights, WeightsFormat, fill_network, network_arrays
from ..structure import furniture
from ..structure.document import FURNITURE, HEADING, ROW
from ..structure.sentences import ends_sentence
from ..text.arrays import TextArrays
from ..text.lexicon import CAPITAL, DIGIT

KINDS = 3
"""A report's references by length: mostly highlights, chairman's and chief executive's."""
DECIMALS = 4  # machines differ in the last bits of single precision, which must not decide a pick
FORMAT = WeightsFormat("narrative", 1, "Train them again with: python -m scripts.train.narrative")
FAR = 4000  # words
REACHES = (40, 200, 800)  # words

# Trained weights depend on the order of these three.
SECTION_KINDS = (
    "chairman s",
    "chief",
    "highlights",
    "business",
    "operating",
    "financial r",
    "front",
)
"""Sections, by the start of their standard label."""
CUES = {
    "i": word_set("i my"),
    "we": word_set("we our us"),
    "greeting": word_set("pleas delight dear"),
    "thanks": word_set("thank behalf"),
    "dividend": word_set("dividend"),
}
LANDMARKS = {
    "chairman's heading": r"chair\w*\W{0,2}s? (?:statement|letter|review|report|intro)",
    "executive's heading": r"(?:executive|officer|ceo)\W{0,2}s? (?:statement|letter|review|report)",
    "chairman's name": r"chairman(?!\W{0,2}s\b)",
    "executive's name": r"chief executive(?: officer)?(?!\W{0,2}s\b| o)",
    "highlights": r"highlights",
    "outlook": r"outlook|prospects",
    "glance": r"at a glance",
    "contents": r"contents",
    "strategy": r"strategy",
    "model": r"business model",
    "dividend": r"dividend",
}

_LABELS = (HEADING, FURNITURE, ROW)
_LANDMARK = re.compile("|".join(f"({pattern})" for pattern in LANDMARKS.values()))


def network(first: int | None = None, second: int | None = None) -> Model:
    """From features to the logit of each kind."""
    return chain(Relu(first), Relu(second), Linear(KINDS))


@dataclass(frozen=True, eq=False)
class Narrative:
    terms: list[str]
    term_weights: np.ndarray
    networks: Sequence[Model]

    def worth(self, arrays: TextArrays, sections: list[Section]) -> np.ndarray:
        """For each sentence and kind, the chance that it is in such a reference, times what one
        word of that reference adds to an F1."""
        sentence, term, value = bag_entries(arrays, self.terms)
        weights = self.term_weights[term].T
        wording = np.array([np.bincount(sentence, value * w, len(arrays)) for w in weights]).T
        table = np.ascontiguousarray(features(arrays, sections, wording))
        chances = [one.ops.sigmoid(one.predict(table)) for one in self.networks]
        return np.mean(chances, axis=0, dtype=float).round(DECIMALS)

    def to_bytes(self) -> bytes:
        arrays = {**network_arrays(*self.networks), "terms": self.term_weights}
        return FORMAT.dump(arrays, {"terms": self.terms, "networks": len(self.networks)})


@lru_cache(maxsize=4)
def load_narrative(data: bytes) -> Narrative:
    def build(weights: Weights) -> Narrative:
        networks = [network() for _ in range(weights.meta["networks"])]
        fill_network(weights.arrays, *networks)
        return Narrative(list(weights.meta["terms"]), weights.arrays["terms"], networks)

    return FORMAT.load(data, build)


def bag_entries(arrays: TextArrays, terms: Sequence[str]) -> tuple[np.ndarray, ...]:
    """The sentence, the place in `terms` and the value of each word that is one of them."""
    number = {term: i for i, term in enumerate(terms)}
    term = np.array([number.get(term, -1) for term in arrays.terms], dtype=int)[arrays.words.term]
    sentence = arrays.words.sentence[term >= 0]
    return sentence, term[term >= 0], 1 / np.sqrt(arrays.word_count[sentence] + 5)


def main_parts(sections: list[Section]) -> list[Section]:
    """The sections with a standard title, each with all that follows up to the next. The network
    learned from texts in which no other headings could be told."""
    standard = {title.partition("|")[0] for title in TITLES}
    if not any(section.label in standard for section in sections):
        return sections
    parts: list[Section] = []
    for section in sections:
        is_inside = bool(parts) and parts[-1].label in standard and section.level > parts[-1].level
        if not parts or not section.heading or (section.label in standard and not is_inside):
            parts.append(section)
        elif parts[-1].label in standard and not is_inside:
            parts.append(section._replace(label=""))
        else:
            parts[-1] = parts[-1]._replace(end=section.end)
    return parts


def features(arrays: TextArrays, sections: list[Section], wording: np.ndarray) -> np.ndarray:
    """A row for each sentence. `wording` is how like each kind of narrative its own words are."""
    size = arrays.word_count * arrays.is_prose
    table = []
    section = section_of(sections, arrays)
    # Each document is a report of its own.
    bounds = [0, *(np.flatnonzero(np.diff(arrays.document)) + 1).tolist(), len(arrays)]
    of_sentence, landmarks = _sentence_columns(arrays, wording), _landmarks(arrays)
    of_sentence["section size"] = _log(np.bincount(section, size)[section])
    paragraph_size = np.bincount(arrays.paragraph, size)[arrays.paragraph]
    of_sentence["paragraph size"] = np.log1p(paragraph_size) / 4
    labels = np.array([sentence.label for sentence in arrays.sentences])
    is_labelled = [arrays.is_prose, *(labels == label for label in _LABELS)]
    kinds = np.array([[s.label.startswith(kind) for kind in SECTION_KINDS] for s in sections])
    for start, end in zip(bounds, bounds[1:]):
        part = slice(start, end)
        columns = _place(size[part], arrays.word_count[part], section[part], kinds)
        for marks in landmarks[part].T:
            columns += _distances(size[part], marks)
        for name, values in of_sentence.items():
            columns.append(values[part])
            if name.startswith(("wording", "digit", "echo", *CUES)):
                columns += _around(size[part], values[part])
        for values in is_labelled:
            columns += _around(arrays.word_count[part], values[part])
        columns += _distances(size[part], of_sentence["i"][part] * size[part] > 0)
        table.append(np.array(columns, dtype="float32").T)
    return np.concatenate(table)


def _sentence_columns(arrays: TextArrays, wording: np.ndarray) -> dict[str, np.ndarray]:
    words, length = arrays.words, np.maximum(arrays.word_count, 1)

    def share(is_counted: np.ndarray) -> np.ndarray:
        return np.bincount(words.sentence, is_counted, len(arrays)) / length

    columns = {
        **{f"wording {kind}": 3 * values for kind, values in enumerate(wording.T)},
        "echo": _echo(arrays),
        "closed": np.array([ends_sentence(s.text) for s in arrays.sentences]),
        "opens": np.array([s.opens_paragraph for s in arrays.sentences]),
        "length": np.log(length) / 4,
        "digit": 3 * share(words.flags & DIGIT > 0),
        "capital": share(words.flags & CAPITAL > 0),
        "stop": share(words.is_stop),
        "listed": np.array([s.start > s.outer_start for s in arrays.sentences]),
        "repeated": np.minimum(np.bincount(arrays.wording)[arrays.wording] - 1, 2) / 2,
    }
    for name, stems in CUES.items():
        columns[name] = np.minimum(20 * share(np.isin(words.term, arrays.numbers_of(stems))), 2)
    return columns


def _echo(arrays: TextArrays) -> np.ndarray:
    """The share of a sentence's bigrams that the opening pages repeat, as they do key results."""
    table = concepts(arrays)
    before = np.cumsum(arrays.word_count) - arrays.word_count
    before -= before[arrays.document.searchsorted(arrays.document)]
    is_early = arrays.is_prose & (before < FAR)
    uses = table.sum_by_concept(is_early[table.entry_sentence])
    others = uses[table.entry_concept] - is_early[table.entry_sentence]
    is_repeated = (others > 0) & table.is_bigram[table.entry_concept]
    return np.bincount(table.entry_sentence, is_repeated, len(arrays)) / (arrays.word_count + 2)


def _landmarks(arrays: TextArrays) -> np.ndarray:
    """Headings, running headers and signatures, whether or not they start a section."""
    marks = np.zeros((len(arrays), len(LANDMARKS)), dtype=bool)
    for i, sentence in enumerate(arrays.sentences):
        if sentence.label != furniture.SENTENCE and sentence.label != ROW:
            for match in _LANDMARK.finditer(sentence.text.lower()):
                marks[i, (match.lastindex or 1) - 1] = True
    return marks


def _place(
    size: np.ndarray, all_words: np.ndarray, section: np.ndarray, kinds: np.ndarray
) -> list[np.ndarray]:
    before = np.cumsum(size) - size
    opens = np.diff(section, prepend=-1) > 0
    columns = [_log(before), np.minimum(before / FAR, 3), _log(np.cumsum(all_words) - all_words)]
    columns += [*_distances(size, opens)[:2], *kinds[section].T]
    for kind in kinds[section].T[:3]:
        columns += _distances(size, opens & kind)[:2]
        columns += [np.full(len(size), _log(size[kind].sum())), np.cumsum(kind) > 0]
    return columns


def _distances(size: np.ndarray, marks: np.ndarray) -> list[np.ndarray]:
    """Nearness to the last mark and to the next, and how many marks have gone by."""
    before = np.cumsum(size) - size
    places = np.concatenate([[-FAR], before[marks], [before[-1] + FAR]])
    passed = np.cumsum(marks)
    since, until = before - places[passed], places[passed + 1] - before
    nearness = [1 - np.sqrt(np.minimum(distance / FAR, 1)) for distance in (since, until)]
    return [*nearness, np.log1p(np.minimum(passed, 20)) / 3]


def _around(size: np.ndarray, values: np.ndarray) -> list[np.ndarray]:
    """The mean over the words before the sentence, and over those after it, at several reaches."""
    at, total = np.append(0, np.cumsum(size)), np.append(0, np.cumsum(size * values))
    middle = at[:-1] + size / 2
    here = np.interp(middle, at, total)
    return [
        (np.interp(middle + reach, at, total) - here) / reach
        for reach in (*REACHES, *(-reach for reach in REACHES))
    ]


def _log(words: np.ndarray) -> np.ndarray:
    return np.log1p(np.minimum(words, 3 * FAR) / 100) / 5
