"""Lines that lack a full stop and stand over prose, as a heading does, but describe a picture."""

from ...lang import parts
from ...lang.en.headings import OF_A_PICTURE
from ..furniture import is_byline


def is_caption(line: str) -> bool:
    return bool(parts.CAPTION.match(line) or OF_A_PICTURE.search(line) or is_byline(line))
