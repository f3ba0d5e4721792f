"""What marks English transcripts and mail."""

from ..words import word_set

# The last word of a label that opens a line, as in "Note:", and is nobody's name.
FIELDS = word_set(
    "a abstract action actions address advice agenda aim also analysis answer answers application "
    "args arguments attendees author authors background bad benefit benefits call cause caution "
    "cc challenge chapter claim comment comments conclusion conclusions cons contents context "
    "cost credit date day deadline decision default definition description details difficulty "
    "directions duration edit effect email error example examples exercise explanation fact faq "
    "fax fig figure fix format from goal good hint id idea impact important info ingredients "
    "input instructions introduction issue item items key keywords lemma lesson link location "
    "meaning method methods more myth name nb news note notes notice objective opinion option "
    "options outcome output overview owner parameters part participants phone photo place present "
    "price priority problem proof pros ps purpose q question questions raises rating read reality "
    "reason recommendation references related remark remarks response result results returns "
    "review risk rule said says scene section see sent session size solution source sources "
    "status step steps subject summary symptom syntax table task tel theorem time tip tips title "
    "to todo topic total transcript type update updated usage verdict version video warning watch "
    "website week what when where who why"
)
# A line with one of these, under a speaker's name, is their post.
POSTS = word_set(
    "analyst ceo cfo chairman chief coo director executive executives head manager officer partner "
    "president relations secretary treasurer"
)
HOSTS = word_set("chair host interviewer moderator operator")
PERSONAL = word_set("i me my we us our you your thanks thank yeah okay")
PARTICLES = r"(?:v[ao]n|de[lnr]?|d[aiu]|dos|la|le|bin|al|te[nr])"  # of surnames

CHAT_NAME = r"From (.+) (?:to|To) \S+(?: \S+)?"
NOTICE = (
    r"(?:[A-ZÀ-Þ]\S* ){1,4}"
    r"(?:(?:started|stopped) (?:transcription|recording)|(?:joined|left) the meeting)"
)
"""As Zoom labels a message of its chat, and as Teams notes what someone did."""

GREETING = r"(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening))\b"
SIGN_OFF = (
    r"(?:with )?(?:(?:kind|kindest|best|warm|warmest|many|all the) )?"
    r"(?:regards|wishes|best|thanks(?: again| all| in advance| (?:and|&) regards)?|thank you|cheers"
    r"|(?:yours )?(?:sincerely|faithfully|truly)|yours|warmly|take care|talk soon|br|rgds|thx)"
)
SENT_FROM = r"sent (?:from|via|with) (?:my |outlook|mail|yahoo|proton)|get outlook for "
# A paragraph with two of these is a disclaimer or a list's footer.
DISCLAIMER = (
    r"this (?:e-?mail|message|communication|transmission)"
    r"[^.]{0,80}?(?:confidential|privileged|intended|scanned|originated)"
    r"|intended (?:only |solely )?(?:for|recipient)"
    r"|(?:received|sent) [^.]{0,40}(?:in error|by mistake)"
    r"|(?:notify|contact|tell|inform) the sender|delete (?:this|the|all) (?:e-?mail|message|copies)"
    r"|confidentiality (?:notice|note)|disclaimer:|may contain|(?:and|or|be|legally) privileged"
    r"|strictly prohibited|unauthori[sz]ed (?:use|review|disclosure)|for viruses"
    r"|registered (?:in england|office|number)|consider the environment|before printing"
    r"|you (?:are receiving|received) this|unsubscribe|you are subscribed"
    r"|do not click (?:on )?(?:any )?links|open (?:any )?attachments unless"
)

# Where a spoken sentence may start, when captions have no punctuation.
OFTEN_FIRST = word_set(
    "actually also alright anyway but first he here however i if it let next now okay she so then "
    "there they this today we well you"
)
NEVER_FIRST = word_set(
    "about are at be been by for from has have in into is of on or than that to was were which with"
)
NEVER_LAST = word_set(
    "a an and are as at be because but by can could for from going gonna has have how i if in into "
    "is it's its just my now of on or our really should so than that the their then they to very "
    "was we we're were what when where which will with would your"
)
