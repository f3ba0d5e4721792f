"""The article on a web page, without its menus, scripts and comments."""

import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse
from typing import Any

from ..lang.en.headings import DIVISION
from ..lang.profile import profile
from ..structure.dates import known_date
from ..structure.document import FURNITURE, HEADING, PARAGRAPH, PROSE, Document
from ..structure.headings import with_headings
from ..structure.headings.numbered import DIVIDED
from ..structure.sentences import ends_sentence
from . import markup
from .blocks import Piece, assemble
from .libraries import left_out, reading
from .streams import codec_of, decode
from .unstyled import typed_document

# On a short page, trafilatura falls back to all of the text unless these are gone first.
_NEVER_ARTICLE = (
    "//nav | //aside[not(@role='doc-footnote')] | //footer[not(ancestor::blockquote)]"
    " | //script | //style | //noscript | //template"
    " | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @hidden]"
)
# A box of prose among the article's paragraphs is part of it, and often its most urgent part.
_BOXES = "//*[@class or @role][../p][not(self::footer)] | (//main | //article)//aside"
_LONGEST_BOX = 8  # blocks
_NOT_CONTENT = re.compile(
    r"sidebar|related|teaser|promo|advert|\bads?\b|newsletter|subscri|comment|shar[ei]|social"
    r"|cookie|author|\bbio\b|footer",
    re.IGNORECASE,
)
_PUBLISHED = (
    "//meta[@property='article:published_time' or @itemprop='datePublished' or @name='date'"
    " or @name='citation_publication_date']/@content"
)
_CHARSET = re.compile(rb"<(?:meta[^<>]*charset|\?xml[^<>]*encoding)\s*=[\s\"']*([\w.:-]+)", re.I)
_WORD = re.compile(r"[^\W\d_⁰¹²³⁴-⁹]+")
_MOST_LOST = 0.2  # the share of a page's prose that may be left out without a warning
_SHINGLE = 3  # words


def html_text(data: bytes, name: str, encoding: str | None) -> str:
    declared = _CHARSET.search(data[:8192])
    return decode(data, name, encoding or (declared and codec_of(declared[1].decode())))


def read_html(data: bytes, name: str, encoding: str | None) -> Document:
    """trafilatura tells which text is the article; the page's own markup, what each part is."""
    with reading(name, "HTML"):
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "SOCKS")  # of downloads, which we never ask for
            import trafilatura

        page = markup.parse(html_text(data, name, encoding), name)
        title = " ".join(page.findtext("head/title", "").split())
        date = next(map(known_date, page.xpath(_PUBLISHED)), None)
        boxed = set(_boxed_prose(page))
        for element in page.xpath(_NEVER_ARTICLE):
            if element.getparent() is not None:
                element.drop_tree()
        pieces = markup.pieces(page)
        # A list of terms is a list, though its entries are paragraphs.
        boxed.update(piece.text for terms in page.iter("dl") for piece in markup.pieces(terms))
        if _is_bare_form(pieces):
            form = typed_document(pieces, {})
            blocks = form.blocks and with_headings(form.text, form.blocks, profile("en"), False)
            return replace(form, blocks=blocks, title=title or None, date=date)
        article: Any = trafilatura.bare_extraction(page, include_comments=False)
    kept = _in_article(pieces, article.body, boxed) if article else pieces
    prose = list(filter(_is_prose, pieces))
    lost = [piece.text for piece in filterfalse(set(kept).__contains__, prose)]
    if sum(map(len, lost)) > _MOST_LOST * sum(len(piece.text) for piece in prose):
        sample = max(lost, key=len)[:60]
        left_out(name, f"{len(lost)} paragraph(s) outside its article, such as {sample!r}")
    return assemble(kept, title, date)


def _boxed_prose(page: Any) -> Iterator[str]:
    for box in page.xpath(_BOXES):
        names = " ".join(box.xpath(".//@class | .//@id"))
        pieces = [] if _NOT_CONTENT.search(names) or box.xpath(".//form") else markup.pieces(box)
        if len(pieces) <= _LONGEST_BOX and any(map(_is_prose, pieces)):
            box.tag = box.tag.replace("aside", "div")  # so that it is not dropped as one
            yield from (piece.text for piece in pieces if piece.kind in PROSE)


def _is_prose(piece: Piece) -> bool:
    return piece.kind in PROSE and ends_sentence(piece.text)


def _is_bare_form(pieces: list[Piece]) -> bool:
    """A filing has "Item 1" and the rest, but marks none of its headings as one."""
    divisions = sum(p.kind == PARAGRAPH and DIVISION.match(p.text) is not None for p in pieces)
    return divisions >= DIVIDED and all(piece.kind != HEADING for piece in pieces)


def _in_article(pieces: list[Piece], article: Any, boxed: set[str]) -> list[Piece]:
    shingles = set(_shingles(_WORD.findall(" ".join(article.itertext()))))
    shingles.update(_shingles(_WORD.findall("".join(article.itertext()))))  # as "<b>B</b>old" reads
    lines = {"".join(_WORD.findall(text)) for text in article.itertext()}

    def is_extracted(piece: Piece) -> bool:
        words = _WORD.findall(piece.text)
        runs = list(_shingles(words))
        is_line = bool(words) and "".join(words) in lines
        return is_line or 2 * sum(shingle in shingles for shingle in runs) > len(runs)

    kept = [piece.kind not in (HEADING, FURNITURE) and is_extracted(piece) for piece in pieces]
    if not any(kept):
        return pieces
    first = kept.index(True)
    while first and pieces[first - 1].text in boxed:
        kept[first := first - 1] = True
    # It may leave out the lists, tables, captions and boxes that are part of the article.
    for i in range(first + 1, len(pieces)):
        before = i - 1 - (pieces[i - 1].kind == HEADING and pieces[i - 1].level != 1)
        is_part = pieces[i].kind not in (HEADING, FURNITURE, PARAGRAPH) or pieces[i].text in boxed
        kept[i] |= kept[before] and is_part
    return _with_headings(pieces, kept)


def _with_headings(pieces: Sequence[Piece], kept: Sequence[bool]) -> list[Piece]:
    """The pieces that are kept, under the headings that lead to them."""
    article: list[Piece] = []
    waiting: list[Piece] = []
    for i, (piece, is_kept) in enumerate(zip(pieces, kept)):
        if piece.kind == HEADING and article and pieces[i - 1].kind == HEADING:
            waiting.append(piece)
        elif piece.kind == HEADING:
            waiting = [*(h for h in waiting if (h.level or 0) < (piece.level or 0)), piece]
        elif is_kept:
            article += [*waiting, piece]
            waiting = []
    return article


def _shingles(words: list[str]) -> Iterator[int]:
    return map(hash, zip(*(words[i:] for i in range(_SHINGLE))))
