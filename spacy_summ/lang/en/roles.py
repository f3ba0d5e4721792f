"""English queries that ask for a meeting's decisions or tasks. They are matched in lower case."""

from ..words import word_set

ASKS_FOR = {
    "action": r"\baction(?:s\b|[ -](?:items?|points?|list)\b)|\b(?:tasks?|to-?dos?|next steps?"
    r"|follow[ -]?ups?|homework|assign(?:ed|ments?)|commitments?|deliverables)\b"
    r"|\b(?:agreed?|promised?|volunteer(?:ed)?|commit(?:ted)?|ha(?:s|ve)|needs?|going) to "
    r"(?:do|be done)\b|\b(?:do(?:es|ing)?|owns?|took on|takes on|responsible for) what\b",
    "decision": r"\b(?:decid(?:e|es|ed)|decisions?|agree(?:d|ments?)?|resolved|resolutions"
    r"|settled?|approved|outcomes?|conclu(?:ded|sions))\b",
}
# These ask for a reason, a time or a yes, which is in another sentence.
ASKS_FOR_MORE = r"^\W*(?:why|how|when|where|whether|is|was|did|does|has)\b(?! (?:there )?any)"
# Beside the words that ask, these name no subject.
GENERAL = word_set(
    """meeting meetings call discussion conversation thread chat minutes transcript notes today
    team group committee board participants attendees people main key final finally important open
    list show tell summarize summarise summary reached taken came given got things items points
    end overall actually owners deadlines"""
)
