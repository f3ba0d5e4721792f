"""How English tables state their unit."""

import re

UNIT = re.compile(
    r"(?:(?:(?:U\.?S\.? )?dollars|euros?|pounds|USD|EUR|GBP|[$£€]) )?(?:and \w+ )?(?:in )?"
    r"(?:[$£€] ?)?(?:[mb]illions|thousands)\b(?: of (?:U\.?S\.? )?(?:dollars|euros|pounds))?"
    r"|[$£€] ?['’]?(?:000s?|m|bn|million)\b",
    re.IGNORECASE,
)
AND_OTHERS = re.compile(r"\band \w+ ", re.IGNORECASE)
BARE_UNIT = re.compile(r"(?:in )?(?:[mb]illions|thousands)$")
CURRENCIES = frozenset({"US", "U.S.", "USD", "EUR", "GBP"})
OWN_UNIT = re.compile(
    r"\bper (?:\w+ ){0,2}share|\bEPS\b|\bnumber of\b|\bpence\b|%|\bweighted.average"
    r"|\bshares (?:used|outstanding|issued)",
    re.IGNORECASE,
)
"""In the label of a row to which its table's unit does not apply."""
TOTAL = "total"
SUM = re.compile(r"(?:total|consolidated)\b", re.IGNORECASE)
RESULT = re.compile(
    r"\(?(?:net|gross|operating (?:income|loss|profit|earnings)|income|earnings|loss|profit"
    r"|cash (?:provided|used|generated|from))\b",
    re.IGNORECASE,
)
"""Like a sum, it ends the group of rows above it."""
CONTENTS = re.compile(r"pages?(?: no\.?| numbers?)?", re.IGNORECASE)
"""The head of a list of contents."""
DATED = re.compile(r"\b(?:end(?:ed|ing)|as (?:of|at)|years?)\b|\d", re.IGNORECASE)
NOTE_REFERENCE = re.compile(r" ?[(\[](?:see )?notes? [^()]{1,20}[)\]]", re.IGNORECASE)
ONE_YEARS_HEAD = re.compile(r"restated|adjusted|audited|pro.?forma|\bweeks", re.IGNORECASE)
"""Over one year among several, wherever it stands."""
