"""RUNNER (Litvak, Vanetik and Puchinsky 2020): the nuclei of a discourse tree, ranked by topic."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from spacy.tokens import Doc
from spacy.util import registry

from ..analysis.discourse import Discourse, discourse
from ..analysis.parsing import require_parse
from ..analysis.topics.assignment import SMOOTHINGS, assigned_topics
from ..analysis.topics.model import check_topic_count
from ..checks import check_choice
from ..errors import SummarizerError
from ..methods.building.steering import matched, query_relevance, steered
from ..methods.plan import Method, Plan, Request
from ..text.arrays import TextArrays, text_arrays
from .nuclei import STRATEGIES, Nuclei, edu_arrays

ANSWER = 0.7  # the relevance from which a unit counts as one


@registry.misc("spacy_summ.Runner.v1")
def make_runner(
    smoothing: str = "dominant", strategy: str = "topics", units: str = "clauses", topics: int = 10
) -> Method:
    return Runner(smoothing, strategy, units, topics)


@dataclass(frozen=True)
class Runner:
    """`smoothing` and `topics` apply unless `summ_topics` has run. `units` are "edus", as in the
    paper, or "clauses": sentences that stand alone, less their trailing satellites."""

    smoothing: str
    strategy: str
    units: str
    topics: int
    default_words: ClassVar[int] = 1000

    def __post_init__(self) -> None:
        check_choice("smoothing", self.smoothing, SMOOTHINGS)
        check_choice("strategy", self.strategy, STRATEGIES)
        check_choice("units", self.units, ("clauses", "edus"))
        check_topic_count(self.topics)

    def read(self, doc: Doc) -> TextArrays:
        arrays = text_arrays(doc)
        return edu_arrays(arrays, _tree_of(doc)) if self.units == "edus" and len(arrays) else arrays

    def __call__(self, request: Request) -> Plan:
        doc, arrays = request.doc, request.text
        parsed = _tree_of(doc)
        nuclei = Nuclei(doc, arrays, parsed, assigned_topics(doc, self.topics, self.smoothing))
        if self.units == "edus":
            usable = nuclei.importance > 0
        else:
            usable = np.fromiter(map(nuclei.stands_alone, range(len(arrays))), bool, len(arrays))
        if relevance := query_relevance(request):  # an answer is worth having however it reads
            usable |= relevance.sentences > ANSWER
        if not (usable & request.eligible).any():
            usable = request.eligible
        order = nuclei.ranked(np.flatnonzero(usable & request.eligible), self.strategy)
        scores = np.zeros(len(arrays))
        scores[order] = 1 - np.arange(len(order)) / len(order)
        # A cut would bring back the pronoun that a name has replaced.
        is_cut = self.units == "clauses" and not request.replaced
        shortened = nuclei.shortened if is_cut else {}
        if relevance:  # the satellite may be what was asked for
            shortened = {i: cut for i, cut in shortened.items() if relevance.sentences[i] <= ANSWER}
        return Plan(
            steered(scores, relevance),
            has_required_context=usable.__getitem__,
            rewritten={i: words for i, (_, words) in shortened.items()},
            ends={i: end for i, (end, _) in shortened.items()},
            matched=matched(request, relevance),
        )


def _tree_of(doc: Doc) -> Discourse:
    if parsed := discourse(doc):
        return parsed
    require_parse(doc, "The method 'runner'")
    raise SummarizerError(
        f"The method 'runner' has a discourse parser only for English, not {doc.lang_!r}. "
        "Train 'summ_discourse' on that language and add it to the pipeline."
    )
