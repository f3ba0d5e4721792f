"""English words for headings that change no meaning, and for what takes a statement back."""

from ..words import word_set

PART_WORDS = word_set(
    """abstract summary executive overview introduction intro preamble preface foreword background
    motivation rationale discussion result results finding findings conclusion conclusions
    concluding remarks description details detailed design specification notes minutes agenda
    timeline general main text body article section chapter part item page highlights key points
    method methods instructions directions steps analysis review report statement opinion
    assessment plan present illness history exam examination physical systems chief complaint info
    information procedure detail solution impact policy purpose scope usage setup explanation
    ongoing new business topics updates about context problem hi hello"""
)
"""A heading of these alone is not shown. Leaving a word out costs room, and never meaning."""
SEPARATE_OPINION = r"(?i)(?:, |\()(?:dissenting|concurring)\b[^.]{0,40}[.:]$"
"""A judge's name and stand, which govern all up to the next."""
JOINING_WORDS = word_set("a an the and of to in on for s our")

UNTRUE = word_set(
    """false untrue myth wrong incorrect mistaken mistake debunked hoax misconception baseless
    unfounded groundless nonsense lie fake fabricated disproved disproven refuted discredited
    retracted inaccurate misleading"""
)
DISOWNING = UNTRUE | word_set(
    """myths misconceptions mistakes lies hoaxes rumours rumors rejected withdrawn superseded
    obsolete repealed cancelled canceled"""
)
"""A short title with one of these is shown, though other titles are not."""
CLAIMING = word_set("claim claims claimed rumour rumor denied denies believe think truth")
NOT_TRUE = word_set("true so case correct accurate supported evidence truth basis proof")
"""These deny after a negation."""
_THE_CLAIM = (
    r"(?:(?:the|that|this|these|those|such an?) (?:\w+ )?(?:claim|rumou?r|idea|belief|story|report"
    r"|theory|allegation|statement|notion|assertion|figure|post)s?|that|this|it|these|those)\b"
)
_VERDICT = (
    rf"(?:{'|'.join(sorted(UNTRUE))}|(?:not|n['’]t|no) (?:\w+ )?(?:{'|'.join(sorted(NOT_TRUE))}))"
)
DENIAL = (
    rf"\b{_THE_CLAIM}(?:\W+\w+){{0,6}}?\W*{_VERDICT}(?=[,;:.!]|$| (?:by|and|as|because|at)\b)"
    rf"|\b(?:denie[ds]|{_VERDICT})(?: \w+){{0,2}} {_THE_CLAIM}\W*$|^(?:\w+:? )?{_VERDICT}[.!:]"
    r"|\b(?:it|they) (?:does|do|did|is|are|was|were|can|will)(?: ?not|n['’]t)\W*$"
    r"|\b(?:that|this)(?:['’]s| (?:is|was|does|did|has))? ?(?:never|not|n['’]t)\b(?! only| all)"
    r"|\bnothing of the (?:kind|sort)|\bfrom the truth\b"
    r"|^or so\b|^(?:that|this)(?:['’]s| is| was) (?:what .*claim|the claim|the rumo)"
)
"""A verdict on what the sentence before says, or word that it is only a claim."""

OVERTURNING = word_set(
    "reverse reversed reverses vacate vacated overturn overturned overrule overruled quash quashed"
)
SETTING_ASIDE = r"\bset(?:s|ting)? (?:\w+ ){0,4}aside\b|\bappeal (?:is|be) allowed|allow the appeal"
JUDGES = word_set("court courts tribunal judge panel jury magistrate circuit arbitrator")
RULING = word_set(
    """held ruled granted upheld affirmed denied dismissed found concluded agreed awarded convicted
    sentenced ordered entered rejected decided sided struck"""
)

CORRECTING = word_set(
    """correction corrected corrects revised retracted mistakenly erroneously wrongly rescheduled
    postponed scratch disregard typo misspoke"""
)
CHANGING = word_set("instead moved changed cancelled canceled")
AMENDING = word_set("sorry apologies actually update meant ignore mistake oops")
"""These and `CHANGING` correct only in a reply, or as a sentence's first word."""
DATES = word_set(
    """monday tuesday wednesday thursday friday saturday sunday tomorrow noon january february march
    april june july august september october november december"""
)
NUMBERS = word_set(
    """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred
    hundreds thousand thousands dozen dozens first second third fourth fifth tenth fifteenth
    twentieth"""
)
VERDICT_WORDS = DISOWNING | word_set(
    """not no t never non without avoid prohibited forbidden excluded exclusions exceptions declined
    dropped deferred postponed deprecated removed old former previous alternative alternatives
    proposed hypothetical dissent dissenting claims allegations against cons only except"""
)
"""In a heading of a long text. One that is missing here is still shown, unless it recurs."""
