"""Sentences that cannot be chosen: junk and fragments, by rule or by the sentence model."""

from functools import cached_property

from ...lang.en.headings import ANNOUNCING
from ...lang.en.junk import OPERATORS
from ...structure.document import ITEM
from ...structure.sentences import ends_sentence
from ...text.arrays import TextArrays
from ...text.quotes import quotations
from ..salience.labels import Labels
from . import cues, fragments, junk, triggers

JUNK = 0.5  # the chance from which the model's junk is not chosen
LEAST_SPOKEN = 2  # informative words
SHORT_TEXT = 12  # sentences; a longer text has better ones than those of two words
LONG_TALK = 100  # sentences; a longer conversation has better ones than those of four
SHORT_ANSWER = 6  # words
_UNFINISHED = (":", ",", "--", "—", ";")


class Screening:
    """With `labels`, the model takes the place of the rules, which are for English."""

    def __init__(self, arrays: TextArrays, labels: Labels | None) -> None:
        self._arrays, self._sentences = arrays, arrays.sentences
        self._has_rules = labels is None and arrays.language.lang == "en"
        self._stop_words = arrays.language.stop_words
        self._speaker: list[int] = arrays.speaker.tolist()
        self._lead_in: list[int] = arrays.lead_in.tolist()
        self.lead_ins = set(self._lead_in)
        self._known_junk = dict(enumerate((labels.junk >= JUNK).tolist())) if labels else {}
        self._is_regular: dict[int, bool] = {}

    def is_usable(self, sentence: int) -> bool:
        return not self.is_junk(sentence) and not self._is_fragment(sentence)

    def is_junk(self, sentence: int) -> bool:
        if sentence not in self._known_junk:
            self._known_junk[sentence] = self._has_rules and self._find_junk(sentence)
        return self._known_junk[sentence]

    def only_introduces(self, sentence: int) -> bool:
        """Whether it is chosen only for an item or a quotation after it."""
        words = self._sentences[sentence].text
        if sentence in self.lead_ins:
            return not ends_sentence(words) or ANNOUNCING.search(words) is not None
        return words.endswith(":" if self._lead_in[sentence] >= 0 else _UNFINISHED)

    def question(self, sentence: int) -> int | None:
        """The question that it answers, if it opens a turn."""
        speaker = self._speaker[sentence]
        if speaker < 0 or not self._arrays.position[sentence]:
            return None
        before = next(i for i in range(sentence - 1, -1, -1) if self._arrays.is_prose[i])
        if self._speaker[before] == speaker or not self._sentences[before].text.endswith("?"):
            return None
        words = self._sentences[sentence].text
        is_elliptical = words.count(" ") < SHORT_ANSWER or cues.is_reply(words)
        return before if is_elliptical and not words.endswith("?") else None

    @cached_property
    def _triggers(self) -> list[int]:
        return triggers.triggers(self._arrays)

    def _find_junk(self, sentence: int) -> bool:
        words, bits = self._sentences[sentence].text, self._triggers[sentence] & triggers.JUNK
        if bits and junk.is_junk(words, bits, self._stop_words):
            return True
        if self._speaker[sentence] < 0:
            return False
        if (self._arrays.speaker_of(sentence) or "").lower() in OPERATORS:
            return True
        least = 1 if self.question(sentence) is not None else LEAST_SPOKEN
        return junk.informative(cues.plain_words(words), self._stop_words) < least

    def _is_fragment(self, sentence: int) -> bool:
        """Lists, quotations, short answers and reviews are made of phrases by right."""
        if not self._has_rules:
            return False
        words = self._sentences[sentence].text
        breaks_off = fragments.breaks_off(words)
        is_in_talk = self._speaker[sentence] >= 0 and len(self._arrays) > LONG_TALK
        is_scrap = words.count(" ") < (4 if is_in_talk else 2) and len(self._arrays) > SHORT_TEXT
        if not breaks_off and not is_scrap and self._triggers[sentence] & triggers.VERB:
            return False
        quotation = quotations(self._arrays).get(sentence)
        if self._arrays.block_of(sentence).kind == ITEM or self._lead_in[sentence] >= 0:
            return False
        if self.only_introduces(sentence) or (quotation and quotation.first < quotation.last):
            return False
        if breaks_off or fragments.is_irregular(words):
            document = self._arrays.document.item(sentence)
            if document not in self._is_regular:
                self._is_regular[document] = fragments.is_regular_text(self._arrays, document)
            return self._is_regular[document]
        question = self.question(sentence)
        if question is not None and not self.is_junk(question):
            return False
        if is_scrap or len(self._arrays.sources) > 1:
            return is_scrap
        return not fragments.may_have_verb(cues.plain_words(words), self._stop_words)
