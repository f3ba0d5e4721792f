"""Rhetorical Structure Theory: elementary discourse units (EDUs), and a tree over them."""

from spacy.tokens import Doc

from ...text.annotations import stored_spans
from ...text.arrays import text_arrays
from ..parsing import is_parsed_english
from ..sections import SECTIONS_KEY, sections
from .parser import shipped_parser
from .storage import EDUS_KEY, Discourse, store_discourse, stored_discourse
from .syntax import Syntax
from .tree import Tree

__all__ = ["EDUS_KEY", "Discourse", "Tree", "discourse", "store_discourse", "stored_discourse"]


def discourse(doc: Doc) -> Discourse | None:
    """What a component stored; else, for parsed English, a tree with a branch for each section.

    A stored tree that names its `sections` is the shipped parser's, and counts only for those.
    """
    stored = stored_discourse(doc)
    basis = doc.spans[EDUS_KEY].attrs.get("sections") if stored else None
    if (stored and basis is None) or not is_parsed_english(doc) or not len(text_arrays(doc)):
        return stored
    text, starts = text_arrays(doc), section_starts(doc)
    if basis is not None and list(basis) == starts:
        return stored
    key = ("discourse", *starts)
    return text.derived(key, lambda: shipped_parser().parse(Syntax(doc, text, starts)))


def section_starts(doc: Doc, only_given: bool = False) -> list[int]:
    """The first token of each section but the first; with `only_given`, those on the Doc."""
    if only_given and not stored_spans(doc, SECTIONS_KEY):
        return []
    starts = [section.start for section in sections(doc)[1:]]
    return text_arrays(doc).tokens.start.searchsorted(starts).tolist()
