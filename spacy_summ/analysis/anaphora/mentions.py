"""Finds the phrases that may refer, and what each says about its referent."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from spacy.strings import get_string_id

from ...lang.en import anaphora as lexicon
from ...lang.en.anaphora import Gender, Pronoun, Sense
from ..parsing import Parse, shifted
from .expletives import find_expletives

_BEFORE_HEAD = "det predet amod compound poss nummod nmod quantmod advmod"
_AFTER_HEAD = "prep relcl acl appos case nummod amod advmod npadvmod nmod"


class Classes:
    """Gives an array of hashes the numbers of their strings' classes. Other strings get 0."""

    def __init__(self, classes: Mapping[Any, str]) -> None:
        codes = {get_string_id(s): code for code, words in classes.items() for s in words.split()}
        self.size = max(classes) + 1
        self._hashes = np.array(sorted(codes), dtype="uint64")
        self._codes = np.array([codes[key] for key in sorted(codes)], dtype=int)

    def __call__(self, hashes: np.ndarray) -> np.ndarray:
        slots = np.minimum(self._hashes.searchsorted(hashes), len(self._hashes) - 1)
        return self._codes[slots] * (self._hashes[slots] == hashes)


PRONOUNS, GENDERS = Classes(lexicon.PRONOUNS), Classes(lexicon.GENDERS)
_PLURALS = {sense: re.sub(r"(\S+)", r"\1s", nouns) for sense, nouns in lexicon.SENSES.items()}
SENSES = Classes({sense: f"{_PLURALS[sense]} {nouns}" for sense, nouns in lexicon.SENSES.items()})


class Mentions:
    """Arrays with an entry for each mention, in the order of their heads. A mention runs from the
    word `first` to the word `last`, and its name from `name_first` to `name_last`."""

    def __init__(self, parse: Parse) -> None:
        pronoun = _pronoun_classes(parse)
        proper = parse.tagged("NNP NNPS") & (pronoun == 0)
        common = parse.tagged("NN NNS") & (pronoun == 0)
        inside_phrase = parse.attached("compound nmod amod nummod quantmod")
        is_head = (pronoun > 0) | ((common | proper | parse.tagged("CD")) & ~inside_phrase)
        is_modifier = parse.attached("compound nmod") & common[parse.head]
        is_head |= proper & is_modifier & ~shifted(proper, 1)
        is_head[find_expletives(parse)] = False

        # "his wife, Mary" is one mention, which later ones may repeat by its name.
        apposed = parse.child(proper & parse.attached("appos"))
        apposed[~common | (apposed - np.arange(len(parse)) > 8)] = -1
        is_head[apposed[is_head & (apposed >= 0)]] = False

        # The first conjunct heads two mentions: the coordination, and itself.
        joins = parse.child(parse.attached("conj") & is_head) >= 0
        joins &= is_head & ~parse.attached("conj")
        self.head = head = np.repeat(np.arange(len(parse)), is_head.astype(int) + joins)
        self.coordinated = np.diff(head, append=-1) == 0
        self.pronoun = pronoun[head] * ~self.coordinated
        bounds = phrase_bounds(parse, head, self.coordinated)
        self.first, self.last = np.where(self.pronoun, head, bounds)
        self.is_subject = parse.attached("nsubj nsubjpass")[head]
        self.plural = self.coordinated | np.isin(self.pronoun, (Pronoun.THEY, Pronoun.WE))
        self.plural |= (parse.tagged("NNS NNPS") | parse.spelled("these those"))[head]

        core = np.where(apposed[head] >= 0, apposed[head], head)
        self.named = named = proper[core] & ~self.coordinated
        is_title = parse.spelled(lexicon.TITLES)
        self.name_first, name_last = _name_bounds(parse, proper, is_title, core)
        # "Acme Corp." is called "Acme" later on, and has nothing to do with any other "Corp."
        incorporated = named & parse.spelled(lexicon.LEGAL_FORMS)[name_last]
        self.name_last = name_last - (incorporated & (name_last > self.name_first))
        self.core = np.minimum(core, self.name_last)
        """The head, or the name in apposition to it."""
        self.name = hash_words(parse, self.name_first, self.name_last) * named
        self.titled = named & shifted(is_title, -1)[self.name_first]
        title = shifted(parse.lower, -1)[self.name_first] * self.titled

        gender = GENDERS(parse.lower[head]) * ~(named & (self.name_first < head))
        gender = np.where(gender, gender, GENDERS(title))
        gender = np.where(gender, gender, GENDERS(parse.lower[self.name_first]) * named)
        gender[incorporated] = Gender.UNKNOWN
        gender[self.pronoun == Pronoun.HE] = Gender.MALE
        gender[self.pronoun == Pronoun.SHE] = Gender.FEMALE
        self.gender = gender * ~self.plural

        description = parse.child(common & parse.attached("appos"))[head]
        described = named & (description >= 0) & (description - head < 8)
        noun = parse.lower[np.where(described, description, head)]
        self.noun = np.where(self.titled, title, noun)
        """What it is: the title or the noun in apposition to a name, else the head."""
        sense = SENSES(parse.lower[head])
        self.sense = np.where(sense, sense, SENSES(noun))
        self.sense[incorporated] = Sense.GROUP
        self.sense[self.titled | ((gender > 0) & (self.sense == Sense.NONE))] = Sense.PERSON

    def __len__(self) -> int:
        return len(self.head)


