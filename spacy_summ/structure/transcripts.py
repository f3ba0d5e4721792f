"""Who speaks when, in a transcript that is plain text."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from statistics import fmean
from typing import NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS

from ..lang.en.conversation import CHAT_NAME, FIELDS, HOSTS, NOTICE, PARTICLES, PERSONAL, POSTS
from .document import FURNITURE, PARAGRAPH, TURN, Block
from .sentences import ends_sentence

HEAD = 4000  # characters; a transcript's first turn starts within them
CLOCK = r"\d{1,3}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,3})?"

_LONGEST_NAME = 6  # words
_SAMPLE = 200  # speeches
_SHORT_LINE = 100  # characters
_LONG_TURN = 1000  # characters, on average; further apart, labels are a report's running header
_SPOKEN = 0.02  # share of words like "I" and "you": talk has 6-12%, news and papers under 2%

_DAY = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}[.,]? (?:[^\W\d]{1,3} )?"  # as chats are exported
_SPAN = rf"(?P<time>{CLOCK}|(?(day)\d\d?\.\d\d|(?!)))(?: ?--?>? ?{CLOCK})?"
_STAMP = rf"[\[(]?(?P<day>{_DAY})?{_SPAN}(?P<half>\s?[APap]\.?\s?[Mm]\b\.?)?[\])]?"
_LATER_STAMP = rf"[\[(]?(?P<later>{CLOCK})[\])]?"
_NAME = r"(?P<name>[^\s:：*#>|`•({-][^\n:：]{0,58}?)"
_ASIDE = r"(?: [(\[][^\d\n:][^\n:]{0,110}[)\]])?"
_CAPITAL = f"[{''.join(filter(str.isupper, map(chr, range(0x530))))}]"
_LINE = r"\n[ \t]*+"
_END = r"[ \t]*(?=\n)"
# Each starts with a line break, which the search for it runs through quickly.
_BEFORE_COLON = re.compile(
    rf"{_LINE}(?=[^\n:：]{{1,170}}+[:：])(?:{_STAMP}[ \t–-]+)?+\**{_NAME}{_ASIDE}"
    rf"(?:[ \t]+{_LATER_STAMP})?\**(?: ?:\**(?=\s)|：)(?:[ \t]*[\[(](?P<last>{CLOCK})[\])])?"
)
_BEFORE_TIME = re.compile(
    rf"{_LINE}(?=[^\n:]{{1,170}}+:\d)\[?{_NAME}\]?{_ASIDE}[ \t|•–-]+{_STAMP}{_END}"
)
_AFTER_TIME = re.compile(rf"{_LINE}{_STAMP}(?:[ \t|–-]+|[ \t]*\n){_NAME}{_ASIDE}{_END}")
_IN_ANGLES = re.compile(rf"{_LINE}{_STAMP} +<[ @+]*+(?P<name>[^\s<>]{{1,30}}) *+>(?= )")
_ALONE = re.compile(
    rf"{_LINE}(?={_CAPITAL}[^\n]{{1,120}}+(?<![.?!:,])\n)"
    rf"(?P<name>(?:{_CAPITAL}[\w.'’-]*+ (?:{PARTICLES} )*){{0,3}}{_CAPITAL}[\w'’-]++)"
    rf"(?P<post>(?: [–—-]{{1,2}}|,) [^\n]{{2,90}}[^\n.?!:,\s]| \([^\n]{{2,90}}\))?{_END}"
)
_PLAIN_NAME = re.compile(r"[^\W\d_](?:[\w.,'’&/#@ -]*\w)?|\+\d[\d ()-]+")
_QUOTING = re.compile(  # after the quote comes nothing, or a few words with an emoji
    r"[^\"“„«「]{0,30}[\"“„«「] ?(.{4,}?)(?:\.\.\.|…)? ?[\"”“»」](?:.{0,15}[^\0-\u2100].{0,15})?"
)
_UNPRINTED = re.compile(r"[\ufeff\xa0\u200e\u200f\u202a-\u202f\u2066-\u2069]|\x1b\[[\d;]*m")
_CHAT_NAME = re.compile(CHAT_NAME)
_EVENT = re.compile(rf"\[?(?:{_DAY}{CLOCK}[^-\]]{{0,7}}[-\]]|{CLOCK}\]? (?:\*+|-!-)) ")
_TIMED_LINE = re.compile(_LINE + _STAMP)
_LONE_STAMP = re.compile(_STAMP)
_ASIDE_LINE = re.compile(rf"{_STAMP}|[\[(<][^\n\])>]{{1,60}}[\])>]|{NOTICE}")
_LINES = re.compile(r"\S[^\n]*")
_WORD = re.compile(r"[^\W\d_]+")


class Label(NamedTuple):
    start: int
    end: int
    speaker: str
    time: float | None
    is_vouched: bool
    """By a time, a post or a host's title, which headings and fields do not have."""
    is_plain: bool
    """Names show a transcript if they are plain or recur. In one, any name starts a turn."""


