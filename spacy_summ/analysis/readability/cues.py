"""Find connectives and bare descriptions in an English sentence. No parse is needed."""

import re
import string

from ...lang.en import leaning, trimming

_UNPUNCTUATED = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_CONNECTIVE = re.compile(leaning.CONNECTIVE)
_INNER_CONNECTIVE = re.compile(leaning.INNER_CONNECTIVE)
_DEFINITE = re.compile(r"\W*The ([a-z]+)(?:['’]s)?,? (\w+)")
_SPOKEN_OPENING = re.compile(leaning.SPOKEN_OPENING, re.IGNORECASE)
_LINK = re.compile(trimming.LINK)
_REPLY = re.compile(leaning.REPLY, re.IGNORECASE)
_PLAIN_WORD = re.compile(r"[^\W_]+|»")


def plain_words(sentence: str) -> list[str]:
    """Its runs of letters and digits, in lower case."""
    if sentence.isascii():
        return sentence.lower().encode().translate(_UNPUNCTUATED).decode().split()
    return _PLAIN_WORD.findall(sentence.lower())


def continues(sentence: str) -> bool:
    """Whether it opens like "But", "For example" or "These results", or is an aside."""
    if _CONNECTIVE.match(sentence.lower()) or (sentence[:1] == "(" and ")" not in sentence[:-2]):
        return True
    if sentence.endswith(leaning.LAST_CONNECTIVES):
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
