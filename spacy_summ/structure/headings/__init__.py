"""The one place where headings are found: in plain text by their form, in files by their type."""

from ...lang.profile import Profile
from ..document import Block
from .numbered import with_numbered_headings
from .plain import marked_heading, with_plain_headings
from .standard import may_have_titles, with_standard_headings

__all__ = ["marked_heading", "with_headings"]


def with_headings(text: str, blocks: list[Block], language: Profile, printed: bool) -> list[Block]:
    """`blocks` of plain text, with its headings marked. Those that start a section for certain
    have a level; a short line that merely stands over prose has none."""
    blocks = with_plain_headings(text, blocks, language, printed)
    blocks, is_divided = with_numbered_headings(text, blocks, printed)
    if is_divided or not (printed or may_have_titles(text)):
        return blocks
    return with_standard_headings(text, blocks, language)
