"""What stands on a paper's first page, and what marks its parts."""

import re

from ...lang.words import word_set

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|spring|summer|fall|winter)"
)

ABSTRACT = re.compile(
    r"(?:a ?b ?s ?t ?r ?a ?c ?t|summary)\**"
    r"(?:[ \t]*[:.—–-][*\s]*|\s*$|\s+(?=(?-i:[A-Z])\w*,? (?-i:[a-z])+ (?-i:[a-z])))",
    re.IGNORECASE,
)
AFTER_ABSTRACT = re.compile(
    r"[*\s]*(?:(?:(?:1|I)\.?\s*)?introduction\W*$|key ?words\b|index terms|ccs concepts"
    r"|categories and subject|general terms|acm reference format)",
    re.IGNORECASE,
)
OTHERS_WORK = re.compile(
    r"^(?:(?:\d+|[IVX]+)[\d.)]*\s+)?(?:(?:background and )?(?:related|previous|prior) "
    r"(?:works?|research)|literature review|acknowledge?ments?|funding)\b",
    re.IGNORECASE,
)
LABEL = re.compile(r"[#*\s]*(?:(?:title|authors?)\s*:\s*|by(?:\s+|$))?", re.IGNORECASE)

# Where and when a paper came out, from the surest sign to the weakest.
VENUE = re.compile(
    r"\b(?:proceedings|proc\.|journal\b|transactions (?:on|of)|communications of|vol\. ?\d"
    r"|volume \d|pages \d|pp\. ?\d|(?:to appear|appear(?:s|ed)) (?:in|at)|presented at"
    r"|published (?:as|in|at|by)|accepted (?:at|for|to)|reprinted from|conference (?:on|paper)"
    r"|(?:symposium|workshop) on|(?:annual|international|technical) (?:conference|symposium)"
    r"|technical report|lncs \d|(?:article|chapter|preprint|thesis)(?: in .*)? ·)"
    r"|\b(?-i:[A-Z]{2}[A-Za-z+&]*) ?['’‘`]\d\d\b|\d ?\((?:19|20)\d\d\),? ?\d"
    r"|\b\d{4}\b.*\d ?[-–] ?\d+\.?\s*$",
    re.IGNORECASE,
)
COPYRIGHT = re.compile(r"[©⃝]|\bcopyright\b|\(c\) ?\d{4}|\d{4} (?:ACM|IEEE)\b", re.IGNORECASE)
PUBLISHED = re.compile(r"\b(?:published|publication date|available online|arxiv:)", re.IGNORECASE)
DATE = re.compile(
    rf"\b{_MONTH}\.?,? (?:\d\d?(?:st|nd|rd|th)?(?: ?[-–] ?\d\d?)?,? )?\d{{4}}\b"
    r"|^\W*\d{4}(?:-\d\d-\d\d)?\W*$",
    re.IGNORECASE,
)
SUBMITTED = re.compile(r"\b(?:received|revised|accepted|submitted)\b", re.IGNORECASE)
NOT_PUBLICATION = re.compile(
    r"\b(?:(?:down|up)loaded|accessed|retrieved|licensed use|supported|grants?|contract"
    r"|(?:earlier|preliminary|previous|shorter) version|this content|printed on)\b",
    re.IGNORECASE,
)
BANNER = re.compile(
    r"©|https?:|www\.|\w@\w|\b(?:proceedings of|proc\. |journal (?:of|on|homepage)|arxiv:|preprint"
    r"|transactions (?:on|of)\b|communications of|copyright|vol\. |volume \d|pages \d|pp\. |doi\b"
    r"|published (?:as|in|on)|accepted (?:at|for)|to appear|under review|technical report|issn\b"
    r"|contents lists|available online|\d{4}\b.*\d ?[-–] ?\d+\s*$)"
    r"|^(?:(?:research|original|review|regular|short|invited|full)[ -]*)*"
    r"(?:articles?|papers?|letters?|research|review|open access|draft|editorial|sciencedirect)$",
    re.IGNORECASE,
)
SCHOLARLY = re.compile(
    r"\b(?:universit|institut|laborator|research (?:cent|lab)|proceedings of the|journal of|doi\b"
    r"|arxiv|technical report|key ?words|index terms|et al\.)|\.edu\b|\[\d\d?\]|\b(?-i:ACM|IEEE)\b"
    r"|^(?:1|I)\.? +introduction$",
    re.IGNORECASE | re.MULTILINE,
)
PARTIAL_BYLINE = re.compile(r"\bauthors, including|\bet al\b|\bshow all\b", re.IGNORECASE)

OPEN_ENDINGS = word_set("a an and by for from in of on the to using via with")
BETWEEN_NAMES = word_set("and und et with")
PARTICLES = word_set("al bin da de del della den der di dos du el la le ten ter van von")
SUFFIXES = word_set("jr jr. sr sr. ii iii iv")
HONOURS = re.compile(
    r"\(?\b(?:(?:(?:senior|student|graduate|life|associate) )*(?:member|fellow)\b,? ?(?:IEEE|ACM)?"
    r"|(?-i:Ph\.? ?D|M\.?Sc|Dr|Prof)\b\.?|(?<=, )(?-i:M\.D\.|MD|MPH|MS)(?=\W*(?:[,;]|$)))\)?",
    re.IGNORECASE,
)
NOT_IN_NAMES = word_set(
    """university universität université universidad universidade università universiteit
    universitat univ institute institut instituto department departamento dept school college
    laboratory laboratories laboratoire lab labs research center centre inc corp corporation company
    ltd llc gmbh academy hospital foundation division faculty group team project consortium
    science sciences engineering mathematics physics statistics informatics informatik computer
    computing technology technologies tech polytechnic école ecole national international state
    software systems microsystems networks google microsoft facebook amazon yahoo intel xerox oracle
    nvidia netflix twitter deepmind openai ibm mit inria uc eth cnrs usa uk united street avenue
    road box abstract introduction contents keywords extended report version draft submission
    anonymous author authors editor editors email e-mail corresponding publications citations
    the of for in on a an to ai language languages learning model models analysis programming
    translation parsing recognition classification generation summarization detection"""
)
PLACES = frozenset(
    """new york,new jersey,new haven,new zealand,new mexico,palo alto,menlo park,mountain view,
    san francisco,san jose,san diego,santa clara,santa barbara,santa cruz,los angeles,los alamos,
    murray hill,yorktown heights,ann arbor,hong kong,tel aviv,north carolina,south korea,
    south africa,carnegie mellon,johns hopkins,hewlett packard,bell telephone,silicon valley,
    college park,chapel hill,salt lake city""".replace("\n    ", "").split(",")
)

# Each is a feature of the citation network, so a change needs new weights.
CUE_WORDS = [
    word_set("we our"),
    word_set("paper article"),
    word_set("propose proposes present presents introduce introduces describe describes novel new"),
    word_set("show shows shown results achieve achieves outperforms improves improvement"),
    word_set("table figure fig section equation"),
    word_set("al"),
]
