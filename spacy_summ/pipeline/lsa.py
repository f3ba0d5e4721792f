"""The `summ_lsa` component."""

from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc, Span

from .extensions import ensure_extension
from .sentences import set_scores, set_sentences

if TYPE_CHECKING:
    from ..analysis.lsa.scorer import LsaScorer

ensure_extension(Span, "lsa_score")


@Language.factory(
    "summ_lsa",
    default_config={
        "rule": "length",
        "weighting": "boolean",
        "cutoff": 0.5,
        "anaphora": "none",
        "chain_weight": 2.0,
    },
    assigns=["span._.lsa_score", "span._.summ_score", "doc.spans"],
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

    return LsaComponent(LsaScorer(rule, weighting, cutoff, anaphora, chain_weight))


class LsaComponent:
    """Sets `span._.lsa_score` on sentences, and `span._.summ_score` for `summ_selector`."""

    def __init__(self, scorer: "LsaScorer") -> None:
        self.scorer = scorer

    def __call__(self, doc: Doc) -> Doc:
        from ..text.arrays import text_arrays

        text = text_arrays(set_sentences(doc))
        set_scores(doc, self.scorer(doc, text, text.is_prose), "lsa_score", "summ_score")
        return doc
