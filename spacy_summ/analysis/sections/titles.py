"""The standard titles of annual reports, and how like one of them a heading is."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ...lang.words import word_set
from .headings import Heading

# A title is its label, then any other wordings after "|".
PAPER_TITLES = (
    "chairman statement|chair statement|executive chairman statement",
    "chief executive officer CEO review|chief executive review|CEO review|managing director review",
    "chief executive officer CEO report|chief executive report|CEO report"
    "|chief executive statement",
    "governance statement|corporate governance statement|corporate governance",
    "remuneration report|directors remuneration report",
    "business review",
    "financial review|finance review|finance director review|chief financial officer review",
    "operating review|operational review|operations review|operating and financial review",
    "highlights|financial highlights|operational highlights|financial summary",
    "auditors report|independent auditors report|independent auditors report to the members",
    "risk management|principal risks and uncertainties|principal risks",
    "chairman governance introduction",
    "corporate social responsibility CSR disclosures|corporate social responsibility"
    "|corporate responsibility|sustainability report",
)
# Without these, the last section of the narrative would swallow the accounts.
OTHER_TITLES = (
    "board of directors",
    "directors report",
    "directors responsibilities statement",
    "audit committee report",
    "financial statements|consolidated income statement"
    "|consolidated profit and loss account|consolidated statement of comprehensive income",
    "notes to the financial statements|notes to the consolidated financial statements"
    "|notes to the accounts",
    "notice of annual general meeting|notice of meeting",
)
TITLES = PAPER_TITLES + OTHER_TITLES

LEAST_SIMILARITY = 0.4  # Jaccard, exclusive; as in the paper
MOST_WORDS = 5

FILLERS = word_set("of the to and our on a an for from by group") | {""}
_KINDS = word_set("statement review report letter introduction message")
_KIND = "§"
_NOT_LETTERS = re.compile(r"['’`]s\b|[\W\d_]+")


class Match(NamedTuple):
    similarity: float
    label: str
    has_kind: bool
    """Whether the title says that it is a statement, a review or a report."""


@lru_cache(maxsize=20_000)
def normal(word: str) -> str:
    word = _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", word).lower())
    keeps_s = word == "statements" or word.endswith("ss")  # "financial statements" are no review
    return word if keeps_s else word.removesuffix("s")


class TitleList:
    def __init__(self, titles: Iterable[str]) -> None:
        self._wordings = [
            (title.split("|")[0].strip(), words)
            for title in titles
            for wording in title.split("|")
            if (words := _content(wording.split()))
        ]
        self.vocabulary = frozenset(word for _, words in self._wordings for word in words)
        if self.vocabulary & _KINDS:
            self.vocabulary |= _KINDS
        longest_first = sorted(self.vocabulary | {"of", "the", "and"}, key=lambda w: (-len(w), w))
        self._spelling = re.compile("|".join(f"{re.escape(word)}s??" for word in longest_first))
        self._best = lru_cache(maxsize=5000)(self._compare)

    def match(self, words: Iterable[str]) -> Match | None:
        spelled = [word for word in map(normal, words) if word]
        if len(spelled) > 1 and spelled[0] in _KINDS and spelled[1] not in FILLERS - {"and"}:
            return None  # "Report of the Directors", but not "Report and Financial"
        return self._best(frozenset(spelled) - FILLERS)

    def unspaced(self, line: str) -> list[str]:
        """The words of a letter-spaced line, if they are all words of titles."""
        letters = _NOT_LETTERS.sub("", line.lower())
        words = self._spelling.findall(letters)
        return words if len(letters) - sum(map(len, words)) <= 2 else []

    def relabelled(self, heading: Heading) -> Heading:
        match = self.match(heading.text.split())
        return heading._replace(label=match.label) if match and match.similarity > 0.7 else heading

    def _compare(self, words: frozenset[str]) -> Match | None:
        if len(words) > MOST_WORDS:
            return None
        best, own = None, _any_kind(words)
        for label, wording in self._wordings:
            other = _any_kind(wording)
            shared = own & other
            # "Chairman" signs a statement and "Auditors" heads a paragraph: half a title is none.
            if not (shared == other or (_KIND in shared and len(shared) > 1)):
                continue
            similarity = len(shared) / len(own | other) - 0.01 * bool(wording & _KINDS - words)
            if similarity > (best.similarity if best else LEAST_SIMILARITY):
                best = Match(similarity, label, _KIND in other)
        return best


@lru_cache(maxsize=8)
def title_list(titles: tuple[str, ...]) -> TitleList:
    return TitleList(titles)


def _content(words: Iterable[str]) -> frozenset[str]:
    return frozenset(map(normal, words)) - FILLERS


def _any_kind(words: frozenset[str]) -> frozenset[str]:
    """A chairman's letter is a chairman's statement."""
    return words - _KINDS | {_KIND} if words & _KINDS else words
