"""English words and patterns for shortening a sentence by deletion."""

import re

from ..words import word_set
from .junk import NOISES
from .leaning import REPORTING
from .opinions import NEGATIONS
from .verbs import AUXILIARIES, IRREGULAR_PAST

CONDITIONS = word_set(
    """if unless except excluding excepting assuming depending provided providing pending barring
    subject whether until but although though however despite only without instead rather
    otherwise contingent conditional either or least exclude excludes excluded"""
)
HEDGES = word_set(
    """may might could would should perhaps maybe possibly possible probably probable likely
    unlikely apparently apparent allegedly alleged alleging allege alleges reportedly supposedly
    purportedly presumably potentially arguably seemingly seem seems seemed appear appears appeared
    suspected believed expected estimated unconfirmed unproven disputed preliminary provisional
    falsely wrongly rarely seldom"""
)
SOURCES = REPORTING | word_set(
    """according reported reports report tells tell telling argued argues argue arguing claim
    claiming believe think suggests suggested suggesting warned warns warning stated states accused
    accusing denying deny insisting adding citing cited quoted noted notes noting opinion view
    estimates statement spokesman spokeswoman spokesperson source sources heard
    revealed reveals showed shows explained explains recalled recalls"""
)
DENIALS = NEGATIONS | {"t"}  # what is left of "n't"
KEPT = DENIALS | CONDITIONS | HEDGES | SOURCES
"""Nothing with one of these is deleted."""
AFTERWARDS = word_set("later since subsequently afterwards eventually ultimately turned proved")
FINDINGS = word_set("found finds concluded concludes linked links proved proves ruled held")

LINK = (
    r"(?:(?:However|Meanwhile|Also|Moreover|Furthermore|Additionally|In addition|Indeed|In fact"
    r"|Still|Nevertheless|Nonetheless|Separately|Likewise|Similarly|Finally|Plus|Besides),"
    r"|But(?! for| rather| also| not)|And|Yet(?! another)) (?=[\w\"“])"
)
"""Openings that only tie a sentence to the one before it."""

_NOISE = "|".join(sorted(NOISES - {"mm", "er"}))
DISFLUENCY = (
    rf"(?i:^(?:(?:(?:yeah|right),? )?(?:so(?! far| many| much| that| long)|and|well(?=,)|okay|oh"
    rf"|anyway|{_NOISE}|you know(?=,)|i mean(?=,)),? )+(?:(?P<first>\w+) (?=(?P=first) ))?)"
    rf"|(?:,? (?:{_NOISE})\b(?! ?-)|, (?:you know|I mean|like)(?=,))+(?:,(?= ))?"
    r"| (?P<again>I|an?|the|to|of|in|on|and|it|it's|we|we're|you|they|for|with|this|if|but|so)"
    r"(?= (?P=again) )"
    r"| (?P<letter>[b-z])(?= (?P=letter)[a-z])"
)

_DAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day(?: (?:morning|afternoon|evening|night))?"
_CLOCK = (
    r"at (?:about |around )?\d\d?(?:[:.]\d\d)? ?(?:[ap]m\b|[ap]\.m\.(?= ))"
    r"(?: local time| [A-Z]{1,2}T)?"
)
_WHEN = (
    rf"(?:(?:{_CLOCK} )?(?:on |late |early |earlier |in the early hours of )?{_DAY}|{_CLOCK}"
    r"|(?:earlier |late )?(?:this|last) (?:week|month|weekend)|over the weekend|yesterday"
    r"|last night)"
)
_ABOUT_DAY = r"(?:which|when|an?|the|just|only|less|exactly|(?:\w+ ){0,2}(?:hour|day|week|year)s?) "
TIME = (
    rf" {_WHEN}(?=\.$|, (?!{_ABOUT_DAY})[a-z]| (?:that|the|an?|he|she|it|they|in|at|by|after|with"
    r"|on|near|to|for"
    r"|from|when|as|while|over|against|about|during|following|amid|and(?! [A-Z])|[a-z]+ed) )"
)
"""When it happened. That goes only from a sentence about the past that has no other day."""
WEEKDAY = rf"\b{_DAY}\b"
BEFORE_TIME = word_set(
    """by until till since from to of for through before after last this next that and or than is
    was be on late early earlier as with about in a the every each super black good easter only
    likely probably possibly"""
)
FUTURE = word_set("will shall ll set scheduled due next plans planned going must deadline begins")
_SAID = r"\b(?:said|says|announced|confirmed|reported|wrote|told (?:reporters|[A-Z]\w+))"
_OCCASION = (
    r"(?:(?:in|at|during) an? (?:(?:written|prepared|brief|joint|televised|phone|telephone) )?"
    r"(?:statement|interview|speech|briefing|(?:news|press) (?:conference|release|briefing))"
    r"|on (?:Twitter|Facebook|(?:its|his|her) [Ww]eb ?site))"
)
# What each of these patterns deletes is its group.
SAYING = (
    rf"{_SAID}((?: (?:on |late |early )?{_DAY}| {_OCCASION})+)(?=\.$| (?:that|the|s?he|it|they) )"
)
"""When and where it was said. Who said it stays."""
WORDY = (
    r"[a-z]( (?:who|which) (?:is|are|was|were))(?= \w+ed (?:by|in|on|at|with|from) )",
    rf"\b(?:said|says|say|confirmed|announced|believes?|insist(?:s|ed))(?: (?:on )?{_DAY})?( that)"
    r"(?= (?:the|an?|he|she|it|they|we|there|his|her|its|their|[A-Z][a-z]+) )(?!.* and that )",
    r"(?:^| )(a total of )(?=\d)",
    r"\b(in order )(?=to )",
    r"\b(?:all|both)( of)(?= (?:the|his|her|its|their) )",
    r"\w(, (?:however|meanwhile|in fact|of course),)(?= (?:is|are|was|were|has|have|had|will) )",
    r"(?<=[\w.,])(?<!\],)((?:,? ?\[\d{1,3}(?:[,–-] ?\d{1,3})*\])+)(?=[.,](?! \[)|$)",
)
EMPHASIS = (
    r"\b(?:is|are|was|were|has|have|had|will|[Hh]e|[Ss]he|[Tt]hey|[Ww]e)( (?:also|actually"
    r"|basically|really|currently|already|obviously|simply|certainly|definitely))(?= [a-z])"
    r"(?! (?:did|do|does|known)\b)",
    r"(?<!\band)(?<!\bor)(?<!\bmore)(?<!\bmost)(?<!,)( (?:also|formally|officially|successfully"
    r"|finally|eventually|quickly|subsequently|ultimately|promptly|swiftly))(?= [a-z]+ed\b)",
    r"\b(?:is|are|was|were|be|been|an?)( (?:very|extremely|highly|truly|incredibly|absolutely))"
    r"(?= (?!much|own|same|first|last|few|little|well|[a-z]*ed\b)[a-z]+\b(?!-))",
)
"""These matter after a negation, as in "not really"."""

PAST_TENSE = IRREGULAR_PAST | word_set("was were had did left beat hit shot")
FINITE = (AUXILIARIES | PAST_TENSE) - word_set("left hit shot built thought stuck") | word_set(
    """says remains faces wants includes makes comes takes runs owns leads gives gets goes becomes
    begins continues provides allows contains"""
)
"""With words in -ed, the verbs that are known without a parse."""
SUBORDINATING = word_set(
    """after although as because before if once since though unless until when whenever where
    whereas whether while who whom whose which what how why that"""
)
FRONTED = SUBORDINATING | word_set(
    """in at on from to of for with by about over under during despite among like unlike last next
    earlier later today yesterday now then according following through across without"""
)
"""A stretch that starts so, up to its comma, is not the main clause."""

