"""A collection of documents as one Doc."""

import re
import warnings
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import IDX, ORTH, SPACY
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from ..errors import SummarizerError
from ..structure.dates import iso_date
from ..structure.document import Block
from ..structure.given import blocks_from
from .blocks import given_blocks, set_blocks
from .tokenizing import make_doc
from .tokens import read_tokens

DOCUMENTS_KEY = "documents"
SEPARATOR = "\n\n"

PAPER_FIELDS = "abstract authors year venue cite_as key citation_count citations unsure".split()  # noqa: SIM905

_SURROGATE = re.compile("[\ud800-\udfff]")
_ANNOTATIONS = ["NORM", "TAG", "POS", "MORPH", "LEMMA", "ENT_IOB", "ENT_TYPE"]

Document = str | Doc | Mapping[str, Any]


class Source(NamedTuple):
    """One document of a collection; `start` and `end` are characters of the collection's text."""

    id: str | int
    start: int
    end: int
    title: str | None = None
    date: str | None = None


def join(nlp: Language, documents: Sequence[Document]) -> Doc:
    """One Doc for all of `documents`, with `doc.spans["documents"]` marking each."""
    fields = [_fields(document, index) for index, document in enumerate(documents)]
    _warn_of_shared_ids([entry["id"] for entry in fields])
    _settle_dates(fields)
    contents = [entry.pop("text") for entry in fields]
    sizes = [_size(content) for content in contents]
    total = sum(sizes) + len(SEPARATOR) * (len(sizes) - 1)
    if total > nlp.max_length:
        raise SummarizerError(
            f"The text has {total:,} characters, and this pipeline takes {nlp.max_length:,}. "
            "Split the text, or raise `nlp.max_length` (`max_chars` in `summarize`)."
        )
    if any(isinstance(content, Doc) for content in contents):
        doc = _join_docs(nlp, [c if isinstance(c, Doc) else make_doc(nlp, c) for c in contents])
    else:
        doc = make_doc(nlp, SEPARATOR.join(contents))
    blocks, start = [], 0
    for document, content, entry, size in zip(documents, contents, fields, sizes):
        entry.update(start=start, end=start + size)
        blocks += [block.moved(start) for block in _own_blocks(document, content, entry["id"])]
        start += size + len(SEPARATOR)
    if blocks:
        set_blocks(doc, blocks, read_tokens(doc))
    # Offsets of another type than the Doc's would have it converted whole for each of them.
    bounds = np.array([(entry["start"], entry["end"]) for entry in fields], dtype="uint64")
    spans = [Span(doc, *pair) for pair in np.searchsorted(doc.to_array(IDX), bounds).tolist()]
    attrs = {"version": 1, "sources": fields}
    papers = [_paper_fields(document, text) for document, text in zip(documents, contents)]
    if any(papers):
        attrs["papers"] = papers
    doc.spans[DOCUMENTS_KEY] = SpanGroup(doc, name=DOCUMENTS_KEY, spans=spans, attrs=attrs)
    return doc


def sources(doc: Doc) -> list[Source]:
    """The documents in `doc`. A Doc without the span group is a collection of one."""
    group = doc.spans.get(DOCUMENTS_KEY)
    if not group:
        return [Source(0, 0, _size(doc))]
    if len(group.attrs.get("sources", ())) == len(group):
        return [Source(**entry) for entry in group.attrs["sources"]]
    spans = sorted(group, key=lambda span: span.start)
    starts = [0, *(span.start_char for span in spans[1:]), _size(doc)]
    return [Source(span.id_ or i, starts[i], starts[i + 1]) for i, span in enumerate(spans)]


def paper_fields(doc: Doc) -> list[dict[str, Any]]:
    """For each of `sources(doc)`, those fields of a scientific paper that came with it."""
    group = doc.spans.get(DOCUMENTS_KEY)
    if group and len(group.attrs.get("papers", ())) == len(group):
        return group.attrs["papers"]
    return [{}] * len(sources(doc))


def _warn_of_shared_ids(ids: list[str | int]) -> None:
    if len(set(ids)) < len(ids):
        warnings.warn(
            f"Several documents have the id {Counter(ids).most_common(1)[0][0]!r}, so a sentence's "
            "offsets do not say which of them it is from. Give each an id of its own.",
            stacklevel=4,
        )


def blocks_by_source(blocks: list[Block], sources: Sequence[Source]) -> Iterator[list[Block]]:
    """For each document its blocks, cut at its end."""
    starts = [block.start for block in blocks]
    for source in sources:
        inside = blocks[bisect_left(starts, source.start) : bisect_left(starts, source.end)]
        yield [b if b.end <= source.end else b._replace(end=source.end) for b in inside]


def _own_blocks(document: Document, content: str | Doc, name: Any) -> list[Block]:
    data = document.get("blocks") if isinstance(document, Mapping) else None
    if data is not None:
        return blocks_from(data, _size(content), f"Document {name!r}")
    return given_blocks(content) if isinstance(content, Doc) else []


