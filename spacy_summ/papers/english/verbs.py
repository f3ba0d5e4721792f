"""The verbs of papers, and the words that tell them from nouns."""

from ...lang.en.verbs import IRREGULAR_PAST
from ...lang.words import word_set

REPORTING = word_set(
    """achieve analyse analyze argue compare conclude confirm demonstrate describe discuss evaluate
    examine explain find illustrate investigate observe obtain present propose prove provide report
    show suggest verify"""
)
ONLY_VERBS = REPORTING - {"present", "report"} | word_set(
    """acquire are adapt add adopt allow annotate apply assess assign assume augment avoid believe
    build calculate characterize choose classify collect combine compute conduct consider construct
    convert create define derive determine develop devise discover do employ enable encode enhance
    establish explore extend formalize formulate generalize generate get give have identify
    implement improve include incorporate induce infer integrate introduce learn make maximize
    minimize modify offer optimize outperform perform predict produce publish recognize recommend
    reduce rely remove replace represent require retrieve reveal see select solve specify summarize
    tackle take translate treat try unify utilize validate"""
)
MOSTLY_VERBS = word_set(
    """address aim align attempt call cast claim deal detect estimate exploit extract fine-tune
    finish focus follow guide highlight leverage look outline present reach release report review
    run train tune understand use yield"""
)
OFTEN_NOUNS = word_set(
    """approach benchmark check cluster concern count design detail document experiment filter frame
    label map measure model note parse rank score search set sketch study survey tag test view"""
)
VERBS = ONLY_VERBS | MOSTLY_VERBS | OFTEN_NOUNS
MODALS = word_set("can cannot could may might must shall should will would")
ADVERBS = word_set(
    """again already also always both even finally first further furthermore hence here however
    indeed instead just later moreover never next now often rather sometimes still then thereby
    therefore thus"""
)
LY_VERBS = word_set("apply comply imply multiply reapply rely reply supply tally")
ED_VERBS = word_set("breed embed exceed feed heed need proceed seed shed speed succeed")
PAST = IRREGULAR_PAST | word_set("did had left rewrote split")
SINGULAR = {"am": "is", "are": "is", "were": "was", "have": "has"}
PLURAL = {"is": "are", "was": "were", "has": "have"}
OBJECT_STARTS = word_set(
    "a an each how it its our several some that the their them these this those two what whether"
)
OPENS_CLAUSE = word_set("that which who where")
AFTER_NOUNS = word_set("of , ) case cases data set sets time") | {""}
AFTER_REPORTING = word_set("that how it its our")
