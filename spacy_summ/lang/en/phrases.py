"""Words that say nothing of a text's subject."""

from ..words import word_set

OUTSIDE_PHRASES = word_set(
    """certain different likely particular previous similar specific able today yesterday tomorrow
    tonight monday tuesday wednesday thursday friday saturday sunday"""
)
# Never a keyphrase or a topic's name by themselves.
EMPTY_WORDS = OUTSIDE_PHRASES | word_set(
    """people person thing things way ways time times lot lots kind part parts number example case
    cases fact day days week weeks month months year years morning afternoon evening night little
    past early late half good main mr mrs ms dr percent cent million billion thousand tens dozens
    hundreds thousands millions al et etc figure fig table section page pages paper a.m. p.m."""
)
NOT_IN_KEYPHRASES = word_set("um uh er erm mm mhm oh okay ok yeah yep et shall")
_NAME_NOTHING = word_set(
    """non pre sub co re inc corp ltd llc plc include includes included including excluding related
    based following total january february march april june july august september october november
    december item note notes ii iii iv"""
)
NOT_TOPICS = EMPTY_WORDS | NOT_IN_KEYPHRASES | _NAME_NOTHING
