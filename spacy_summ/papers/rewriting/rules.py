"""Rules that turn "In this paper, we propose X" into "Collins (1996) proposes X"."""

import re

from ...analysis.trimming import without_signpost
from ...structure.sentences import ends_sentence
from ..english import voice as en
from ..english.ties import PAPER
from ..english.verbs import MODALS, VERBS
from ..metadata import Paper, bare_words
from .verbs import agree, first_verb, is_past, plural

_QUOTED = re.compile(r"“[^”]*”|\"[^\"]*\"|``.*?''|‘[^’]*’")


def opening_merit(sentence: str, title: str = "") -> int:
    """From 0 to 4: how plainly the authors say in it what they did, as an account should open."""
    text = en.IN_THIS_PAPER.sub("", without_signpost(sentence))
    if defined := en.DEFINITION.match(text):
        term, name = bare_words(defined[1]), bare_words(title.partition(":")[0])
        if term == name or (defined[2] and name.startswith(term)):
            return 4
    if claim := en.CONTRIBUTION.search(text):
        if en.OUR.search(text, 0, claim.start()):  # it would come before those whom it means
            return 1
        return 2 + bool(claim[1]) + (claim.start() == 0 and not en.BY_THE_WAY.search(claim[0]))
    return int(en.WE.search(text) is not None)


def rewrite(sentence: str, paper: Paper, opens: bool = True) -> str | None:
    """The sentence in the third person; `None` if the rules cannot do that with certainty.

    A sentence that `opens` the account of its paper cites it. Later ones go on from there.
    """
    if any(en.FIRST_PERSON.search(quoted) for quoted in _QUOTED.findall(sentence)):
        return None
    text = en.CONTRACTED.sub(lambda m: f"{m[1]} {en.CONTRACTIONS[m[2]]}", sentence)
    text = en.IN_THIS_PAPER.sub("", text)
    subjects = _subjects(text)
    has_antecedent = bool(subjects) or not opens
    bounds = [*(subject.start() for subject in subjects), len(text)]
    parts = [_possessives(text[: bounds[0]], paper, has_antecedent=not opens)]
    for number, (subject, end) in enumerate(zip(subjects, bounds[1:])):
        clause, was_plural = text[subject.end() : end], subject.re is en.WE
        if not number and (step := (en.STEP_OR_ADDITION if opens else en.STEP).match(clause)):
            clause = clause[step.end() :]
            was_plural |= "will" in step[0]
        if subject[0] == "I":
            clause = re.sub(r"^ am\b", " are", re.sub(r"^ was\b", " were", clause))
        agreed = clause if was_plural == paper.is_plural else agree(clause, was_plural)
        if agreed is None:
            return None
        parts += [_subject(paper, opens, first=not number), _possessives(agreed, paper, True)]
    text = "".join(parts)
    if en.FIRST_PERSON.search(text.replace(paper.name, "")):
        return None
    text = _with_stop(text) if text.startswith(paper.name) else finished(text)
    return text if has_antecedent else with_citation(text, paper)


def with_citation(sentence: str, paper: Paper) -> str:
    """The sentence as it is, with a citation in brackets at its end."""
    text = _with_stop(sentence)
    if text[-1] in "\"”'’" and text[-2] == ".":
        return f"{text[:-2]}{text[-1]} {paper.in_brackets}."
    if text[-1] in ".!?。":
        is_abbreviated = text.endswith(("etc.", "U.S.", "Inc."))
        return f"{text if is_abbreviated else text[:-1]} {paper.in_brackets}{text[-1]}"
    return f"{text} {paper.in_brackets}"


def by_title(paper: Paper) -> str:
    """All that can be said of a paper whose text has no sentence to use."""
    if not paper.has_names or not paper.title:
        return f"See also {paper.in_text}."
    return f"{paper.in_text} present{'' if paper.is_plural else 's'} “{paper.title.rstrip('.')}”."


def finished(text: str) -> str:
    """With a full stop, and a capital unless the first word is a name such as "word2vec"."""
    is_plain = re.match(r"[^\W\d_]+(?:-[^\W\d_]+)*\b", text) and text.split()[0].islower()
    return _with_stop(text[0].upper() + text[1:] if is_plain else text)


def _with_stop(text: str) -> str:
    return text if ends_sentence(text) else text.rstrip(",;: ") + "."


def _subjects(text: str) -> list[re.Match]:
    """Where the authors, or their paper, are the subject of a verb."""
    subjects = []
    for match in [*en.WE.finditer(text), *en.PAPER_SUBJECT.finditer(text)]:
        verb = first_verb(text[match.end() :])
        word = verb[0] if verb else ""
        if match.re is en.PAPER_SUBJECT:
            # "This paper is about" stays a statement about the paper.
            is_subject = word == "will" or (plural(word) in VERBS and word != "concerns")
        elif match[0] == "I":
            is_verb = word in VERBS or word in MODALS or word in ("am", "was") or is_past(word)
            is_subject = is_verb and not en.NUMBERED_THING.search(text, 0, match.start())
        else:
            is_subject = True
        if is_subject:
            subjects.append(match)
    return sorted(subjects, key=re.Match.start)


def _subject(paper: Paper, opens: bool, first: bool) -> str:
    if first and opens:
        return paper.in_text
    if paper.is_plural:
        return "they"
    if not paper.has_names:
        return "the paper"
    return paper.name if first else "the author"


def _possessives(text: str, paper: Paper, has_antecedent: bool) -> str:
    """Replace "our", "us" and "this paper"."""
    writer = "the authors" if paper.is_plural or not paper.has_names else "the author"
    is_they = paper.is_plural and has_antecedent

    def owner(match: re.Match) -> str:
        if is_they:
            return "their"
        if en.OF_A_PERSON.match(text, match.end()):
            return writer + ("'" if writer.endswith("s") else "'s")
        return "the"

    changed = en.US.sub("them" if is_they else writer, en.OUR.sub(owner, text))
    if paper.is_plural:
        changed = changed.replace("ourselves", "themselves")
    changed = re.sub(r"(?<=ed) here\b", "", changed)
    article = "their" if is_they else "the"
    return re.sub(rf"(?i)\b(?:this|the (?:present|current)) (?={PAPER}\b)", f"{article} ", changed)