def turns(text: str, start: int, end: int) -> list[Block] | None:
    """The blocks of `text[start:end]`, if it is a transcript."""
    head = _padded(text[start : min(end, start + HEAD)])
    body = ""
    for sign, pattern, is_transcript in _STYLES:
        if sign.search(head) and next(_labels(head, pattern), None):
            body = body or _padded(text[start:end])
            labels = list(_labels(body, pattern))
            counts = Counter(label.speaker for label in labels if pattern is _BEFORE_COLON)
            plain = [label for label in labels if label.is_plain or counts[label.speaker] > 1]
            starts_early = len(plain) > 1 and plain[0].start < max(0.3 * len(body), 300)
            if starts_early and is_transcript(body, plain):
                labels = [label for label in labels if _starts_turn(body, label)]
                return [b.moved(start - 1) for b in _blocks(body, labels, pattern is _ALONE)]
    return None


def seconds(clock: str) -> float:
    parts = clock.replace(",", ".").split(":")
    return round(sum(float(part) * 60**i for i, part in enumerate(reversed(parts))), 3)


def opening_label(line: str, is_expected: bool = False) -> Label | None:
    """The "Ann:" that `line` starts with. Where one `is_expected`, anything may be a name."""
    label = next(_labels(_padded(line), _BEFORE_COLON), None)
    if not label and is_expected and 0 < (end := line.find(": ")) < _SHORT_LINE:
        return Label(0, end + 1, line[:end].strip(), None, False, False)
    return label and label._replace(start=0, end=label.end - 1)


def _padded(text: str) -> str:
    """With a line break on each side, and only one kind of them. Offsets are one higher."""
    if "\r" in text:
        text = text.replace("\r\n", " \n").replace("\r", "\n")
    if not text.isascii() or "\x1b" in text:  # a terminal's colour codes
        text = _UNPRINTED.sub(lambda match: " " * len(match[0]), text)
    return f"\n{text}\n"


def _labels(body: str, pattern: re.Pattern) -> Iterator[Label]:
    for match in pattern.finditer(body):
        fields = match.groupdict()
        name = " ".join(fields["name"].split())
        name = (chat[1] if (chat := _CHAT_NAME.fullmatch(name)) else name).strip("~[] ") or name
        clock = fields.get("time") or fields.get("later") or fields.get("last")
        is_plain = _is_name(name) and (pattern is not _ALONE or _is_person(name))
        is_timed = bool(clock) and pattern in (_BEFORE_COLON, _IN_ANGLES)
        is_plain |= is_timed and bool(fields["day"])
        if is_plain or (pattern is not _ALONE and _may_be_name(name, is_timed)):
            is_time_of_day = fields.get("day") or fields.get("half")
            time = seconds(clock) if clock and not is_time_of_day else None
            is_vouched = bool(clock or fields.get("post") or name.lower() in HOSTS)
            start = match.end() - len(match[0].lstrip())
            yield Label(start, match.end(), name, time, is_vouched, is_plain)


def _is_name(name: str) -> bool:
    words = name.split()
    if len(words) > _LONGEST_NAME or not _PLAIN_NAME.fullmatch(name):
        return False
    if len(words) > 2 and (words[0].islower() or words[-1].islower()):
        return False  # "She told the court:"
    letters = [word.lower() for word in _WORD.findall(name)]
    if len(letters) > 1 and len(letters[-1]) == 1:  # "Speaker A", but not "Option A"
        letters.pop()
    return not letters or letters[-1] not in FIELDS


