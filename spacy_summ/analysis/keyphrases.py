"""Keyphrases: the noun phrases whose words a person's summary is most likely to have."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span

from ..lang.en.phrases import EMPTY_WORDS, NOT_IN_KEYPHRASES
from ..text.arrays import TextArrays
from ..text.lexicon import CAPITAL, DIGIT
from .concepts import concepts
from .phrases import is_among, noun_phrases
from .salience import salience

LABEL = "keyphrase"
MOST_WORDS = 6
LEAST_CHANCE = 0.1  # that a phrase is whole
WORD_COST = 0.12
REPEAT_COST = 0.05
BIGRAM_SHARE = 0.5
PHRASE_USES = 0.5  # a phrase's worth grows with this power of its uses
WORD_USES = 0.2  # and a lone common noun's with this
CANDIDATES = 20  # for each phrase that is asked for

_BREAKS = frozenset("()[]{}|=<>;")

_Terms = tuple[int, ...]


class _Candidate(NamedTuple):
    start: int
    end: int
    terms: _Terms
    content: frozenset[int]
    chance: float
    bonus: float
    standing: float = 1
    """How far its uses show it to be a term or a name, and no chance meeting of words."""


def keyphrases(doc: Doc, text: TextArrays, count: int) -> list[Span]:
    """Up to `count` phrases, best first and none inside another. Each earns the weights of those
    of its words that no better phrase has."""
    if count < 1 or not len(text.words.term):
        return []
    weights = salience(doc, text).concepts
    gains = weights[: len(text.terms)] - WORD_COST

    def worth(phrase: _Candidate) -> float:
        new = phrase.content - said
        gain = sum(gains[term] for term in new) + phrase.bonus * len(new) / len(phrase.content)
        gain -= REPEAT_COST * (len(phrase.content) - len(new))
        trust = phrase.chance**2 * phrase.standing
        return round(gain * trust if gain > 0 else gain / trust, 6)

    said: set[int] = set()
    left = sorted(_candidates(doc, text, weights), key=worth, reverse=True)[: CANDIDATES * count]
    spelled = {phrase: _spelled(text, phrase) for phrase in left}
    chosen: list[Span] = []
    while left and len(chosen) < count:
        best = max(left, key=worth)
        chosen.append(Span(doc, best.start, best.end, label=LABEL))
        said |= best.content
        left = [
            other
            for other in left
            if not (other.content <= best.content or best.content <= other.content)
            and not (spelled[other] in spelled[best] or spelled[best] in spelled[other])
        ]
    return chosen


def _spelled(text: TextArrays, phrase: _Candidate) -> str:
    tokens = text.tokens
    source = tokens.text[tokens.start[phrase.start] : tokens.end[phrase.end - 1]]
    return " ".join(source.casefold().split())


def _candidates(doc: Doc, text: TextArrays, weights: np.ndarray) -> list[_Candidate]:
    """Each distinct phrase of the prose, where it is surest to be whole."""
    words, found = text.words, noun_phrases(doc, text)
    first, last = np.searchsorted(words.token, [found.start, found.end])
    empty, unfit = (EMPTY_WORDS, NOT_IN_KEYPHRASES) if text.language.lang == "en" else ((), ())
    is_content = ~words.is_stop
    is_telling = is_content & ((words.flags & DIGIT) == 0) & ~is_among(text, empty)[words.token]
    telling = np.append(0, np.cumsum(is_telling))
    barred = np.append(0, np.cumsum(is_among(text, unfit)[words.token]))
    is_kept = (telling[last] > telling[first]) & (barred[last] == barred[first])
    is_kept &= last - first <= MOST_WORDS
    is_kept &= text.tokens.end[found.end - 1] - text.tokens.start[found.start] > 1
    is_kept &= found.chance >= LEAST_CHANCE
    # "million gallons" has lost its number.
    is_amount = np.array([s[-1].isdigit() or s in "$£€" for s in text.tokens.strings], dtype=bool)
    is_kept &= ~np.append(False, is_amount[text.tokens.string])[found.start]
    # The tokenizer leaves some marks inside a token: "(CNN)Police".
    is_glued = np.array([not _BREAKS.isdisjoint(s) for s in text.tokens.strings], dtype=bool)
    glued = np.append(0, np.cumsum(is_glued[text.tokens.string]))
    is_kept &= glued[found.end] == glued[found.start]
    is_kept[is_kept] = text.is_prose[words.sentence[first[is_kept]]]
    pairs = np.append([0], np.cumsum(_bigram_weights(text, weights)))
    terms, contents = words.term.tolist(), is_content.tolist()
    best: dict[_Terms, _Candidate] = {}
    uses: list[_Terms] = []
    for start, end, chance, a, b in zip(*(x[is_kept].tolist() for x in (*found, first, last))):
        own = tuple(terms[a:b])
        uses.append(own)
        # A later use has to be clearly surer, and one on a single line is better than one on two.
        if any(text.tokens.is_space[start:end]):
            chance *= 0.85
        if own not in best or chance > best[own].chance + 0.1:
            content = frozenset(term for term, counts in zip(own, contents[a:b]) if counts)
            bonus = BIGRAM_SHARE * (pairs[b - 1] - pairs[a])
            best[own] = _Candidate(start, end, own, content, chance, bonus)
    return list(_with_standing(text, best, uses))


def _with_standing(
    text: TextArrays, phrases: dict[_Terms, _Candidate], uses: list[_Terms]
) -> Iterator[_Candidate]:
    """A short name's uses count for the full name that brought it in. "Large-scale" is left out if
    it mostly leads on to a noun."""
    is_name = np.bincount(text.words.term, (text.words.flags & CAPITAL) == 0) == 0
    is_capital = np.bincount(text.words.term, text.words.flags & CAPITAL) > 0
    counts = Counter(uses)
    openings = Counter(own[:size] for own in uses for size in range(2, len(own)))
    first_use = {term: own for own in reversed(uses) for term in own}
    for term, full in first_use.items():
        if is_name[term] and len(full) > 1 and is_capital[list(full[-2:])].all():
            counts[full] += counts.pop((term,), 0) if term in full[-2:] else 0
    for own, count in counts.items():
        words = _spelled(text, phrases[own]) if openings[own] >= count else ""
        if "-" not in words or " " in words or is_name[own[0]]:
            power = WORD_USES if len(own) == 1 and not is_name[own[0]] else PHRASE_USES
            yield phrases[own]._replace(standing=count**power)


def _bigram_weights(text: TextArrays, weights: np.ndarray) -> np.ndarray:
    """The weight of the bigram that starts at each word."""
    found, size, term = concepts(text), len(text.terms), text.words.term
    known = (found.first * size + found.second)[size:]
    codes = term * size + np.append(term[1:], [0])
    return np.append(weights[size:], [0])[np.searchsorted(known, codes)]
