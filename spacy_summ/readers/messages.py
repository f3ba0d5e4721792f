"""Mail as .eml and .mbox: each message once, for whoever wrote it."""

import re
import warnings
from collections.abc import Iterator, Sequence
from email import message_from_bytes, policy
from typing import Any, NamedTuple

from ..errors import SummarizerError
from ..lang.mail_clients import REPLY_PREFIX
from ..structure.dates import known_date
from ..structure.document import FURNITURE, HEADING, ROW, Document, Writer
from ..structure.mail import Message, parts, repeats, sender_name
from ..structure.tables import cells, row_text
from . import markup
from .blocks import Piece
from .libraries import reading
from .streams import MAX_DEPTH, codec_of, decode, too_deep, too_large

# `mailbox.mbox` needs a file on disk, and takes any line that starts with "From " for a message.
_ENVELOPE = re.compile(
    rb"^From (?=.{0,300}\n)(?:.* \w{3} +\d\d? \d\d?:\d\d.*\d{4}.*\n(?=[\w-]+:)"
    rb"|.*\n(?=(?:[\w-]+:.*\n(?:[ \t].*\n)*+)*?(?i:from|message-id):.*@))",
    re.MULTILINE,
)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
# RFC 2045 allows spaces after a soft line break and an encoding's name, and `email` misreads them.
_PADDED = re.compile(rb"(?im)(=|^Content-Transfer-Encoding: *[\w-]+)[ \t]++(?=\r?\n)")
_PREFIXES = re.compile(rf"(?:(?:{REPLY_PREFIX}) ?: *|\[[^\]]{{1,30}}\] *(?=\S))*", re.IGNORECASE)
_LINK_TARGET = re.compile(r"(?<=\S)<(?:https?|mailto):[^\s<>]*>|\[(?:cid|image):[^\[\]\n]*\]")
_FLOWED_LINE = re.compile(r"^(>*) ?(.*)", re.MULTILINE)
_WORD = re.compile(r"\w+")
_STRAY_BYTES = {0xDC00 + n: bytes([n]).decode("cp1252", "replace") for n in range(128, 256)}
_HEADERS = ("from", "date", "subject")
_SHARED = 0.8  # of the HTML's words; a plain version may lack those of pictures and buttons


class Mail(NamedTuple):
    sender: str | None
    date: str | None
    subject: str
    """Without "Re:"."""
    body: str


def read_mail(data: bytes, name: str, max_chars: int, encoding: str | None) -> Document:
    mails = _read_all(data, name, max_chars, encoding)
    if mails and not any(mail.sender or mail.subject for mail in mails):
        raise SummarizerError(
            f"{name} has no mail header, such as 'From:'. "
            "If it is plain text, give --input-format text."
        )
    if all(mail.date for mail in mails):
        mails.sort(key=lambda mail: mail.date or "")
    elif len(mails) > 1:
        number = 1 + [mail.date for mail in mails].index(None)
        message = f"{name}: message {number} has no date that can be read"
        warnings.warn(f"{message}, so the messages keep the order of the file.", stacklevel=2)
    threads: dict[str, list[Mail]] = {}
    for mail in mails:
        threads.setdefault(mail.subject.casefold(), []).append(mail)
    writer = Writer()
    for thread in threads.values():
        if len(threads) > 1:
            writer.add(HEADING, thread[0].subject or "(no subject)", "# ", level=1)
        _write(writer, thread)
    title = mails[0].subject if len(threads) == 1 else None
    return writer.document(title or None, mails[-1].date if mails else None)


def _read_all(data: bytes, name: str, max_chars: int, encoding: str | None) -> list[Mail]:
    """One message that cannot be read does not spoil a mailbox."""
    mails: list[Mail] = []
    size, sources = 0, _sources(data, name, encoding)
    errors = []
    for number, source in enumerate(sources, 1):
        where = f"{name}, message {number}" if len(sources) > 1 else name
        try:
            with reading(where, "mail"):
                messages = _messages(message_from_bytes(source, policy=policy.default), where)
                new = [_mail(message, where, encoding) for message in messages]
        except SummarizerError as error:
            errors.append(error)
            continue
        mails += new
        if (size := size + sum(len(mail.body) for mail in new)) > 4 * max_chars:
            raise too_large(name, max_chars)  # even if most of it is quotes
    if errors and not mails:
        raise errors[0]
    if errors:
        warnings.warn(f"Left out {len(errors)} message(s). The first: {errors[0]}", stacklevel=2)
    return mails


def _sources(data: bytes, name: str, encoding: str | None) -> list[bytes]:
    if b"\0" in data[:4]:  # UTF-16, as an editor may save it
        data = decode(data, name, encoding).encode()
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    data = _PADDED.sub(rb"\1", data)
    if not _ENVELOPE.match(data):
        return [data] if data else []
    return [_ESCAPED_FROM.sub(rb"\1", source) for source in _ENVELOPE.split(data)[1:]]


