"""An analyst's question in a filing's own words, and the rows that bear on it."""

import re
from collections.abc import Iterable

import numpy as np

from ...analysis.sections import under
from ...analysis.tables import Row, Table, full_label, tables
from ...lang.en.tables import SUM
from ...text.arrays import TextArrays
from ...text.lexicon import content_terms
from . import english as en
from . import themes as theme
from .figures import reported_year, statement_rows
from .parts import Parts

COVER = 60  # sentences
ELSEWHERE = 0.6  # what a row counts outside the main statements
OUT_OF_PLACE = 0.4  # what a passage counts where such a question is seldom answered
MOST_TOLD = 6  # sentences on a theme
MOST_PARTS = 10  # rows that add up to a measure


def reworded(arrays: TextArrays, query: str) -> str:
    """Without the company's name, the year and instructions, which would match on every page."""
    words = en.FISCAL_YEAR.sub("", en.EMPHASIS.sub("", en.INSTRUCTION.sub("", query)))
    if name := _company(arrays):
        parts = "|".join(map(re.escape, name))
        words = re.sub(rf"\b(?=[A-Z])(?i:{parts})\b(?:['’]s)?", "", words)
    if not content_terms(words, arrays.language):
        return query
    synonyms = (synonyms for asked, synonyms in en.SYNONYMS if asked.search(words))
    return " ".join([*words.split(), *synonyms])


def _company(arrays: TextArrays) -> list[str]:
    cover = [sentence.text for sentence in arrays.sentences[:COVER]]
    for before, line in zip(["", *cover], cover):
        if note := en.REGISTRANT.search(line):
            return re.findall(r"\w{2,}", line[: note.start()].strip() or before)[-6:]
    return []


def asked_rows(arrays: TextArrays, query: str) -> np.ndarray:
    """For each sentence, from 0 to 1, how surely it is a row that the question names, or one
    that the measure it names is worked out from."""
    if en.OF_COVER.search(query):
        return np.zeros(len(arrays))
    measures = _any_of(_asked_measures(query).values())
    terms, is_stated = content_terms(query, arrays.language), statement_rows(arrays)
    best_rows: dict[frozenset[str], tuple[float, int]] = {}
    for row in (row for table in tables(arrays) if any(table.heads) for row in table.rows):
        label = frozenset(content_terms(full_label(row), arrays.language))
        # The question may leave out one word of four.
        is_named = (len(label) > 1 and label <= terms) or len(label & terms) == len(label) - 1 == 3
        is_change = row.is_member and en.CHANGES_GROUP.search(row.group)
        if is_named or (measures.fullmatch(full_label(row)) and not is_change):
            is_sure = is_stated[row.sentence] and not is_change
            weight = (1 if is_named else 0.8) * (1 if is_sure else ELSEWHERE)
            if weight > best_rows.get(label, (0, 0))[0]:
                best_rows[label] = weight, row.sentence
    sureness = np.zeros(len(arrays))
    for label, (weight, sentence) in best_rows.items():
        # "Total current assets" does not ask for "Total assets".
        sureness[sentence] = 0 if any(label < other <= terms for other in best_rows) else weight
    # Out of their notes, other rows of such names would pass for the company's own.
    is_exact = sureness == ELSEWHERE
    sureness = sureness * (is_stated | is_exact) if sureness[is_stated].any() else sureness
    sureness[[row.sentence for row in _breakdown(arrays, query, measures)]] = 1
    return sureness


def _breakdown(arrays: TextArrays, query: str, measures: re.Pattern) -> list[Row]:
    """A measure by segment, region or product: from the first table of the year that is introduced
    as the question puts it, else from the first that has one."""
    kinds = {kind.lower() for kind in en.BREAKDOWN.findall(query)}
    year, breakdowns = reported_year(arrays), []
    for table in tables(arrays) if kinds else ():
        if year in table.years and 1 < len(rows := _parts_of(table, measures)) <= MOST_PARTS:
            first = table.rows[0].sentence
            above = " ".join(line.text for line in arrays.sentences[max(first - 6, 0) : first])
            breakdowns.append((any(kind in above.lower() for kind in kinds), -first, rows))
    return max(breakdowns)[2] if breakdowns else []


def _parts_of(table: Table, measures: re.Pattern) -> list[Row]:
    """The rows under a measure's name, or those above its total."""
    if members := [row for row in table.rows if row.is_member and measures.fullmatch(row.group)]:
        return members
    last = next((i for i, row in enumerate(table.rows) if SUM.match(row.label)), 0)
    return table.rows[: last + 1] if measures.fullmatch(table.rows[last].label) else []


def likely_places(arrays: TextArrays, parts: Parts, query: str, has_rows: bool) -> np.ndarray:
    """What each sentence counts for this question by its place, from 0 to 1. Where rows answer
    it, a passage adds most if it is management's word on the same measure."""
    is_astray = parts.formalities & (not en.OF_COVER.search(query))
    if en.OF_BUSINESS.search(query) and parts.business.any():
        is_astray |= ~(parts.business | parts.risks)
    if not en.OF_POLICY.search(query):
        is_astray |= under(arrays, en.POLICIES)
    pointers = arrays.derived("pointers", lambda: _having(arrays, en.POINTER))
    worth = np.where(is_astray | pointers, OUT_OF_PLACE, 1)
    if has_rows and (names := _asked_measures(query)):
        worth *= np.where(_having(arrays, _any_of(names)), 1, OUT_OF_PLACE)
        worth *= np.where(parts.discussion, 1, ELSEWHERE)
    return worth


def _asked_measures(query: str) -> dict[str, str]:
    """Those of `MEASURES` that it names. They are compiled only here, to keep start-up short."""
    measures = {rf"\b(?:{asked})\b": rows for asked, rows in en.MEASURES.items()}
    return {asked: rows for asked, rows in measures.items() if re.search(asked, query, re.I)}


def _any_of(patterns: Iterable[str]) -> re.Pattern:
    return re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)


def _having(arrays: TextArrays, pattern: re.Pattern) -> np.ndarray:
    return np.array([pattern.search(sentence.text) is not None for sentence in arrays.sentences])


def asked_themes(arrays: TextArrays, parts: Parts, query: str) -> np.ndarray:
    """For "What does it do?", "Why did sales fall?" and the like, whose answers share few words
    with them: the merit of the best sentences on that theme, and 0 for all others."""
    why = en.WHY.search(query)
    asked = {
        theme.IDENTITY: en.ABOUT.search(query),
        theme.REVENUE: why and en.ASKED_REVENUE.search(query) and not en.COSTS.search(query),
        theme.PROFIT: why and en.ASKED_PROFIT.search(query),
        theme.CASH: why and en.ASKED_CASH.search(query),
        theme.OUTLOOK: en.ASKED_OUTLOOK.search(query),
        theme.RISK: en.ASKED_RISKS.search(query),
    }
    told = np.zeros(len(arrays))
    for number in (number for number, is_asked in asked.items() if is_asked):
        themes = theme.themes(arrays, parts)
        merit = np.minimum(themes.merit, 1) * (themes.theme == number)
        best = np.argsort(-merit, kind="stable")[:MOST_TOLD]
        told[best] += np.sqrt(merit[best])
    return told
