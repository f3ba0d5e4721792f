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
    "store_discourse",
    "stored_discourse",
]


def discourse(doc: Doc) -> Discourse | None:
    """What a component stored; else, for parsed English, the shipped parser's tree."""
    if stored := stored_discourse(doc):
        return stored
    if doc.lang_ != "en" or not is_parsed(doc):
        return None
    key = ("discourse", *_section_starts(doc))
    return text_arrays(doc).derived(key, lambda: parse_discourse(doc, _shipped()))


def parse_discourse(doc: Doc, parser: "DiscourseParser") -> Discourse:
    """A tree with a branch for each section."""
    return parser.parse(read_syntax(doc, text_arrays(doc), _section_starts(doc)))


def _section_starts(doc: Doc) -> list[int]:
    starts = [section.start for section in sections(doc)]
    return text_arrays(doc).tokens.start.searchsorted(starts).tolist()


def _shipped() -> "DiscourseParser":
    from .weights import shipped_parser  # brings in scipy, which a stored tree does not need

    return shipped_parser()
