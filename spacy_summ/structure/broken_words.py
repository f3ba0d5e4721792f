"""Words that typesetting split: at a line's end, at a ligature, or by kerning and spacing."""

import re
import unicodedata
from collections.abc import Container, Iterable

from ..lang.frequency import RARE, general_frequency

NO_CHANCE = 1000  # times as common as its halves would be side by side
COMMON = 1e-3  # share of running text
SYLLABLE = 1e-5  # the lists have pieces of words too, but not so often
WHOLE_WORD = 0.1  # how common a rejoined word must be, beside the rarer of its parts
KERNED = 5  # times as common as the word is without its capital

_AT_WRAP = re.compile(r"\b([^\W\d]{2,})-\r?\n\s*([a-zà-ÿ]{2,})\b")
_LIGATURE = re.compile(r"(\b\w*[ﬀ-ﬆ])(?: ([a-z]+))?")
_LONE_CAPITALS = frozenset("FPRTVWY")  # these overhang the next letter, which leaves a false gap
_KERNED = re.compile(r"(?<![\w&'’./-])([FPRTVWY]) ([a-z]+)\b")
_SPLIT_LIGATURE = re.compile(r"\b(Th|[A-Za-z]*f[fil]) ([a-z]+)\b")
_LETTER_SPACED = re.compile(r"(?<!\S)(?:[^\s\d] ){4,}[^\s\d](?!\S)")
_TWO_WORDS = re.compile(r"(?<![\w'’-])([A-Za-z][a-z]+) (?=([a-z]{2,})(?![\w'’-]))")
_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_AT_BREAK = re.compile(r"\b([^\W\d]+)-([\n\f])([^\W\d]+)(\S*)( ?)")
_LOST_F = re.compile(r"\b([A-Za-z]+f) ([a-z]+)\b")


def closed_at_wraps(text: str, lang: str) -> str:
    if "-\n" not in text and "-\r" not in text:
        return text
    return _AT_WRAP.sub(lambda match: _rejoined(match, f"{match[1]}-\n{match[2]}", lang), text)


def unspaced(text: str) -> str:
    words = text.split()
    if 2.5 * len(words) > sum(map(len, words)) and len(words) > 4:
        return _LETTER_SPACED.sub(lambda match: match[0].replace(" ", ""), text)
    return text


def has_kerning_gaps(text: str, lang: str) -> bool:
    """Whether it has a "T otal" or a "W e". If not, its "P refers" is two words."""
    for match in _KERNED.finditer(text):
        shares = general_frequency([(match[1] + match[2]).lower(), match[2]], lang)
        if shares is not None:
            is_inside = text[max(match.start() - 2, 0)].islower()  # where a variable stands
            if shares[0] > KERNED * shares[1] and not (is_inside and shares[1] > RARE):
                return True
    return False


def closed_in_line(text: str, lang: str, is_kerned: bool) -> str:
    if not _LONE_CAPITALS.isdisjoint(text.split()) and (is_kerned or has_kerning_gaps(text, lang)):
        text = _KERNED.sub(lambda match: _rejoined(match, match[0], lang), text)
    if "fi " in text or "fl " in text or "ff " in text or "Th " in text:
        text = _SPLIT_LIGATURE.sub(lambda match: _rejoined(match, match[0], lang), text)
    return text


def without_ligatures(text: str) -> str:
    def spelled_out(match: re.Match) -> str:
        whole = unicodedata.normalize("NFKC", match[0])
        return _rejoined(match, whole, "en") if match[2] else whole

    return _LIGATURE.sub(spelled_out, text)


def mended(text: str, lang: str = "en", known: Container[str] = ()) -> str:
    """Rejoin the words that lost their hyphen at a line's end: "member ship", "ac curacy".
    `known` has the document's own words in lower case, for those too rare for the lists."""
    pairs = list(_TWO_WORDS.finditer(text))
    forms = [form.lower() for pair in pairs for form in (pair[1], pair[2], pair[1] + pair[2])]
    frequencies = general_frequency(forms, lang)
    if frequencies is None:
        return text
    parts, done = [], 0
    for pair, (head, tail, whole) in zip(pairs, frequencies.reshape(-1, 3).tolist()):
        # Unlike "some times", the halves are far too rare to meet so often by chance.
        is_split = whole > RARE and whole > NO_CHANCE * head * tail and max(head, tail) < COMMON
        is_word = whole > RARE or (pair[1] + pair[2]).lower() in known
        if pair.start() >= done and (is_split or (is_word and min(head, tail) <= RARE)):
            parts += [text[done : pair.end(1)], pair[2]]
            done = pair.end(2)
    return "".join([*parts, text[done:]])


def _rejoined(match: re.Match, otherwise: str, lang: str) -> str:
    head, tail = (unicodedata.normalize("NFKC", part) for part in match.groups())
    frequencies = general_frequency([(head + tail).lower(), head.lower(), tail.lower()], lang)
    if frequencies is None:
        return otherwise
    whole, *parts = frequencies
    is_broken = whole > RARE and whole > WHOLE_WORD * min(parts)
    # A word too rare for the list still gives itself away by an end that is no word.
    is_broken |= parts[1] <= RARE and len(tail) < 7
    # Or by a start that is none, before another or a syllable: "parame-terization", "reimple-ment".
    is_broken |= parts[0] <= RARE and parts[1] <= (SYLLABLE if len(tail) < 5 else RARE)
    return head + tail if is_broken else otherwise


class Spellings:
    """Mends words by how the same document spells them elsewhere, for a reader, which does not
    know the language. What stays in doubt is left to the functions above."""

    def __init__(self, texts: Iterable[str]) -> None:
        chunks = set(" ".join(texts).lower().split())
        self._known = set(_WORD.findall(" ".join(chunks)))

    def closed(self, text: str) -> str:
        """A word that is closed up goes on the earlier line, or page."""
        return _AT_BREAK.sub(self._closed, text) if "-\n" in text or "-\f" in text else text

    def with_double_f(self, text: str) -> str:
        """The two letters of an italic "ff" overlap so far that PDFium drops one as a shadow."""
        return _LOST_F.sub(lambda m: w if (w := f"{m[1]}f{m[2]}") in self else m[0], text)

    def __contains__(self, word: str) -> bool:
        return word.lower() in self._known

    def _closed(self, match: re.Match) -> str:
        head, wrap, tail, rest, space = match.groups()
        if head + tail not in self or f"{head}-{tail}" in self:
            return match[0]
        return head + tail + rest + (wrap if space or wrap == "\f" else "")
