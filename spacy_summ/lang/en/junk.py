"""Kinds of English sentence that are about the text or the occasion, and not about its subject.

Patterns see a sentence in lower case. Each is tried only if the sentence has one of its words.
Those that may match anywhere are slow, so their words must be rare.
"""

from typing import NamedTuple

from ..words import word_set


class Kind(NamedTuple):
    words: frozenset[str]
    pattern: str


_MEDIA = r"(?:videos?|photos?|pictures?|gallery|slideshow|map|timeline|podcast|newsletters?)"
_NETWORKS = r"(?:twitter|facebook|instagram|youtube|linkedin|tiktok|social media)"
_CALL = r"(?:call|conference|webcast|presentation|remarks)"

CALL_TO_ACTION = Kind(
    word_set(
        """scroll click tap watch read see view follow subscribe sign share listen visit check tell
        send join e email e-mail related more opinion ireport advertisement cookies like photos
        video sound ed"""
    ),
    r"^\W*(?:please )?(?:scroll down for|(?:click|tap) here|(?:read|learn|find out|see) more\b"
    r"|read (?:the (?:full|whole|original)|on\b|next\b|also\b)|e-?mail to a friend"
    r"|(?:read|watch|see also|related(?: \w+)?|more|opinion|ireport\S*|photos|video) ?:"
    r"|(?:sound off|ed\.):"
    r"|watch (?:how|why|what|as|more|a report|the (?:full|latest))\b|advertisement\W*$"
    rf"|(?:watch|see|view|check out|listen to) (?:\S+ ){{0,3}}{_MEDIA}"
    rf"|(?:follow|like|join|visit) (?:us|@|.{{0,40}} on {_NETWORKS})"
    rf"|(?:subscribe|sign up) (?:now|here|today|(?:to|for) (?:our|.{{0,30}}{_MEDIA}))"
    r"|(?:share|send(?: us)?|tell us) (?:your|this (?:article|story|post)|what you think)"
    r"|see (?:\S+ ){1,6}for (?:more|details|further|a (?:full|complete|list))"
    r"|(?:we|this (?:web)?site) uses? cookies)",
)
LINK = Kind(
    word_set("click clicking comments »"),
    r"\bclick(?:ing)? here\b|\bin the comments(?: below| section|\W*$)|^[^«]*»\W*$",
)
CREDIT = Kind(
    word_set(
        """reporting editing photo photos photograph image images credit courtesy copyright
        expressed editor originally pictured updated"""
    ),
    r"^\W*(?:(?:additional )?(?:reporting|editing|photo(?:graph)?s?|images?)(?: credit)?(?: by |:)"
    r"|credit:|(?:photo |image )?courtesy of|pictured\b|editor['’]s note|copyright \W?\d"
    r"|(?:last )?updated:? .{0,12}\d|the (?:opinions|views) expressed\b"
    r"|this (?:article|story|post) (?:was )?originally)",
)
RIGHTS = Kind(
    word_set("contributed getty reserved rewritten"),
    r"\bcontributed (?:to this (?:report|story|article)|reporting)|\ball rights reserved"
    r"|(?:/|via |: ?)getty\b|\bgetty images\W*$|\bbroadcast, rewritten\b",
)
INDEX_TERMS = Kind(
    word_set("keywords keyword words terms descriptors"),
    r"^\W*(?:key ?words?|(?:index|general) terms|categories and subject descriptors) ?[:—–-]",
)
POINTER = Kind(
    word_set("left right centre center above below pictured"),
    r"\((?:pictured,? |far |top |bottom |second |front |back )?(?:left|right|cent(?:re|er))[,)]"
    r"|^(?:the|this) (?:\w+ )?(?:graph|chart|map|picture|image|photo\w*|table|diagram|video)s? "
    r"(?:above|below)\b|(?<!\()\b(?:is|are) pictured\b",
)
DISCLAIMER = Kind(
    word_set("forward harbor harbour differ undertake undertakes reconciliation reconciliations")
    | word_set("reconciled filings reliance recipient confidential error gaap"),
    r"\bforward[- ]looking (?:statement|information|comment|remark)|\bundue reliance"
    r"|\b(?:our|the|this) safe[- ]harbou?r (?:statement|language|provisions? of)"
    r"|\b(?:results|events|outcomes|performance)\b.{0,60} (?:may|could|might|can|to) "
    r"(?:materially )?differ\b(?: materially| significantly| from|\W*$)"
    r"|\bundertakes? (?:no|any) (?:obligation|duty)|\bour (?:\w+ ){0,2}(?:sec filings|filings with)"
    r"|\breconcil\w+\b.*\b(?:gaap|release|website|appendix)|\bgaap\b.*\breconcil"
    r"|\b(?:refer|discuss|referenc|use|includ)\w* (?:\w+ ){0,3}non-? ?gaap (?:financial|measures)"
    r"|\bintended recipient|\bthis (?:e-?mail|message)\b.{0,40}\b(?:confidential|in error)",
)
HOUSEKEEPING = Kind(
    word_set(
        """hear mute muted screen breaking loud operator turn hand pass replay webcast recorded
        joining call listen disconnect question questions concludes star slides"""
    ),
    r"\b(?:can|could|do) (?:you|everyone|everybody|anyone|people)(?: \w+)? (?:hear (?:me|us)"
    r"|see (?:my|the) (?:screen|slides))|^(?:\w+,? ){0,2}(?:i|we) can(?:['’]t|not)? hear you"
    r"|\b(?:i|you)\S*(?: \w+){0,2} (?:on mute|muted)\b|\byou(?:['’]re| are) breaking up"
    r"|\b(?:let me|i\S*(?: \w+){0,3}) share my screen|^(?:\w+,? ){0,3}loud and clear"
    r"|\boperator instructions|^\W*operator,|\blisten[- ]only mode|\byou may (?:now |all )?disconn"
    r"|\b(?:i|me|we)\b.{0,30}\b(?:turn|hand|pass) (?:the \w+|it|things)(?: back)? (?:over|back)\b"
    r"|\b(?:turn|hand|pass) the call to\b|^(?:please )?turn to (?:the next )?slide\b"
    rf"|\breplay of (?:the|this|today)|\b(?:this|today['’]s) (?:\w+ )?{_CALL} (?:is being|will be)"
    r" (?:recorded|webcast|available)|^joining (?:me|us)\b|\bwith me (?:today|on the call)\b"
    r"|^(?:and )?(?:our|your|the) (?:first|next|last|final) question (?:\w+ ){1,3}from\b"
    r"|\bopen (?:up )?the (?:call|lines?|floor)\b.{0,20}questions|\bpress star\b"
    rf"|\b(?:this|that) concludes (?:\S+ ){{1,3}}{_CALL}",
)
LABEL = Kind(
    word_set("figure fig table photo picture"),
    r"^(?:figure|fig\.|table) \d[\d.]*(?: ?[:—–]| (?:this|the|an?) |\. )"
    r"|\bin (?:the|this) (?:photo|picture)(?: above| below|\W*$)",
)
AGENDA = Kind(
    word_set("discuss review walk cover provide agenda name meeting"),
    r"^(?!we\b|the\b)(?:[\w,'’]+ ){1,6}(?:will|['’]ll) (?:then |now |first )?(?:discuss|review"
    r"|cover|(?:walk|take) you through|provide (?:\w+ ){1,3}(?:on|of)) our\b(?!.*[$%])"
    r"|^(?:\w+,? ){0,3}(?:here is|here['’]s|this is) (?:the|our) agenda"
    r"|^(?:\w+,? ){0,3}(?:the|our) agenda (?:for )?(?:today|this meeting) is"
    r"|^(?:\w+,? ){0,3}(?:we['’]re|we are|let['’]s|i['’]ll) (?:clos|open|start|end)\w* the meeting"
    r"|^(?:\w+,? ){0,3}my name(?: is|['’]s) (?:\w+ ?){1,3}(?:\W*$|,? and i['’a ]+m )",
)
KINDS = (
    CALL_TO_ACTION,
    LINK,
    CREDIT,
    RIGHTS,
    INDEX_TERMS,
    POINTER,
    LABEL,
    DISCLAIMER,
    HOUSEKEEPING,
    AGENDA,
)

