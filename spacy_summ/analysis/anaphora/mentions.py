"""Finds the phrases that may refer, and what each says about its referent."""

from dataclasses import dataclass

import numpy as np

from ...lang.en import anaphora as lexicon
from ...lang.en.anaphora import Gender, Pronoun, Sense
from .expletives import find_expletives
from .words import GENDERS, PRONOUNS, SENSES, Array, Words, among, shifted

_BEFORE_HEAD = "det predet amod compound poss nummod nmod quantmod advmod"
_AFTER_HEAD = "prep relcl acl appos case nummod amod advmod npadvmod nmod"


@dataclass
class Mentions:
    """One entry a mention, in the order of their heads. Positions count words, ends included."""

    head: Array
    first: Array
    last: Array
    pronoun: Array
    coordinated: Array
    plural: Array
    gender: Array
    sense: Array
    core: Array  # the head, or the name in apposition to it
    named: Array
    name_first: Array
    name_last: Array
    name: Array  # a hash of the name without titles; 0 where there is none
    titled: Array
    noun: Array  # what it is: the title or the noun in apposition to a name, else the head

    def __len__(self) -> int:
        return len(self.head)


def find_mentions(words: Words) -> Mentions:
    pronoun = _pronoun_classes(words)
    proper = words.tagged("NNP NNPS") & (pronoun == 0)
    common = words.tagged("NN NNS") & (pronoun == 0)
    inside_phrase = words.attached("compound nmod amod nummod quantmod")
    is_head = (pronoun > 0) | ((common | proper | words.tagged("CD")) & ~inside_phrase)
    is_head |= proper & words.attached("compound nmod") & common[words.head] & ~shifted(proper, 1)
    is_head[find_expletives(words)] = False

    # "his wife, Mary" is one mention, which later ones may repeat by its name.
    apposed = words.first_child(proper & words.attached("appos"))
    apposed[~common | (apposed - np.arange(len(words)) > 8)] = -1
    is_head[apposed[is_head & (apposed >= 0)]] = False

    joins = words.first_child(words.attached("conj") & is_head) >= 0
    joins &= is_head & ~words.attached("conj")
    head = np.repeat(np.arange(len(words)), is_head.astype(np.intp) + joins)
    coordinated = np.diff(head, append=-1) == 0
    first, last = phrase_bounds(words, head, coordinated)
    pronoun = pronoun[head] * ~coordinated
    first, last = np.where(pronoun, head, first), np.where(pronoun, head, last)

    core = np.where(apposed[head] >= 0, apposed[head], head)
    named = proper[core] & ~coordinated
    is_title = among(words.lower, lexicon.TITLES)
    name_first, name_last = _name_bounds(words, proper, is_title, core)
    # "Acme Corp." is called "Acme" later on, and has nothing to do with any other "Corp."
    incorporated = named & among(words.lower[name_last], lexicon.LEGAL_FORMS)
    name_last = name_last - (incorporated & (name_last > name_first))
    core = np.minimum(core, name_last)
    before_name = np.maximum(name_first - 1, 0)
    titled = named & is_title[before_name] & (name_first > 0)

    gender = GENDERS(words.lower[head]) * ~(named & (name_first < head))
    gender = np.where(gender, gender, GENDERS(words.lower[before_name]) * titled)
    gender = np.where(gender, gender, GENDERS(words.lower[name_first]) * named)
    gender[incorporated] = Gender.UNKNOWN
    gender[pronoun == Pronoun.HE] = Gender.MALE
    gender[pronoun == Pronoun.SHE] = Gender.FEMALE
    sense = SENSES(words.lower[head])
    description = words.first_child(common & words.attached("appos"))[head]
    described = named & (description >= 0) & (description - head < 8)
    sense = np.where(sense, sense, SENSES(words.lower[description]) * described)
    sense[incorporated] = Sense.GROUP
    sense[titled | ((gender > 0) & (sense == Sense.NONE))] = Sense.PERSON
    plural = coordinated | (words.tagged("NNS NNPS") | words.spelled("these those"))[head]
    return Mentions(
        head=head,
        first=first,
        last=last,
        pronoun=pronoun,
        coordinated=coordinated,
        plural=plural | (pronoun == Pronoun.THEY) | (pronoun == Pronoun.WE),
        gender=gender * ~plural,
        sense=sense,
        core=core,
        named=named,
        name_first=name_first,
        name_last=name_last,
        name=hash_words(words, name_first, name_last) * named,
        titled=titled,
        noun=words.lower[np.where(titled, before_name, np.where(described, description, head))],
    )


