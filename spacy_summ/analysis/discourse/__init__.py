"""Rhetorical Structure Theory: elementary discourse units (EDUs), and a tree over them."""

from typing import TYPE_CHECKING

from spacy.tokens import Doc

from ...text.arrays import text_arrays
from ..sections import sections
from .storage import EDUS_KEY, Discourse, store_discourse, stored_discourse
from .syntax import is_parsed, read_syntax
from .tree import Tree

if TYPE_CHECKING:
    from .parser import DiscourseParser

__all__ = [
    "EDUS_KEY",
    "Discourse",
    "Tree",
    "discourse",
    "parse_discourse",
    "section_starts",
    "store_discourse",
    "stored_discourse",
]


def discourse(doc: Doc) -> Discourse | None:
    """What a component stored; else, for parsed English, the shipped parser's tree.

    A stored tree with `sections` came from the shipped parser, and gives way if they have changed.
    """
    stored = stored_discourse(doc)
    basis = doc.spans[EDUS_KEY].attrs.get("sections") if stored else None
    if (stored and basis is None) or doc.lang_ != "en" or not is_parsed(doc):
        return stored
    starts = section_starts(doc)
    if basis is not None and list(basis) == starts:
        return stored
    key = ("discourse", *starts)
    return text_arrays(doc).derived(key, lambda: parse_discourse(doc, _shipped()))


def parse_discourse(doc: Doc, parser: "DiscourseParser") -> Discourse:
    """A tree with a branch for each section."""
    return parser.parse(read_syntax(doc, text_arrays(doc), section_starts(doc)))


def section_starts(doc: Doc) -> list[int]:
    starts = [section.start for section in sections(doc)]
    return text_arrays(doc).tokens.start.searchsorted(starts).tolist()


def _shipped() -> "DiscourseParser":
    from .weights import shipped_parser  # a stored tree does not need the network

    return shipped_parser()
