"""The measures of Steinberger et al. (2005), each from 0 to 1."""

from collections.abc import Callable, Mapping
from functools import lru_cache

import numpy as np

from ..analysis.lsa.svd import truncated_svd
from ..analysis.vectors import term_counts
from ..checks import check_range
from ..errors import SummarizerError
from ..lang.profile import blank
from ..readers.tasks import references
from ..text.arrays import TextArrays, text_arrays
from ..text.documents import join
from .case import Case


def relative_utility(case: Case) -> dict[str, float]:
    """The utility of the summary's sentences, as a share of the most that so many could have."""
    suffix, utilities = _utilities(case)
    chosen = _chosen(case)
    best = np.sort(utilities)[::-1][: chosen.sum()].sum()
    return {f"relative_utility{suffix}": float(utilities[chosen].sum() / (best or 1))}


def sentence_f(case: Case) -> dict[str, float]:
    """F1 of the summary's sentences against the ideal extract: those of most utility, as many as
    come nearest to the summary's length."""
    suffix, utilities = _utilities(case)
    chosen, words = _chosen(case), text_arrays(case.doc).word_count
    ranking = np.argsort(-utilities.round(9), kind="stable")[: np.count_nonzero(utilities)]
    gaps = np.abs(np.cumsum(words[ranking]) - words[chosen].sum())
    ideal = ranking[: gaps.argmin() + 1] if len(ranking) else ranking
    score = 2 * chosen[ideal].sum() / max(len(ideal) + chosen.sum(), 1)
    return {f"sentence_f{suffix}": float(score)}


def cosine(case: Case) -> dict[str, float]:
    """The cosine of the summary's term counts and a reference's."""
    return {"cosine": _mean_cosine(case, _counts)}


def main_topic(case: Case) -> dict[str, float]:
    """The cosine of the first singular vectors, over terms, of the summary and a reference."""
    return {"main_topic": _mean_cosine(case, _first_topic)}


def _mean_cosine(case: Case, represent: Callable[[TextArrays], Mapping[str, float]]) -> float:
    texts = [case.summary, *references(case.task)]
    ours, *others = (represent(_read(text, case.doc.lang_)) for text in texts)

    def norm(vector: Mapping[str, float]) -> float:
        return float(np.linalg.norm(list(vector.values()))) or 1

    cosines = [
        sum(value * other.get(term, 0) for term, value in ours.items()) / norm(ours) / norm(other)
        for other in others
    ]
    return round(float(np.mean(cosines)), 12)


@lru_cache(maxsize=32)
def _read(text: str, lang: str) -> TextArrays:
    return text_arrays(join(blank(lang), [text]))


def _counts(text: TextArrays) -> dict[str, float]:
    return dict(zip(text.terms, term_counts(text).total().tolist()))


def _first_topic(text: TextArrays) -> dict[str, float]:
    vectors = term_counts(text).boolean()
    axes = truncated_svd(vectors, 1).sentences
    # Where the largest singular value is repeated, take the one vector that favours no sentence.
    return dict(zip(text.terms, vectors.total(axes @ axes.sum(axis=0)).tolist()))


def _chosen(case: Case) -> np.ndarray:
    """The text's sentences that the summary has, whole or in part."""
    text = text_arrays(case.doc)
    starts, ends = _bounds(text)
    chosen = np.zeros(len(text), dtype=bool)
    for sentence in case.sentences:
        start, end = _place(text, sentence.document, sentence.start, sentence.end)
        chosen[ends.searchsorted(start, "right") : starts.searchsorted(end)] = True
    return chosen


def _utilities(case: Case) -> tuple[str, np.ndarray]:
    """Each sentence's utility, after a suffix for the score's name that tells where it is from."""
    text, given = text_arrays(case.doc), case.task.get("utilities")
    if given is None:
        return "_derived", _derived_utilities(text, references(case.task))
    if not (given and isinstance(given, list) and all(isinstance(entry, dict) for entry in given)):
        raise SummarizerError(
            "'utilities' must be a list of objects with 'document', 'start', 'end' and 'utility'."
        )
    utilities = np.zeros(len(text))
    starts, _ = _bounds(text)
    for entry in given:
        check_range("A 'utility'", entry.get("utility"), 0)
        start, end = _place(text, entry.get("document"), entry.get("start"), entry.get("end"))
        holder = max(int(starts.searchsorted((start + end) / 2, "right")) - 1, 0)
        utilities[holder : holder + 1] += entry["utility"]
    return "", utilities


def _derived_utilities(text: TextArrays, texts: list[str]) -> np.ndarray:
    """The F1 of a sentence's content terms against a reference's, summed over the references."""
    terms = term_counts(text).boolean()
    sizes = terms.dot(np.ones(len(text.terms)))
    utilities = np.zeros(len(text))
    for reference in texts:
        counts = _counts(_read(reference, text.language.lang))
        wanted = {term for term, count in counts.items() if count}
        shared = terms.dot(np.array([term in wanted for term in text.terms]))
        utilities += 2 * shared / np.maximum(sizes + len(wanted), 1)
    return utilities


def _bounds(text: TextArrays) -> tuple[np.ndarray, np.ndarray]:
    starts = np.array([sentence.outer_start for sentence in text.sentences], dtype=int)
    return starts, np.array([sentence.end for sentence in text.sentences], dtype=int)


def _place(text: TextArrays, document: object, start: object, end: object) -> tuple[int, int]:
    """Offsets in one document, as offsets in the collection."""
    named = [source for source in text.sources if str(source.id) == str(document)]
    if len(named) != 1:
        count = "Several documents have" if named else "No document has"
        raise SummarizerError(f"{count} the id {document!r}. A sentence must name exactly one.")
    offset, size = named[0].start, named[0].end - named[0].start
    if not (isinstance(start, int) and isinstance(end, int) and 0 <= start < end <= size):
        raise SummarizerError(
            f"{start!r} to {end!r} is not a span of document {document!r}. Give 'start' and 'end' "
            f"as character offsets from 0 to {size}."
        )
    return offset + start, offset + end
