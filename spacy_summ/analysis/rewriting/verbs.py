"""Make English verbs agree with a new subject, without a parse."""

import re

from ...text.language import word_set

REPORTING = word_set(
    """achieve analyse analyze argue compare conclude confirm demonstrate describe discuss evaluate
    examine explain find illustrate investigate observe obtain present propose prove provide report
    show suggest verify"""
)
ONLY_VERBS = REPORTING - {"present", "report"} | word_set(
    """acquire adapt add adopt allow annotate apply assess assign assume augment avoid believe build
    calculate characterize choose classify collect combine compute conduct consider construct
    convert create define derive determine develop devise discover do employ enable encode enhance
    establish explore extend formalize formulate generalize generate get give have identify
    implement improve include incorporate induce infer integrate introduce learn make maximize
    minimize modify offer optimize outperform perform predict produce publish recognize recommend
    reduce rely remove replace represent require retrieve reveal see select solve specify summarize
    tackle take translate treat try unify utilize validate"""
)
VERBS = (
    ONLY_VERBS
    | REPORTING
    | word_set(
        """address aim align approach attempt benchmark call cast check claim cluster concern count
        deal design detail detect document estimate experiment exploit extract filter fine-tune
        focus follow highlight label leverage look map measure model note outline parse rank reach
        release review run score search set sketch study survey tag test train tune use view
        yield"""
    )
)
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
    if not main or not changed:
        return None
    edits = [(main, changed)]
    found = list(_WORD.finditer(clause, main.end()))
    words = [match[0] for match in found if not is_adverb(match[0])]
    found = [match for match in found if not is_adverb(match[0])]
    is_nested = main[0] in MODALS or main[0] in ("do", "does", "did")
    for i, (before, word, after) in enumerate(zip(["", *words], words, [*words[1:], ""])):
        base = word if to_singular else _BASES.get(word, "")
        if word in (";", ":"):
            break
        if (
            word in ("that", "which", "who", "where")
            or word in MODALS
            or before == "to"
            and word in VERBS
            and to_singular
        ):
            is_nested = True
        if before not in ("and", "but", "or", ",") or (base not in VERBS and base != "are"):
            continue
        has_object = after in _OBJECT_STARTS
        if not has_object and base not in ONLY_VERBS and base != "are" and i > 1:
            if base in ("use", "report", "present", "focus") and after not in ("of", ",", ""):
                return None
            continue  # a noun, as in "training and test data"
        if is_nested:
            if i > 1 and words[i - 2] in VERBS:
                continue
            takes_clause = after in ("that", "how") or (i > 1 and words[i - 2] == ",")
            if base not in REPORTING or not (takes_clause or after in ("it", "its", "our")):
                return None
        edits.append((found[i], singular(word) if to_singular else base))
    for match, verb in reversed(edits):
        clause = clause[: match.start()] + verb + clause[match.end() :]
    return clause
