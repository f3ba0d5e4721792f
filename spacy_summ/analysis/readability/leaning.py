"""The earlier sentences that an English sentence leans on, by its pronouns, names and opening."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from ...lang.en import leaning
from ...lang.frequency import is_everyday
from ...text.arrays import TextArrays
from ...text.quotes import sentence_starts
from ..chains import Chains
from ..concepts import concepts
from . import cues, fragments, names
from .doubt import chance_unclear
from .mentions import DEFINITE, Mentions
from .referents import Pronoun, first_pronouns, referent
from .screening import Screening
from .skeleton import PERSON, PLURAL, THING, Skeletons, letter

LOOK_BACK = 3  # sentences, for a referent
CAPTION = 0.4  # the doubt about a sentence that was given its stop
MISSING = -1  # among the sentences that one needs: it cannot be made to read well


class Leaning:
    """Pronouns that start at the tokens in `replaced` need nothing, nor does an opening that
    `trim` deletes."""

    def __init__(
        self,
        arrays: TextArrays,
        screening: Screening,
        chains: Chains | None,
        replaced: frozenset[int],
        trim: bool,
    ) -> None:
        self._arrays, self._screening = arrays, screening
        self._mentions = Mentions(arrays, chains, replaced) if chains else None
        self._drops_links = trim and not replaced
        self._stop_words = arrays.language.stop_words
        self._sentences, self._source = arrays.sentences, arrays.tokens.text
        self._starts = sentence_starts(arrays)
        self._position: list[int] = arrays.position.tolist()
        self._is_prose: list[bool] = arrays.is_prose.tolist()
        self._lead_in: list[int] = arrays.lead_in.tolist()
        self._speaker: list[int] = arrays.speaker.tolist()
        self._known_pronouns: dict[int, list[Pronoun]] = {}
        self._known_names: dict[tuple[str, int], int] = {}

    @cached_property
    def _skeletons(self) -> Skeletons:
        return Skeletons(self._arrays)

    def leans_on(self, sentence: int) -> Iterator[int]:
        """Earlier sentences that this one leans on."""
        words = self._sentences[sentence].text
        is_first = not self._position[sentence]
        if self._drops_links:
            words = words[cues.link_end(words) :]
            words = words[:1].upper() + words[1:]
        if self._speaker[sentence] >= 0:
            words = cues.without_spoken_opening(words)
        if is_first and words.startswith(leaning.NO_OPENING):
            yield MISSING
        if not is_first and self._lead_in[sentence] < 0 and cues.continues(words):
            yield next(self._earlier(sentence), sentence)
        linked = set()
        for kind, holder in self._mentions.links(sentence) if self._mentions else ():
            linked.add(kind)
            yield holder
        for pronoun in self.pronouns(sentence):
            if not pronoun.referent and pronoun.kind not in linked:
                yield self._holder_of_referent(sentence, pronoun)
        if is_first:
            return
        if DEFINITE not in linked and (definite := cues.bare_definite(words)):
            noun, is_shell = definite
            introduced = self._first_use(noun, sentence)
            if introduced is not None or is_shell:
                yield next(self._earlier(sentence), sentence) if introduced is None else introduced
        for place in names.bare_names(self._skeletons.of(sentence)):
            other = self._introduction(self._skeletons.word(sentence, place), sentence)
            if 0 <= other < sentence:
                yield other

    def doubt(self, sentence: int) -> float:
        """Roughly the chance that it reads badly even in its bundle: that it is a caption, or
        that a pronoun in it is unclear."""
        pronouns, total = self.pronouns(sentence), CAPTION * self._was_given_its_stop(sentence)
        if not pronouns:
            return total
        places = self._mentions.places(sentence) if self._mentions else {}
        letters = self._skeletons.of(sentence)
        for pronoun in pronouns:
            if self._position[sentence] or not pronoun.referent:  # an opening stands alone
                total += chance_unclear(pronoun, places.get(pronoun.form), letters)
        return total

    def pronouns(self, sentence: int) -> list[Pronoun]:
        pronouns = self._known_pronouns.get(sentence)
        if pronouns is None:
            pronouns = self._known_pronouns[sentence] = []
            letters = self._skeletons.of(sentence)
            if PERSON in letters or PLURAL in letters or THING in letters:
                word_at = partial(self._skeletons.word, sentence)
                pronouns += first_pronouns(self._with_true_names(sentence, letters), word_at)
        return pronouns

    def _was_given_its_stop(self, sentence: int) -> bool:
        """Scrapers close a line that had no stop with " ."; a tokenizer spaces them all."""
        if not self._sentences[sentence].text.endswith(" ."):
            return False
        spaced = self._arrays.derived("spaced stops", lambda: self._source.count(" ."))
        return spaced < fragments.USUAL * len(self._arrays)

    def _with_true_names(self, sentence: int, letters: str) -> str:
        """Without the name that a common word seems to be when it comes first."""
        if letters[:1] not in ("N", "M") or letters[1:2] in ("N", "M"):
            return letters
        word = self._skeletons.word(sentence, 0)
        if not is_everyday(word.lower(), "en") or names.is_used_as_name(word, self._source):
            return letters
        return letter(word.lower()) + letters[1:]

    def _holder_of_referent(self, sentence: int, pronoun: Pronoun) -> int:
        if not self._position[sentence]:
            # A text's first sentence has nothing to lean on, unless it is cut out of a story.
            return MISSING if not pronoun.place and pronoun.kind != THING else sentence
        for other in self._earlier(sentence):
            if any(earlier.kind == pronoun.kind for earlier in self.pronouns(other)):
                return other
            if referent(self._with_true_names(other, self._skeletons.of(other)), pronoun.kind):
                return other
        return MISSING

    def _introduction(self, name: str, sentence: int) -> int:
        """The first sentence within reach that has the name, if it gives it whole; else -1."""
        source = self._arrays.sources[self._arrays.document.item(sentence)]
        start = self._starts[sentence] - (self._starts[sentence] - source.start) % names.REACH
        introduction = self._known_names.get((name, start))
        if introduction is None:
            near = max(start - names.REACH, source.start), min(start + names.REACH, source.end)
            introduction = self._known_names[name, start] = self._find_introduction(name, *near)
        return introduction

    def _find_introduction(self, name: str, start: int, end: int) -> int:
        for at in names.uses(name, self._source, start, end):
            other = bisect_right(self._starts, at) - 1
            if other < 0 or not self._is_prose[other] or at < self._sentences[other].start:
                continue
            if not names.is_whole_name(name, self._source, at, self._stop_words):
                break
            if self._screening.is_usable(other):
                return -1 if self._is_in_most_documents(name) else other
        return -1

    def _is_in_most_documents(self, name: str) -> bool:
        """Then the summary's first sentence will have it, from one document or another."""
        arrays = self._arrays
        if len(arrays.sources) < 3:
            return False
        counts = arrays.derived(
            "document counts", lambda: concepts(arrays).group_count(arrays.document)
        )
        return 2 * counts[arrays.terms_in(name)].max(initial=0) > len(arrays.sources)

    def _earlier(self, sentence: int) -> Iterator[int]:
        """The few sentences that it may lean on, nearest first: its lead-in, and prose before it
        in its document that is not junk."""
        if self._lead_in[sentence] >= 0:
            yield self._lead_in[sentence]
        before, left = self._position[sentence], LOOK_BACK
        for other in range(sentence - 1, max(sentence - 4 * LOOK_BACK, -1), -1):
            if not before or not left:
                return
            if self._is_prose[other]:
                before -= 1
                if self._screening.is_usable(other):
                    left -= 1
                    yield other

    def _first_use(self, noun: str, sentence: int) -> int | None:
        arrays, table = self._arrays, concepts(self._arrays)
        for term in arrays.terms_in(noun):
            low, high = np.searchsorted(table.entry_concept, [term, term + 1])
            uses = table.entry_sentence[low:high]
            uses = uses[
                (arrays.document[uses] == arrays.document[sentence]) & arrays.is_prose[uses]
            ]
            if len(uses) and uses[0] < sentence:
                return int(uses[0])
        return None
