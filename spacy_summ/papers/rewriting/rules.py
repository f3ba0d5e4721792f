"""Rules that turn "In this paper, we propose X" into "Collins (1996) proposes X"."""

import re

from ...structure.sentences import ends_sentence
from ..metadata import Paper
from .screening import PAPER
from .verbs import MODALS, VERBS, agree, first_verb, is_past, plural

_THIS_PAPER = rf"(?:this|the (?:present|current)) (?:short )?{PAPER}\b(?!-)"
_IN_THIS_PAPER = re.compile(
    rf"^(?:in|with|for|throughout) {_THIS_PAPER},? (?!(?:of|on|that|which)\b)"
    rf"|^in our {PAPER},? (?=we\b)|(?<=\bwe), (?:however|therefore|thus|instead),"
    rf"| (?:in|throughout) {_THIS_PAPER},?(?= we\b)|(?<=\bwe),? in {_THIS_PAPER},?"
    rf"|(?<![,d]) in {_THIS_PAPER}(?= an? | the |\.$)",
    re.IGNORECASE,
)
_PAPER_SUBJECT = re.compile(
    rf"(?:^|(?<=, ))(?:{_THIS_PAPER}|(?:the|our) (?:paper|article)\b)(?= )", re.IGNORECASE
)
_WE = re.compile(r"\b(?:[Ww]e|WE)\b(?![-/])|(?<![\w(-])I(?= [a-z])")
_NUMBERED_THING = re.compile(r"(?i:\b(?:type|phase|class|part|stage|model|war)| (?-i:[A-Z])\w+) $")
_OUR = re.compile(r"\b(?:[Oo]ur|OUR|[Mm]y)\b(?!-)")
_OF_A_PERSON = re.compile(
    r" (?:own|knowledge|view|opinion|belief|experience|previous|earlier|prior|best knowledge)\b"
)
_US = re.compile(r"\b(?:us|me)\b(?!-)")
_FIRST_PERSON = re.compile(r"\b(?:we|ours?|ourselves|myself)\b|\b(?-i:us)\b", re.IGNORECASE)
_QUOTED = re.compile(r"“[^”]*”|\"[^\"]*\"|``.*?''|‘[^’]*’")
_CONTRACTIONS = {"ve": "have", "re": "are", "ll": "will", "d": "would", "m": "am"}
_CONTRACTED = re.compile(r"\b([Ww]e|I)['’](ve|re|ll|d|m)\b")
_SEQUENCE = "first|now|here|thus|therefore|hence|then|next|finally|will|shall|instead"
_STEP = re.compile(rf"(?: (?:{_SEQUENCE}))+(?= (?!not\b))")
_STEP_OR_ADDITION = re.compile(rf"(?: (?:{_SEQUENCE}|also|further|additionally))+(?= (?!not\b))")
_CONTRIBUTION = re.compile(
    rf"\b(?:we|(?-i:I)|{_THIS_PAPER}|(?:the|our) (?:paper|article)) (?:\w+ ){{0,2}}?"
    r"(?:(propos|present|introduc|describ|develop)|show|investigat|explor|stud(?:y|ie)|address"
    r"|examin|provid|appl(?:y|ie)|extend|demonstrat|report|design|argu|surve|review)",
    re.IGNORECASE,
)
_OWN_WORK = re.compile(
    rf"\b(?:we|our|{_THIS_PAPER}|proposed|results|experiments|outperforms?|achieves?"
    r"|is presented|novel|the (?:approach|method|model|system|algorithm))\b",
    re.IGNORECASE,
)


def opening_merit(sentence: str) -> int:
    """From 0 to 4: how plainly the authors say in it what they did, as an account should open."""
    text = _IN_THIS_PAPER.sub("", sentence)
    if found := _CONTRIBUTION.search(text):
        return 2 + bool(found[1]) + (found.start() == 0 and "also" not in found[0])
    return int(_WE.search(text) is not None)


def is_about_own_work(sentence: str) -> bool:
    """As against the background that any paper in the field could give."""
    return _OWN_WORK.search(sentence) is not None


def rewrite(sentence: str, paper: Paper, opens: bool = True) -> str | None:
    """The sentence in the third person; `None` if the rules cannot do that with certainty.

    A sentence that `opens` the account of its paper cites it. Later ones go on from there.
    """
    if any(_FIRST_PERSON.search(quoted) for quoted in _QUOTED.findall(sentence)):
        return None
    text = _CONTRACTED.sub(lambda m: f"{m[1]} {_CONTRACTIONS[m[2]]}", sentence)
    text = _IN_THIS_PAPER.sub("", text)
    subjects = _subjects(text)
    has_antecedent = bool(subjects) or not opens
    bounds = [*(subject.start() for subject in subjects), len(text)]
    parts = [_possessives(text[: bounds[0]], paper, has_antecedent)]
    for number, (subject, end) in enumerate(zip(subjects, bounds[1:])):
        clause, was_plural = text[subject.end() : end], subject.re is _WE
        if not number and (step := (_STEP_OR_ADDITION if opens else _STEP).match(clause)):
            clause = clause[step.end() :]
            was_plural |= "will" in step[0]
        if subject[0] == "I":
            clause = re.sub(r"^ am\b", " are", re.sub(r"^ was\b", " were", clause))
        agreed = clause if was_plural == paper.is_plural else agree(clause, was_plural)
        if agreed is None:
            return None
        parts += [_subject(paper, opens, first=not number), _possessives(agreed, paper, True)]
    text = "".join(parts)
    if _FIRST_PERSON.search(text.replace(paper.name, "")):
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
    found = []
    for match in [*_WE.finditer(text), *_PAPER_SUBJECT.finditer(text)]:
        verb = first_verb(text[match.end() :])
        word = verb[0] if verb else ""
        if match.re is _PAPER_SUBJECT:
            # "This paper is about" stays a statement about the paper.
            is_subject = word == "will" or (plural(word) in VERBS and word != "concerns")
        elif match[0] == "I":
            is_verb = word in VERBS or word in MODALS or word in ("am", "was") or is_past(word)
            is_subject = is_verb and not _NUMBERED_THING.search(text, 0, match.start())
        else:
            is_subject = True
        if is_subject:
            found.append(match)
    return sorted(found, key=re.Match.start)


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
        if _OF_A_PERSON.match(text, match.end()):
            return writer + ("'" if writer.endswith("s") else "'s")
        return "the"

    changed = _US.sub("them" if is_they else writer, _OUR.sub(owner, text))
    if paper.is_plural:
        changed = changed.replace("ourselves", "themselves")
    changed = re.sub(r"(?<=ed) here\b", "", changed)
    article = "their" if is_they else "the"
    return re.sub(rf"(?i)\b(?:this|the (?:present|current)) (?={PAPER}\b)", f"{article} ", changed)
