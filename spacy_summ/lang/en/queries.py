"""English words that matter when a query is matched."""

import re

from ..words import word_set

# These ask for a summary, and say nothing about its subject.
REQUESTS = word_set(
    "summarize summarise summary describe discuss discussion discussing explain include please"
)
# A query with one of these is met by any quotation or turn.
SPEECH = word_set("say says said tell told think thought comment comments remark opinion view")

# A query of nothing but these is about the text as a whole, if it has a word for a summary, or an
# aspect and a word for the text.
SUMMARY_WORDS = word_set(
    """summarize summarise summary summaries overview gist recap tldr tl synopsis rundown takeaways
    takeaway highlights condense"""
)
ASPECTS = word_set(
    """about say says sum describe explain outline discuss discussed cover point points idea ideas
    topic topics theme themes message findings facts information content contents"""
)
TEXT_WORDS = word_set(
    """it this these they everything up main key important document documents doc docs text texts
    passage passages article articles file files paper papers report reports page pages context
    source sources meeting thread notes results"""
)
MANNER_WORDS = word_set(
    """brief briefly short quick concise overall general high level write provide provided given
    following attached retrieved tell list need want like sentence sentences paragraph words bullet
    dr"""
)

ASKED_YEAR = re.compile(
    r"(?:(?P<bound>\b(?:after|before|since|until|till|by|from|between|than|to)) )?"
    r"(?<![\d.,$£€])(?P<year>(?:1[5-9]|20)\d\d)\b",
    re.IGNORECASE,
)
"""After a `bound`, other years may well answer."""
REVERSES = re.compile(
    r"\b(?:no|not|never|nor|neither|none|nobody|cannot|without|unless|except|refrain|avoid)\b"
    r"|n['’]t\b|\b(?:prohibit|forbid|exclu|ban(?:s|ned)?\b)",
    re.IGNORECASE,
)
"""A word that a lead-in keeps however short it is made."""
