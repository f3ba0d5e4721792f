"""A figure for another year has nearly all the words of a question, and does not answer it."""

import re

import numpy as np

from ...lang.en.queries import ASKED_YEAR
from ...text.arrays import TextArrays
from .index import NUMBER, PRONOUN, YEAR, Index

AS_GOOD = 0.85  # of the best sentence's share of the query

_YEAR = re.compile(r"(?<![\d.,$£€])(?:1[5-9]|20)\d\d(?!\d|[.,]\d)")


def is_of_another_year(arrays: TextArrays, index: Index, query: str, undated: np.ndarray) -> bool:
    """`undated` is each sentence's share of the query's words other than numbers."""
    years = [match["year"] for match in ASKED_YEAR.finditer(query) if not match["bound"]]
    if len(years) != 1 or arrays.language.lang != "en":
        return False
    asked = re.compile(rf"{years[0]}|\d{{4}}[/–-]{years[0][2:]}\b")
    is_anywhere = bool(asked.search(arrays.source_text))
    undated = undated * index.can_answer
    is_good = undated >= AS_GOOD * undated.max()
    goes_on = index.classes[PRONOUN] * index.classes[YEAR] * undated > 0  # "It had 9 in 2021"
    is_good[1:] |= is_good[:-1] & goes_on[1:]
    has_figure = index.classes[NUMBER] > 0
    if not is_anywhere and (is_good & has_figure & (index.classes[YEAR] > 0)).any():
        is_good &= has_figure  # the others only name the subject
    for sentence in np.flatnonzero(is_good).tolist():
        above = [i for i in index.above[:, sentence].tolist() if 0 <= i < len(arrays)]
        wording = " ".join(arrays.sentences[i].text for i in (sentence, *above))
        title = arrays.sources[arrays.document[sentence]].title or ""
        dates, figures = len(_YEAR.findall(wording)), index.classes[NUMBER, sentence]
        # A figure without a year of its own may be for one that was named before.
        if not dates or not figures or (is_anywhere and figures > dates):
            return False
        if asked.search(f"{wording} {title}"):
            return False
    return True
