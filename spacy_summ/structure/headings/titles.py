"""How like one of a list of titles a heading is."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ...lang.en.report_titles import FILLERS, KEEP_PLURAL, KINDS

LEAST_SIMILARITY = 0.4  # Jaccard, exclusive; as in the paper
LEAST_AS_PART = 0.7  # for a heading under another
MOST_WORDS = 5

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
    keeps_s = word in KEEP_PLURAL or word.endswith("ss")
    return word if keeps_s else word.removesuffix("s")


class TitleList:
    def __init__(self, titles: Iterable[str]) -> None:
        self._wordings = [
            (title.split("|")[0].strip(), words)
            for title in titles
            for wording in title.split("|")
            if (words := frozenset(map(normal, wording.split())) - FILLERS)
        ]
        self.vocabulary = frozenset(word for _, words in self._wordings for word in words)
        if self.vocabulary & KINDS:
            self.vocabulary |= KINDS
        longest_first = sorted(self.vocabulary | {"of", "the", "and"}, key=lambda w: (-len(w), w))
        self._spelling = re.compile("|".join(f"{re.escape(word)}s??" for word in longest_first))
        self._best = lru_cache(maxsize=5000)(self._compare)

    def match(self, words: Iterable[str]) -> Match | None:
        spelled = [word for word in map(normal, words) if word]
        if len(spelled) > 1 and spelled[0] in KINDS and spelled[1] not in FILLERS - {"and"}:
            return None  # "Report of the Directors", but not "Report and Financial"
        return self._best(frozenset(spelled) - FILLERS)

    def unspaced(self, line: str) -> list[str]:
        """The words of a letter-spaced line, if they are all words of titles."""
        letters = _NOT_LETTERS.sub("", line.lower())
        words = self._spelling.findall(letters)
        return words if len(letters) - sum(map(len, words)) <= 2 else []

    def label(self, heading: str, is_top: bool) -> str | None:
        words = heading.split()
        match = self.match(words)
        if not match and is_top and max(map(len, words), default=0) > 10:
            match = self.match(self.unspaced(heading))
        return match.label if match and (is_top or match.similarity > LEAST_AS_PART) else None

    def _compare(self, words: frozenset[str]) -> Match | None:
        if len(words) > MOST_WORDS:
            return None
        best, heading = None, _any_kind(words)
        for label, wording in self._wordings:
            other = _any_kind(wording)
            shared = heading & other
            # "Chairman" signs a statement and "Auditors" heads a paragraph: half a title is none.
            if not (shared == other or (_KIND in shared and len(shared) > 1)):
                continue
            similarity = len(shared) / len(heading | other) - 0.01 * bool(wording & KINDS - words)
            if similarity > (best.similarity if best else LEAST_SIMILARITY):
                best = Match(similarity, label, _KIND in other)
        return best


@lru_cache(maxsize=8)
def title_list(titles: tuple[str, ...]) -> TitleList:
    return TitleList(titles)


def _any_kind(words: frozenset[str]) -> frozenset[str]:
    """A chairman's letter is a chairman's statement."""
    return words - KINDS | {_KIND} if words & KINDS else words
