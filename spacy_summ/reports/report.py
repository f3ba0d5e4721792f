"""An annual report's narrative: its highlights, and what its chairman and chief executive say."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ..analysis.concepts import Concepts, concepts
from ..analysis.sections import section_of, sections
from ..methods.building.candidates import readable_plan
from ..methods.building.steering import matched, query_relevance
from ..methods.plan import Method, Plan, Request
from ..structure.furniture.printed import is_printed
from ..text.arrays import TextArrays
from .filings.english import ANNUAL_STEMS
from .filings.method import filing, is_filing
from .narrative import FORMAT, load_narrative, main_parts
from .sentences import as_sentence, whole_sentences

DEFAULT_WORDS = 1000
SENTENCE_SHARE = 0.3
FOLLOWING = 3  # words
REACH = 4  # sentences
MOST_PAIRED = 400  # candidates; their pairs are a dense matrix
LEAST_WORTH = 0.03  # of any prose, so that a large budget is filled
PARAGRAPH_WORDS = 35
LEAST_SIGNS = 7


class Report:
    """`path` names weights from `scripts.train.narrative`, in place of the shipped ones.
    A filing has a plan of its own. A query, or a text that is no English annual report, is left
    to `general`."""

    default_words = DEFAULT_WORDS

    def __init__(self, general: Method, path: str | None = None) -> None:
        self.general, self.path = general, path
        self._weights = b""  # not read yet: a saved pipeline has a copy, and the file may be gone

    def __call__(self, request: Request) -> Plan:
        arrays, is_trained = request.text, self.path is not None
        if not is_trained and is_filing(request):
            return filing(request)
        parts, is_extracted = main_parts(sections(request.doc)), False
        tidied: dict[int, str] = {}
        if is_annual := is_trained or _is_annual_report(arrays):
            # In text that another tool extracted, a heading may be any stray name or line.
            is_extracted = is_printed(arrays.tokens.text) and not arrays.blocks[0].page
            request, tidied = _tidied(request.without_context() if is_extracted else request)
        if not is_annual or query_relevance(request):
            plan = replace(self.general(request), route=None)
        else:
            model = load_narrative(self.to_bytes())
            worth = arrays.derived(("narrative", model, *parts), lambda: model.worth(arrays, parts))
            plan = replace(_narrative_plan(request, worth), matched=matched(request, None))
        arrange = partial(_paragraphs, arrays, section_of(parts, arrays))
        plan = replace(plan, shows_context=False) if is_extracted else plan
        return replace(plan, rewritten={**tidied, **plan.rewritten}, arrange=arrange)

    def to_bytes(self) -> bytes:
        """So that a saved pipeline needs no `path`, and an upgrade does not change its weights."""
        if not self._weights:
            self.from_bytes(FORMAT.read(self.path))
        return self._weights

    def from_bytes(self, data: bytes) -> None:
        load_narrative(data)  # refuses damaged weights
        self._weights = data


def _is_annual_report(arrays: TextArrays) -> bool:
    return arrays.language.lang == "en" and len(arrays.numbers_of(ANNUAL_STEMS)) >= LEAST_SIGNS


def _tidied(request: Request) -> tuple[Request, dict[int, str]]:
    """The request for whole sentences only, and the text of those that needed finishing."""
    arrays = request.text
    whole = request.eligible & arrays.derived("whole sentences", lambda: whole_sentences(arrays))
    request = replace(request, eligible=whole) if whole.any() else request
    tidy = {i: as_sentence(arrays.sentences[i]) for i in np.flatnonzero(request.eligible).tolist()}
    changed = {i: words for i, words in tidy.items() if words != arrays.sentences[i].text}
    return request.with_texts(changed), changed


def _narrative_plan(request: Request, worth: np.ndarray) -> Plan:
    """A sentence earns for the bigrams that references are expected to have, and for following
    on from its neighbour."""
    arrays, table = request.text, concepts(request.text)
    first, later = _bigram_worth(table, worth)
    chance = worth.sum(axis=1)
    unit_scores = (SENTENCE_SHARE * chance + LEAST_WORTH) * np.maximum(arrays.word_count - 1, 0)
    density = (table.sum_by_sentence(first) + unit_scores) / np.maximum(arrays.word_count, 1)
    unit_scores += table.sum_by_sentence(later)
    plan = readable_plan(request, density, unit_scores, first - later)
    if plan.problem is None or not 0 < len(plan.units) <= MOST_PAIRED:
        return plan
    # In a whole report, the first use of a word such as "the year" is no help to the reader.
    place = arrays.position[plan.units]
    requires = {
        unit: near
        for unit, needed in plan.problem.requires.items()
        if (near := [other for other in needed if place[unit] - place[other] <= REACH])
    }
    follows = np.diff(plan.units) == 1
    pairs = np.diag(FOLLOWING * follows * chance[plan.units[1:]], 1)
    return replace(plan, problem=replace(plan.problem, requires=requires, pairs=pairs + pairs.T))


def _bigram_worth(table: Concepts, worth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What a bigram's first use earns, and each later one: for every kind of reference, the worth
    of the best sentence that has it, and of the third best."""
    uses = table.sum_by_concept().astype(int)
    starts, first, later = np.cumsum(uses) - uses, np.zeros(len(table)), np.zeros(len(table))
    once, thrice = table.is_bigram, table.is_bigram & (uses > 2)
    for values in worth[table.entry_sentence].T:
        ranked = values[np.argsort(table.entry_concept - values / 2, kind="stable")]
        first[once] += ranked[starts[once]]
        later[thrice] += ranked[starts[thrice] + 2]
    return first, later


def _paragraphs(arrays: TextArrays, section: np.ndarray, chosen: Sequence[int]) -> list[list[int]]:
    """Break with each section, and where the source does once a paragraph has some length."""
    paragraphs: list[list[int]] = []
    last, words = None, 0
    for i in sorted(chosen, key=arrays.reading_rank.__getitem__):
        is_apart = last is None or section[i] != section[last]
        if is_apart or (words >= PARAGRAPH_WORDS and arrays.paragraph[i] != arrays.paragraph[last]):
            paragraphs.append([])
            words = 0
        paragraphs[-1].append(i)
        last, words = i, words + arrays.word_count[i]
    return paragraphs
