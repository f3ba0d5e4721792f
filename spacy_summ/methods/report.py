"""An annual report's narrative: its highlights, and what its chairman and chief executive say."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from spacy.util import registry

from ..analysis.concepts import concepts
from ..analysis.narrative.model import Narrative, shipped_narrative
from ..analysis.query import match
from ..analysis.sections import section_of, sections
from ..text.arrays import TextArrays
from ..text.debris import is_whole, looks_like_prose
from ..text.language import word_set
from ..text.sentences import ends_sentence
from .candidates import readable_plan
from .coverage import Coverage
from .plan import Method, Plan, Request

DEFAULT_WORDS = 1000
SENTENCE_SHARE = 1.2
LEAST_WORTH = 0.03  # of any prose, so that a large budget is filled
PARAGRAPH_WORDS = 50
LEAST_SIGNS = 7

_SIGNS = word_set("annual board chairman director dividend financi profit revenu sharehold")


@registry.misc("spacy_summ.Report.v1")
def make_report(path: str | None = None) -> Method:
    return Report(path)


class Report:
    """`path` names weights from `spacy_summ.training.narrative`, in place of the shipped ones.
    A query, or a text that is no English annual report, is left to `coverage`."""

    default_words = DEFAULT_WORDS

    def __init__(self, path: str | None = None) -> None:
        self.path = path
        self._own: Narrative | None = None

    def __call__(self, request: Request) -> Plan:
        text, found = request.text, sections(request.doc)
        is_annual = self._own_model() is not None or _is_annual_report(text)
        if is_annual and (whole := request.eligible & _whole_sentences(text)).any():
            request = replace(request, eligible=whole)
        closed = _closed(request) if is_annual else {}
        request = request.with_texts(closed)
        if is_annual and not match(text, request.query):
            model = self._own or shipped_narrative()
            key = ("narrative", model, *found)
            plan = _narrative_plan(request, text.derived(key, lambda: model.worth(text, found)))
        else:
            plan = Coverage()(request)
        arrange = partial(_paragraphs, text, section_of(found, text))
        return replace(plan, rewritten=closed, arrange=arrange)

    def to_bytes(self) -> bytes:
        """The user's own weights, so that a saved pipeline does not need `path`."""
        model = self._own_model()
        return model.to_bytes() if model else b""

    def from_bytes(self, data: bytes) -> None:
        self._own = Narrative.from_bytes(data)

    def _own_model(self) -> Narrative | None:
        if self._own is None and self.path is not None:
            self._own = Narrative.from_disk(self.path)
        return self._own


def _is_annual_report(text: TextArrays) -> bool:
    return text.language.lang == "en" and len(_SIGNS & text.term_number.keys()) >= LEAST_SIGNS


def _whole_sentences(text: TextArrays) -> np.ndarray:
    def find() -> np.ndarray:
        whole = text.is_prose & looks_like_prose(text)
        whole[whole] = [is_whole(text, i) for i in np.flatnonzero(whole).tolist()]
        return whole

    return text.derived("whole sentences", find)


def _closed(request: Request) -> dict[int, str]:
    """Highlights with the full stop that they lack, so that they do not run together."""
    sentences = request.text.sentences
    eligible = np.flatnonzero(request.eligible).tolist()
    return {i: sentences[i].text + "." for i in eligible if not ends_sentence(sentences[i].text)}


def _narrative_plan(request: Request, worth: np.ndarray) -> Plan:
    """A sentence earns for being in a reference, and once for each bigram that may be in one."""
    text, found = request.text, concepts(request.text)
    firsts = np.flatnonzero(np.diff(found.entry_concept, prepend=-1))
    by_entry = (worth * text.is_prose[:, None])[found.entry_sentence]
    weights = np.zeros(len(found))
    weights[found.entry_concept[firsts]] = np.maximum.reduceat(by_entry, firsts).sum(axis=1)
    weights *= found.is_bigram
    bigrams = np.maximum(text.word_count - 1, 0)
    unit_scores = (SENTENCE_SHARE * worth.sum(axis=1) + LEAST_WORTH) * bigrams
    density = (found.sum_by_sentence(weights) + unit_scores) / np.maximum(text.word_count, 1)
    return readable_plan(request, density, unit_scores, weights)


def _paragraphs(text: TextArrays, section: np.ndarray, chosen: Sequence[int]) -> list[list[int]]:
    """Break with each section, and where the source does once a paragraph has some length."""
    paragraphs: list[list[int]] = []
    for i in sorted(chosen, key=text.reading_rank.__getitem__):
        last = paragraphs[-1] if paragraphs else []
        is_long = text.word_count[last].sum() >= PARAGRAPH_WORDS
        if (
            not last
            or section[i] != section[last[-1]]
            or is_long
            and text.paragraph[i] != text.paragraph[last[-1]]
        ):
            paragraphs.append([])
        paragraphs[-1].append(i)
    return paragraphs
