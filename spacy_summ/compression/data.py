"""Passages that are JSON, XML, CSV or code, which have records and definitions for sentences."""

import csv
import html
import io
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any
from xml.parsers import expat

from ..methods.building.lengths import CUT_MARK
from ..selection.budget import Budget
from ..structure.document import CODE, Writer
from ..structure.sentences import ends_sentence

LONGEST_RECORD = 400  # characters; a longer one is taken apart
MOST_TAGS = 40  # around a record of XML; each level is read once more
CODE_SHARE = 0.6  # of the lines

_CODE_LINE = re.compile(r"^(?:[ \t]+(?![-*•] )\S.*[^.,\s]|.*[{}(\[;:]|.* = .*)[ \t\r]*$", re.M)
_LINE = re.compile(r"^.*\S", re.M)
_DEFINITION = re.compile(r"\S.*(?:\n(?:.*\S.*|\s*[ \t]\S.*))*")
_PROLOG = re.compile(r"((?:\s*<(?:\?xml|!DOCTYPE)[^>[]*(?:\[.*?]\s*)?>)*)(.*)", re.S)
_OPENING = re.compile(r"\s*<\w")
_NO_TEXT = re.compile(r"[ \t]*[<\r\n]")
_TAG = re.compile(r"""<!--.*?-->|<\?.*?\?>|<(?!!)(?:[^>"']|"[^"]*"|'[^']*')*+>""", re.S)
_CDATA = re.compile(r"<!\[CDATA\[(.*?)]]>", re.S)
_SENTENCE_END = r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])[.!?](?=\s+[^\sa-z\d])|。"
_XML_TOKEN = re.compile(f"{_CDATA.pattern}|{_TAG.pattern}|{_SENTENCE_END}", re.S)

Path = tuple[str | int, ...]
Kept = Mapping[int, str | None]
"""The numbers of the chosen records. For one that was cut, what is left of its line."""


class Records(ABC):
    """Data whose records are chosen as sentences are. A text of another kind raises ValueError."""

    lines: list[str]
    """Each record in words."""

    def __init__(self, source: str, budget: Budget | None) -> None:
        self.source, self.budget = source, budget

    def document(self) -> dict[str, Any]:
        """What is summarized in the passage's place: a block for each record."""
        writer = Writer()
        for line in self.lines:
            writer.add(CODE, " ".join(line.split()) or "-")
        return writer.document().to_dict()

    def written(self, kept: Kept) -> str:
        """The passage in its own format, with only these records."""
        is_whole = len(kept) == len(self.lines) and not any(kept.values())
        return self.source if is_whole and not self.budget else self._write(kept)

    @abstractmethod
    def _write(self, kept: Kept) -> str: ...

    def _is_long(self, record: str, frame: str) -> bool:
        """Whether to take it apart. `frame` stands for what is written around it."""
        is_long = len(record) > LONGEST_RECORD
        if self.budget and self.budget.unit not in ("ratio", "sentences"):
            is_long |= self.budget.size(frame + record) > self.budget.amount
        return is_long


def read_records(text: str, budget: Budget | None) -> Records | None:
    ends = text.lstrip()[:1] + text.rstrip()[-1:]
    kind = {"{}": Json, "[]": Json, "<>": Xml}.get(ends, Csv)
    with suppress(ValueError, RecursionError, csv.Error, expat.ExpatError):
        return kind(text, budget)
    return None


class _Number(str):
    """As the source writes it, since a float would lose digits."""


class Json(Records):
    """A record is a short value. One that was cut has a string in its place."""

    def __init__(self, source: str, budget: Budget | None) -> None:
        super().__init__(source, budget)
        self.value = json.loads(source, parse_float=_Number, parse_int=_Number)
        self.records = list(self._records(self.value, ()))
        self.lines = []
        for path, record in self.records:
            line = " ".join([*(key for key in path if isinstance(key, str)), _dump(record)])
            self.lines.append(re.sub(r'["_]|\\[nt]', " ", line))

    def _write(self, kept: Kept) -> str:
        records = {}
        for number, cut in kept.items():
            path, record = self.records[number]
            records[path] = cut + CUT_MARK if cut else record
        return _dump(_pruned(self.value, records))

    def _records(self, value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
        if not _members(value) or not self._is_long(_dump(value), "[ ] " * len(path)):
            yield path, value
        else:
            for key, member in _members(value):
                yield from self._records(member, (*path, key))


def _members(value: Any) -> list[tuple[Any, Any]]:
    if isinstance(value, dict):
        return list(value.items())
    return list(enumerate(value)) if isinstance(value, list) else []


def _pruned(value: Any, records: Mapping[Path, Any]) -> Any:
    if () in records:
        return records[()]
    below: dict[Any, dict[Path, Any]] = {}
    for (key, *rest), record in records.items():
        below.setdefault(key, {})[tuple(rest)] = record
    members = {key: _pruned(value[key], inner) for key, inner in below.items()}
    return members if isinstance(value, dict) else list(members.values())


def _dump(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_dump(key)}: {_dump(value[key])}" for key in value) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_dump, value)) + "]"
    return value if isinstance(value, _Number) else json.dumps(value, ensure_ascii=False)


