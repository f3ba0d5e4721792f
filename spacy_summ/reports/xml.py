"""A report's summary and its cleaned, sectioned text, as XML."""

import re
from bisect import bisect_left
from xml.etree.ElementTree import Element, SubElement, tostring

from spacy.tokens import Doc

from ..analysis.sections import section_of, sections
from ..structure import furniture
from ..structure.document import FURNITURE, HEADING, ROW
from ..structure.tables import cells
from ..text.arrays import TextArrays, text_arrays
from ..text.summary import Extract
from ..text.written import written
from .marks import marks
from .sentences import Passage

FORMAT_VERSION = 1

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Paragraphs = list[list[Passage]]


class Pages:
    """Page numbers from form feeds. A text without any has none, unless it came from a PDF."""

    def __init__(self, text: str, name: str) -> None:
        self.breaks = [match.start() for match in re.finditer("\f", text)]
        is_paged = self.breaks or name.lower().endswith(".pdf")
        self.count = len(self.breaks) + 1 if is_paged else 0

    def at(self, offset: int) -> int | None:
        return bisect_left(self.breaks, offset) + 1 if self.count else None

    def place(self, start: int, end: int) -> dict[str, str]:
        page = {"page": str(self.at(start))} if self.count else {}
        return {"start": str(start), "end": str(end), **page}


def report_xml(doc: Doc, summary: Extract, name: str = "") -> str:
    """`start` and `end` are characters of `doc.text`. Page furniture is left out."""
    arrays, parts = text_arrays(doc), sections(doc)
    pages = Pages(arrays.tokens.text, name)
    root = Element("report", version=str(FORMAT_VERSION), name=name)
    if pages.count:
        root.set("pages", str(pages.count))
    overall = SubElement(root, "summary")
    chosen = iter(summary.sentences)
    for passages in summary_paragraphs(arrays, summary):
        paragraph = SubElement(overall, "p")
        for (start, end, _), choice in zip(passages, chosen):
            context = {"context": choice.context} if choice.context else {}
            element = SubElement(paragraph, "s", pages.place(start, end) | context)
            _write(element, choice.text + "…" * choice.is_cut)
    elements = []
    for part in parts:
        named = {"label": part.label, "heading": part.heading, "level": str(part.level)}
        elements.append(SubElement(root, "section", pages.place(part.start, part.end) | named))
    for sentence, index in zip(arrays.sentences, section_of(parts, arrays).tolist()):
        section, place = elements[index], pages.place(sentence.start, sentence.end)
        if sentence.label not in (FURNITURE, ROW, HEADING, furniture.FRAGMENT) and sentence.text:
            if sentence.opens_paragraph or not len(section) or section[-1].tag != "p":
                SubElement(section, "p")
            _write(SubElement(section[-1], "s", place), sentence.text)
        elif sentence.label == FURNITURE or not any(map(str.isalnum, sentence.text)):
            continue  # such as a table's rule
        elif sentence.label == ROW:
            head = {"head": "true"} if arrays.blocks[sentence.block].level == 0 else {}
            row = SubElement(section, "row", place | head)
            for cell in cells(sentence.text):
                SubElement(row, "cell").text, row[-1].tail = cell, " "
        else:
            _write(SubElement(section, sentence.label, place), sentence.text.lstrip("# "))
    for element in root.iter():
        if element.tag in ("report", "summary", "section", "p"):
            element.text = "\n"
            for child in element:
                child.tail = "\n"
    body = _NOT_XML.sub("", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def summary_paragraphs(arrays: TextArrays, summary: Extract) -> Paragraphs:
    """The summary's sentences, as its text has them, with their offsets in the whole text."""
    paragraphs: Paragraphs = []
    for sentence, place, piece in zip(summary.sentences, summary.places, written(summary)):
        if not paragraphs or "\n" in piece.gap:
            paragraphs.append([])
        offset, words = arrays.sources[place[0]].start, piece.label + piece.words
        paragraphs[-1].append(Passage(sentence.start + offset, sentence.end + offset, words))
    return paragraphs


def _write(element: Element, words: str) -> None:
    marked = list(marks(words))
    starts = [*(mark.start for mark in marked), len(words)]
    element.text = words[: starts[0]]
    for mark, following in zip(marked, starts[1:]):
        child = SubElement(element, mark.kind)
        child.text, child.tail = words[mark.start : mark.end], words[mark.end : following]
