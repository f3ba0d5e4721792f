"""What tells the dot of an abbreviation from the end of a sentence."""

from ..words import word_set

ABBREVIATIONS = word_set(
    """approx apt assn ave blvd bros ca cf co corp dept esp est etc ft inc incl jr ltd sr univ
    al jan feb apr jun jul aug sep sept oct nov dec tex"""
)
# A sentence never ends in a title, nor in these words before a number.
TITLES = word_set(
    """adm atty brig capt cmdr col cpl det dr ee fr gen gov hon insp lt maj messrs mlle mme mr mrs
    ms mt pres prof pvt rep reps rev sen sens sgt st supt vs v e.g i.e eg ie viz cf"""
)
BEFORE_NUMBER = word_set("no nos nr art ch chap eq eqs fig figs p pp para ref sec tab vol mar rs")
NUMBERED = word_set("article chapter figure item note part section step table")
OPENERS = word_set(
    """a after also although an and as at because before but by for he her his however i if in it
    its many meanwhile most now on our she since so some that the their then there these they this
    those we what when while with yet you"""
)
