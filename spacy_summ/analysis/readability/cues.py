"""Find pronouns and connectives in an English sentence. No parse is needed."""

import re
import string
from collections.abc import Callable, Sequence

from ...lang.en import leaning, pronouns, trimming

PERSON, PLURAL, THING = "person", "plural", "thing"
PRONOUNS = {
    **dict.fromkeys(pronouns.HE | pronouns.SHE, PERSON),
    **dict.fromkeys(pronouns.THEY, PLURAL),
    **dict.fromkeys(pronouns.IT - {"itself"}, THING),
}

_WORD = re.compile(r"[^\W_]+(?:[-.][^\W_]+)*|[,;:\"“”]|``|''")
_UNPUNCTUATED = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_CONNECTIVE = re.compile(leaning.CONNECTIVE, re.IGNORECASE)
_INNER_CONNECTIVE = re.compile(leaning.INNER_CONNECTIVE)
_DEFINITE = re.compile(r"\W*The ([a-z]+)(?:['’]s)?,? (\w+)")
_EMPTY_IT = re.compile(leaning.EMPTY_IT)
_PEOPLE = re.compile(leaning.PEOPLE)
_GLOSS = re.compile(leaning.GLOSS, re.IGNORECASE)
_SPOKEN_OPENING = re.compile(leaning.SPOKEN_OPENING, re.IGNORECASE)
_LINK = re.compile(trimming.LINK)
_REPLY = re.compile(leaning.REPLY, re.IGNORECASE)
_PLAIN_WORD = re.compile(r"[^\W_]+|»")
# PRONOUNS again, by first letter: a plain list of alternatives takes five times as long.
_PRONOUN = re.compile(
    r"[HhSsTtIi](?<!\w.)(?:(?<=[Hh])(?:e|im|is|ers?|imself|erself)|(?<=[Ss])he"
    r"|(?<=[Tt])he(?:y|m|irs?|mselves)|(?<=[Ii])ts?)\b"
)

NOTHING, NOUN, NAME, SPEAKER = range(4)
"""What a pronoun may refer to, from the least sure. `SPEAKER` is as in "Hale said she"."""


def words_of(sentence: str) -> list[str]:
    return _WORD.findall(sentence)


def plain_words(sentence: str) -> list[str]:
    """Its runs of letters and digits, in lower case."""
    if sentence.isascii():
        return sentence.lower().encode().translate(_UNPUNCTUATED).decode().split()
    return _PLAIN_WORD.findall(sentence.lower())


def continues(sentence: str) -> bool:
    """Whether it opens like "But", "For example" or "These results", or is an aside."""
    if _CONNECTIVE.match(sentence) or (sentence[:1] == "(" and ")" not in sentence[:-2]):
        return True
    comma = sentence.find(",", 1, 61)
    return comma > 0 and _INNER_CONNECTIVE.match(sentence, comma) is not None


def link_end(sentence: str) -> int:
    """Where an opening such as "However," ends, if the sentence means the same without it."""
    link = _LINK.match(sentence)
    return link.end() if link else 0


def links_back(sentence: str) -> bool:
    """Whether it `continues` in another way than with "This" or "These"."""
    return continues(sentence) and not sentence.lower().startswith(("this ", "these "))


def is_gloss(sentence: str, words: list[str]) -> bool:
    """Whether it tells how to read a figure, as "A reading below 50 signals contraction" does."""
    return not leaning.GLOSS_WORDS.isdisjoint(words) and _GLOSS.match(sentence) is not None


def is_reply(sentence: str) -> bool:
    """Whether it opens like "Yes" or "Because"."""
    return _REPLY.match(sentence) is not None


def without_spoken_opening(sentence: str) -> str:
    opening = _SPOKEN_OPENING.match(sentence)
    return sentence[opening.end() :] if opening else sentence


def bare_definite(sentence: str) -> tuple[str, bool] | None:
    """The noun of an opening like "The agreement was", and whether it is a shell noun."""
    match = _DEFINITE.match(sentence)
    if match is None:
        return None
    noun, after = match.groups()
    if noun in leaning.SHELL_NOUNS and after not in leaning.SPECIFYING:
        return noun, True
    is_verb = after in leaning.FINITE or (after.endswith("ed") and after.islower())
    return (noun, False) if is_verb or after == "which" else None


def first_pronouns(sentence: str, is_common: Callable[[str], bool]) -> list[tuple[str, int]]:
    """The first third-person pronoun of each kind, in lower case, with what it may refer to
    earlier in the sentence. An "it" that refers to nothing is left out."""
    found: list[tuple[str, int]] = []
    seen: list[str] = []
    for match in _PRONOUN.finditer(sentence):
        word = match[0].lower()
        kind = PRONOUNS[word]
        if kind not in seen and not (word == "it" and _EMPTY_IT.match(sentence, match.end())):
            seen.append(kind)
            before = _without_opening_phrase(_WORD.findall(sentence, 0, match.start()))
            sureness = referent(before, kind, is_common)
            is_reported = sureness and not leaning.REPORTING.isdisjoint(before[-2:])
            found.append((word, SPEAKER if is_reported else sureness))
    return found


def loose_pronouns(sentence: str, is_common: Callable[[str], bool]) -> set[str]:
    """The kinds of pronoun that have nothing to refer to earlier in the sentence."""
    return {PRONOUNS[word] for word, found in first_pronouns(sentence, is_common) if not found}


def referent(words: Sequence[str], kind: str, is_common: Callable[[str], bool]) -> int:
    """The surest thing among `words` that a pronoun of this kind could mean.

    `is_common` tells a word that has a capital only because it comes first from a name.
    """
    if kind == PLURAL:
        return NOUN if any(_is_plural(words, i) for i in range(len(words))) else NOTHING
    found, article, before = NOTHING, -9, ""
    for i, word in enumerate(words):
        lower = word.lower()
        if word[0].isupper() and lower not in leaning.NOT_PEOPLE and not is_common(word):
            if kind == THING or before not in leaning.BEFORE_PLACES:
                return NAME
            continue
        before = lower
        if lower in leaning.ARTICLES:
            article = i
        elif not found and i - article <= 3 and (kind == THING or _is_person(word)):
            found = NOUN
    return found


def _is_plural(words: Sequence[str], i: int) -> bool:
    word = words[i].lower()
    if word[-1] == "s":
        is_singular = len(word) < 4 or word.endswith(("ss", "us", "is"))
        return not is_singular and word not in leaning.NOT_PLURALS
    joins_names = word == "and" and 0 < i < len(words) - 1 and words[i + 1][0].isupper()
    return joins_names or word in leaning.IRREGULAR_PLURALS


def _is_person(word: str) -> bool:
    return word not in leaning.LIKE_PEOPLE and _PEOPLE.fullmatch(word) is not None


def _without_opening_phrase(words: Sequence[str]) -> Sequence[str]:
    """In "In Paris, he said", Paris is not the referent."""
    if words and words[0].lower() in leaning.PREPOSITIONS:
        return words[words.index(",") :] if "," in words else []
    return words
