"""Rhetorical Structure Theory: elementary discourse units (EDUs), and a tree over them."""

from typing import TYPE_CHECKING

from spacy.tokens import Doc

from ...text.arrays import text_arrays
from ..sections import sections
from .storage import Discourse, store_discourse, stored_discourse
from .syntax import is_parsed, read_syntax
from .tree import Tree

if TYPE_CHECKING:
    from .parser import DiscourseParser

__all__ = ["Discourse", "Tree", "discourse", "store_discourse", "stored_discourse"]


def discourse(doc: Doc) -> Discourse | None:
    """What a component stored; else, for parsed English, a tree with a branch for each section."""
    if stored := stored_discourse(doc):
        return stored
    if doc.lang_ != "en" or not is_parsed(doc):
        return None
    text = text_arrays(doc)
    starts = text.tokens.start.searchsorted([section.start for section in sections(doc)]).tolist()
    return text.derived(
        ("discourse", *starts), lambda: _shipped().parse(read_syntax(doc, text, starts))
    )


def _shipped() -> "DiscourseParser":
    from .weights import shipped_parser  # brings in scipy, which a stored tree does not need

    return shipped_parser()