RELATIVE = r"(?:who|whose|which|where)\b"
EXAMPLES = r"(?:including|such as|among them)\b"
IN_BRACKETS = (
    r"(?:e\.g\.|i\.e\.|(?:see|pictured|born|formerly|also known|known as|such as|including|who"
    r"|which|for (?:example|instance))\b|\d{4}: ).*"
    r"|(?:[A-Z][\w.'’-]*+|\d+|of|the|and)(?:[ ,/&–-]+(?:[A-Z][\w.'’-]*+|\d+|of|the|and))*"
    r"|(?:about )?[$£€]?\d[\d,.]* ?[\w°/]{1,10}"
)
"""Examples, other names, last year's figure, or the same in another unit. Anything else in
brackets may limit the claim, as "(in mice)" does."""
AGE = r"(?:aged |age |now |then )?\d\d?"
APPOSITIVE = r"(?:an?|the|one of|known (?:as|for)|also known as|born|from|of)\b"
REDUCED = r"(?:\w{3,}ed|led|built|held|run) (?:by|in|on|at)\b"
ADVERB = r"(?:also|now|then|later|still|first|\w+ly) "
PARTICIPLE = (
    r"(?:thereby|(?!\w*thing|during|morning|evening)[a-z]{2,}ing (?:[A-Z\d$£]|(?:the|an?|his|her"
    r"|its|their|him|it|them|to|in|on|at|for|with|from|up|out|more|two|three|four|five"
    r"|six|ten|\w+ty|\w+s)\b)"
    rf"|{REDUCED}|with (?:\S+ ){{1,5}}[a-z]{{2,}}ing\b)"
)
CIRCUMSTANCE = (
    r",? (?:after|following|amid|while(?= \w+ing\b)|as part of|along with|because"
    r"|in an? (?:effort|bid|attempt) to|as(?= (?:he|she|it|they) )) "
    r"|, (?:as(?! well)|while) "
)
COMPARING = word_set("first last only best most than every all any no")
BEFORE_CIRCUMSTANCE = word_set(
    """second seconds minute minutes moment moments hour hours day days week weeks month months
    year years decade decades soon shortly just only even immediately long right well and or came
    come comes coming named look looks looked looking go goes went going sought ran before the a
    an his her its their large huge be been happened occurred began started place time worse
    better mainly largely partly mostly simply part all much bit little"""
)
"""After these, the circumstance is the point or part of a phrase."""
ATTRIBUTION = (
    r", (?:according to .+|(?!who|which|and|but)(?:[^\s,]+ ){1,9}"
    r"(?:said|says|say|reported|reports|announced|told [^\s,]+)(?: [^\s,]+){0,5})\.$"
)
PAIRED = word_set("both between either neither whether")

# With a parse: a clause that starts with one of these tells more, and limits nothing.
ADDING = word_set("which who whose including because such thereby mainly with")
SIGNPOST = re.compile(
    r"(?:(?:however|thus|hence|therefore|moreover|furthermore|further|finally|lastly|additionally"
    r"|also|first(?:ly)?|second(?:ly)?|third(?:ly)?|next|then|specifically|more specifically"
    r"|consequently|instead|indeed|overall|here|now|in (?:addition|particular|contrast|summary"
    r"|conclusion|short|fact|other words|this way)|to (?:this|that) end|as a result|by contrast"
    r"|on the other hand|nevertheless|to (?:summari[sz]e|conclude|sum up)|similarly|later"
    r"|(?:more )?recently|(?:more|most) (?:precisely|importantly)|importantly|unfortunately"
    r"|for (?:example|instance)|interestingly|notably|concretely|in general|besides|meanwhile"
    r"|(?:in order )?to (?:achieve|address|do|solve|overcome|tackle|remedy|alleviate|mitigate)"
    r" (?:so|this|that|(?:this|these|the aforementioned|the above|such) \w+)(?=,)"
    r"|(?:based on|motivated by|inspired by) (?:this|these|our) (?:finding|observation)s?(?=,))"
    r"(?:,\s*|\s+(?=we\b|in this\b))|(?:but|and|however|thus|therefore)\s+(?!,|far))+",
    re.IGNORECASE,
)
