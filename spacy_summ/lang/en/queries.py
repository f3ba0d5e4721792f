"""English words that matter when a query is matched."""

from ..words import word_set

# These ask for a summary, and say nothing about its subject.
REQUESTS = word_set(
    "summarize summarise summary describe discuss discussion discussing explain include please"
)
# A query with one of these is met by any quotation or turn.
SPEECH = word_set("say says said tell told think thought comment comments remark opinion view")

# Forms of one word that the stemmer does not bring together.
_FAMILIES = """
    bear born birth, begin began begun start, break broke broken, bring brought,
    build built, buy bought purchase, catch caught, choose chose chosen choice, come came,
    die died death dead dying, draw drew drawn, drive drove driven, eat ate eaten, fall fell fallen,
    fight fought, find found, fly flew flown flight, get got, give gave given, go went gone,
    grow grew grown growth, hold held, keep kept, know knew known, lead led leader, leave left,
    lend lent loan, live life, lose lost loss, make made, marry marriage, mean meant, meet met,
    pay paid payment, ride rode, rise rose risen, run ran, say said told, see saw seen, seek sought,
    sell sold sale, send sent, shoot shot, sing sang sung singer, sink sank sunk,
    speak spoke spoken speech, spend spent, stand stood, steal stole stolen theft, strike struck,
    take took taken, teach taught, think thought, throw threw thrown, wear wore worn,
    win won winner, write wrote written writer, child children, man men, woman women,
    foot feet, tooth teeth, mouse mice, decide decision, fail failure"""
FAMILIES = tuple(family.split() for family in _FAMILIES.split(","))
