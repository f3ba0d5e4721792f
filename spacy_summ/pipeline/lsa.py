"""The `summ_lsa` component."""

from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from .extensions import claim_extensions, mark_extensions
from .sentences import set_scores, set_sentences

if TYPE_CHECKING:
    from ..analysis.lsa.scorer import LsaScorer

_EXTENSIONS = ["span._.lsa_score"]


@Language.factory(
    "summ_lsa",
    default_config={
        "rule": "length",
        "weighting": "boolean",
        "cutoff": 0.5,
        "anaphora": "none",
        "chain_weight": 2.0,
    },
    assigns=[*_EXTENSIONS, "span._.summ_score", "doc.spans"],
)
def make_lsa_component(
    nlp: Language,
    name: str,
    rule: str,
    weighting: str,
    cutoff: float,
    anaphora: str,
    chain_weight: float,
) -> "LsaComponent":
    from ..analysis.lsa.scorer import LsaScorer

    claim_extensions(_EXTENSIONS)
    return LsaComponent(LsaScorer(rule, weighting, cutoff, anaphora, chain_weight), name)


class LsaComponent(Pipe):
    """Sets `span._.lsa_score` on sentences, and `span._.summ_score` for `summ_selector`."""

    def __init__(self, lsa: "LsaScorer", name: str = "summ_lsa") -> None:
        self.lsa, self.name = lsa, name

    def __call__(self, doc: Doc) -> Doc:
        from ..analysis.lsa.scorer import store_scores
        from ..text.arrays import text_arrays

        arrays = text_arrays(set_sentences(doc))
        scores = self.lsa.scores(doc, arrays, arrays.is_prose)
        store_scores(doc, arrays, self.lsa, scores)
        mark_extensions(doc, _EXTENSIONS)
        set_scores(doc, scores, "lsa_score", "summ_score")
        return doc
