"""Who wrote what, in a mail thread that is plain text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..lang import mail_clients as clients
from ..lang.en.conversation import FIELDS
from .dates import known_date
from .document import FURNITURE, Block
from .letters import Line, Passage, passages

HEAD = 10_000  # characters; a thread shows a header or a quote within them

_LONGEST_HEADER = 400  # characters
_SHINGLE = 4  # words
_OWN_WORDS = 8  # two people may write a shorter passage without one quoting the other
_CHANGED = 0.1  # the share of a quote's words that clients may have added, as they do links

_FROM, _ON, _WROTE = map("|".join, (clients.FROM, clients.ON, clients.WROTE))
_ADDRESS = r"[^\s<>@\[\]]+@[^\s<>@\[\]]+"
_SIGN = re.compile(
    rf"\n[>* \t]*+(?:(?:{_FROM}) ?:|(?:{_ON}) [^\n]{{0,30}}\d:\d\d)|\n>|\n[^\n<]{{1,60}}+<[^\s@]++@"
)
_LINE = re.compile(r"((?:[ \t]{0,4}>)*+[^\S\r\n]*+)([^\r\n]*+)(?:\r\n?|\n|\Z)")
_FIELD = re.compile(r"\**([\w-]{1,25})(?: [^\W\d]{1,8})?\s?[:：]\**\s*(.*)")
_SEPARATOR = re.compile(
    rf"[-_= ]*+(?:(?:{clients.FORWARDED}):?[-_= ]*)?|-{{3,}}[^-]+-{{3,}}", re.IGNORECASE
)
_WHEN = r".{0,50}?\d(?:.{0,12}?\d:\d\d(?::\d\d)?(?:\s?[APap]\.?[Mm]\b\.?)?(?: [+-]\d{4})?|\d{3},)"
_ATTRIBUTIONS = [
    re.compile(rf"(?:{_ON}) (?P<date>{_WHEN}),? (?P<sender>.+?),? (?:{_WROTE})\s?:"),
    re.compile(rf"(?:{_ON}) (?P<date>{_WHEN})(?: Uhr)?,? (?:{_WROTE}) (?P<sender>.+):"),
]
_BARE_ATTRIBUTION = re.compile(rf"(?:(?:{_ON}) .*, )?(?P<sender>.{{1,80}}?),? (?:{_WROTE})\s?:")
# In any other language: a time, and a name with its address.
_ANY_ATTRIBUTION = re.compile(
    rf"(?=.*\d[:.]\d\d).*?(?P<sender>(?:\b[^\W\d_a-z][^\s\d,]* ){{0,4}}[<(]{_ADDRESS}[>)]).*[:：]"
)
_DAY_AND_TIME = re.compile(r"(?=.*(?:19|20)\d\d).*\d[:.h]\d\d")
_WEBMAIL = re.compile(rf"(?P<sender>[^<>:]{{1,60}} <{_ADDRESS}>)\s*(?P<date>.*)")
_TIME = re.compile(r"\d:\d\d")
_WORD = re.compile(r"\w+")


@dataclass
class Message:
    sender: str | None = None
    date: str | None = None
    is_quoted: bool = False
    lines: list[Line] = field(default_factory=list)


class Part(NamedTuple):
    message: Message
    passage: Passage


_Opening = tuple[int, Message] | None
"""If a message starts at a line: how many lines introduce it, and who sent it when."""


def turns(text: str, start: int, end: int) -> list[Block] | None:
    """The blocks of `text[start:end]`, if it is a message or a thread."""
    if not _SIGN.search("\n" + text[start : min(end, start + HEAD)].lstrip("\ufeff")):
        return None
    head = list(_lines(text, start, min(end, start + HEAD)))
    if not any(line.text and _opening(head, i) for i, line in enumerate(head)):
        return None
    thread = parts(text, start, end, Message())
    blocks = []
    for (message, (kind, lines, mark, level)), is_repeat in zip(thread, repeats(thread)):
        first, last = lines[0], lines[-1]
        if kind == FURNITURE or is_repeat:
            blocks.append(Block(first.margin, last.end, FURNITURE))
            continue
        mark += first.start - first.margin
        block = Block(first.margin, last.end, kind, level, mark=mark)
        blocks.append(block._replace(speaker=message.sender, date=message.date))
        blocks += [Block(line.margin, line.start, FURNITURE) for line in lines[1:] if line.depth]
    return blocks


def parts(text: str, start: int, end: int, top: Message) -> list[Part]:
    """The passages of a thread in order, each with its message. It starts with that of `top`."""
    lines = list(_lines(text, start, end))
    messages, writing, thread = [top], {0: top}, []
    i = 0
    while i < len(lines):
        line = lines[i]
        if line.text and (opening := _opening(lines, i, top.sender)):
            count, message = opening
            following = [*_filled(lines, i + count), line][0]
            depth = max(line.depth, following.depth) if message.is_quoted else line.depth
            message.is_quoted |= depth > 0 or top.sender is not None
            writing = {d: m for d, m in writing.items() if d < depth} | {depth: message}
            messages.append(message)
            header = [line for line in lines[i : i + count] if line.text]
            thread.append(Part(message, Passage(FURNITURE, header)))
            i += count
            continue
        if line.depth not in writing:
            writing[line.depth] = Message(is_quoted=True)
            messages.append(writing[line.depth])
        writing[line.depth].lines.append(line)
        i += 1
    thread += [Part(m, passage) for m in messages for passage in passages(m.lines, m.sender)]
    return sorted(thread, key=lambda part: part.passage.lines[0].start)


def repeats(thread: Sequence[Part]) -> list[bool]:
    """Which passages only quote another. Of the copies, the one nearest to its writer counts."""
    seen: set[int] = set()
    result = [False] * len(thread)
    order = sorted(
        (message.is_quoted, message.sender is None, passage.lines[0].depth, i)
        for i, (message, passage) in enumerate(thread)
        if passage.kind != FURNITURE
    )
    for is_quoted, _, _, i in order:
        words = _WORD.findall(" ".join(line.text for line in thread[i].passage.lines).casefold())
        size = min(_SHINGLE, len(words))
        shingles = [hash(tuple(words[n : n + size])) for n in range(len(words) - size + 1)]
        known = {n + k for n, key in enumerate(shingles) if key in seen for k in range(size)}
        new = [word for n, word in enumerate(words) if n not in known]
        is_same = len(new) <= _CHANGED * len(words) and not any(map(str.isdigit, new))
        result[i] = is_same and (is_quoted or len(words) >= _OWN_WORDS)
        if not result[i]:
            seen.update(shingles)
    return result


def sender_name(field: str) -> str | None:
    """The name in a "From" field, else the address."""
    name, _, address = re.sub(r"\[mailto:|\((?=\S+@)", "<", field).partition("<")
    if comment := re.fullmatch(rf"{_ADDRESS} \((.+)\)", name.strip()):
        name = comment[1]
    name = " ".join(name.replace('"', " ").split()).strip("'* ")
    surname, comma, given = name.partition(", ")
    if comma and " " not in surname and given.istitle() and not given.endswith("."):
        name = f"{given} {surname}"
    return name or address.partition(">")[0].strip("]) ") or None


def _lines(text: str, start: int, end: int) -> Iterator[Line]:
    start += text.startswith("\ufeff", start, end)
    for number, match in enumerate(_LINE.finditer(text, start, end)):
        marks = match[1].lstrip()
        first, words = match.start(2), match[2].rstrip().replace("\xa0", " ")
        yield Line(number, first - len(marks), first, words, marks.count(">"))


def _filled(lines: Sequence[Line], i: int) -> list[Line]:
    """Those of the few lines from `i` on that are not blank."""
    return [line for line in lines[i : i + 4] if line.text]


def _opening(lines: Sequence[Line], i: int, reader: str | None = None) -> _Opening:
    text = lines[i].text
    if len(text) > _LONGEST_HEADER:
        return None
    if len(text) > 4 and _SEPARATOR.fullmatch(text):
        first = next((line.number for line in _filled(lines, i + 1)), i)
        header = _headers(lines, first) or _any_headers(lines, first, reader)
        return header and (first - i + header[0], replace(header[1], is_quoted=True))
    headers = _headers(lines, i) or _any_headers(lines, i, reader)
    return headers or _attribution(lines, i) or _webmail(lines, i)


def _headers(lines: Sequence[Line], i: int) -> _Opening:
    fields: dict[str, str] = {}
    key, count = "", 0
    for n, line in enumerate(lines[i : i + 30], 1) if ":" in lines[i].text[:30] else ():
        match = _FIELD.fullmatch(line.text)
        name = _field_name(match[1]) if match else None
        if name in fields or line.depth != lines[i].depth:
            break
        if match and name:
            key, count, fields[name] = name, n, match[2]
        elif n == count + 1 and key and key != "subject" and "@" in line.text:
            count = n  # a list of recipients that wraps
        elif line.text or not key or n > count + 1 or _ends_header(fields, lines, i + n):
            break
    sender, date = fields.get("from", ""), fields.get("date", "")
    # A memo has these too, and so has a timetable: "From: London", "To: Paris".
    if len(fields) < 2 or not ("@" in sender or ("subject" in fields and sender and date)):
        return None
    return count, Message(sender_name(sender), known_date(date))


def _any_headers(lines: Sequence[Line], i: int, reader: str | None) -> _Opening:
    """Fields in any language: the sender's first, one with the time, and one with an address or
    with the name of the `reader`, who answers it."""
    fields = {}
    for n, line in enumerate(lines[i : i + 12], 1):
        if match := _FIELD.fullmatch(line.text):
            fields[match[1].lower()], count = match[2], n
        elif line.text or not fields or (len(fields) > 3 and count == len(fields)):
            break
    if len(fields) < 3 or not FIELDS.isdisjoint(fields):
        return None
    sender, *rest = fields.values()
    date = next(filter(_DAY_AND_TIME.match, rest), None)
    is_mail = "@" in sender or any("@" in value or (reader and reader in value) for value in rest)
    return (count, Message(sender_name(sender), known_date(date))) if date and is_mail else None


def _ends_header(fields: dict[str, str], lines: Sequence[Line], after: int) -> bool:
    """Whether a blank line does. Some clients leave one between fields, and put "To" last."""
    goes_on = after < len(lines) and lines[after].text.startswith(("To: ", "Cc: "))
    return "subject" in fields and not goes_on


def _field_name(label: str) -> str | None:
    key = label.lower()
    if label.capitalize() in clients.FROM:
        return "from"
    if key in clients.DATE or key in clients.SUBJECT:
        return "date" if key in clients.DATE else "subject"
    return key if key in clients.OTHER or key.startswith("x-") else None


def _attribution(lines: Sequence[Line], i: int) -> _Opening:
    """A line like "On Monday at 9:00, Ann wrote:", which may wrap."""
    for count in (1, 2):
        wrapped = lines[i : i + count]
        if not wrapped[-1].text.endswith((":", "：")) or len(wrapped[-1].text) > _LONGEST_HEADER:
            continue
        text = " ".join(line.text for line in wrapped)
        is_over_quote = any(line.depth > wrapped[0].depth for line in _filled(lines, i + count)[:1])
        for pattern in _ATTRIBUTIONS:
            match = pattern.fullmatch(text)
            if match and (is_over_quote or "@" in text or _TIME.search(match["date"])):
                return count, Message(sender_name(match["sender"]), known_date(match["date"]), True)
        match = _BARE_ATTRIBUTION.fullmatch(text) if count == 1 and is_over_quote else None
        is_whole = count == 1 or _DAY_AND_TIME.match(wrapped[0].text)
        if match := match or (_ANY_ATTRIBUTION.fullmatch(text) if is_whole else None):
            return count, Message(sender_name(match["sender"]), None, True)
    return None


def _webmail(lines: Sequence[Line], i: int) -> _Opening:
    """Lines like "Ann <ann@example.org>", the time, and "to me", as copied from a browser."""
    if "@" not in lines[i].text or not (match := _WEBMAIL.fullmatch(lines[i].text)):
        return None
    rest = [(line.number + 1 - i, line.text) for line in _filled(lines, i + 1)]
    count, date = (1, match["date"]) if match["date"] or not rest else rest.pop(0)
    if len(date) > 60 or not _TIME.search(date):
        return None
    if rest and rest[0][1].startswith(("to ", "To:")):
        count = rest[0][0]
    return count, Message(sender_name(match["sender"]), known_date(date.partition("(")[0]))
