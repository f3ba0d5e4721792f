"""Coreference chains for the parts that use them when they can be had."""

from spacy.tokens import Doc

from ..text.arrays import TextArrays

Chains = list[list[tuple[int, int]]]


def available_chains(doc: Doc, text: TextArrays) -> Chains | None:
    """Those that a component stored; else, given an English parse, the built-in resolver's."""
    if not doc.user_data and not doc.has_annotation("DEP"):
        return None  # without importing the resolver
    from .anaphora import can_resolve, resolve, stored_chains

    stored = stored_chains(doc)
    if stored is not None or not can_resolve(doc):
        return stored
    return text.derived("chains", lambda: resolve(doc))
