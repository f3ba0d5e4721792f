"""The standard titles of annual reports."""

import re

from ..words import word_set

# A title is its label, then any other wordings after "|".
PAPER_TITLES = (
    "chairman statement|chair statement|executive chairman statement",
    "chief executive officer CEO review|chief executive review|CEO review|managing director review",
    "chief executive officer CEO report|chief executive report|CEO report"
    "|chief executive statement",
    "governance statement|corporate governance statement|corporate governance",
    "remuneration report|directors remuneration report",
    "business review",
    "financial review|finance review|finance director review|chief financial officer review",
    "operating review|operational review|operations review|operating and financial review",
    "highlights|financial highlights|operational highlights|financial summary",
    "auditors report|independent auditors report|independent auditors report to the members",
    "risk management|principal risks and uncertainties|principal risks",
    "chairman governance introduction",
    "corporate social responsibility CSR disclosures|corporate social responsibility"
    "|corporate responsibility|sustainability report",
)
# Without these, the last section of the narrative would swallow the accounts.
OTHER_TITLES = (
    "board of directors",
    "directors report",
    "directors responsibilities statement",
    "audit committee report",
    "financial statements|consolidated income statement"
    "|consolidated profit and loss account|consolidated statement of comprehensive income",
    "notes to the financial statements|notes to the consolidated financial statements"
    "|notes to the accounts",
    "notice of annual general meeting|notice of meeting",
)
TITLES = PAPER_TITLES + OTHER_TITLES

FILLERS = word_set("of the to and our on a an for from by group") | {""}
KINDS = word_set("statement review report letter introduction message")
OWNERS = word_set("group our")
"""Words that may come before a title."""
KEEP_PLURAL = word_set("statements")  # "financial statements" are no review
LAST_WORDS = ("tatement", "eview", "eport", "ighlights", "TATEMENT", "EVIEW", "EPORT", "IGHLIGHTS")
"""How most titles end. A typed text in which no line does is not searched for them."""
ADDRESSED = re.compile(r"\s+to\s+the\s+members\s+of$", re.IGNORECASE)
"""The name is on the next line."""
SUBTITLES = ("for the ", "to the ")
