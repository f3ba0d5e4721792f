"""Make English verbs agree with a new subject, without a parse."""

import re

from ...lang.profile import profile
from ..english import verbs as en

_WORD = re.compile(r"[\w'’-]+|[,;:()]")


def is_adverb(word: str) -> bool:
    return word in en.ADVERBS or (word.endswith("ly") and word not in en.LY_VERBS)


def is_past(word: str) -> bool:
    return word in en.PAST or (word.endswith("ed") and word not in en.ED_VERBS)


def _without_negation(verb: str) -> tuple[str, str]:
    return (verb[:-3], verb[-3:]) if verb.endswith(("n't", "n’t")) else (verb, "")


def singular(verb: str) -> str:
    """The form that follows "she", from the form that follows "we"."""
    stem, negation = _without_negation(verb)
    if stem in en.SINGULAR:
        return en.SINGULAR[stem] + negation
    if stem in en.MODALS or is_past(stem) or stem in ("ca", "wo", "was", "ought"):
        return verb
    if re.search("[^aeiou]y$", stem):
        return stem[:-1] + "ies"
    return stem + ("es" if re.search("(?:[sxzo]|[cs]h)$", stem) else "s") + negation


_BASES = {singular(verb): verb for verb in sorted(en.VERBS)} | en.PLURAL


def plural(verb: str) -> str | None:
    """The form that follows "they", from the one that follows "it"; `None` if it is not known."""
    stem, negation = _without_negation(verb)
    if stem in _BASES:
        return _BASES[stem] + negation
    return verb if stem in en.MODALS or is_past(stem) else None


def first_verb(clause: str) -> re.Match | None:
    """The first word after any adverbs and asides, in what follows a subject."""
    aside = re.match(r"\s*(?:,[^,]{1,60},|\([^()]*\))", clause)
    words = list(_WORD.finditer(clause, aside.end() if aside else 0))
    for before, word, after in zip([None, *words], words, [*words[1:], None]):
        joins_adverbs = word[0] == "and" and before and after and is_adverb(after[0])
        if not is_adverb(word[0]) and not joins_adverbs:
            return word if word[0].islower() else None
    return None


def agree(clause: str, to_singular: bool) -> str | None:
    """What follows a subject, with its verbs changed in number; `None` where that is in doubt.

    "propose X and show Y" has two verbs to change, and "propose to find and label X" has one.
    """
    main = first_verb(clause)
    changed = main and (singular(main[0]) if to_singular else plural(main[0]))
    if not main or not changed or main[0] in en.OPENS_CLAUSE:
        return None
    edits = [(main, changed)]
    later = [match for match in _WORD.finditer(clause, main.end()) if not is_adverb(match[0])]
    words = ["", "", *(match[0] for match in later), ""]
    is_nested = main[0] in en.MODALS or main[0] in ("do", "does", "did")
    infinitive_end = len(clause)
    for match, earlier, before, word, after in zip(later, words, words[1:], words[2:], words[3:]):
        base = word if to_singular else _BASES.get(word, "")
        if word in (";", ":"):
            break
        is_infinitive = before == "to" and to_singular and (word in en.VERBS or _is_plain(word))
        is_nested |= is_infinitive or word in en.OPENS_CLAUSE or word in en.MODALS
        if is_infinitive:
            infinitive_end = match.end()
        if before not in ("and", "but", "or", ",") or not _is_verb(base, after):
            continue
        if base in en.MOSTLY_VERBS and after in en.AFTER_NOUNS:
            continue
        if base in en.OFTEN_NOUNS and after not in en.OBJECT_STARTS and earlier:
            if earlier == "," and after not in en.AFTER_NOUNS:
                return None
            continue  # a noun, as in "training and test data"
        if is_nested:
            follows_infinitive = clause[infinitive_end : match.start()].strip(" ,") == before
            if before != "but" and (earlier in en.VERBS or follows_infinitive):
                continue
            goes_back = before == "but" or (before, earlier) == ("and", ",")
            goes_back &= "not only" not in clause
            if not goes_back and not (base in en.REPORTING and after in en.AFTER_REPORTING):
                return None
        edits.append((match, singular(word) if to_singular else base))
    for match, verb in reversed(edits):
        clause = clause[: match.start()] + verb + clause[match.end() :]
    return clause


def _is_verb(word: str, after: str) -> bool:
    """Whether it may be a verb's plain form. An unknown word is one if an object follows it."""
    has_object = after in ("a", "an", "the", "it", "them", "its", "our")
    return word in en.VERBS or (_is_plain(word) and (has_object or word.endswith(("ize", "ify"))))


def _is_plain(word: str) -> bool:
    is_inflected = is_past(word) or re.search("(?:[^s]s|ing|al|tion)$", word)
    is_content = word.isalpha() and word.islower() and word not in profile("en").stop_words
    return is_content and not is_inflected
