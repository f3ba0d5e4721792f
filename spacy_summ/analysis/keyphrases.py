"""Keyphrases: the noun phrases whose words a person's summary is most likely to have."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from ..lang.en.phrases import EMPTY_WORDS, NOT_IN_KEYPHRASES
from ..text.arrays import TextArrays
from ..text.lexicon import CAPITAL, DIGIT
from .phrases import Phrases, is_among, noun_phrases
from .salience import salience

LABEL = "keyphrase"
MOST_WORDS = 6
LEAST_CHANCE = 0.1  # that a phrase is whole
WORD_COST = 0.085
REPEAT_COST = 0.05
PHRASE_USES = 0.5  # a phrase's worth grows with this power of its uses
WORD_USES = 0.2  # and a lone common noun's with this
CANDIDATES = 20  # for each phrase that is asked for

_BREAKS = frozenset("()[]{}|=<>;")


class _Candidate(NamedTuple):
    start: int
    end: int
    spelling: str
    content: frozenset[int]
    trust: float
    """How surely it is whole, and a term or a name rather than a chance meeting of words."""

    def contains(self, other: "_Candidate") -> bool:
        return other.content <= self.content or other.spelling in self.spelling


def keyphrases(doc: Doc, text: TextArrays, count: int) -> list[Span]:
    """Up to `count` phrases, best first and none inside another. Each earns the weights of those
    of its words that no better phrase has."""
    if count < 1 or not len(text.words.term):
        return []
    gains = salience(doc, text).concepts[: len(text.terms)] - WORD_COST

    def worth(phrase: _Candidate) -> float:
        gain = sum(gains[term] for term in phrase.content)
        return round(gain * phrase.trust if gain > 0 else gain / phrase.trust, 6)

    left = sorted(_candidates(doc, text), key=worth, reverse=True)[: CANDIDATES * count]
    chosen: list[Span] = []
    while left and len(chosen) < count:
        best = max(left, key=worth)
        chosen.append(Span(doc, best.start, best.end, label=LABEL))
        gains[list(best.content)] = -REPEAT_COST
        left = [other for other in left if not (best.contains(other) or other.contains(best))]
    return chosen


def _candidates(doc: Doc, text: TextArrays) -> list[_Candidate]:
    """Each distinct phrase of the prose, where it is surest to be whole."""
    words, tokens, phrases = text.words, text.tokens, noun_phrases(doc, text)
    first, last = words.token.searchsorted([phrases.start, phrases.end])
    fit = _is_fit(text, phrases) & (last - first <= MOST_WORDS)
    uses: list[tuple[int, ...]] = []
    surest: dict[tuple[int, ...], _Candidate] = {}
    for start, end, chance, a, b in zip(*(x[fit].tolist() for x in (*phrases, first, last))):
        uses.append(terms := tuple(words.term[a:b].tolist()))
        # A later use has to be clearly surer, and one on a single line is better than one on two.
        chance *= 0.85 if tokens.is_space[start:end].any() else 1
        if terms not in surest or chance > surest[terms].trust + 0.1:
            spelling = tokens.text[tokens.start[start] : tokens.end[end - 1]].casefold().split()
            content = frozenset(words.term[a:b][~words.is_stop[a:b]].tolist())
            surest[terms] = _Candidate(start, end, " ".join(spelling), content, chance)

    is_name = np.bincount(words.term, (words.flags & CAPITAL) == 0) == 0
    openings = Counter(terms[:size] for terms in uses for size in range(2, len(terms)))
    candidates = []
    for terms, count in _count_uses(text, uses, is_name).items():
        phrase, is_common = surest[terms], not is_name[terms[0]]
        # "Large-scale" is left out if it mostly leads on to a noun.
        is_compound = is_common and "-" in phrase.spelling and " " not in phrase.spelling
        if not is_compound or openings[terms] < count:
            power = WORD_USES if len(terms) == 1 and is_common else PHRASE_USES
            candidates.append(phrase._replace(trust=phrase.trust**2 * count**power))
    return candidates


def _is_fit(text: TextArrays, phrases: Phrases) -> np.ndarray:
    """Which phrases are in prose, say something, and are not broken."""
    words, tokens, (start, end, chance) = text.words, text.tokens, phrases

    def has(is_wanted: np.ndarray) -> np.ndarray:
        before = np.append(0, np.cumsum(is_wanted))
        return before[end] > before[start]

    empty, unfit = (EMPTY_WORDS, NOT_IN_KEYPHRASES) if text.language.lang == "en" else ((), ())
    is_content = ~words.is_stop & ((words.flags & DIGIT) == 0) & text.is_prose[words.sentence]
    is_telling = np.bincount(words.token, is_content, len(tokens.start)) * ~is_among(text, empty)
    # The tokenizer leaves some marks inside a token: "(CNN)Police".
    is_glued = np.array([not _BREAKS.isdisjoint(s) for s in tokens.strings])[tokens.string]
    # "million gallons" has lost its number.
    is_amount = np.array([s[-1].isdigit() or s in "$£€" for s in tokens.strings])[tokens.string]
    is_broken = has(is_glued) | np.append(False, is_amount)[start] | (chance < LEAST_CHANCE)
    is_letter = tokens.end[end - 1] - tokens.start[start] < 2
    return has(is_telling) & ~has(is_among(text, unfit)) & ~is_broken & ~is_letter


def _count_uses(text: TextArrays, uses: list[tuple[int, ...]], is_name: np.ndarray) -> Counter:
    """A short name's uses count for the full name that brought it in."""
    is_capital = np.bincount(text.words.term, text.words.flags & CAPITAL) > 0
    counts = Counter(uses)
    first_use = {term: terms for terms in reversed(uses) for term in terms}
    for term, full in first_use.items():
        if is_name[term] and len(full) > 1 and is_capital[list(full[-2:])].all():
            counts[full] += counts.pop((term,), 0) if term in full[-2:] else 0
    return counts
