"""Whether the topics on a Doc are ones that the user asked for."""

from spacy.tokens import Doc

from ...text.annotations import store_values, stored_values

_NAME, _VERSION = "topics_origin", 1


def store_origin(doc: Doc, is_configured: bool) -> None:
    store_values(doc, _NAME, _VERSION, {"is_configured": is_configured})


def topics_are_configured(doc: Doc) -> bool:
    """False after a `summ_topics` with default settings and no corpus, which must not change a
    summary. Docs stored by 0.1 do not say, and their topics count as they did then."""
    stored = stored_values(doc, _NAME, _VERSION)
    return stored is None or stored["is_configured"]
