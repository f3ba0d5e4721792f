"""What each sentence of a filing tells of the year, and how well."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...analysis.sections import under
from ...lang.en.headings import RISK_FACTORS
from ...structure.document import HEADING, PARAGRAPH
from ...structure.outline import SEPARATOR
from ...structure.sentences import ends_sentence
from ...text.arrays import TextArrays
from . import english as en
from .figures import Figure, headline_figures, reported_year
from .parts import Parts
from .subjects import subjects

IDENTITY, REVENUE, PROFIT, COSTS, CASH, OUTLOOK, RISK = range(7)
"""In the order in which a summary takes them up."""
NONE = -1
ROWS = {
    "revenue": (REVENUE, 20),
    "net income": (PROFIT, 15),
    "operating income": (PROFIT, 0.35),
    "per share": (PROFIT, 0.25),
    "cash flow": (CASH, 0.5),
}
"""The theme of each headline figure, and its worth to a summary."""
IDLE = 0.001  # the merit of what tells nothing of the year, but does no harm
HEADLINE = 100  # that of a sentence which stands in for a headline row
RESTATED = 0.01  # the share of its merit that a sentence keeps if a row has its figure
BACKGROUND = 0.04  # that of what describes the business
MOST_BACKGROUND = 10  # paragraphs
LEAST_CAPTIONS = 8
MOST_RISKS = 10  # after which they are idle
MOST_CAUSES, LONGEST_LIST = 5, 100  # items, and words
LONGEST_LEAD = 20  # words
LONGEST_NAME = 7  # words, of a segment
SHORTEST, LONGEST = 6, 75  # words

_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_MONEY = re.compile(r"[$£€] ?\d[\d,.]*\d")
_WORD = re.compile(r"[^\W\d_]+")


class Themes(NamedTuple):
    """Arrays have an entry for each sentence."""

    theme: np.ndarray
    merit: np.ndarray
    """From 0, for what must not be chosen, to about 1."""
    leans_back: np.ndarray
    """Whether it explains a change that the sentence before it states."""
    names: dict[int, str]
    """The heading of each sentence that would otherwise pass for the whole company's."""
    narrow: dict[int, str]
    """What each change that is not the whole company's is of, such as a segment or a product."""
    lists: dict[int, list[int]]
    """For a sentence that opens a list of causes, and for each item, all of them."""
    figures: dict[str, Figure]

    def of_paragraph(self, sentences: Iterable[int]) -> int:
        return next((self.theme[i] for i in sentences if self.theme[i] != NONE), COSTS)


def themes(arrays: TextArrays, parts: Parts) -> Themes:
    return arrays.derived("themes", lambda: _themes(arrays, parts))


def _themes(arrays: TextArrays, parts: Parts) -> Themes:
    count, is_lead = arrays.word_count, np.isin(np.arange(len(arrays)), arrays.lead_in)
    is_sized = arrays.is_prose & ((count >= SHORTEST) | is_lead) & (count <= LONGEST)
    usable = is_sized & ~parts.formalities
    is_discussed = usable & parts.discussion & ~under(arrays, en.TECHNICALITIES)
    discussed = np.flatnonzero(is_discussed).tolist()
    theme, merit = np.full(len(arrays), NONE), np.zeros(len(arrays))
    leans_back = np.zeros(len(arrays), dtype=bool)
    reader, lists = _Discussion(arrays, parts), _lists_of_causes(arrays)
    for place, i in enumerate(discussed):
        words = arrays.sentences[i].text
        if reader.is_of_the_past(i):
            continue
        if not (i in lists or _says_something(words)):
            # Such as "Highlights of the year included:", without which its items cannot be had.
            merit[i] = 0.01 * IDLE * (is_lead[i] and count[i] <= LONGEST_LEAD)
            continue
        if en.BARE_CHANGE.match(words):
            leans_back[i] = True
            explains = theme[i - 1] in (REVENUE, PROFIT, CASH) and en.CAUSE.search(words)
            theme[i], merit[i] = theme[i - 1], max(0.9 * min(merit[i - 1], 1), 0.6 * bool(explains))
        else:
            theme[i], merit[i] = reader.judge(i)
            merit[i] *= 1 - 0.4 * place / len(discussed)
    for place, i in enumerate(_risks(arrays, is_sized, parts, usable)):
        theme[i], merit[i] = RISK, (1 + place / 8) ** -0.5 if place < MOST_RISKS else IDLE
    for i, members in lists.items():
        theme[i], merit[i] = theme[members[0]], merit[members[0]]
    business = np.flatnonzero(usable & parts.business).tolist()
    for i in islice((i for i in business if _opens(arrays, i)), MOST_BACKGROUND):
        if _describes(words := arrays.sentences[i].text) and not en.GERUND.match(words):
            theme[i], merit[i] = IDENTITY, max(BACKGROUND, merit[i])
    for i in business[:8] + discussed[:8]:
        if _describes(words := arrays.sentences[i].text) and en.IDENTITY.match(words):
            theme[i], merit[i] = IDENTITY, 1
            break
    for name, figure in reader.figures.items():
        theme[figure.row.sentence] = ROWS[name][0]
    return Themes(theme, merit, leans_back, reader.names, reader.narrow, lists, reader.figures)


