"""English pronouns. The anaphora weights depend on these classes: retrain after a change."""

from ..words import word_set

HE = word_set("he him his himself")
SHE = word_set("she her hers herself")
IT = word_set("it its itself")
THEY = word_set("they them their theirs themselves")
SPEAKER = word_set("i me my mine myself")
WE = word_set("we us our ours ourselves")
YOU = word_set("you your yours yourself yourselves")
DEMONSTRATIVE = word_set("this that these those")

THIRD_PERSON = HE | SHE | IT | THEY
POSSESSIVE = word_set("his its their")
# Not "they": a name in its place may not agree with the verb.
REPLACEABLE = word_set("he him his she her it its")
PERSON_OPENINGS = ("He ", "She ", "They ")
