"""English words that show what a sentence does, or what kind of text it is in. None names a topic.

The salience model has a row for each word of `OWN_ROWS` and for each class of `SHARED_ROWS`, so a
change here needs a new version of its weights.
"""

from ..words import word_set
from .pronouns import SPEAKER, THIRD_PERSON, WE, YOU

FILLERS = word_set("um uh er erm mm hmm hm mhm huh oh ah yeah yep okay ok alright")
REPORTING = word_set("said says told according")

DECISIONS = word_set(
    """agree agreed agreement approve approved decide decided decides decision decisions resolved
    settled chose conclude concluded confirmed postpone postponed"""
)
SETTLED = DECISIONS - word_set("agreement decide decides decisions")
PADDING = word_set(
    "like know mean think guess thing things kind sort bit lot gon wan na right actually basically"
)
COMMITMENTS = word_set("will ll shall")
DEADLINES = word_set("tomorrow tonight deadline")
WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = word_set("january february april june july august september october november december")
_UNITS = word_set("four five six seven eight nine ten eleven twelve twenty thirty forty fifty")
_HUNDREDS = word_set("hundred hundreds thousand thousands dozen dozens")
_MILLIONS = word_set("million millions billion billions trillion")

# What a company reports of a period. They share rows, so the model cannot tell them apart.
TOP_LINE = word_set("revenue revenues sales turnover")
BOTTOM_LINE = word_set("earnings eps income profit profits loss ffo affo")
PER_SHARE = word_set("share diluted eps")
OUTLOOK = word_set("guidance outlook forecast range")
EXPECTING = word_set("expect expects expected expecting anticipate anticipates anticipated")
PERIODS = word_set("quarter quarterly fiscal annual year")
CHANGES = word_set(
    """increase increased increases increasing decrease decreased decreases grew growth rose fell
    declined decline raising raised lowering reduced compared versus"""
)
WHOLE = word_set("total net consolidated group adjusted")

SHARED_ROWS = (
    WEEKDAYS,
    MONTHS,
    TOP_LINE,
    BOTTOM_LINE,
    PER_SHARE - BOTTOM_LINE,
    OUTLOOK,
    word_set("quarter quarterly fiscal annual"),
    word_set("mr mrs ms dr prof sir"),
    _UNITS,
    _HUNDREDS,
    _MILLIONS,
    word_set("hello hi hey welcome bye goodbye dear regards cheers"),
    word_set("photo photos picture pictured image caption video click scroll watch"),
    word_set("figure fig table section chapter appendix equation page slide"),
    word_set("spokesman spokeswoman spokesperson"),
)

_FUNCTION_WORDS = word_set(
    """a an the this that these those some any each every all both either neither no none another
    other others such many much more most few less least several one two three first second third
    last next same own who whom whose which what when where why how whether there here
    someone something anyone
    anything everyone everything nothing thing things people be am is are was were been being s re
    m ve d has have had having do does did done doing can ca could may might must should would wo
    not n't never and or but nor so yet if unless because since as while although though than then
    however therefore thus also too only just even still already again ever now once meanwhile
    instead moreover furthermore finally overall of in on at by for with without from to into onto
    out off up down over under about after before between among during through across against
    around within until near per via despite including like according toward towards behind along
    following very really quite rather pretty well almost nearly often usually always sometimes
    maybe perhaps probably actually basically apparently allegedly reportedly currently recently
    previously earlier later ago today yesterday morning night week weeks month months day days
    years time times hours minutes percent old new former latest recent yes please thank thanks
    sorry right sure kind sort bit lot way gon wan na let etc e.g i.e et al"""
)
_VERBS = word_set(
    """said say says saying told tell tells added asked ask wrote write announced reported report
    reports claimed claims stated statement explained noted warned admitted denied revealed
    described describe describes called calls believe believes believed think thinks thought know
    known knew guess mean means suppose feel felt hope want wants wanted need needs needed see seen
    saw seems seem look looks looking get got go going goes went come comes came make makes made
    take takes took taken give gave given put use used uses using try trying tried found find finds
    show shows showed shown present presents presented propose proposes proposed introduce
    introduced investigate examine explore develop developed demonstrate demonstrates suggest
    suggests indicate indicates argue argued achieve achieves achieved improve improves improved
    discuss discussed discussion talk talking consider considered recommend recommended include
    includes included provide provides based became become began started start continue continued
    remain remains plan plans planned held comment contributed read learn follow"""
)
_GENRE_WORDS = word_set(
    """paper article study work approach method results result findings evidence analysis
    conclusion summary example future previous aim goal purpose objective problem problems issue
    issues question questions answer point idea reason fact case meeting agenda action item
    important main key major significant significantly novel good great best better bad worse poor
    easy hard nice love"""
)
OWN_ROWS = (
    (_FUNCTION_WORDS | _VERBS | _GENRE_WORDS | SPEAKER | WE | YOU | THIRD_PERSON | FILLERS)
    | (DECISIONS | COMMITMENTS | DEADLINES | EXPECTING | PERIODS | CHANGES | WHOLE)
).difference(*SHARED_ROWS)

# Words of a section's title, for the part that it plays in a long document.
SUMMING_UP = (
    r"(?:(?:executive|financial|key|main|principal|business|management|plain language|fiscal|year"
    r"|\d{4}) ){0,3}"
    r"(?:abstract|summary|synopsis|syllabus|highlights|overview|findings|takeaways|key points"
    r"|key messages|at a glance|in brief|tl;?dr)(?: of (?:findings|results|the year))?"
)
# A sentence of an abstract that says what came out.
FINDING = (
    r"\d|\b(?:achiev|demonstrat|improv|outperform|experiment|conclude|indicate|suggest|show"
    r"|results|find|found)"
)
CONCLUDING = r"conclusions?|concluding|recommendations"
REVIEWING = (
    r"management.s discussion|^results of operations|(?:chair\w*|chief executive|ceo)\W*s?\W+"
    r"(?:statement|review|report|letter)|(?:financial|operating|business) review"
)
ASIDE = (
    r"append(?:ix|ices)|annex|acknowledge?ments?|related work|previous work|dissent\w*|glossary"
    r"|forward.looking|safe harbou?r|risk factors|exhibits?|signatures?|notes to|about the authors?"
    r"|accounting (?:polic|estimat|standard|pronounce)\w+|supplementary|disclaimer|funding"
    r"|certifications?|incorporated by reference|table of contents"
)
