"""Who speaks when, in a transcript that is plain text."""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from ..lang.en.conversation import FIELDS, HOSTS, NOTICE, PERSONAL, POSTS
from . import speakers
from .document import FURNITURE, PARAGRAPH, TURN, Block
from .sentences import ends_sentence
from .speakers import AFTER_TIME, ALONE, BEFORE_COLON, EVENT, STAMP, Label, find_labels, seconds

HEAD = 4000  # characters; a transcript's first turn starts within them

_SAMPLE = 200  # speeches
_SHORT_LINE = 100  # characters
_LONG_TURN = 1000  # characters, on average; further apart, labels are a report's running header
_SPOKEN = 0.02  # share of words like "I" and "you": talk has 6-12%, news and papers under 2%

_QUOTING = re.compile(  # after the quote comes nothing, or a few words with an emoji
    r"[^\"“„«「]{0,30}[\"“„«「] ?(.{4,}?)(?:\.\.\.|…)? ?[\"”“»」](?:.{0,15}[^\0-\u2100].{0,15})?"
)
_ASIDE_LINE = re.compile(rf"{STAMP}|[\[(<][^\n\])>]{{1,60}}[\])>]|{NOTICE}")
_TIMED_LINE = re.compile(rf"\n[ \t]*+{STAMP}")
_LONE_STAMP = re.compile(STAMP)
_WORD = re.compile(r"[^\W\d_]+")
_LINES = re.compile(r"\S[^\n]*")
# Each style of label, with a sign that most prose lacks and that is quicker to look for.
_STYLES = {
    speakers.BEFORE_TIME: re.compile(r":\d"),
    BEFORE_COLON: re.compile("[:：]"),
    AFTER_TIME: re.compile(r":\d"),
    speakers.IN_ANGLES: re.compile("> "),
    ALONE: re.compile(r"\n(?<=[^.\n\"”?!]\n)"),
}


def turns(text: str, start: int, end: int) -> list[Block] | None:
    """The blocks of `text[start:end]`, if it is a transcript."""
    head = speakers.padded(text[start : min(end, start + HEAD)])
    body = ""
    for pattern, sign in _STYLES.items():
        if sign.search(head) and next(find_labels(head, pattern), None):
            body = body or speakers.padded(text[start:end])
            labels = list(find_labels(body, pattern))
            counts = Counter(label.speaker for label in labels if pattern is BEFORE_COLON)
            plain = [label for label in labels if label.is_plain or counts[label.speaker] > 1]
            starts_early = len(plain) > 1 and plain[0].start < max(0.3 * len(body), 300)
            if starts_early and _is_transcript(body, plain, pattern):
                labels = [label for label in labels if _starts_turn(body, label)]
                return [b.moved(start - 1) for b in _blocks(body, labels, pattern is ALONE)]
    return None


def _starts_turn(body: str, label: Label) -> bool:
    """An odd name does not if a wrap put it there, or if it only leads in to a list."""
    if label.is_plain or label.is_vouched:
        return True
    line = body[body.rfind("\n", 0, label.start - 1) + 1 : label.start].strip()
    is_wrap = len(line) > 50 and not ends_sentence(line) and label.speaker[0].islower()
    is_said = body[label.end : label.end + 3].strip(" \t")[:1] != "\n"
    return not is_wrap and (is_said or not label.speaker.split()[-1].islower())


def _spoken_share(speeches: list[str]) -> float:
    """The share of them that say "I" and "you" as often as talk does."""
    sample = [_WORD.findall(speech[:1000].lower()) for speech in speeches[:_SAMPLE]]
    return fmean(sum(word in PERSONAL for word in words) > _SPOKEN * len(words) for words in sample)


def _is_transcript(body: str, labels: list[Label], pattern: re.Pattern) -> bool:
    ends = [label.start for label in labels[1:]] + [len(body)]
    speeches = [body[label.end : end].strip() for label, end in zip(labels, ends)]
    if pattern is ALONE:
        return _is_call([pair for pair in zip(labels, speeches) if pair[1]][:_SAMPLE])
    # In pasted captions, a short line after a time passes for a name, but only now and then.
    if pattern is AFTER_TIME and len(labels) <= 0.7 * len(_TIMED_LINE.findall(body)):
        return False
    if fmean(map(ends_sentence, speeches[:_SAMPLE])) <= 1 / 3 and _spoken_share(speeches) <= 0.25:
        return False
    # Most have a time, and unlike in a programme of talks, someone speaks again.
    is_timed = sum(label.is_vouched for label in labels) > 0.8 * len(labels)
    if is_timed and len({label.speaker for label in labels}) < len(labels):
        return True
    if pattern is BEFORE_COLON:
        return _is_dialogue(body, labels, speeches)
    return _spoken_share(speeches) > 0.6


def _is_dialogue(body: str, labels: list[Label], speeches: list[str]) -> bool:
    """Not a glossary, a form, or an article that quotes a few lines."""
    voices = len({label.speaker for label in labels})
    names = (match["name"] for match in BEFORE_COLON.finditer(body, labels[0].start - 1))
    fields = sum(speakers.PLAIN_NAME.fullmatch(name) is not None for name in names) - len(labels)
    if fields >= len(labels) / 2 or voices == 1:
        return False
    is_hosted = any(label.is_vouched for label in labels)
    is_exchange = voices <= 0.75 * len(labels)
    openings = [speech.partition("\n\n")[0] for speech in speeches]
    is_talk = len(labels) > 2 and _spoken_share(openings) > 0.6
    # Few lines go without a label, unless they are wraps.
    lines = [line.rstrip() for opening in openings[:_SAMPLE] for line in opening.split("\n")[:-1]]
    is_dense = sum(map(ends_sentence, lines)) <= max(min(len(labels), _SAMPLE) / 2, len(lines) / 3)
    if is_dense and sum(map(len, openings)) > 0.6 * sum(map(len, speeches)):
        return is_talk or ((is_exchange or is_hosted) and len(body) < _LONG_TURN * len(labels))
    # Speeches of many paragraphs, or an article with a few labelled lines?
    return is_talk and (is_hosted or (is_exchange and len(speeches[-1]) < 0.5 * len(body)))


def _is_call(said: list[tuple[Label, str]]) -> bool:
    """Bare names look like headings, so they must come again, each time over what is said."""
    counts = Counter(label.speaker for label, _ in said)
    known = [speech for label, speech in said if label.is_vouched or counts[label.speaker] > 1]
    is_hosted = any(name.lower() in HOSTS for name in counts)
    return (
        len(known) > max(2, (0.4 if is_hosted else 0.75) * len(said))
        and 1 < len(counts) <= (1 if is_hosted else 0.75) * len(said)
        and _spoken_share(known) > 0.6
        and fmean(map(ends_sentence, known)) > 0.5
    )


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
        # What shares a line with its speaker's label is said.
        is_title = body.find("\n", start, first) >= 0 and _is_title(line)
        is_aside = len(line) < _SHORT_LINE and (
            is_title or _ASIDE_LINE.fullmatch(line) or _is_reaction(body, line, first)
        )
        is_speech = not (is_aside or EVENT.match(line))  # "Ann added Bo"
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
    if len(line) >= _SHORT_LINE or not line[0].isupper() or ends_sentence(line):
        return False
    words = _WORD.findall(line)
    is_capitalized = all(word[0].isupper() or len(word) < 4 for word in words)
    is_part = len(words) > 1 and words[-1].lower() in FIELDS
    return is_capitalized and (is_part or not POSTS.isdisjoint(map(str.lower, words)))
