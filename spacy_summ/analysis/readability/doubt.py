"""How often a pronoun was unclear in GUM's training texts, even with the sentences it needs."""

from ...lang.en import pronouns
from .mentions import EARLIER, NOWHERE, SAME_SENTENCE
from .referents import Pronoun
from .skeleton import PARTICIPANT

# Each has figures for a possessive, "it", "they" and the others.
BY_CHAIN = {  # where its chain has the mention before it
    SAME_SENTENCE: (0.02, 0.06, 0.06, 0.05),
    EARLIER: (0.08, 0.15, 0.15, 0.13),
    NOWHERE: (0.15, 0.35, 0.35, 0.3),
}
BY_REFERENT = (  # what stands before it in its sentence: nothing, a noun, a name, a speaker
    (0.05, 0.13, 0.22, 0.11),
    (0.04, 0.17, 0.07, 0.12),
    (0.05, 0.17, 0.07, 0.09),
    (0.01, 0.08, 0.01, 0.01),
)
OPENING = (0.03, 0.09, 0.16, 0.03)  # as the sentence's first word
PERSONAL = 1.7  # times as often in a sentence with "I", "we" or "you"

_COLUMN = {**dict.fromkeys(pronouns.POSSESSIVE, 0), "it": 1, "they": 2}


def chance_unclear(pronoun: Pronoun, chained: str | None, letters: str) -> float:
    """`chained` is a key of `BY_CHAIN`, if a chain has the pronoun. `letters` is a skeleton."""
    column = _COLUMN.get(pronoun.form, 3)
    if chained:
        return BY_CHAIN[chained][column]
    chance = (BY_REFERENT[pronoun.referent] if pronoun.place else OPENING)[column]
    return PERSONAL * chance if PARTICIPANT in letters.lower() else chance
