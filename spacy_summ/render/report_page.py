"""A report as one HTML page that needs nothing else. The scripts beside it draw the views."""

import base64
import hashlib
import json
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from itertools import chain
from string import Template
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..analysis.discourse import discourse
from ..analysis.sections import Section, extents, section_of, sections
from ..reports.filings.english import THEME_NAMES
from ..reports.filings.parts import filing_parts
from ..reports.filings.themes import themes
from ..reports.hierarchy import SECTION_WORDS, report_topics, section_summaries
from ..reports.sentences import Passage
from ..reports.xml import Pages, Paragraphs, report_xml, summary_paragraphs
from ..structure.cleaning import readable, repaired
from ..structure.document import FURNITURE, ROW
from ..structure.tables import cells
from ..text.arrays import TextArrays, text_arrays
from ..text.summary import Extract
from .html import asset

FEW_PARTS = 3  # a summary from no more, such as "Part I" and "Part II", is described a level down
MOST_NAMED = 8  # parts, in the line that says what the summary drew on
LONGEST_HEADING = 8  # words
SCRIPTS = ("", "-tables", "-source", "-search", "-views", "-address")

_RULE = re.compile(r"[\s|:=+-]*-{3}[\s|:=+-]*")
_WRAPS = re.compile(r"[ \n]+")


