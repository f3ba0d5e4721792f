"""Where a paper's abstract and body are, and what its first lines give as title, authors and year.

A PDF's come from its type instead (`title_page`).
"""

import re
from collections.abc import Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from ..structure.cleaning import readable
from ..structure.document import HEADING, PROSE, REFERENCE, Block
from ..structure.furniture import is_title_case
from ..structure.sentences import ends_sentence
from .bylines import byline, publication_year
from .english import cues as en

FIRST_PAGE = 6000  # characters
LONGEST_ABSTRACT = 3000
LONGEST_TITLE = 30  # words

_LETTERS = re.compile(r"(?:[^\W\d_].*?){3}")
_LABEL = re.compile(rf"[#* \t]*{en.ABSTRACT.pattern}", re.IGNORECASE)
_LINE = re.compile(r"[^\s\ufeff][^\r\n\f]*")


class FrontMatter(NamedTuple):
    title: str = ""
    authors: tuple[str, ...] = ()
    year: str = ""
    abstract: tuple[int, int] | None = None
    body_start: int = 0
    """The abstract counts as body; the title and the names above it do not."""


def front_matter(text: str, blocks: Sequence[Block]) -> FrontMatter:
    lines = list(_LINE.finditer(text, 0, FIRST_PAGE))
    label = next(filter(None, (_LABEL.match(text, *line.span()) for line in lines)), None)
    abstract = _abstract(text, blocks, label.end()) if label else None
    if label:
        top = [line for line in lines if line.end() < label.start()]
    else:
        top = lines[: next((i for i, x in enumerate(lines) if _is_running_text(x[0])), None)]
    top = top[:40]
    head = [x for x in top if _LETTERS.search(x[0]) and not en.BANNER.search(x[0].strip())]
    size = _title_lines(text, head)
    title = " ".join(en.LABEL.sub("", line[0], count=1).strip("#* \t") for line in head[:size])
    # With nothing under it but prose, a line is a title only if it stands apart.
    is_doubtful = size and not label and not head[size:] and not is_title_case(title)
    if is_doubtful and not re.match(r"\r?\n\s*\n|\s*$", text[head[size - 1].end() : FIRST_PAGE]):
        return FrontMatter()
    if not title or len(title.split()) > LONGEST_TITLE:
        return FrontMatter(abstract=abstract, body_start=abstract[0] if abstract else 0)
    authors = tuple(chain(*takewhile(bool, (_names(line[0]) for line in head[size:]))))
    imprints = [(line[0], True) for line in top if line not in head[:size]]
    page_end = len(text[:FIRST_PAGE].partition("\f")[0])
    below = (line[0] for line in lines[len(top) :] if line.start() < page_end)
    imprints += [(line, False) for line in below if "©" in line or en.BANNER.match(line)]
    year = publication_year(imprints)
    body_start = abstract[0] if abstract else head[size - 1].end()
    return FrontMatter(readable(title), authors, year.year if year else "", abstract, body_start)


def references_start(text: str, blocks: Sequence[Block]) -> int:
    """Where the reference list starts, with its heading; the end of `text` if it has none."""
    for before, block in zip(blocks, blocks[1:]):
        if block.kind == REFERENCE:
            return before.start if before.kind == HEADING else block.start
    return len(text)


def _abstract(text: str, blocks: Sequence[Block], start: int) -> tuple[int, int] | None:
    """The prose from `start` to the next heading or, if none is near, to its paragraph's end."""
    limit = start + LONGEST_ABSTRACT
    near = [b for b in blocks if start < b.end and b.start < limit and b.kind in (*PROSE, HEADING)]
    after = (b for b in near[1:] if b.kind == HEADING or en.AFTER_ABSTRACT.match(text, b.start))
    end = next((block.start for block in after), near[0].end if near else start)
    lines = list(_LINE.finditer(text, start, min(end, limit)))
    count = next((i for i, x in enumerate(lines) if i and en.AFTER_ABSTRACT.match(x[0])), None)
    return (lines[0].start(), lines[:count][-1].end()) if lines else None


def _is_running_text(line: str) -> bool:
    words = line.split()
    if len(words) > LONGEST_TITLE or "。" in line:
        return True
    return sum(map(str.islower, words)) > 2 and (ends_sentence(line.strip()) or ". " in line)


def _title_lines(text: str, lines: list[re.Match]) -> int:
    count = min(len(lines), 1)
    while count < min(len(lines), 3):
        last, following = lines[count - 1], lines[count]
        is_open = last[0].split()[-1].lower() in en.OPEN_ENDINGS or last[0].rstrip()[-1] in ":-"
        is_adjacent = text.count("\n", last.end(), following.start()) < 2
        is_byline = _names(following[0]) or re.search(r"@|\d{4}", following[0])
        # Two words such as "Linear Programming" look like a name, until the real names follow.
        below = _names(lines[count + 1][0]) if count + 1 < len(lines) else []
        if len(_names(following[0])) == 1 < len(below):
            is_byline = None
        if not is_open and (is_byline or not is_adjacent):
            break
        count += 1
    return count


def _names(line: str) -> list[str]:
    """The people in a line that holds nothing else."""
    parsed = byline(line)
    return parsed.names if parsed.is_whole else []
