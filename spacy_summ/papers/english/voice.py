"""How authors speak of themselves and of their paper."""

import re

from .ties import PAPER

THIS_PAPER = rf"(?:this|the (?:present|current)) (?:short )?{PAPER}\b(?!-)"
IN_THIS_PAPER = re.compile(
    rf"^(?:in|with|for|throughout) {THIS_PAPER},? (?!(?:of|on|that|which)\b)"
    rf"|^in our {PAPER},? (?=we\b)|(?<=\bwe), (?:however|therefore|thus|instead),"
    rf"| (?:in|throughout) {THIS_PAPER},?(?= we\b)|(?<=\bwe),? in {THIS_PAPER},?"
    rf"|(?<![,d]) in {THIS_PAPER}(?= an? | the |\.$)",
    re.IGNORECASE,
)
PAPER_SUBJECT = re.compile(
    rf"(?:^|(?<=, ))(?:{THIS_PAPER}|(?:the|our) (?:paper|article)\b)(?= )", re.IGNORECASE
)
WE = re.compile(r"\b(?:[Ww]e|WE)\b(?![-/])|(?<![\w(-])I(?= [a-z])")
NUMBERED_THING = re.compile(r"(?i:\b(?:type|phase|class|part|stage|model|war)| (?-i:[A-Z])\w+) $")
OUR = re.compile(r"\b(?:[Oo]ur|OUR|[Mm]y)\b(?!-)")
OF_A_PERSON = re.compile(
    r" (?:own|knowledge|view|opinion|belief|experience|previous|earlier|prior|best knowledge)\b"
)
US = re.compile(r"\b(?:us|me)\b(?!-)")
FIRST_PERSON = re.compile(r"\b(?:we|ours?|ourselves|myself)\b|\b(?-i:us)\b", re.IGNORECASE)
CONTRACTIONS = {"ve": "have", "re": "are", "ll": "will", "d": "would", "m": "am"}
CONTRACTED = re.compile(r"\b([Ww]e|I)['’](ve|re|ll|d|m)\b")
SEQUENCE = "first|now|here|thus|therefore|hence|then|next|finally|will|shall|instead"
STEP = re.compile(rf"(?: (?:{SEQUENCE}))+(?= (?!not\b))")
STEP_OR_ADDITION = re.compile(rf"(?: (?:{SEQUENCE}|also|further|additionally))+(?= (?!not\b))")
CONTRIBUTION = re.compile(
    rf"\b(?:we|(?-i:I)|{THIS_PAPER}|(?:the|our) (?:paper|article)) (?:\w+ ){{0,2}}?"
    r"(?:(propos|present|introduc|describ|develop)|show|investigat|explor|stud(?:y|ie)|address"
    r"|examin|provid|appl(?:y|ie)|extend|demonstrat|report|design|argu|surve|review)",
    re.IGNORECASE,
)
BY_THE_WAY = re.compile(r"\b(?:also|briefly|then|further|next)\b")
DEFINITION = re.compile(r"(\w[\w -]{1,50}?)(?: \([^()]+\))? is an? (new |novel )?")
"""As in "Holt is a nest finder": what the paper made, if its title has that name."""
OWN_WORK = re.compile(
    rf"\b(?:we|our|{THIS_PAPER}|proposed|results|experiments|outperforms?|achieves?"
    r"|is presented|novel|the (?:approach|method|model|system|algorithm))\b",
    re.IGNORECASE,
)
