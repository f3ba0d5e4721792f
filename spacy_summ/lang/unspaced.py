"""Words of Japanese and Thai, for where their own tokenizers are not installed."""

import regex
from spacy.language import Language
from spacy.tokens import Doc

from .frequency import word_frequencies

_LONGEST_WORD = 8  # characters
_SIGN = "[ะ-ฺๅ็-๎]"  # a Thai vowel or tone mark, which belongs to the consonant before it
_SYLLABLE = rf"[เ-ไ]?(?:[ก-ฮ][รลว]|ห[ก-ฮ]|[ก-ฮ]){_SIGN}*(?:[ก-ฮ][ิุ]?์|[ก-สอ](?![รลว]?{_SIGN})){{0,3}}"
_UNIT = regex.compile(rf"{_SYLLABLE}|[\p{{Katakana}}ー]+|\d+(?:[.,]\d+)*|\p{{Latin}}+|\s+|.")


class LongestMatch:
    """Takes the longest listed word, else a syllable, a loan word, a number or a character."""

    def __init__(self, nlp: Language) -> None:
        self.vocab = nlp.vocab
        self.known = {*word_frequencies(nlp.lang or ""), *nlp.Defaults.stop_words}

    def __call__(self, text: str) -> Doc:
        units, words, start = _UNIT.findall(text), [], 0
        while start < len(units):
            ends = range(min(start + _LONGEST_WORD, len(units)), start + 1, -1)
            end = next((end for end in ends if "".join(units[start:end]) in self.known), start + 1)
            words.append("".join(units[start:end]))
            start = end
        return Doc(self.vocab, words=words, spaces=[False] * len(words))
