"""WebVTT and SRT: cues joined into turns, each with its speaker and time."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from html import unescape
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..errors import SummarizerError
from ..structure.document import TURN, Document, Writer
from ..structure.pauses import Word, cues, is_punctuated, units
from ..structure.sentences import ends_sentence
from ..structure.speakers import BEFORE_COLON, CLOCK, Label, find_labels, padded, seconds

_TIMING = re.compile(rf"[ \t]*({CLOCK}) *--?> *({CLOCK}).*")
_NO_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_BLANK_LINE = re.compile(r"\n\s*\n")
_VOICE = re.compile(r"</?v(?:\.[^\s<>]*)?(?:[ \t]([^<>]*))?>")
_WORD_TIME = re.compile(rf"<({CLOCK})>")
_TAG = re.compile(  # SRT has no escapes, so any other "<" is text
    r"<rt>[^<]*|</?(?i:[a-z]+(?:\.[^\s<>]*)?/?|(?:font|span|lang) [^<>]*)>|\{\\[^{}]*\}"
)
# Inside a line, more than a word in brackets is an editor's addition.
_SOUND = re.compile(
    r"^\[[^\[\]]{1,40}\](?!:)|\[[^\[\]\d]{1,40}\]$|\[[^\W\d]{1,20}\](?!:)|[♪♫]|^\([^()]{1,40}\)$"
)
_NEW_VOICE = re.compile(r"(?:>>+|[-–—](?![\d-]))\s*")
_BRACKETED_NAME = re.compile(r"[\[(][A-Z][^\[\]()]{0,40}[\])] *[A-Z]")
_WORD_SECONDS = 0.35  # about what a word takes to say
_CONTIGUOUS = 1.0  # seconds
_LONG_PAUSE = 3.0  # seconds; it starts a paragraph
_INTERJECTION = 3  # words
_LONGEST_NAME = 100  # characters


class Line(NamedTuple):
    cue: int
    start: float
    end: float
    speaker: str | None
    is_new_voice: bool
    text: str
    """With the times of its words, if it has them."""


class Turn(NamedTuple):
    speaker: str | None
    words: list[Word]


def read_captions(source: str, name: str) -> Document:
    payloads = list(_payloads(source))
    is_header = map(_NO_CUE.match, _BLANK_LINE.split(source.strip()))
    if not payloads and source.strip() and not all(is_header):
        raise SummarizerError(
            f"{name} has no cue, a line such as '00:00:01.000 --> 00:00:04.000'. "
            "If it is plain text, give --input-format text."
        )
    lines = [line for number, cue in enumerate(payloads) for line in _lines(number, *cue)]
    turns = _turns(_with_speakers(lines))
    has_stops = is_punctuated([word for turn in turns for word in turn.words])
    writer = Writer()
    for turn in turns:
        mark = f"{turn.speaker}: " if turn.speaker else ""
        for unit in units(turn.words, has_stops):
            times = cues(unit, accumulate((len(word.text) + 1 for word in unit), initial=len(mark)))
            text = " ".join(word.text for word in unit)
            writer.add(TURN, text, mark, speaker=turn.speaker, time=unit[0].time, cues=times)
            mark = ""
    return writer.document()


def _payloads(source: str) -> Iterator[tuple[float, float, list[str]]]:
    lines = source.replace("\xa0", " ").split("\n")
    timings = [(i, m) for i, line in enumerate(lines) if "->" in line if (m := _TIMING.match(line))]
    for (i, timing), (end, _) in zip(timings, [*timings[1:], (len(lines), None)]):
        payload = lines[i:end]
        # The line above the next cue's times may be its number or its name.
        is_after_blank = len(payload) > 1 and not payload[-2].strip()
        if end < len(lines) and (payload[-1].strip().isdigit() or is_after_blank):
            payload.pop()
        paragraphs = _BLANK_LINE.split("\n".join(payload))
        kept = "\n".join(paragraph for paragraph in paragraphs if not _NO_CUE.match(paragraph))
        yield seconds(timing[1]), seconds(timing[2]), kept.split("\n")[1:]


def _lines(cue: int, start: float, end: float, payload: list[str]) -> Iterator[Line]:
    """A voice lasts until it is closed, or to the end of its cue."""
    parts = _VOICE.split("\n".join(payload))
    for name, span in zip([None, *parts[1::2]], parts[::2]):
        speaker = " ".join(unescape(name or "").split()) or None
        for line in span.split("\n"):
            spoken = unescape(_TAG.sub("", line)).strip()
            text = _SOUND.sub("", spoken).strip()
            dash = _NEW_VOICE.match(text)
            is_new_voice = bool(dash or (not speaker and _BRACKETED_NAME.match(spoken)))
            if text := text[dash.end() :] if dash else text:
                yield Line(cue, start, end, speaker, is_new_voice, text)


def _with_speakers(lines: list[Line]) -> list[Line]:
    """Zoom and broadcasters write "Ann: " into the text. A sentence may have a colon too."""
    labels = [_label(line) for line in lines]
    counts = Counter(label.speaker for label in labels if label)
    is_usual = bool(lines) and 2 * counts.total() > len({line.cue for line in lines})
    if counts.total() > 0.6 * len(lines):
        labels = [_label(line, is_expected=True) for line in lines]
    has_voices = any(line.speaker for line in lines)
    has_names = any(name.isupper() or (n > 1 and name.istitle()) for name, n in counts.items())
    has_names |= has_voices or sum(map(str.istitle, counts)) > 1
    # Where a speaker is named anew in each cue, a cue without a name is someone else's.
    names_each = is_usual and any(a and b and a.speaker == b.speaker for a, b in pairwise(labels))
    named: list[Line] = []
    speaker = None
    for line, label in zip(lines, labels):
        is_open = named and not ends_sentence(named[-1].text)
        is_in_sentence = label and is_open and label.speaker.islower()
        if label and (is_usual or (has_names and not is_in_sentence)):
            speaker, line = label.speaker, line._replace(text=line.text[label.end :].strip())
        elif line.speaker or line.is_new_voice:
            speaker = line.speaker
        elif named and not (is_open and line.text[0].islower()):
            speaker = None if has_voices or (names_each and named[-1].cue < line.cue) else speaker
        named.append(line._replace(speaker=speaker))
    return named


def _label(line: Line, is_expected: bool = False) -> Label | None:
    """The "Ann:" that it starts with. Where one `is_expected`, anything may be a name."""
    if line.speaker:
        return None
    if label := next(find_labels(padded(line.text), BEFORE_COLON), None):
        return label._replace(end=label.end - 1)
    if is_expected and 0 < (end := line.text.find(": ")) < _LONGEST_NAME:
        return Label(0, end + 1, line.text[:end].strip(), None, False, False)
    return None


def _turns(lines: Sequence[Line]) -> list[Turn]:
    turns: list[Turn] = []
    silent_from = 0.0
    for line, words in _without_repeats(lines):
        words[0] = words[0]._replace(pause=max(words[0].time - silent_from, 0))
        is_timed = words[-1].time > line.start
        silent_from = words[-1].time + _WORD_SECONDS if is_timed else line.end
        last = turns[-1] if turns else None
        if last and last.speaker == line.speaker and not line.is_new_voice:
            if words[0].pause < _LONG_PAUSE or not ends_sentence(last.words[-1].text):
                last.words.extend(words)
                continue
        elif len(turns) > 1 and line.speaker and _is_resumed(turns[-2], turns[-1], line):
            turns[-2].words.extend(words)
            continue
        turns.append(Turn(line.speaker, words))
    return turns


def _is_resumed(turn: Turn, between: Turn, line: Line) -> bool:
    """Whether `line` ends a sentence that someone's "Mm-hmm." only broke into."""
    is_open = turn.speaker == line.speaker and not ends_sentence(turn.words[-1].text)
    is_brief = len(between.words) <= _INTERJECTION and ends_sentence(between.words[-1].text)
    return is_open and is_brief


