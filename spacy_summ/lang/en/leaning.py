"""English words and patterns that show a sentence leaning on an earlier one."""

from ..words import word_set
from .verbs import AUXILIARIES, IRREGULAR_PAST

_TIME_OR_SELF = (
    r"(?:year|month|week|weekend|morning|afternoon|evening|summer|winter|spring|fall|autumn|season"
    r"|quarter|days|paper|article|report|study|chapter|book|essay|guide|document|work|section)\b"
)
CONNECTIVE = (
    r"\W*(?:(?:but|and|or|nor|yet|so(?! far| many| much)|however|also|instead(?! of)|still|then"
    r"|thus|alternatively|subsequently|thereafter"
    r"|hence|therefore|moreover|furthermore|nevertheless|nonetheless|meanwhile|besides,|otherwise"
    r"|likewise|similarly|consequently|conversely|additionally|accordingly|indeed|plus|again"
    r"|afterwards?|finally|lastly|rather,|second(?:ly)?,|third(?:ly)?,|next,|later,|even so"
    r"|in (?:addition(?! to)|contrast(?! to)|fact|turn|other words|response(?! to))|by contrast"
    r"|for (?:example|instance)|as a result(?! of)|on the other hand|at the same time|since then"
    r"|others|another|the (?:other|latter|former(?= is| was)|same|rest)|both(?= are| were| have)"
    r"|neither(?= is| was| has)|(?:before|after|despite|besides|beyond) (?:that|this|then)(?=,)"
    r"|whereas|which(?!.*\?)"
    r"|only then|not only that|at (?:that|the) (?:time|point)(?=,)|in that case)(?![\w-])"
    rf"|(?:\w+\s+)?(?:this|these|those(?! who)|such(?! as))\s+(?!{_TIME_OR_SELF})|that\b)"
)
INNER_CONNECTIVE = r", (?:however|though|too|meanwhile|for example|for instance|in turn),"
LAST_CONNECTIVES = (", however.", ", though.", ", too.", ", either.")
NO_OPENING = ("But ", "However,", "And ")
"""A text that starts so was cut out of a longer one."""
SPOKEN_OPENING = (
    r"(?:(?:so|and|but|then|also|well|now|okay|ok|yeah|yes|right|alright|all right|good|great|oh"
    r"|um|uh|erm?|ah|hmm|mm|anyway|you know|i mean)(?:,? |[,.]$))+"
)
"""In speech, these take the floor and link nothing."""
REPLY = (
    r"\W*(?:yes|yeah|yep|no(?=\W*$|[,.!])|nope|sure|of course|absolutely|certainly|correct|agreed"
    r"|not (?:yet|really|quite)|because|probably|maybe)\b"
)

FINITE = (
    AUXILIARIES
    | IRREGULAR_PAST
    | word_set("""do also says comes left set means includes calls follows shows""")
)
# These stand for what was just told, in whatever words.
SHELL_NOUNS = word_set(
    """accord action agreement announcement approach attack case change changes comments deal
    decision development effort figure figures finding findings idea incident issue measure move
    offer pact plan poll problem process proposal remarks report result results ruling statement
    study survey two"""
)
SPECIFYING = word_set("of to that by between on for")
# As in "it may be hard to say".
BEFORE_BE = word_set("has would will may might can could")
AFTER_EMPTY_IT = word_set(
    "'s ’s is was be been seem seems appear appears remains takes took turns became becomes"
)
OPENS_SUBJECT = word_set("that whether if how why")
PREPOSITIONS = word_set(
    "in at on from to of for with by about into over under near since during after before"
)
REPORTING = word_set(
    """said says say saying told announced added admitted believes believe thinks thought knew
    claimed claims denied denies confirmed insisted wrote hopes hoped"""
)
NOT_PEOPLE = word_set(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may
    june july august september october november december i"""
)
PEOPLE = word_set(
    """official judge chief boy girl child wife husband son king queen pope general attorney suspect
    victim head agent parent patient man woman person"""
)
PERSON_ENDINGS = ("man", "person", "ist", "ian", "dent", "ant", "er", "or", "ress")
# Common words that only end like those for people.
LIKE_PEOPLE = word_set(
    """accident address after another answer border center chapter character color computer corner
    disaster earlier error factor floor former further higher important incident independent larger
    later letter lower major matter number offer order other paper power progress quarter river
    sector significant summer under water weather winter"""
)
ARTICLES = word_set("a an the one every each my our your")
NOT_PLURALS = word_set("does says always perhaps sometimes besides towards news")
IRREGULAR_PLURALS = word_set("people police men women children both many others")
BEFORE_PLACES = word_set("in at near into across")
INSIDE_NAMES = word_set("""- " “ ” `` '' ‘ ’ ' de van von bin al el""")
HONORIFICS = word_set("mr mrs ms miss dr")
"""These do not say who someone is, as "President" does."""
