"""An analyst's question in a filing's own words, and the rows that bear on it."""

import re

import numpy as np

from ...lang.en import filings as en
from ...text.arrays import TextArrays
from ...text.lexicon import content_terms
from ..tables import full_label, tables
from .figures import statement_rows

COVER = 60  # sentences
ELSEWHERE = 0.6  # what a row counts outside the main statements


def reworded(text: TextArrays, query: str) -> str:
    """Without the company's name, the year and instructions, which would match on every page."""
    words = en.FISCAL_YEAR.sub("", en.EMPHASIS.sub("", en.INSTRUCTION.sub("", query)))
    if name := _company(text):
        parts = "|".join(map(re.escape, name))
        words = re.sub(rf"\b(?=[A-Z])(?i:{parts})\b(?:['’]s)?", "", words)
    if not content_terms(words, text.language):
        return query
    return " ".join([*words.split(), *(own for asked, own in en.SYNONYMS if asked.search(words))])


def _company(text: TextArrays) -> list[str]:
    cover = [sentence.text for sentence in text.sentences[:COVER]]
    for before, line in zip(["", *cover], cover):
        if note := en.REGISTRANT.search(line):
            return re.findall(r"\w{2,}", line[: note.start()].strip() or before)[-6:]
    return []


def asked_rows(text: TextArrays, query: str) -> np.ndarray:
    """For each sentence, from 0 to 1, how surely it is a row that the question names, or one
    that the measure it names is worked out from."""
    patterns = [rows for asked, rows in en.MEASURES if asked.search(query)]
    terms = set(content_terms(query, text.language))
    is_stated = statement_rows(text)
    found: dict[str, tuple[float, int]] = {}
    for table in tables(text):
        for row in table.rows if any(table.heads) else ():
            label = full_label(row)
            own = set(content_terms(label, text.language))
            is_named = len(own) > 1 and own <= terms
            is_part = any(pattern.fullmatch(label) for pattern in patterns)
            if is_named or (is_part and not en.CHANGES_GROUP.search(row.group)):
                weight = (1 if is_named else 0.8) * (1 if is_stated[row.sentence] else ELSEWHERE)
                key = " ".join(sorted(own))
                found[key] = max(found.get(key, (0, 0)), (weight, -row.sentence))
    sureness = np.zeros(len(text))
    for weight, sentence in found.values():
        sureness[-sentence] = weight
    # Out of their notes, other rows of such names would pass for the company's own.
    is_exact = sureness == ELSEWHERE
    return sureness * (is_stated | is_exact) if sureness[is_stated].any() else sureness
