"""A report as one HTML page that needs nothing else: summary, tree, text, discourse and topics."""

import base64
import hashlib
import json
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..analysis.discourse import discourse
from ..analysis.sections import Section, sections
from ..analysis.topics.assignment import assigned_topics
from ..methods.summary import Extract
from ..structure.cleaning import repaired
from ..text.arrays import TextArrays, text_arrays
from .hierarchy import section_summaries
from .xml import Pages, report_xml, summary_paragraphs

SECTION_WORDS = 100


def report_page(
    doc: Doc, summary: Extract, name: str = "Report", section_words: int = SECTION_WORDS
) -> str:
    """`summary` must be one of `doc`. With a dependency parse, the page has discourse trees."""
    text, found = text_arrays(doc), sections(doc)
    pages = Pages(text.tokens.text, name)
    data = {
        "name": name,
        "source": text.tokens.text,
        "pageStarts": [0, *(at + 1 for at in pages.breaks)] if pages.count else None,
        "xml": report_xml(doc, summary, name),
        "sections": _tree(doc, section_words),
        "topics": _topics(doc, text),
        "discourse": _discourse(doc, text),
    }
    facts = [_count(pages.count, "page")] if pages.count else []
    facts += [_count(len(text.tokens.text.split()), "word"), _count(len(found), "section")]
    script = _asset("report.js")
    return Template(_asset("report.html")).substitute(
        lang=escape(doc.lang_),
        name=escape(name),
        facts=" · ".join(facts),
        length=_count(len(summary.text.split()), "word"),
        summary="\n".join(_summary(text, summary, found, pages)),
        # Without a "<", nothing in the report can end the script element.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c"),
        style=_asset("report.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _summary(
    text: TextArrays, summary: Extract, found: list[Section], pages: Pages
) -> Iterable[str]:
    starts, previous = [section.start for section in found], None
    for passages in summary_paragraphs(text, summary):
        start, end, _ = passages[0]
        section = found[max(int(np.searchsorted(starts, end)) - 1, 0)]
        if section is not previous and section.heading:
            page = f" <span>page {pages.at(start)}</span>" if pages.count else ""
            yield f"<h3>{escape(section.heading)}{page}</h3>"
        previous = section
        links = (f'<a class="s" href="#at-{a}-{b}">{escape(words)}</a>' for a, b, words in passages)
        yield f'<p dir="auto">{" ".join(links)}</p>'


def _tree(doc: Doc, words: int) -> list[dict[str, Any]]:
    return [
        {
            "title": part.section.heading or part.section.label.capitalize(),
            "start": part.section.start,
            "end": part.section.end,
            "summary": part.passages,
            "topics": [
                {"topic": int(t.topic), "share": round(float(t.share), 3), "summary": t.passages}
                for t in part.topics
            ],
        }
        for part in section_summaries(doc, words=words)
    ]


def _topics(doc: Doc, text: TextArrays) -> dict[str, Any]:
    topics = assigned_topics(doc)
    return {
        "words": topics.words,
        "importance": np.round(topics.importance.astype(float), 3).tolist(),
        "starts": text.tokens.start[topics.token_start].tolist(),
        "topic": topics.topic.tolist(),
    }


def _discourse(doc: Doc, text: TextArrays) -> dict[str, Any] | None:
    found = discourse(doc)
    if found is None or not len(found.token_start):
        return None
    starts = text.tokens.start[found.token_start].tolist()
    ends = text.tokens.end[found.token_end - 1].tolist()
    source = text.tokens.text
    return {
        "edus": [(a, b, repaired(source[a:b], doc.lang_)) for a, b in zip(starts, ends)],
        "nodes": found.tree.nodes,
    }


def _asset(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