def _may_be_name(name: str, is_timed: bool) -> bool:
    """Such as "Karim T.", "Tom Price", "4B" or "🌻": anything but a clause or a field."""
    words = name.split()
    is_clause = len(words) > 1 and any(w in STOP_WORDS for w in [words[0].lower(), *words[1:]])
    is_field = FIELDS.issuperset(_WORD.findall(name.lower()) or [name]) or "=" in name
    return len(words) <= _LONGEST_NAME and (is_timed or not (is_clause or is_field))


def _starts_turn(body: str, label: Label) -> bool:
    """An odd name does not if a wrap put it there, or if it only leads in to a list."""
    if label.is_plain or label.is_vouched:
        return True
    line = body[body.rfind("\n", 0, label.start - 1) + 1 : label.start].strip()
    is_wrap = len(line) > 50 and not ends_sentence(line) and label.speaker[0].islower()
    is_said = body[label.end : label.end + 3].strip(" \t")[:1] != "\n"
    return not is_wrap and (is_said or not label.speaker.split()[-1].islower())


def _is_person(name: str) -> bool:
    words = name.lower().split()
    return POSTS.isdisjoint(words) and (len(words) > 1 or words[0] in HOSTS)


def _speeches(body: str, labels: list[Label]) -> list[str]:
    ends = [label.start for label in labels[1:]] + [len(body)]
    return [body[label.end : end].strip() for label, end in zip(labels, ends)]


def _spoken_share(speeches: list[str]) -> float:
    """The share of them that say "I" and "you" as often as talk does."""
    sample = [_WORD.findall(speech[:1000].lower()) for speech in speeches[:_SAMPLE]]
    return fmean(sum(word in PERSONAL for word in words) > _SPOKEN * len(words) for words in sample)


def _is_dialogue(body: str, labels: list[Label]) -> bool:
    """Not a glossary, a form, or an article that quotes a few lines."""
    speeches = _speeches(body, labels)
    if not _has_sentences(speeches):
        return False
    if _is_vouched(labels):
        return True
    counts = Counter(label.speaker for label in labels)
    is_hosted = any(label.is_vouched for label in labels)
    is_exchange = 1 < len(counts) <= 0.75 * len(labels)
    openings = [speech.partition("\n\n")[0] for speech in speeches]
    is_talk = len(labels) > 2 and _spoken_share(openings) > 0.6
    names = (match["name"] for match in _BEFORE_COLON.finditer(body, labels[0].start - 1))
    fields = sum(_PLAIN_NAME.fullmatch(name) is not None for name in names) - len(labels)
    if fields >= len(labels) / 2 or len(counts) == 1:
        return False
    if sum(map(len, openings)) > 0.6 * sum(map(len, speeches)) and _is_dense(openings[:_SAMPLE]):
        return is_talk or ((is_exchange or is_hosted) and len(body) < _LONG_TURN * len(labels))
    # Speeches of many paragraphs, or an article with a few labelled lines?
    return is_talk and (is_hosted or (is_exchange and len(speeches[-1]) < 0.5 * len(body)))


def _is_dense(openings: list[str]) -> bool:
    """Few lines go without a label, unless they are wraps."""
    lines = [line.rstrip() for opening in openings for line in opening.split("\n")[:-1]]
    return sum(map(ends_sentence, lines)) <= max(len(openings) / 2, len(lines) / 3)


def _has_sentences(speeches: list[str]) -> bool:
    return fmean(map(ends_sentence, speeches[:_SAMPLE])) > 1 / 3 or _spoken_share(speeches) > 0.25


def _is_vouched(labels: list[Label]) -> bool:
    """Most have a time, and unlike in a programme of talks, someone speaks again."""
    is_timed = sum(label.is_vouched for label in labels) > 0.8 * len(labels)
    return is_timed and len({label.speaker for label in labels}) < len(labels)


def _is_recording(body: str, labels: list[Label]) -> bool:
    speeches = _speeches(body, labels)
    return (_is_vouched(labels) or _spoken_share(speeches) > 0.6) and _has_sentences(speeches)


def _is_named_recording(body: str, labels: list[Label]) -> bool:
    """In pasted captions, a short line after a time passes for a name, but only now and then."""
    return len(labels) > 0.7 * len(_TIMED_LINE.findall(body)) and _is_recording(body, labels)