class Xml(Records):
    """A record is a short element, or a sentence of a long one. It is written as it stands in the
    source, between the tags of the elements that hold it."""

    def __init__(self, source: str, budget: Budget | None) -> None:
        super().__init__(source, budget)
        self.prolog, content = _PROLOG.findall(source.rstrip())[0]
        parser = expat.ParserCreate()
        parser.UseForeignDTD(True)  # entities need no declaration, and none is expanded
        parser.Parse(f"<_>{content}</_>", True)  # a passage may have several roots
        self.records = list(self._records(content, 0, {}, ""))
        self.lines = [line for *_, line in self.records]

    def _write(self, kept: Kept) -> str:
        pieces: dict[int, str] = {}
        for number, cut in kept.items():
            start, markup, tags, _ = self.records[number]
            pieces |= tags | {start: _cut_markup(markup, len(cut.split())) if cut else markup}
        return (self.prolog + "".join(pieces[start] for start in sorted(pieces))).strip()

    def _records(self, content: str, start: int, tags: dict[int, str], parent: str) -> Iterator:
        """Each record's offset, its markup, the tags around it by their offsets, and its line."""
        for markup in _divided(content):
            opening, inside, closing = _element(markup)
            frame = self.prolog + "".join(tags.values())
            if opening and len(tags) < MOST_TAGS and self._is_long(markup, frame):
                around = tags | {start: opening, start + len(opening + inside): closing}
                yield from self._records(inside, start + len(opening), around, opening)
            else:
                names = "".join(_TAG.findall(parent + _CDATA.sub("", markup)))
                names = re.sub(r"</[^>]*>|[<>/=\"'_]", " ", names)
                yield start, markup, tags, f"{_plain(markup)} {names}"
            start += len(markup)


def _top_level(markup: str) -> Iterator[re.Match]:
    """The tags and sentence ends after which no element is open."""
    depth = 0
    for token in _XML_TOKEN.finditer(markup):
        if token[0].startswith("</"):
            depth -= 1
        elif _OPENING.match(token[0]) and not token[0].endswith("/>"):
            depth += 1
        if not depth:
            yield token


def _divided(content: str) -> list[str]:
    """After each sentence, and each element that no text goes on from."""
    tokens = _top_level(content)
    ends = [t.end() for t in tokens if t[0][0] != "<" or _NO_TEXT.match(content, t.end())]
    return [content[a:b] for a, b in pairwise([0, *ends, len(content)]) if a < b]


def _element(markup: str) -> tuple[str, str, str]:
    """Its start tag, content and end tag. The tags are empty unless it is one element."""
    if _OPENING.match(markup):
        opening, closing = next(_XML_TOKEN.finditer(markup)), next(_top_level(markup))
        inside = markup[opening.end() : closing.start()].rstrip()
        if inside and closing.end() == len(markup):
            return markup[: opening.end()], inside, markup[opening.end() + len(inside) :]
    return "", markup, ""


def _plain(markup: str) -> str:
    escaped = _CDATA.sub(lambda section: html.escape(section[1]), markup)
    return html.unescape(_TAG.sub(" ", escaped))


def _cut_markup(markup: str, count: int) -> str:
    opening, _, closing = _element(markup)
    if len(words := _plain(markup).split()) <= count:
        return markup
    return f"{opening or ' '}{html.escape(' '.join(words[:count]), False)}{CUT_MARK}{closing}"


class Csv(Records):
    """A record is a row. The first row always stays, since it may be the column heads."""

    def __init__(self, source: str, budget: Budget | None) -> None:
        super().__init__(source, budget)
        lines = list(io.StringIO(source.strip()))
        first, starts = "".join(lines[:1]).rstrip(), [0]
        self.delimiter, rows = max(",;", key=first.count), []
        for cells in (reader := csv.reader(lines, delimiter=self.delimiter, strict=True)):
            rows.append(cells)
            starts.append(reader.line_num)
        self.heads, *self.rows = rows
        self.head_text, *self.texts = ("".join(lines[a:b]) for a, b in pairwise(starts))
        # Lines of prose may have as many commas, but then with spaces and more words between.
        is_prose = re.search(rf"{self.delimiter} |\d,\d\d\d\b", first) and (
            len(self.rows) < 2 or first.count(" ") >= 2 * len(self.heads) or ends_sentence(first)
        )
        is_even = {len(row) for row in self.rows if row} == {len(self.heads)}
        if is_prose or not is_even or not any(self.heads[1:]):
            raise ValueError("not a table")
        self.lines = [" ".join(map(" ".join, zip(self.heads, row))) for row in self.rows]

    def _write(self, kept: Kept) -> str:
        out = io.StringIO()
        writer = csv.writer(out, delimiter=self.delimiter, lineterminator="\n")
        out.write(self.head_text)
        for number, cut in kept.items():
            if cut:
                writer.writerow(self._cut(self.rows[number], len(cut.split())))
            else:
                out.write(self.texts[number])
        return out.getvalue().rstrip("\r\n")

    def _cut(self, row: list[str], count: int) -> Iterator[str]:
        """The cells, as far as the first `count` words of the row's line have them."""
        for head, cell in zip(self.heads, row):
            count, words = max(count - len(head.split()), 0), cell.split()
            yield cell if len(words) <= count else " ".join(words[:count]) + CUT_MARK
            count -= len(words)


def code_blocks(text: str) -> list[dict[str, Any]]:
    """If the text is code without a fence: a block from each unindented line after a blank one.
    In JSON Lines, each line is a block."""
    lines = _LINE.findall(text)
    is_records = len(lines) > 1 and all(type(read_records(line, None)) is Json for line in lines)
    is_code = text.count("\n") > 1 and len(_CODE_LINE.findall(text)) >= CODE_SHARE * len(lines)
    if "```" in text or not (is_records or is_code):
        return []
    spans = (match.span() for match in (_LINE if is_records else _DEFINITION).finditer(text))
    return [{"start": start, "end": end, "kind": CODE} for start, end in spans]