def _describes(sentence: str) -> bool:
    return _says_something(sentence) and not en.ROUTINE.search(sentence)


def _opens(arrays: TextArrays, sentence: int) -> bool:
    return arrays.sentences[sentence].opens_paragraph and arrays.kind[sentence] == PARAGRAPH


def _lists_of_causes(arrays: TextArrays) -> dict[int, list[int]]:
    """Such as "The decrease reflected:", if it is short enough to be given whole."""
    lists = {}
    for lead in np.unique(arrays.lead_in[arrays.lead_in >= 0]).tolist():
        if en.CAUSE.search(words := arrays.sentences[lead].text) and en.CHANGE.search(words):
            near = arrays.lead_in[lead : lead + 2 * MOST_CAUSES + 2]
            members = [lead, *(lead + np.flatnonzero(near == lead)).tolist()]
            if len(members) <= MOST_CAUSES + 1 and arrays.word_count[members].sum() <= LONGEST_LIST:
                lists.update(dict.fromkeys(members, members))
    return lists


def _says_something(sentence: str) -> bool:
    is_tail = sentence[0].islower() and sentence[:4].islower()  # unlike "eBay"
    return ends_sentence(sentence) and not is_tail and not en.POINTER.search(sentence)


def _risks(arrays: TextArrays, is_sized: np.ndarray, parts: Parts, usable: np.ndarray) -> list[int]:
    """Each risk's caption, a sentence or a heading of its own over its account; else the
    sentences that open the accounts. Filers put the gravest first. A caption has no heading of its
    own, so it may stand under one of formalities."""
    sizes = np.bincount(arrays.block, minlength=len(arrays.blocks) + 1)
    opens = (np.diff(arrays.block, prepend=-1) > 0) & (arrays.kind == PARAGRAPH)
    titles = np.flatnonzero((parts.risks & (arrays.kind == HEADING))[:-1] & arrays.is_prose[1:])
    stated = [i for i in titles.tolist() if _states_risk(arrays.sentences[i].text)]
    if len(stated) >= LEAST_CAPTIONS:
        return stated
    openers = [
        i
        for i in np.flatnonzero(is_sized & parts.risks & opens).tolist()
        if _says_something(words := arrays.sentences[i].text) and not en.RISK_PREAMBLE.search(words)
    ]
    captions = [i for i in openers if sizes[arrays.block[i]] == 1 < sizes[arrays.block[i] + 1]]
    if len(captions) >= LEAST_CAPTIONS:
        return captions
    return [i for i in openers if usable[i] and en.RISK.search(arrays.sentences[i].text)]


def _states_risk(title: str) -> bool:
    is_statement = ends_sentence(title) or en.RISK_TITLE.search(title) is not None
    return is_statement and not (RISK_FACTORS.search(title) or en.POINTER.search(title))


