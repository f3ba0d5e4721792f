"""Cuts of asides and trailing clauses, which punctuation and a few words give away."""

import re
from collections.abc import Iterator

from ...lang.en import leaning, trimming, verbs
from ..readability.cues import link_end, plain_words
from ..readability.skeleton import PRONOUNS
from .cuts import LIGHT, Cut
from .words import is_past

LEAST_HEAD = 6  # words of a main clause

_DASH = re.compile(r" ?(?:—|--| [–-](?= ))")
_COMMA = re.compile(r", ")
_AGE = re.compile(trimming.AGE)
_NAMING = re.compile(trimming.APPOSITIVE)
_TELLING = re.compile(rf"{trimming.RELATIVE}|{trimming.EXAMPLES}")
_REDUCED = re.compile(trimming.REDUCED)
_EXAMPLES = re.compile(trimming.EXAMPLES)
_ADVERB = re.compile(trimming.ADVERB)
_TRAILING = re.compile(
    rf"(?P<adding>(?:,| --?| –| ?—) ?(?:{trimming.RELATIVE}|{trimming.EXAMPLES}))"
    rf"|(?P<result>(?:, | --? | – | ?— ?){trimming.PARTICIPLE})|(?P<when>{trimming.CIRCUMSTANCE})"
)
_ATTRIBUTION = re.compile(trimming.ATTRIBUTION)
_AFTER_QUOTATION = re.compile(r""",["”'’]+ [^"“]*$""")
_ADDED = re.compile(rf" [–—-]+ (?:{trimming.PARTICIPLE}|{trimming.RELATIVE}|an? )")
_BY_WHOM = re.compile(r" \w+ed(?= by )")  # as a main verb, it has its "was"
_SUBJECT_START = re.compile(r".*(?:[,;:] |\b(?:said|says|that) )")


def clause_cuts(sentence: str) -> Iterator[Cut]:
    yield from _asides(sentence)
    if not sentence.endswith("."):
        return
    source = _ATTRIBUTION.search(sentence)
    end = source.start() if source else len(sentence) - 1
    link = link_end(sentence)
    for match in _TRAILING.finditer(sentence, link, end):
        if _trails(match.lastgroup, sentence[link : match.start()], sentence[match.start() : end]):
            yield Cut(match.start(), end)


def _asides(sentence: str) -> Iterator[Cut]:
    """Between two dashes, or between a subject and its verb."""
    dashes = list(_DASH.finditer(sentence))
    if len(dashes) == 2 and sentence.startswith(" ", end := dashes[1].end()):
        head, rest = sentence[: dashes[0].start()], sentence[end + 1 :]
        is_range = head[-1:].isdigit() and sentence[dashes[0].end() :].lstrip()[:1].isdigit()
        aside = sentence[dashes[0].end() : dashes[1].start()].strip()
        tells_more = not is_range and (_NAMING.match(aside) or _TELLING.match(aside))
        if tells_more and head[-1:].isalnum() and rest[:1].islower() and _goes_on(head, rest):
            yield Cut(dashes[0].start(), end)
    commas = [comma.start() for comma in _COMMA.finditer(sentence)]
    for place, start in enumerate(commas):
        subject = _subject(sentence[:start])
        for end in commas[place + 1 : place + 4] if subject else ():
            if _starts_predicate(sentence[end + 2 :]):
                yield from _after_subject(subject, sentence, start, end)
                break


def _goes_on(head: str, rest: str) -> bool:
    """Whether two dashes are a pair, and the second does not start a clause of its own."""
    first = rest.split(" ", 1)[0]
    joins = first in leaning.PREPOSITIONS or first in ("and", "that", "but", "when", "as")
    return joins or _starts_predicate(rest) or not _has_verb(head.split())


def _after_subject(subject: list[str], sentence: str, start: int, end: int) -> Iterator[Cut]:
    first, *others = sentence[start + 2 : end].split(", ")
    if not _EXAMPLES.match(first) and not all(map(_goes_on_with_aside, others)):
        return  # a second subject, or a verb that is not known
    is_named = subject[-1][0].isupper() and subject[-1].lower() not in leaning.NOT_PEOPLE
    is_age = is_named and _AGE.fullmatch(first) is not None
    if is_age:
        yield Cut(start, start + 2 + len(first) + (not others), LIGHT)
    # Who a speaker is belongs to the source, and a lone name needs its description.
    is_speaker = not trimming.SOURCES.isdisjoint(plain_words(sentence[end:])[:2])
    may_name = is_named and len(subject) > 1 and not is_speaker
    is_naming = may_name and ((is_age and others) or _NAMING.match(first))
    if is_naming or _TELLING.match(first) or (_REDUCED.match(first) and not is_speaker):
        yield Cut(start, end + 1)


def _goes_on_with_aside(part: str) -> bool:
    return part.istitle() or any(kind.match(part) for kind in (_AGE, _NAMING, _TELLING))


