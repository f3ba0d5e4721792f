"""A report as one HTML page that needs nothing else. The scripts beside it draw the views."""

import base64
import hashlib
import json
import re
from collections import Counter
from html import escape
from string import Template
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..analysis.discourse import discourse
from ..analysis.sections import sections
from ..reports.hierarchy import paragraph_headings, section_summaries
from ..reports.page_summary import Paragraphs, drawn_on, summary_html, title_of
from ..reports.topics import report_topics
from ..reports.xml import Pages, report_xml, summary_paragraphs
from ..structure.cleaning import readable, repaired
from ..structure.document import FURNITURE, ROW
from ..structure.tables import cells
from ..text.arrays import TextArrays, text_arrays
from ..text.summary import Extract
from .html import asset

SECTION_WORDS = 100
SCRIPTS = ("", "-tables", "-source", "-search", "-views", "-address")

_RULE = re.compile(r"[\s|:=+-]*-{3}[\s|:=+-]*")
_WRAPS = re.compile(r"[ \n]+")


def report_page(
    doc: Doc, summary: Extract, name: str = "Report", section_words: int = SECTION_WORDS
) -> str:
    """`summary` must be one of `doc`. With a dependency parse, the page has discourse trees."""
    arrays, found = text_arrays(doc), sections(doc)
    pages = Pages(arrays.tokens.text, name)
    paragraphs = summary_paragraphs(arrays, summary)
    headings = paragraph_headings(doc, paragraphs, by_theme=not summary.matched)
    data = {
        "name": name,
        "source": arrays.tokens.text,
        "pageStarts": [0, *(at + 1 for at in pages.breaks)] if pages.count else None,
        **_blocks(arrays),
        "sentences": _sentences(arrays),
        "outline": _outline(arrays, paragraphs),
        "xml": report_xml(doc, summary, name),
        "sections": _tree(doc, section_words),
        "topics": _topics(doc, arrays),
        "discourse": _discourse(doc, arrays),
    }
    facts = [_count(pages.count, "page")] if pages.count else []
    facts += [_count(len(arrays.tokens.text.split()), "word"), _count(len(found), "section")]
    script = "\n".join(asset(f"reports/report{part}.js") for part in SCRIPTS)
    return Template(asset("reports/report.html")).substitute(
        lang=escape(doc.lang_),
        name=escape(name),
        facts=" · ".join(facts),
        length=_count(len(summary.text.split()), "word"),
        drawn_on=drawn_on(paragraphs, found, pages),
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
            own = [] if _RULE.fullmatch(row) else cells(row)
            outer.append([block.start, block.end, ROW, block.level, own])
        else:
            outer.append([block.start, block.end, block.kind])
    return {"blocks": outer, "furniture": inner}


def _sentences(arrays: TextArrays) -> list[list]:
    """A sentence's words are given only where they are not the source's."""
    found = []
    for sentence in arrays.sentences:
        if sentence.text and sentence.label != FURNITURE:
            source = _WRAPS.sub(" ", arrays.tokens.text[sentence.start : sentence.end])
            words = [sentence.text] * (sentence.text != source)
            found.append([sentence.start, sentence.end, sentence.label, *words])
    return found


def _outline(arrays: TextArrays, paragraphs: Paragraphs) -> list[list]:
    """Each heading, with the number of the summary's sentences that stand right under it."""
    starts = [start for passages in paragraphs for start, _, _ in passages]
    sentence = np.searchsorted([s.end for s in arrays.sentences], starts, "right")
    drawn = Counter(arrays.section[sentence].tolist())
    headings = ((entry, arrays.sentences[entry.sentence]) for entry in arrays.outline)
    return [
        [heading.start, heading.end, entry.level, entry.title, drawn[number]]
        for number, (entry, heading) in enumerate(headings)
    ]


def _tree(doc: Doc, words: int) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = []
    above: list[tuple[int, int]] = []
    for number, part in enumerate(section_summaries(doc, words=words)):
        above = [entry for entry in above if entry[0] < part.section.level]
        topics = [
            {"topic": int(t.topic), "share": round(float(t.share), 3), "summary": t.passages}
            for t in part.topics
        ]
        found.append(
            {
                "title": title_of(part.section),
                "start": part.section.start,
                "parent": above[-1][1] if above else -1,
                "summary": part.passages,
                "topics": topics,
            }
        )
        above.append((part.section.level, number))
    return found


def _topics(doc: Doc, arrays: TextArrays) -> dict[str, Any]:
    topics = report_topics(doc)
    return {
        "words": topics.words,
        "importance": np.round(topics.importance.astype(float), 3).tolist(),
        "starts": arrays.tokens.start[topics.token_start].tolist(),
        "topic": topics.topic.tolist(),
    }


def _discourse(doc: Doc, arrays: TextArrays) -> dict[str, Any] | None:
    found = discourse(doc)
    if found is None or not len(found.token_start):
        return None
    starts = arrays.tokens.start[found.token_start].tolist()
    ends = arrays.tokens.end[found.token_end - 1].tolist()
    source = arrays.tokens.text
    return {
        "edus": [(a, b, repaired(source[a:b], doc.lang_)) for a, b in zip(starts, ends)],
        "nodes": found.tree.nodes,
    }


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