def hash_words(words: Words, first: Array, last: Array) -> Array:
    """A hash of each stretch's words, apart from punctuation, "the" and "'s"."""
    ignored = words.punctuation | words.tagged("POS") | words.spelled("the")
    sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(words.lower * ~ignored)])
    return sums[last + 1] - sums[first]


def phrase_bounds(words: Words, head: Array, coordinated: Array) -> tuple[Array, Array]:
    """The first and last word of each head's noun phrase, with its conjuncts where asked."""
    own = np.arange(len(words))
    first, last = own.copy(), own.copy()
    before = words.attached(_BEFORE_HEAD) & (own < words.head)
    np.minimum.at(first, words.head[before], words.left[before])
    conjunction = words.first_child(words.attached("cc conj") & (own > words.head))[words.head]
    after = words.attached(_AFTER_HEAD) & (own > words.head)
    after &= (conjunction < 0) | (own < conjunction)
    np.maximum.at(last, words.head[after], words.right[after])
    first, last = first[head], np.where(coordinated, words.right[head], last[head])

    # The parser lets phrases run across headings and into the next document.
    paragraph = words.paragraph[head]
    first = np.maximum(first, words.paragraph.searchsorted(paragraph))
    paragraph_last = words.paragraph.searchsorted(paragraph, side="right") - 1
    last = np.minimum(last, paragraph_last)

    loose = words.punctuation & ~words.tagged("POS NN")
    last = np.maximum(np.maximum.accumulate(own * ~loose)[last], head)
    first = first + (loose[first] & (first < head))
    for opening, closing in (("-LRB-", "-RRB-"), ("``", "''")):
        closes = words.tagged(closing)
        still_open = np.cumsum(words.tagged(opening).astype(np.intp) - closes)
        unclosed = still_open[last] > still_open[first]
        last = last + (unclosed & shifted(closes, 1)[last] & (last < paragraph_last))
    return first, last


def _pronoun_classes(words: Words) -> Array:
    pronoun = PRONOUNS(words.lower)
    personal = words.tagged("PRP PRP$") | ((pronoun <= Pronoun.THEY) & ~words.tagged("NNP"))
    standalone = words.tagged("DT") & ~words.attached("det predet")
    return pronoun * np.where(pronoun == Pronoun.DEMONSTRATIVE, standalone, personal)


def _name_bounds(words: Words, proper: Array, is_title: Array, core: Array) -> tuple[Array, Array]:
    """The run of proper nouns around each core word, less titles, plus any "of Somewhere"."""
    own = np.arange(len(words))
    in_name = proper | (words.tagged("HYPH") & shifted(proper, 1) & shifted(proper, -1))
    in_name |= words.tagged("CD") & words.attached("nummod") & (words.head == own - 1)
    continues = in_name & shifted(in_name & ~is_title, -1)
    continues &= words.paragraph == shifted(words.paragraph, -1)
    # "visited Paris Tuesday" holds two names: a word joins only what it is attached to.
    continues &= (shifted(words.head, -1) >= own) | (words.head == own - 1)
    run_first = np.maximum.accumulate(own * ~continues)
    run_last = run_first.searchsorted(run_first, side="right") - 1
    last = run_last[core]
    qualified = shifted(words.spelled("of"), 1) & shifted(proper, 2)
    qualified &= words.paragraph == shifted(words.paragraph, 2)
    return run_first[core], run_last[last + 2 * qualified[last]]
