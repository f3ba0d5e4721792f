from typing import Any

from spacy.language import Language

from ..engine.settings import Settings, option_defaults, takes_options
from .summarizer import NOT_IN_CONFIGS, PLACES, Summarizer

NOT_FOR_SCORES = ("method", "query", "encoder", "llm", "llm_tokens", *NOT_IN_CONFIGS)


@Language.factory(
    "summ_selector",
    default_config={"score": "summ_score", **option_defaults(without=NOT_FOR_SCORES), **PLACES},
    assigns=["doc._.summary", "doc.spans"],
)
@takes_options(without=NOT_FOR_SCORES)
def make_selector(
    nlp: Language, name: str, score: str, attr: str, spans_key: str, **options: Any
) -> Summarizer:
    from ..methods.scored import Scored

    return Summarizer(Settings(method=Scored(score), **options), attr, spans_key, name)
