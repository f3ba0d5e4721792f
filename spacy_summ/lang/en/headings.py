"""How English documents word their headings."""

import re

DIVISIONS = {"part": 1, "chapter": 2, "appendix": 2, "item": 2, "note": 3}
"""Words that number a section, with their rank."""
DIVISION = re.compile(
    rf"((?=[A-Z])(?i:{'|'.join(DIVISIONS)}))\s+(?:\d\d?[A-C]?|[IVX]{{1,5}}|[A-H])\b"
    r"(?:(?:\s*[.:–—-])+(?!\d)|(?=\s+[A-Z\[])|$)"
)
CONTINUED = re.compile(r"[\s(–—-]*\bcont(?:inued|['’]d|\.)\)?$", re.IGNORECASE)
OPEN_END = re.compile(r"(?:[,-]|\b(?:an?|and|as|at|by|for|from|in|of|on|or|per|the|to|with))$")
"""A title or a label that cannot end here."""
OF_A_PICTURE = re.compile(
    r"^(?:(?i:fig(?:ure|\.)|table|chart|graph|plate) ?\d|(?:Above|Below|Left|Right|Pictured):)"
    r"|[(,] ?(?:pictured|(?:far |second )?(?:left|right)|cent(?:re|er)|above|below)[,)]"
    r"|[(\[](?i:photo|image|picture|credit|source)s?\b|\b(?:Getty Images|AP Photo|[Ff]ile photo)\b"
)
OPINION = re.compile(
    r"(?i:,\s+(?:dissenting|concurring)(?:\s+in\s[a-z\s]{4,70})?|\sdelivered\s+the\s+opinion"
    r"\s+of\s+the\s+court)[.:]$"
)
"""How the line ends that opens one judge's opinion."""
JUDGES = ("Justice ", "Chief J", "Judge ", "Mr. Justice ", "Lord ", "Lady ")
ANNOUNCING = re.compile(r"\b(?:[Tt]he following(?! (?:day|week|month|year))|as follows)\b")
"""A whole sentence that still leads into a list."""
RISK_FACTORS = re.compile(r"\brisk factors\b", re.IGNORECASE)
ACCOUNTS = re.compile(
    r"^(?:\S+ ){0,6}?consolidated (?:balance sheets?|statements? of |\w+(?: flows?)? statements?$)"
    r"|^notes to (?:\w+ ){0,2}(?:financial statements|accounts)"
    r"|^(?:report of )?independent (?:auditor|registered)",
    re.IGNORECASE,
)
"""The title of a financial statement, of the notes, or of the auditor's report."""
ABSTRACT = "abstract"
BACK_MATTER = re.compile(
    r"abstract|references?|bibliography|acknowledge?ments?|appendi(?:x|ces)|notes|conclusions?",
    re.IGNORECASE,
)
"""Sections that go without a number among those that have one."""
NOT_A_HEADING = re.compile(
    r"(?:fig(?:ure|\.)|table|algorithm|listing|theorem|lemma|corollary|proposition|definition"
    r"|example|remark) ?\(?\d|proof\b|/s/|see |refer to |key ?words|index terms",
    re.IGNORECASE,
)
