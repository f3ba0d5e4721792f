"""Make English verbs agree with a new subject, without a parse."""

import re

from ...lang.profile import profile
from ...lang.words import word_set

REPORTING = word_set(
    """achieve analyse analyze argue compare conclude confirm demonstrate describe discuss evaluate
    examine explain find illustrate investigate observe obtain present propose prove provide report
    show suggest verify"""
)
ONLY_VERBS = REPORTING - {"present", "report"} | word_set(
    """acquire are adapt add adopt allow annotate apply assess assign assume augment avoid believe
    build calculate characterize choose classify collect combine compute conduct consider construct
    convert create define derive determine develop devise discover do employ enable encode enhance
    establish explore extend formalize formulate generalize generate get give have identify
    implement improve include incorporate induce infer integrate introduce learn make maximize
    minimize modify offer optimize outperform perform predict produce publish recognize recommend
    reduce rely remove replace represent require retrieve reveal see select solve specify summarize
    tackle take translate treat try unify utilize validate"""
)
MOSTLY_VERBS = word_set(
    """address aim align attempt call cast claim deal detect estimate exploit extract fine-tune
    finish focus follow guide highlight leverage look outline present reach release report review
    run train tune understand use yield"""
)
OFTEN_NOUNS = word_set(
    """approach benchmark check cluster concern count design detail document experiment filter frame
    label map measure model note parse rank score search set sketch study survey tag test view"""
)
VERBS = ONLY_VERBS | MOSTLY_VERBS | OFTEN_NOUNS
MODALS = word_set("can cannot could may might must shall should will would")

_ADVERBS = word_set(
    """again already also always both even finally first further furthermore hence here however
    indeed instead just later moreover never next now often rather sometimes still then thereby
    therefore thus"""
)
_LY_VERBS = word_set("apply comply imply multiply reapply rely reply supply tally")
_ED_VERBS = word_set("breed embed exceed feed heed need proceed seed shed speed succeed")
_PAST = word_set(
    """began brought built came chose dealt did drew fed felt found gave got had held kept knew
    learnt led left lost made meant met paid ran rewrote said sent saw sought spent split stood
    taught thought threw told took undertook understood went won wrote"""
)
_SINGULAR = {"am": "is", "are": "is", "were": "was", "have": "has"}
_PLURAL = {"is": "are", "was": "were", "has": "have"}
_OBJECT_STARTS = word_set(
    "a an each how it its our several some that the their them these this those two what whether"
)
_OPENS_CLAUSE = word_set("that which who where")
_AFTER_NOUNS = word_set("of , ) case cases data set sets time") | {""}
_AFTER_REPORTING = word_set("that how it its our")
_WORD = re.compile(r"[\w'’-]+|[,;:()]")


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and word not in _LY_VERBS)


def is_past(word: str) -> bool:
    return word in _PAST or (word.endswith("ed") and word not in _ED_VERBS)


def _without_negation(verb: str) -> tuple[str, str]:
    return (verb[:-3], verb[-3:]) if verb.endswith(("n't", "n’t")) else (verb, "")


def singular(verb: str) -> str:
    """The form that follows "she", from the form that follows "we"."""
    stem, negation = _without_negation(verb)
    if stem in _SINGULAR:
        return _SINGULAR[stem] + negation
    if stem in MODALS or is_past(stem) or stem in ("ca", "wo", "was", "ought"):
        return verb
    if re.search("[^aeiou]y$", stem):
        return stem[:-1] + "ies"
    return stem + ("es" if re.search("(?:[sxzo]|[cs]h)$", stem) else "s") + negation


_BASES = {singular(verb): verb for verb in sorted(VERBS)} | _PLURAL


def plural(verb: str) -> str | None:
    """The form that follows "they", from the one that follows "it"; `None` if it is not known."""
    stem, negation = _without_negation(verb)
    if stem in _BASES:
        return _BASES[stem] + negation
    return verb if stem in MODALS or is_past(stem) else None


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
    if not main or not changed or main[0] in _OPENS_CLAUSE:
        return None
    edits = [(main, changed)]
    found = [match for match in _WORD.finditer(clause, main.end()) if not is_adverb(match[0])]
    words = ["", "", *(match[0] for match in found), ""]
    is_nested = main[0] in MODALS or main[0] in ("do", "does", "did")
    infinitive_end = len(clause)
    for match, earlier, before, word, after in zip(found, words, words[1:], words[2:], words[3:]):
        base = word if to_singular else _BASES.get(word, "")
        if word in (";", ":"):
            break
        is_infinitive = before == "to" and to_singular and (word in VERBS or _is_plain(word))
        is_nested |= is_infinitive or word in _OPENS_CLAUSE or word in MODALS
        if is_infinitive:
            infinitive_end = match.end()
        if before not in ("and", "but", "or", ",") or not _is_verb(base, after):
            continue
        if base in MOSTLY_VERBS and after in _AFTER_NOUNS:
            continue
        if base in OFTEN_NOUNS and after not in _OBJECT_STARTS and earlier:
            if earlier == "," and after not in _AFTER_NOUNS:
                return None
            continue  # a noun, as in "training and test data"
        if is_nested:
            follows_infinitive = clause[infinitive_end : match.start()].strip(" ,") == before
            if before != "but" and (earlier in VERBS or follows_infinitive):
                continue
            goes_back = before == "but" or (before, earlier) == ("and", ",")
            goes_back &= "not only" not in clause
            if not goes_back and not (base in REPORTING and after in _AFTER_REPORTING):
                return None
        edits.append((match, singular(word) if to_singular else base))
    for match, verb in reversed(edits):
        clause = clause[: match.start()] + verb + clause[match.end() :]
    return clause


def _is_verb(word: str, after: str) -> bool:
    """Whether it may be a verb's plain form. An unknown word is one if an object follows it."""
    has_object = after in ("a", "an", "the", "it", "them", "its", "our")
    return word in VERBS or (_is_plain(word) and (has_object or word.endswith(("ize", "ify"))))


def _is_plain(word: str) -> bool:
    is_inflected = is_past(word) or re.search("(?:[^s]s|ing|al|tion)$", word)
    is_content = word.isalpha() and word.islower() and word not in profile("en").stop_words
    return is_content and not is_inflected