def _without_repeats(lines: Sequence[Line]) -> Iterator[tuple[Line, list[Word]]]:
    """Rolling captions show a line again in the next cue, whole or with more words."""
    shown: list[tuple[Line, list[str]]] = []
    for line in lines:
        words = _words(line)
        texts = [word.text for word in words]
        shown = [
            (old, earlier) for old, earlier in shown[-4:] if old.end + _CONTIGUOUS > line.start
        ]
        repeated = (
            len(earlier)
            for old, earlier in shown
            if (old.cue + 1, old.speaker) == (line.cue, line.speaker)
            and texts[: len(earlier)] == earlier
            and (len(earlier) == len(texts) or not ends_sentence(earlier[-1]) or len(earlier) > 2)
        )
        known = max(repeated, default=0)
        if words[known:]:
            yield line._replace(is_new_voice=line.is_new_voice and not known), words[known:]
        if texts:
            shown.append((line, texts))


def _words(line: Line) -> list[Word]:
    """A time may lie inside a word, as in karaoke."""
    words: list[Word] = []
    time, parts = line.start, _WORD_TIME.split(line.text)
    for i in range(0, len(parts), 2):
        time, texts = seconds(parts[i - 1]) if i else time, parts[i].split()
        if words and parts[i][:1].strip() and "".join(parts[max(i - 4, 0) : i : 2])[-1:].strip():
            words[-1] = words[-1]._replace(text=words[-1].text + texts.pop(0))
        for text in texts:
            pause = max(time - words[-1].time - _WORD_SECONDS, 0) if words else 0
            words.append(Word(text, time, pause, not words))
    return words