def report_page(
    doc: Doc, summary: Extract, name: str = "Report", section_words: int = SECTION_WORDS
) -> str:
    """`summary` must be one of `doc`. With a dependency parse, the page has discourse trees."""
    arrays, parts = text_arrays(doc), sections(doc)
    pages = Pages(arrays.tokens.text, name)
    paragraphs = summary_paragraphs(arrays, summary)
    ends = [sentence.end for sentence in arrays.sentences]
    chosen = [[bisect_right(ends, start) for start, _, _ in passages] for passages in paragraphs]
    headings = list(_headings(arrays, parts, chosen, by_theme=not summary.matched))
    data = {
        "name": name,
        "source": arrays.tokens.text,
        "pageStarts": [0, *(at + 1 for at in pages.breaks)] if pages.count else None,
        **_blocks(arrays),
        "sentences": list(_sentences(arrays)),
        "outline": list(_outline(arrays, list(chain(*chosen)))),
        "xml": report_xml(doc, summary, name),
        "sections": list(_tree(doc, parts, section_words)),
        "topics": _topics(doc, arrays),
        "discourse": _discourse(doc, arrays),
    }
    facts = [_count(pages.count, "page")] if pages.count else []
    facts += [_count(len(arrays.tokens.text.split()), "word"), _count(len(parts), "section")]
    script = "\n".join(asset(f"reports/report{part}.js") for part in SCRIPTS)
    return Template(asset("reports/report.html")).substitute(
        lang=escape(doc.lang_),
        name=escape(name),
        facts=" · ".join(facts),
        length=_count(len(summary.text.split()), "word"),
        drawn_on=drawn_on(paragraphs, parts, pages),
        summary="\n".join(summary_html(paragraphs, headings, pages)),
        # Without a "<", nothing in the report can end the script element.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c"),
        style=asset("reports/report.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _blocks(arrays: TextArrays) -> dict[str, list]:
    """The blocks that follow each other, and the furniture that lies inside them."""
    outer: list[list] = []
    inner = []
    for block in arrays.blocks:
        if outer and block.start < outer[-1][1]:
            inner.append([block.start, block.end])
        elif block.kind == ROW:
            row = readable(arrays.tokens.text[block.start : block.end])
            row_cells = [] if _RULE.fullmatch(row) else cells(row)
            outer.append([block.start, block.end, ROW, block.level, row_cells])
        else:
            outer.append([block.start, block.end, block.kind])
    return {"blocks": outer, "furniture": inner}


def _sentences(arrays: TextArrays) -> Iterator[list]:
    """A sentence's words are given only where they are not the source's."""
    for sentence in arrays.sentences:
        if sentence.text and sentence.label != FURNITURE:
            source = _WRAPS.sub(" ", arrays.tokens.text[sentence.start : sentence.end])
            words = [sentence.text] * (sentence.text != source)
            yield [sentence.start, sentence.end, sentence.label, *words]


def _outline(arrays: TextArrays, chosen: list[int]) -> Iterator[list]:
    """Each heading, with the number of the summary's sentences that stand right under it."""
    drawn = Counter(arrays.section[chosen].tolist())
    for number, entry in enumerate(arrays.outline):
        heading = arrays.sentences[entry.sentence]
        yield [heading.start, heading.end, entry.level, entry.title, drawn[number]]


def _tree(doc: Doc, parts: list[Section], words: int) -> Iterator[dict[str, Any]]:
    parents = {i: outer for outer, end in enumerate(extents(parts)) for i in range(outer + 1, end)}
    for number, (section, passages, topics) in enumerate(section_summaries(doc, words)):
        yield {
            "title": _title(section),
            "start": section.start,
            "parent": parents.get(number, -1),
            "summary": passages,
            "topics": [{"topic": t.topic, "share": t.share, "summary": t.passages} for t in topics],
        }


def _topics(doc: Doc, arrays: TextArrays) -> dict[str, Any]:
    topics = report_topics(doc)
    return {
        "words": topics.words,
        "importance": np.round(topics.importance.astype(float), 3).tolist(),
        "starts": arrays.tokens.start[topics.token_start].tolist(),
        "topic": topics.topic.tolist(),
    }


def _discourse(doc: Doc, arrays: TextArrays) -> dict[str, Any] | None:
    parsed = discourse(doc)
    if parsed is None or not len(parsed.token_start):
        return None
    starts = arrays.tokens.start[parsed.token_start].tolist()
    ends = arrays.tokens.end[parsed.token_end - 1].tolist()
    source = arrays.tokens.text
    return {
        "edus": [(a, b, repaired(source[a:b], doc.lang_)) for a, b in zip(starts, ends)],
        "nodes": parsed.tree.nodes,
    }


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _headings(
    arrays: TextArrays, sections: list[Section], paragraphs: list[list[int]], by_theme: bool
) -> Iterator[str]:
    """One short name for the sentences of each paragraph: their theme in a filing, else the
    heading of the section that most of them are from, or the nearest short one above that."""
    parts = filing_parts(arrays) if by_theme else None
    section, ends = section_of(sections, arrays), extents(sections)
    for sentences in paragraphs:
        ((main, _),) = Counter(section[sentences].tolist()).most_common(1)
        above = (sections[n].heading for n in range(main, -1, -1) if ends[n] > main)
        short = next((title for title in above if title.count(" ") < LONGEST_HEADING), "")
        yield THEME_NAMES[themes(arrays, parts).of_paragraph(sentences)] if parts else short


def summary_html(paragraphs: Paragraphs, headings: list[str], pages: Pages) -> Iterator[str]:
    for passages, heading, previous in zip(paragraphs, headings, ["", *headings]):
        if heading != previous:
            where = f" <span>{_where(passages, pages)}</span>" if pages.count else ""
            yield f"<h3>{escape(heading)}{where}</h3>" if heading else "<hr>"
        # A label that only repeats the heading above it is left out.
        shown = ((a, b, words.removeprefix(f"{heading}: ")) for a, b, words in passages)
        links = (f'<a class="s" href="#at-{a}-{b}">{escape(words)}</a>' for a, b, words in shown)
        yield f'<p dir="auto">{" ".join(links)}</p>'


def drawn_on(paragraphs: Paragraphs, sections: list[Section], pages: Pages) -> str:
    """Which of the main parts the summary's sentences are from."""
    parts = [section for section in sections if section.level == 1]
    if len(_by_section(chain(*paragraphs), parts)) <= FEW_PARTS:
        parts = [section for section in sections if section.level <= 2] or sections
    drawn = _by_section(chain(*paragraphs), parts)
    if len(parts) < 2 or not drawn:
        return ""
    named = []
    for number in sorted(sorted(drawn, key=lambda n: -len(drawn[n]))[:MOST_NAMED]):
        start, end, _ = drawn[number][0]
        link = f'<a href="#at-{start}-{end}">{escape(_title(parts[number]))}</a>'
        named.append(link + f" ({_where(drawn[number], pages)})" * bool(pages.count))
    more = f"; and {len(drawn) - len(named)} more" * (len(drawn) > len(named))
    opening = f"Drawn from {len(drawn)} of the report’s {len(parts):,} main parts"
    return f'<p class="drawn-on">{opening}: {"; ".join(named)}{more}.</p>'


def _title(section: Section) -> str:
    return section.heading or section.label.capitalize()


def _by_section(passages: Iterable[Passage], sections: list[Section]) -> dict[int, list[Passage]]:
    """By the section's number, in the order of the source."""
    grouped: dict[int, list[Passage]] = {}
    for passage in sorted(passages):
        number = bisect_left(sections, passage[1], key=lambda section: section.start) - 1
        grouped.setdefault(max(number, 0), []).append(passage)
    return grouped


def _where(passages: list[Passage], pages: Pages) -> str:
    first, last = pages.at(min(passages)[0]), pages.at(max(passages)[0])
    return f"page {first}" if first == last else f"pages {first}–{last}"
