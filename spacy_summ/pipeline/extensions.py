"""The extension attributes that hold plain values."""

from spacy.tokens import Doc, Span


def ensure_extension(owner: type[Doc] | type[Span], name: str) -> None:
    if not owner.has_extension(name):
        owner.set_extension(name, default=None)


ensure_extension(Doc, "summary")
ensure_extension(Doc, "summ_query")
ensure_extension(Span, "summ_score")