# These may open a sentence that goes on to say something.
COURTESY = Kind(
    word_set(
        """thanks thank sorry apologies apologize apologise hope hi hello hey dear morning afternoon
        evening welcome regards cheers wishes forward hesitate free know appreciate pleasure nice
        weekend day bye goodbye attached congratulate honor honour privilege"""
    ),
    r"(?:(?:and|so|well|okay|ok|oh|um|uh|yes|yeah|great|again|first|finally|all right),? ){0,3}"
    r"(?:(?:many |(?:i|we)(?:['’]d| would)? (?:just |also )?(?:like|want) to )?"
    r"thanks?\b(?! to | god| goodness)"
    r"|(?:i(?:['’]m| am) |we(?:['’]re| are) |my |our )?(?:so |very |really |sincere )?"
    r"(?:sorry|apologies)(?= for| about| to (?:bother|interrupt|keep)| (?:it|this) took|\W*$|,)"
    r"|(?:i|we) (?:do )?apologi[sz]e for|(?:i|we) (?:really |do )?appreciate (?:your|you|it)\b"
    r"|(?:i |we )?hope (?:you|this (?:helps|finds|e-?mail|message)|that helps|all is|everyone)"
    r"|(?:hi|hello|hey|dear|bye|goodbye|cheers)\b(?![-'’])|good (?:morning|afternoon|evening|day)\b"
    r"|morning(?=,| all| every)|welcome(?=,| to| back| every| all|\W*$)"
    r"|(?:best|kind|warm) (?:regards|wishes)|have a (?:good|great|nice|lovely)\b"
    r"|(?:it['’]s |it is |it was )?(?:a pleasure|nice) to (?:be|see|meet|talk|speak|hear)"
    r"|(?:(?:i|we)(?:['’]m| am|['’]re| are)? )?look(?:ing)? forward to (?:hear|see|your|meet|speak)"
    r"|(?:please |just )?(?:(?:do not|don['’]t) hesitate|feel free) to (?:contact|reach|ask|call"
    r"|get in)|(?:please |just )?let (?:me|us) know (?:if you (?:have any|need any)|what you think)"
    r"|(?:allow me|let me|i (?:would like|wish|want))(?: \w+){0,4} congratulate.*"
    r"|it is (?:my|an?) (?:\w+ )?(?:pleasure|honou?r|privilege) to\b"
    r"|if you have any (?:\w+ )?questions.*|please (?:find|see) (?:the )?attached)"
    r"(?:(?! but | and (?:i|we|the) )[^,;:—–(])*",
)
CEREMONIAL = ("welcome", "congratulate", "pleasure")
"""However long these are, the name of an event or a guest is no news."""
NOISES = word_set("um umm uh uhm er erm ah eh hm hmm mm mhm mmm huh")
SMALL_TALK = NOISES | word_set(
    """yeah yes yep yup no nope okay ok kay oh right alright sure cool great good fine nice well
    wow like know mean think guess thing things stuff kind sort gonna wanna actually basically
    exactly absolutely definitely maybe sorry thanks thank welcome everybody guys folks morning
    afternoon evening today hello hi bye joining coming having got let going sounds true agree
    s t m re ve ll d don didn doesn isn"""
)
OPERATORS = word_set("operator moderator")
"""Speakers who only run a call."""