def _size(content: str | Doc) -> int:
    if isinstance(content, str) or not len(content):
        return len(content)
    return content[-1].idx + len(content[-1].text_with_ws)


def _fields(document: Document, index: int) -> dict[str, Any]:
    entry = document if isinstance(document, Mapping) else {"text": document}
    name = index if entry.get("id") is None else entry["id"]
    text, title = entry.get("text"), entry.get("title")
    if text is None or (isinstance(text, str) and (not text or text.isspace())):
        text = _stand_in(entry) or text
    if not isinstance(text, str | Doc):
        raise SummarizerError(
            f"Document {name!r} has no text. Give a string, a Doc or a dict with a 'text' string, "
            f"not {type(text).__name__}."
        )
    if isinstance(text, str) and not text.isascii():
        text = _SURROGATE.sub("\ufffd", text)  # half an emoji from JSON; spaCy cannot hash it
    return {
        "id": name if isinstance(name, int) else str(name),
        "text": text,
        "title": _SURROGATE.sub("\ufffd", str(title)) if title else None,
        "date": entry.get("date") or None,
    }


def _stand_in(entry: Mapping[str, Any]) -> Any:
    """For a paper without its full text: its sections, else its abstract, else its title."""
    body = SEPARATOR.join(text for _, text in _sections(entry))
    is_paper = any(entry.get(field) for field in PAPER_FIELDS)
    return body or entry.get("abstract") or (entry.get("title") if is_paper else None)


def _sections(entry: Mapping[str, Any]) -> list[tuple[str, str]]:
    given = entry.get("sections")
    return [
        (_plain(str(part.get("title") or "")), _plain(part["text"]))
        for part in (given if isinstance(given, list) else ())
        if isinstance(part, Mapping) and isinstance(part.get("text"), str) and part["text"]
    ]


def _paper_fields(document: Document, text: str | Doc) -> dict[str, Any]:
    """These are checked where they are used, so that they never stop another method."""
    if not isinstance(document, Mapping):
        return {}
    fields = {key: _plain(document[key]) for key in PAPER_FIELDS if document.get(key) is not None}
    end = 0
    for title, body in _sections(document):  # kept as offsets, not as a second copy of the text
        text = str(text)
        start = text.find(body, end)
        if start >= 0:
            end = start + len(body)
            fields.setdefault("sections", []).append({"title": title, "start": start, "end": end})
    return fields


def _plain(value: Any) -> Any:
    """`value` as data that msgpack can save."""
    if isinstance(value, str):
        return value if value.isascii() else _SURROGATE.sub("\ufffd", value)
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    is_small = isinstance(value, int | float) and abs(value) < 2**63
    return value if value is None or is_small else str(value)


def _settle_dates(fields: list[dict[str, Any]]) -> None:
    """Write each date as ISO text. One that cannot be used only costs its place in the order."""
    problems = []
    for entry in fields:
        try:
            entry["date"] = entry["date"] and iso_date(entry["date"])
        except ValueError as problem:
            problems.append(f"document {entry['id']!r}, {str(entry['date'])[:80]!r}, {problem}")
            entry["date"] = None
    if problems:
        warnings.warn(
            f"{len(problems)} document(s) count as undated, and are put last. The date of "
            f"{problems[0]}. Write it as YYYY-MM-DD.",
            stacklevel=4,
        )


def _join_docs(nlp: Language, docs: Sequence[Doc]) -> Doc:
    """Like `Doc.from_docs`, but as arrays, with a separator, and across vocabularies."""
    parsed = all(doc.has_annotation("DEP") for doc in docs if len(doc))
    columns: list[Any] = _ANNOTATIONS + (["HEAD", "DEP"] if parsed else ["SENT_START"])
    labels = [i for i, name in enumerate(columns) if name not in ("ENT_IOB", "HEAD", "SENT_START")]
    vocab = nlp.vocab
    gap = np.zeros((1, len(columns) + 2), dtype="uint64")
    gap[0, -2] = vocab.strings.add(SEPARATOR)
    if parsed:
        gap[0, columns.index("DEP")] = vocab.strings.add("dep")
    parts = []
    for doc in docs:
        array = doc.to_array([*columns, ORTH, SPACY]).reshape(len(doc), gap.shape[1])
        if doc.vocab is not vocab:
            for key in np.unique(array[:, [*labels, -2]]).tolist():
                vocab.strings.add(doc.vocab.strings[key])
        parts += [array, gap]
    array = np.concatenate(parts[:-1])
    joined = Doc(vocab, words=array[:, -2].tolist(), spaces=array[:, -1].astype(bool).tolist())
    annotations: Any = np.ascontiguousarray(array[:, :-2])
    return joined.from_array(columns, annotations)