def _messages(part: Any, name: str, depth: int = 0, is_message: bool = True) -> Iterator[Any]:
    """A message, and those that are attached to it."""
    if depth > MAX_DEPTH:
        raise too_deep(name)
    if is_message:
        yield part
    for child in part.get_payload() if part.is_multipart() else ():
        yield from _messages(child, name, depth + 1, part.get_content_type() == "message/rfc822")


def _mail(message: Any, name: str, encoding: str | None) -> Mail:
    sender, date, subject = (_header(message, key, name, encoding) for key in _HEADERS)
    subject = _PREFIXES.sub("", " ".join(subject.split()), count=1)
    return Mail(sender_name(sender), known_date(date), subject, _body(message, name, encoding))


def _header(message: Any, key: str, name: str, encoding: str | None) -> str:
    """Read as free text, since the parser of addresses fails on many that people send."""
    raw = next((value for label, value in message.raw_items() if label.lower() == key), "")
    text = _decoded(raw.encode("utf-8", "surrogateescape"), name, encoding)[:1000]
    return str(policy.default.header_factory("subject", " ".join(text.split())))


def _body(part: Any, name: str, encoding: str | None) -> str:
    """Some clients cut the text in parts, around each picture."""
    kind = part.get_content_type()
    if part.get_content_disposition() == "attachment":
        return ""
    if kind in ("text/plain", "text/html"):
        codec = encoding or codec_of(part.get_content_charset(""))
        text = _decoded(part.get_payload(decode=True) or b"", name, codec)
        if kind == "text/html":
            text = "\n\n".join(map(_quoted, markup.pieces(markup.parse(text))))
        elif str(part.get_param("format")).lower() == "flowed":
            text = _unflowed(text, str(part.get_param("delsp")).lower() == "yes")
        return _LINK_TARGET.sub("", text).strip("\n")
    if part.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise SummarizerError(f"{name} has an encrypted message. Save it decrypted.")
    if not kind.startswith("multipart/"):
        return ""
    if not part.is_multipart():
        raise ValueError("its parts cannot be told apart")
    texts = [*filter(str.strip, (_body(child, name, encoding) for child in part.get_payload()))]
    return _best(texts) if texts and kind == "multipart/alternative" else "\n\n".join(texts)


def _decoded(data: bytes, name: str, codec: str | None) -> str:
    """Lists and gateways add a few bytes in an encoding of their own, mostly Windows-1252."""
    try:
        return decode(data, name, codec)
    except SummarizerError:
        text = data.decode(codec or "utf-8", "surrogateescape").translate(_STRAY_BYTES)
    text = decode(text.encode(), name)
    warnings.warn(f"{name} has bytes that are not in its encoding.", stacklevel=2)
    return text


def _best(versions: list[str]) -> str:
    """The first, which is plain text and has the clearest quotes, unless it is only a stand-in
    for the last or has lost its tables."""
    first, last = (set(_WORD.findall(text.lower())) for text in (versions[0], versions[-1]))
    is_whole = len(first & last) >= _SHARED * len(last)
    return versions[0] if is_whole and "\n|" not in "\n" + versions[-1] else versions[-1]


def _unflowed(text: str, deletes_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on, and a space that starts a line is padding."""
    lines: list[tuple[str, list[str]]] = []
    goes_on = False
    for quotes, line in _FLOWED_LINE.findall(text):
        if not goes_on or quotes != lines[-1][0] or line == "-- " or not line:
            lines.append((quotes, []))
        goes_on = line.endswith(" ") and line != "-- "
        lines[-1][1].append(line[:-1] if goes_on and deletes_space else line)
    # After a no-break space, a ">" is text and not a quote.
    return "\n".join(f"{quotes}\xa0{''.join(parts)}" for quotes, parts in lines)


def _quoted(piece: Piece) -> str:
    lines = [piece.mark * (piece.kind != HEADING) + piece.text]
    if piece.kind == ROW and piece.level == 0:
        lines.append(row_text("---" for _ in cells(piece.text)))
    return "\n".join("> " * piece.quotes + line for line in lines)


def _write(writer: Writer, thread: Sequence[Mail]) -> None:
    """Messages that are only quoted again are left out, with their headers and signatures."""
    tops = [Message(mail.sender, mail.date) for mail in thread]
    bodies = [parts(mail.body, 0, len(mail.body), top) for mail, top in zip(thread, tops)]
    is_repeat = iter(repeats([part for body in bodies for part in body]))
    for mail, top, body in zip(thread, tops, bodies):
        new = [part for part in body if not next(is_repeat)]
        said = {id(top), *(id(part.message) for part in new if part.passage.kind != FURNITURE)}
        fields = {"From": mail.sender, "Date": mail.date, "Subject": mail.subject}
        writer.add(FURNITURE, "\n".join(f"{k}: {v}" for k, v in fields.items() if v))
        for message, (kind, lines, mark, level) in new:
            text = "\n".join(line.text for line in lines)
            if id(message) in said and kind == FURNITURE:
                writer.add(kind, text)
            elif id(message) in said:
                sender, date = message.sender, message.date
                writer.add(kind, text[mark:], text[:mark], level=level, speaker=sender, date=date)