def hash_words(parse: Parse, first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """A hash of each stretch's words, apart from punctuation, "the" and "'s"."""
    ignored = parse.is_punct | parse.tagged("POS") | parse.spelled("the")
    sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(parse.lower * ~ignored)])
    return sums[last + 1] - sums[first]


def phrase_bounds(
    parse: Parse, head: np.ndarray, coordinated: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The first and last word of each head's noun phrase, with its conjuncts where asked."""
    place = np.arange(len(parse))
    first, last = place.copy(), place.copy()
    before = parse.attached(_BEFORE_HEAD) & (place < parse.head)
    np.minimum.at(first, parse.head[before], parse.left[before])
    conjunction = parse.child(parse.attached("cc conj") & (place > parse.head))[parse.head]
    after = parse.attached(_AFTER_HEAD) & (place > parse.head)
    after &= (conjunction < 0) | (place < conjunction)
    np.maximum.at(last, parse.head[after], parse.right[after])
    first, last = first[head], np.where(coordinated, parse.right[head], last[head])

    # The parser lets phrases run across headings and into the next document.
    paragraph = parse.paragraph[head]
    first = np.maximum(first, parse.paragraph.searchsorted(paragraph))
    paragraph_last = parse.paragraph.searchsorted(paragraph, side="right") - 1
    last = np.minimum(last, paragraph_last)

    loose = parse.is_punct & ~parse.tagged("POS NN")
    last = np.maximum(np.maximum.accumulate(place * ~loose)[last], head)
    first = first + (loose[first] & (first < head))
    for opening, closing in (("-LRB-", "-RRB-"), ("``", "''")):
        closes = parse.tagged(closing)
        still_open = np.cumsum(parse.tagged(opening).astype(np.intp) - closes)
        unclosed = still_open[last] > still_open[first]
        last = last + (unclosed & shifted(closes, 1)[last] & (last < paragraph_last))
    return first, last


def _pronoun_classes(parse: Parse) -> np.ndarray:
    pronoun = PRONOUNS(parse.lower)
    personal = parse.tagged("PRP PRP$") | ((pronoun <= Pronoun.THEY) & ~parse.tagged("NNP"))
    standalone = parse.tagged("DT") & ~parse.attached("det predet")
    return pronoun * np.where(pronoun == Pronoun.DEMONSTRATIVE, standalone, personal)


def _name_bounds(
    parse: Parse, proper: np.ndarray, is_title: np.ndarray, core: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The run of proper nouns around each core word, less titles, plus any "of Somewhere"."""
    place = np.arange(len(parse))
    in_name = proper | (parse.tagged("HYPH") & shifted(proper, 1) & shifted(proper, -1))
    in_name |= parse.tagged("CD") & parse.attached("nummod") & (parse.head == place - 1)
    continues = in_name & shifted(in_name & ~is_title, -1)
    continues &= parse.paragraph == shifted(parse.paragraph, -1)
    # "visited Paris Tuesday" holds two names: a word joins only what it is attached to.
    continues &= (shifted(parse.head, -1) >= place) | (parse.head == place - 1)
    run_first = np.maximum.accumulate(place * ~continues)
    run_last = run_first.searchsorted(run_first, side="right") - 1
    last = run_last[core]
    qualified = shifted(parse.spelled("of"), 1) & shifted(proper, 2)
    qualified &= parse.paragraph == shifted(parse.paragraph, 2)
    return run_first[core], run_last[last + 2 * qualified[last]]