class _Discussion:
    """Reads management's discussion in order, and remembers what it has been told."""

    def __init__(self, arrays: TextArrays, parts: Parts) -> None:
        self.arrays, self.year = arrays, reported_year(arrays)
        self.figures = headline_figures(arrays, self.year)
        self.missing = {"revenue", "net income"} - self.figures.keys()
        large = [figure for figure in self.figures.values() if len(figure.amount) > 3]
        rounded = [f"${figure.value / 1000:.1f} " for figure in large if figure.value >= 50]
        self.stated = [figure.amount for figure in large] + rounded
        self.is_highlight = under(arrays, en.HIGHLIGHTS)
        self.is_prospect = under(arrays, en.PROSPECTS)
        self.subjects = subjects(arrays, parts.discussion)
        self.names: dict[int, str] = {}
        self.narrow: dict[int, str] = {}
        self._past_block = -1
        self._told: dict[tuple[str, str], int] = {}
        self._changes: dict[tuple[str, str], int] = {}

    def is_of_the_past(self, sentence: int) -> bool:
        """Asked in order. A sentence with no year speaks of the one last named in its block."""
        words, block = self.arrays.sentences[sentence].text, self.arrays.block[sentence]
        if _YEAR.search(words):
            self._past_block = block if self._is_past(words) else -1
        headings = (self.arrays.section_of(sentence) or "").split(SEPARATOR)
        return self._past_block == block or any(map(self._is_past, headings))

    def judge(self, sentence: int) -> tuple[int, float]:
        words, section = self.arrays.sentences[sentence].text, self.arrays.section[sentence]
        has_amount = bool(en.AMOUNT.search(words))
        change = en.CHANGE.search(words) or (en.COMPARISON.search(words) if has_amount else None)
        has_cause = bool(change and en.CAUSE.search(words))
        adds = has_cause or (change and en.RATE.search(words))
        is_stated = not adds and any(amount in words for amount in self.stated)
        if amount := _MONEY.search(words):  # highlights come again, in nearly the same words
            is_stated |= self._told.setdefault((amount[0], words[:12]), sentence) != sentence
        if en.ROUTINE.search(words):
            return NONE, 0.01 * IDLE
        above = self.subjects[section]
        opening = words[: change.start()] if change and change.start() > 4 else words
        unnamed = [subject for subject in above if not subject.is_named_in(opening)]
        part = ", ".join(subject.title for subject in unnamed if subject.is_part)
        name = part or "".join(subject.title for subject in unnamed[-1:])
        if name.count(" ") >= LONGEST_NAME and (change or part):
            return NONE, 0
        if part:
            self.names[sentence] = part
        is_telling = change and (has_amount or has_cause)
        if is_telling and self._changes_again(sentence, name, opening):
            return NONE, 0
        if amount and not above and self._is_missing(words):
            return (PROFIT if en.NET_INCOME.match(words) else REVENUE), HEADLINE
        if en.OUTLOOK.search(words):
            is_next = any(int(year) > self.year > 0 for year in _YEAR.findall(words))
            is_prospect = self.is_prospect[sentence]
            merit = 0.3 + 0.25 * is_next + 0.2 * is_prospect + 0.15 * has_amount
            merit += 0.1 * bool(en.REVENUE.match(words) or en.PROFIT.match(words))
            if en.REFERS_BACK.search(words) and not has_amount:
                return NONE, 0.01 * IDLE
            return OUTLOOK, merit * (1 if not name or is_prospect else 0.7)
        merit = 0.15 + 0.25 * has_amount + 0.2 * bool(en.CHANGE.search(words)) + 0.25 * has_cause
        merit += 0.1 * self.is_highlight[sentence]
        merit += 0.1 * self.arrays.sentences[sentence].opens_paragraph
        merit *= RESTATED if is_stated else 1
        if en.CASH.search(words) and (has_amount or has_cause):
            return CASH, merit * (0.5 if part else 1)
        is_change = change and is_telling and words.count(" ", 0, change.start()) < LONGEST_LEAD
        for theme, pattern in ((PROFIT, en.PROFIT), (REVENUE, en.REVENUE), (COSTS, en.COSTS)):
            if pattern.match(words) and is_change:
                if name:
                    self.names[sentence] = name
                is_plain, parts = en.WHOLE_COMPANY.match(words), [s for s in above if s.is_part]
                if parts or name or not (is_plain or theme == COSTS):
                    self.narrow[sentence] = parts[0].title if parts else name or opening
                    return theme, merit * (0.85 if is_plain else 0.45 if name else 0.7)
                return theme, merit * (1 if is_plain else 0.7)
        if name and change:
            return NONE, 0
        if is_change:
            return NONE, merit * (0.5 if above else 1)
        return NONE, IDLE * (1 if has_amount or _opens(self.arrays, sentence) else 0.1)

    def _changes_again(self, sentence: int, name: str, opening: str) -> bool:
        """Whether another section gave other figures for what reads as the same measure. The
        company's come first, so these are of a part whose heading was not found."""
        measure = " ".join(_WORD.findall(en.FILLING.sub("", opening).lower()))
        first = self._changes.setdefault((name, measure), sentence)
        if self.arrays.section[first] == self.arrays.section[sentence]:
            return False
        earlier, later = (self.arrays.sentences[i].text for i in (first, sentence))
        if figures := set(en.FIGURE.findall(later)):
            return figures.isdisjoint(en.FIGURE.findall(earlier))
        return not self.is_highlight[first]

    def _is_missing(self, words: str) -> bool:
        """Whether it is the first to give a headline figure that no table was found to have."""
        name = "net income" if en.NET_INCOME.match(words) else "revenue"
        is_figure = name == "net income" or (en.REVENUE.match(words) and not en.PROFIT.match(words))
        if name not in self.missing or not (is_figure and en.WHOLE_COMPANY.match(words)):
            return False
        self.missing.remove(name)
        return True

    def _is_past(self, words: str) -> bool:
        years = list(map(int, _YEAR.findall(words)))
        return bool(years) and max(years) < self.year