def _is_call(body: str, labels: list[Label]) -> bool:
    """Bare names look like headings, so they must come again, each time over what is said."""
    said = [pair for pair in zip(labels, _speeches(body, labels)) if pair[1]][:_SAMPLE]
    counts = Counter(label.speaker for label, _ in said)
    known = [speech for label, speech in said if label.is_vouched or counts[label.speaker] > 1]
    is_hosted = any(name.lower() in HOSTS for name in counts)
    return (
        len(known) > max(2, (0.4 if is_hosted else 0.75) * len(said))
        and 1 < len(counts) <= (1 if is_hosted else 0.75) * len(said)
        and _spoken_share(known) > 0.6
        and fmean(map(ends_sentence, known)) > 0.5
    )


_HAS_TIME = re.compile(r":\d")
# Each with a sign that most prose lacks, which is quicker to look for than its labels.
_STYLES: list[tuple[re.Pattern, re.Pattern, Callable[[str, list[Label]], bool]]] = [
    (_HAS_TIME, _BEFORE_TIME, _is_recording),
    (re.compile("[:：]"), _BEFORE_COLON, _is_dialogue),
    (_HAS_TIME, _AFTER_TIME, _is_named_recording),
    (re.compile("> "), _IN_ANGLES, _is_recording),
    (re.compile(r"\n(?<=[^.\n\"”?!]\n)"), _ALONE, _is_call),
]


def _blocks(body: str, labels: list[Label], has_posts: bool) -> Iterator[Block]:
    """A turn for each paragraph that someone says. What stands before the first is nobody's."""
    ends = [label.start for label in labels] + [len(body)]
    stamp = None
    for label, end in zip([None, *labels], ends):
        speaker = label and label.speaker
        time = label.time if label and label.time is not None else stamp
        opening = label.start if label else None  # until it is part of a block
        stamp = None
        for first, last, is_speech in _paragraphs(body, label.end if label else 0, end):
            words = body[first:last]
            if match := _LONE_STAMP.fullmatch(words):
                stamp = time = seconds(match["time"])
            if label is None or has_posts:  # a title, a list of those present, a post
                is_speech = is_speech and (len(words) > _SHORT_LINE or ends_sentence(words))
            if is_speech:
                start = first if opening is None else opening
                kind = TURN if label else PARAGRAPH
                yield Block(start, last, kind, speaker=speaker, time=time, mark=first - start)
                opening = stamp = None
            elif opening is None:
                yield Block(first, last, FURNITURE)
        if opening is not None:
            yield Block(opening, opening + len(body[opening:end].rstrip()), FURNITURE)


def _paragraphs(body: str, start: int, end: int) -> list[tuple[int, int, bool]]:
    """Each with whether it may be speech, and not a time, "[laughs]" or a title."""
    spans: list[tuple[int, int, bool]] = []
    for match in _LINES.finditer(body, start, end):
        line, first = match[0].rstrip(), match.start()
        is_aside = len(line) < _SHORT_LINE and (
            _ASIDE_LINE.fullmatch(line) or _is_title(line) or _is_reaction(body, line, first)
        )
        is_speech = not (is_aside or _EVENT.match(line))  # "Ann added Bo"
        if is_speech and spans and spans[-1][2] and body.count("\n", spans[-1][1], first) < 2:
            first = spans.pop()[0]
        spans.append((first, match.start() + len(line), is_speech))
    return spans


def _is_reaction(body: str, line: str, start: int) -> bool:
    """A chat's 'Reacted to "We ship..." with 👍', in any language: it quotes a message's start."""
    match = _QUOTING.fullmatch(line)
    if not match or len(line.replace(match[1], "").split()) > 7:
        return False
    earlier = body[max(start - 50_000, 0) : start]
    return any(gap + match[1] in earlier for gap in (": ", "\t", "\n"))


def _is_title(line: str) -> bool:
    """Someone's, as "Finance Director" is, or a part's, as "Questions and Answers"."""
    if not line[0].isupper() or ends_sentence(line):
        return False
    words = _WORD.findall(line)
    is_capitalized = all(word[0].isupper() or len(word) < 4 for word in words)
    is_part = len(words) > 1 and words[-1].lower() in FIELDS
    return is_capitalized and (is_part or not POSTS.isdisjoint(map(str.lower, words)))
