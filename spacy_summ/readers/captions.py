"""WebVTT and SRT: cues joined into turns, each with its speaker and time."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from html import unescape
from typing import NamedTuple

from ..errors import SummarizerError
from ..structure.document import TURN, Document, Writer
from ..structure.sentences import ends_sentence
from ..structure.transcripts import CLOCK, opening_label, seconds
from .pauses import Word, units

_TIMING = re.compile(rf"[ \t]*({CLOCK}) *--?> *({CLOCK}).*")
_NO_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?[ \t]([^<>]*)>")
_WORD_TIME = re.compile(rf"<({CLOCK})>")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>|\{\\[^{}]*\}")
# Inside a line, more than a word in brackets is an editor's addition.
_SOUND = re.compile(
    r"^\[[^\[\]]{1,40}\](?!:)|\[[^\[\]\d]{1,40}\]$|\[[^\W\d]{1,20}\](?!:)|[♪♫]|^\([^()]{1,40}\)$"
)
_NEW_VOICE = re.compile(r"(?:>>+|[-–](?![\d-]))\s*")
_WORD_SECONDS = 0.35  # about what a word takes to say
_CONTIGUOUS = 1.0  # seconds
_LONG_PAUSE = 3.0  # seconds; it starts a paragraph
_INTERJECTION = 3  # words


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
    cues = list(_cues(source))
    if not cues and source.strip() and not source.lstrip().startswith("WEBVTT"):
        raise SummarizerError(
            f"{name} has no cue, a line such as '00:00:01.000 --> 00:00:04.000'. "
            "If it is plain text, give --input-format text."
        )
    lines = [line for number, cue in enumerate(cues) for line in _lines(number, *cue)]
    turns = _turns(_with_labels(lines))
    words = [word for turn in turns for word in turn.words]
    is_punctuated = 50 * sum(ends_sentence(word.text) for word in words) > len(words)
    writer = Writer()
    for turn in turns:
        mark = f"{turn.speaker}: " if turn.speaker else ""
        for unit in units(turn.words, is_punctuated):
            times, offset = [], len(mark)
            for before, word in zip([unit[0], *unit], unit):
                if word.time != before.time and (word.opens_cue or ends_sentence(before.text)):
                    times.append((offset, word.time))
                offset += len(word.text) + 1
            text = " ".join(word.text for word in unit)
            writer.add(TURN, text, mark, speaker=turn.speaker, time=unit[0].time, cues=tuple(times))
            mark = ""
    return writer.document()


def _cues(source: str) -> Iterator[tuple[float, float, list[str]]]:
    lines = source.replace("\xa0", " ").split("\n")
    timings = [(i, m) for i, line in enumerate(lines) if "->" in line if (m := _TIMING.match(line))]
    for (i, timing), (end, _) in zip(timings, [*timings[1:], (len(lines), None)]):
        own = lines[i + 1 : end]
        # The line above the next cue's times may be its number or its name.
        if end < len(lines) and own and (own[-1].strip().isdigit() or _is_after_blank(own)):
            own.pop()
        paragraphs = re.split(r"\n\s*\n", "\n".join(own).strip())
        kept = [paragraphs[0], *(p for p in paragraphs[1:] if not _NO_CUE.match(p))]
        yield seconds(timing[1]), seconds(timing[2]), "\n".join(kept).split("\n")


def _is_after_blank(lines: Sequence[str]) -> bool:
    return len(lines) > 1 and not lines[-2].strip()


def _lines(cue: int, start: float, end: float, payload: list[str]) -> Iterator[Line]:
    speaker = None
    for line in payload:
        for i, part in enumerate(_VOICE.split(line)):
            if i % 2:
                speaker = " ".join(unescape(part).split()) or None
                continue
            text = _SOUND.sub("", unescape(_TAG.sub("", part)).strip()).strip()
            dash = _NEW_VOICE.match(text)
            if text := text[dash.end() :] if dash else text:
                yield Line(cue, start, end, speaker, bool(dash), text)


def _with_labels(lines: list[Line]) -> list[Line]:
    """Zoom and broadcasters write "Ann: " into the text. A sentence may have a colon too."""
    labels = [None if line.speaker else opening_label(line.text) for line in lines]
    counts = Counter(label.speaker for label in labels if label)
    is_usual = bool(lines) and 2 * counts.total() > len({line.cue for line in lines})
    found, speaker = [], None
    for line, label in zip(lines, labels):
        name = label.speaker if label else ""
        if label and (is_usual or name.isupper() or (counts[name] > 2 and name.istitle())):
            speaker, line = name, line._replace(text=line.text[label.end :].strip())
        elif line.speaker or line.is_new_voice:
            speaker = line.speaker
        found.append(line._replace(speaker=speaker))
    return found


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
        shown = [(old, own) for old, own in shown[-4:] if old.end + _CONTIGUOUS > line.start]
        repeated = (
            len(own)
            for old, own in shown
            if (old.cue + 1, old.speaker) == (line.cue, line.speaker)
            and texts[: len(own)] == own
            and (len(own) == len(texts) or not ends_sentence(own[-1]) or len(own) > 2)
        )
        known = max(repeated, default=0)
        if words[known:]:
            yield line._replace(is_new_voice=line.is_new_voice and not known), words[known:]
        if texts:
            shown.append((line, texts))


def _words(line: Line) -> list[Word]:
    first, *rest = _WORD_TIME.split(line.text)
    words = [Word(text, line.start, 0, not i) for i, text in enumerate(first.split())]
    for clock, part in zip(rest[::2], rest[1::2]):
        time = seconds(clock)
        for text in part.split():
            pause = max(time - words[-1].time - _WORD_SECONDS, 0) if words else 0
            words.append(Word(text, time, pause, not words))
    return words
