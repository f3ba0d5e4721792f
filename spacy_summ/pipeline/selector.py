from collections.abc import Callable

from spacy.language import Language

from .summarizer import SELECTION_DEFAULTS, Summarizer


@Language.factory(
    "summ_selector",
    default_config={"score": "summ_score", **SELECTION_DEFAULTS},
    assigns=["doc._.summary", "doc.spans"],
)
def make_selector(
    nlp: Language,
    name: str,
    score: str,
    solver: str,
    words: int | None,
    sentences: int | None,
    ratio: float | None,
    chars: int | None,
    bytes: int | None,
    tokens: int | None,
    tokenizer: str | Callable | None,
    exclude: str | None,
    replace_pronouns: bool,
    trim: bool,
    attr: str,
    spans_key: str,
) -> Summarizer:
    from ..methods.scored import Scored
    from ..methods.settings import Settings
    from ..selection.budget import Budget

    budget = Budget.of(
        words=words, sentences=sentences, ratio=ratio, chars=chars, bytes=bytes, tokens=tokens
    )
    settings = Settings(
        Scored(score),
        budget,
        solver,
        None,
        exclude,
        replace_pronouns,
        tokenizer=tokenizer,
        trim=trim,
    )
    return Summarizer(settings, attr, spans_key, name)
