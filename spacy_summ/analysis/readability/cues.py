"""English words that show a sentence leaning on an earlier one. No parse is needed."""

import re
from collections.abc import Callable, Sequence

from ...lang.words import word_set

PERSON, PLURAL, THING = "person", "plural", "thing"
PRONOUNS = {
    **dict.fromkeys(word_set("he him his himself she her hers herself"), PERSON),
    **dict.fromkeys(word_set("they them their theirs themselves"), PLURAL),
    **dict.fromkeys(word_set("it its"), THING),
}

# PRONOUNS again, by first letter: a plain list of alternatives takes five times as long.
_PRONOUN = re.compile(
    r"\b(?:[Hh](?:e|im|is|ers?|imself|erself)|[Ss]he|[Tt]he(?:y|m|irs?|mselves)|[Ii]ts?)\b"
)
_WORD = re.compile(r"[^\W_]+(?:[-.][^\W_]+)*|[,;:\"“”]|``|''")
_TIME_OR_SELF = (
    r"(?:year|month|week|weekend|morning|afternoon|evening|summer|winter|spring|fall|autumn|season"
    r"|days|paper|article|report|study|chapter|book|essay|guide|document|work|section)\b"
)
_CONNECTIVE = re.compile(
    r"\W*(?:(?:but|and|or|nor|yet|so(?! far| many| much)|however|also|instead(?! of)|still|then"
    r"|thus|alternatively|subsequently|thereafter"
    r"|hence|therefore|moreover|furthermore|nevertheless|nonetheless|meanwhile|besides,|otherwise"
    r"|likewise|similarly|consequently|conversely|additionally|accordingly|indeed|plus|again"
    r"|afterwards?|finally|lastly|rather,|second(?:ly)?,|third(?:ly)?,|next,|later,|even so"
    r"|in (?:addition(?! to)|contrast(?! to)|fact|turn|other words|response(?! to))|by contrast"
    r"|for (?:example|instance)|as a result(?! of)|on the other hand|at the same time|since then"
    r"|others|another|the (?:other|latter|former(?= is| was)|same|rest)|both(?= are| were| have)"
    r"|neither(?= is| was| has))(?![\w-])"
    rf"|(?:\w+\s+)?(?:this|these|those(?! who)|such(?! as))\s+(?!{_TIME_OR_SELF})|that\b"
    r"|[^,]{1,60}, (?:however|though|too|meanwhile|for example|for instance|in turn),)",
    re.IGNORECASE,
)
_DEFINITE = re.compile(r"\W*The ([a-z]+)(?:['’]s)?,? (\w+)")
_FINITE = word_set(
    """is are was were has have had will would can could may might must should does did do also
    said says came comes took made began gave led left set means includes calls follows"""
)
# These stand for what was just told, in whatever words.
_SHELL_NOUNS = word_set(
    """accord action agreement announcement approach attack case change changes comments deal
    decision development effort figure figures finding findings idea incident issue measure move
    offer pact plan problem process proposal remarks report result results ruling statement two"""
)
_EMPTY_IT = re.compile(
    r"(?:['’]s| (?:is|was|has been|(?:would|will|may|might|can|could) be|seems?|appears?|remains"
    r"|takes|took|turns out|became|becomes))\b(?: [\w-]+){0,4}? (?:that|to|whether|if|how|why)\b"
)
_PREPOSITIONS = word_set("in at on from to of for with by about into over under near since during")
_NOT_PEOPLE = word_set(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may
    june july august september october november december i"""
)
_PEOPLE = re.compile(
    r"\w*(?:man|person)|\w{3,}(?:ist|ian|dent|ant|[eo]r|ress)|official|judge|chief|boy|girl|child"
    r"|wife|husband|son|king|queen|pope|general|attorney|suspect|victim|head|agent|parent|patient"
)
# Common words that only end like those for people.
_LIKE_PEOPLE = word_set(
    """accident address after another answer border center chapter character color computer corner
    disaster earlier error factor floor former further higher important incident independent larger
    later letter lower major matter number offer order other paper power progress quarter river
    sector significant summer under water weather winter"""
)
_ARTICLES = word_set("a an the one every each my our your")
_NOT_PLURALS = word_set("does says always perhaps sometimes besides towards news")
_IRREGULAR_PLURALS = word_set("people police men women children both many")


def words_of(sentence: str) -> list[str]:
    return _WORD.findall(sentence)


def continues(sentence: str) -> bool:
    """Whether it opens like "But", "For example" or "These results", or is an aside."""
    is_aside = sentence.startswith("(") and sentence.find(")") >= len(sentence) - 2
    return is_aside or _CONNECTIVE.match(sentence) is not None


def bare_definite(sentence: str) -> tuple[str, bool] | None:
    """The noun of an opening like "The agreement was", and whether it is a shell noun."""
    match = _DEFINITE.match(sentence)
    if match is None:
        return None
    noun, after = match.groups()
    if noun in _SHELL_NOUNS and after not in ("of", "to", "that", "by", "between", "on", "for"):
        return noun, True
    is_bare = after in _FINITE or after == "which" or (after.endswith("ed") and after.islower())
    return (noun, False) if is_bare else None


def pronouns_in(sentence: str) -> list[str]:
    """Its third-person pronouns in lower case, without an "it" that refers to nothing."""
    found = [word.lower() for word in _PRONOUN.findall(sentence)]
    return [w for w in found if w != "it"] if "it" in found and _is_empty_it(sentence) else found


def loose_pronouns(sentence: str, is_common: Callable[[str], bool]) -> set[str]:
    """The kinds of pronoun that have nothing to refer to earlier in the sentence."""
    waiting = {PRONOUNS[word] for word in pronouns_in(sentence)}
    loose: set[str] = set()
    for match in _PRONOUN.finditer(sentence):
        kind = PRONOUNS[match[0].lower()]
        if kind in waiting:
            waiting.remove(kind)
            before = _without_opening_phrase(words_of(sentence[: match.start()]))
            if not can_be_referent(before, kind, is_common):
                loose.add(kind)
    return loose


def can_be_referent(words: Sequence[str], kind: str, is_common: Callable[[str], bool]) -> bool:
    """Whether `words` hold something that a pronoun of this kind could mean.

    `is_common` tells a word that has a capital only because it comes first from a name.
    """
    for i, word in enumerate(words):
        lower = word.lower()
        if kind == PLURAL:
            is_plural = len(word) > 3 and word[-1] == "s" and lower not in _NOT_PLURALS
            if is_plural and not word.endswith(("ss", "us", "is")):
                return True
            if lower in _IRREGULAR_PLURALS or _joins_names(words, i):
                return True
        elif word[0].isupper() and lower not in _NOT_PEOPLE and not is_common(word):
            if kind == THING or not i or words[i - 1] not in ("in", "at", "near"):
                return True
        elif not _ARTICLES.isdisjoint(w.lower() for w in words[max(i - 3, 0) : i]) and (
            kind == THING or (_PEOPLE.fullmatch(word) and word not in _LIKE_PEOPLE)
        ):
            return True
    return False


def _without_opening_phrase(words: Sequence[str]) -> Sequence[str]:
    """In "In Paris, he said", Paris is not the referent."""
    if words and words[0].lower() in _PREPOSITIONS:
        return words[words.index(",") :] if "," in words else []
    return words


def _joins_names(words: Sequence[str], i: int) -> bool:
    return words[i] == "and" and 0 < i < len(words) - 1 and words[i + 1][0].isupper()


def _is_empty_it(sentence: str) -> bool:
    uses = re.finditer(r"\b[Ii]t\b", sentence)
    return all(_EMPTY_IT.match(sentence, use.end()) for use in uses)