def _subject(head: str) -> list[str]:
    """The words of a subject that `head` ends in; none if it may end in anything else."""
    opening = _SUBJECT_START.match(head)
    if opening and opening[0].endswith(", ") and not _is_fronted(opening[0]):
        return []
    words = head[opening.end() if opening else link_end(head) :].split()
    is_adverb = len(words) == 1 and (words[0].endswith("ly") or link_end(f"{words[0]}, a") > 0)
    is_subject = words and not is_adverb and not _is_fronted(words[0]) and not _has_verb(words)
    return words if is_subject and trimming.SUBORDINATING.isdisjoint(words) else []


def _is_fronted(text: str) -> bool:
    if text.count(", ") > 1:
        return False
    first = text.split(" ", 1)[0].rstrip(",").lower()
    return first in trimming.FRONTED or first.endswith("ing") or link_end(f"{text}a") == len(text)


def _is_verb(word: str) -> bool:
    is_past = len(word) > 4 and word.endswith("ed") and word.islower() and word.isalpha()
    return is_past or word in trimming.FINITE


def _has_verb(words: list[str]) -> bool:
    return any(map(_is_verb, words))


def _starts_predicate(rest: str) -> bool:
    adverb = _ADVERB.match(rest)
    first, *later = (part.split() for part in rest[adverb.end() if adverb else 0 :].split(", "))
    if not first or not _is_verb(first[0]):
        return False
    # In ", based in Leeds, said", the first is one more aside.
    return first[0] in verbs.AUXILIARIES or not any(_has_verb(part[:1]) for part in later)


def _trails(kind: str | None, head: str, tail: str) -> bool:
    """Whether `head` is a whole sentence, to which `tail` only adds."""
    if head.endswith(("-", "–", "—", " ")):
        return False
    is_fronted = _is_fronted(head.split(" ", 1)[0])
    if (is_fronted and ", " not in head) or ":" in head or len(_DASH.findall(head)) % 2:
        return False
    main = head.split(", ", 1)[1] if is_fronted else head
    words, dropped = main.replace(",", "").split(), tail.replace(",", " ").split()
    if len(words) < LEAST_HEAD or not _has_main_verb(main) or len(_DASH.findall(tail, 3)) > 1:
        return False
    if _DASH.search(tail, 3) and not _ADDED.search(tail, 3):
        return False  # the clause may go on after the dash
    lower, segments = plain_words(main), tail.lstrip(",;-–— ").split(", ")
    last_part = plain_words(main.rsplit(", ", 1)[-1])
    if not trimming.SOURCES.isdisjoint(last_part[:1]) or _AFTER_QUOTATION.search(main):
        return False  # "said Hale, who runs the port", or any verb after a quotation
    is_examples = _EXAMPLES.match(segments[0]) is not None
    if len(segments) > 1:  # a list may trail; after any other comma, the clause may go on
        return is_examples and " and " in f" {segments[-1]}" and not _has_verb(dropped)
    if kind == "adding":
        return not (is_examples and _has_verb(dropped))
    if not trimming.DENIALS.isdisjoint(lower) or not trimming.CONDITIONS.isdisjoint(lower):
        return False  # these may reach into the tail
    if kind == "result":
        if ", " in main and _REDUCED.match(segments[0]):
            return False  # it may be the main verb, after an aside
        return len(dropped) > 3 and verbs.AUXILIARIES.isdisjoint(dropped)
    return trimming.PAIRED.isdisjoint(lower) and _is_circumstance(_reported(lower), dropped)


def _is_circumstance(clause: list[str], dropped: list[str]) -> bool:
    """Whether a tail such as "after the vote" only says when something whole happened."""
    if not is_past(clause) or not (trimming.HEDGES | trimming.SUBORDINATING).isdisjoint(clause):
        return False
    if not trimming.COMPARING.isdisjoint(clause) or any(w.endswith("est") for w in clause[-6:]):
        return False  # "the largest after London"
    is_passive = not verbs.AUXILIARIES.isdisjoint(clause[-3:-1])
    if clause[-1].endswith("ly") or clause[-1] in trimming.BEFORE_CIRCUMSTANCE:
        return False  # "slightly ahead of the plan"
    if _is_verb(clause[-1]) and not is_passive:
        return False
    # In "Those hurt after the blast were treated", the tail has the main verb.
    has_sure_verb = not trimming.FINITE.isdisjoint(clause)
    return has_sure_verb or not _has_verb(dropped) or dropped[1] in PRONOUNS


def _reported(words: list[str]) -> list[str]:
    """What follows "said" or "said that", or all of them."""
    said = max((i for i, word in enumerate(words[:-3]) if word in leaning.REPORTING), default=-1)
    rest = words[said + 1 :]
    return rest[rest.index("that") + 1 :] if said >= 0 and "that" in rest[:3] else rest


def _has_main_verb(clause: str) -> bool:
    """Whether it has a verb outside its asides, and after "said" one more."""
    clause = _BY_WHOM.sub("", clause)
    parts = [part.split() for part in clause.split(", ") if not _TELLING.match(part)]
    words = _reported([word for part in parts for word in part])
    relative = next((i for i, word in enumerate(words) if word in ("who", "which")), len(words))
    return _has_verb(words[:relative])
