"""Coreference chains for the parts that use them when they can be had."""

from spacy.attrs import DEP
from spacy.tokens import Doc

from ..text.annotations import has_values
from ..text.arrays import TextArrays
from .parsing import is_parsed_english

Chains = list[list[tuple[int, int]]]


def available_chains(doc: Doc, text: TextArrays) -> Chains | None:
    """Those that a component stored; else, given an English parse, the built-in resolver's."""
    # `has_annotation` looks at each token in turn, which is ten times as slow.
    if not has_values(doc, "anaphora") and not doc.to_array(DEP).any():
        return None  # without importing the resolver
    from .anaphora import stored_chains

    return required_chains(doc, text) if is_parsed_english(doc) else stored_chains(doc)


def required_chains(doc: Doc, text: TextArrays) -> Chains:
    """Like `available_chains`, but where there can be none, an error says why."""
    from .anaphora import resolve, stored_chains

    stored = stored_chains(doc)
    return text.derived("chains", lambda: resolve(doc)) if stored is None else stored
