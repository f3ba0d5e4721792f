"""Which sentences a sentence needs beside it in order to be understood."""

import weakref
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np
from spacy.tokens import Doc

from ...lang.en import leaning
from ...lang.en.junk import OPERATORS
from ...lang.frequency import is_everyday
from ...structure.document import ITEM
from ...structure.sentences import ends_sentence
from ...text.arrays import TextArrays
from ...text.quotes import quotations, quotes, sentence_starts
from ..chains import Chains, available_chains
from ..concepts import concepts
from ..corrections import corrections
from . import cues, fragments, junk, names, triggers
from .doubt import chance_unclear
from .mentions import DEFINITE, Mentions
from .referents import Pronoun, first_pronouns, referent
from .skeleton import PERSON, PLURAL, THING, Skeletons, letter

LOOK_BACK = 3  # sentences, for a referent
LONGEST_BUNDLE = 8  # sentences
LEAST_SPOKEN = 2  # informative words
SHORT_TEXT = 12  # sentences; a longer text has better ones than those of two words
LONG_TALK = 100  # sentences; a longer conversation has better ones than those of four
SHORT_ANSWER = 6  # words
CAPTION = 0.4  # the doubt about a sentence that was given its stop
_UNFINISHED = (":", ",", "--", "—", ";")
_MISSING = -1  # among the sentences that one needs: it cannot be made to read well


def dependence(
    doc: Doc, text: TextArrays, replaced: frozenset[int] = frozenset(), trim: bool = False
) -> "Dependence":
    chains = available_chains(doc, text)
    inputs = chains, replaced, trim
    # A proxy, or the arrays would hold themselves and outlive their Doc.
    return text.latest("dependence", inputs, lambda: Dependence(weakref.proxy(text), *inputs))


class Dependence(Mapping[int, Sequence[int]]):
    """Maps a sentence to those that it requires. Only candidates are asked about, so each answer
    is worked out on demand. Pronouns that start at the tokens in `replaced` need nothing, nor
    does an opening that `trim` deletes."""

    def __init__(
        self, text: TextArrays, chains: Chains | None, replaced: frozenset[int], trim: bool
    ) -> None:
        self.text = text
        self.has_chains = chains is not None
        self._mentions = Mentions(text, chains, replaced) if chains else None
        self._drops_links = trim and not replaced
        self._is_english = text.language.lang == "en"
        self._stop_words = text.language.stop_words
        self._sentences, self._source = text.sentences, text.tokens.text
        self._starts = sentence_starts(text)
        self._position: list[int] = text.position.tolist()
        self._is_prose: list[bool] = text.is_prose.tolist()
        self._lead_in: list[int] = text.lead_in.tolist()
        self._lead_ins = set(self._lead_in)
        self._speaker: list[int] = text.speaker.tolist()
        self._quotations = quotations(text)
        marks = quotes(text)
        self._unbalanced = {
            bisect_right(self._starts, mark) - 1
            for mark in marks.unpaired.tolist()
            if mark not in marks.continued
        }
        self._known: dict[int, list[int]] = {}
        self._known_junk: dict[int, bool] = {}
        self._known_pronouns: dict[int, list[Pronoun]] = {}
        self._is_regular: dict[int, bool] = {}
        self._known_names: dict[tuple[str, int], int] = {}
        if self._is_english:
            self._skeletons, self._triggers = Skeletons(text), triggers.triggers(text)

    def __getitem__(self, sentence: int) -> Sequence[int]:
        needed = self.needs(sentence)
        if not needed or needed[0] == _MISSING:
            raise KeyError(sentence)
        return needed

    def __iter__(self) -> Iterator[int]:
        return (sentence for sentence in range(len(self.text)) if sentence in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def needs(self, sentence: int) -> list[int]:
        """The sentences that it requires directly, if it has a bundle."""
        found = self._known.get(sentence)
        if found is None:
            found = self._known[sentence] = sorted(self._find_needs(sentence) - {sentence})
        return found

    def bundle(self, sentence: int) -> list[int] | None:
        """The sentence with all that it needs; `None` if that cannot be made to read well."""
        if self.only_introduces(sentence):
            return None
        found = [sentence]
        for member in found:
            for other in self.needs(member):
                if other == _MISSING:
                    return None
                if other not in found:
                    found.append(other)
            if len(found) > LONGEST_BUNDLE:
                return None
        return sorted(found)

    def stands_among_its_like(self, sentence: int) -> bool:
        """Whether it can stand alone where all texts have one subject, which "it" then means."""
        leans = self.guards(sentence) or self.only_introduces(sentence)
        leans = leans or (self._is_english and cues.links_back(self._sentences[sentence].text))
        if leans or sentence in self._unbalanced or self.is_junk(sentence):
            return False
        return all(own.referent or own.kind != PERSON for own in self._pronouns(sentence))

    def guards(self, sentence: int) -> list[int]:
        """Those that its meaning depends on: a lead-in, a correction, the rest of a quotation."""
        found = [] if self._lead_in[sentence] < 0 else [self._lead_in[sentence]]
        found += corrections(self.text).get(sentence, ())
        quotation = self._quotations.get(sentence)
        if quotation and quotation.first < quotation.last:
            # A ring, so that each brings in all the others.
            found.append(sentence + 1 if sentence < quotation.last else quotation.first)
        return found

    def only_introduces(self, sentence: int) -> bool:
        """Whether it is unfinished, and so is chosen only for an item or a quotation after it."""
        words = self._sentences[sentence].text
        if sentence in self._lead_ins:
            return not ends_sentence(words)
        return words.endswith(":" if self._lead_in[sentence] >= 0 else _UNFINISHED)

    def is_junk(self, sentence: int) -> bool:
        found = self._known_junk.get(sentence)
        if found is None:
            found = self._known_junk[sentence] = self._is_english and self._find_junk(sentence)
        return found

    def doubt(self, sentence: int) -> float:
        """Roughly the chance that it reads badly even in its bundle: that it is a caption, or
        that a pronoun in it is unclear."""
        found, total = self._pronouns(sentence), CAPTION * self._was_given_its_stop(sentence)
        if not found:
            return total
        places = self._mentions.places(sentence) if self._mentions else {}
        letters = self._skeletons.of(sentence)
        for own in found:
            if self._position[sentence] or not own.referent:  # an opening stands alone
                total += chance_unclear(own, places.get(own.form), letters)
        return total

    def _was_given_its_stop(self, sentence: int) -> bool:
        """Scrapers close a line that had no stop with " ."; a tokenizer spaces them all."""
        if not self._is_english or not self._sentences[sentence].text.endswith(" ."):
            return False
        spaced = self.text.derived("spaced stops", lambda: self._source.count(" ."))
        return spaced < fragments.USUAL * len(self.text)

    def _pronouns(self, sentence: int) -> list[Pronoun]:
        found = self._known_pronouns.get(sentence)
        if found is None:
            found = self._known_pronouns[sentence] = []
            letters = self._skeletons.of(sentence) if self._is_english else ""
            if PERSON in letters or PLURAL in letters or THING in letters:
                word_at = partial(self._skeletons.word, sentence)
                found += first_pronouns(self._with_true_names(sentence, letters), word_at)
        return found

    def _with_true_names(self, sentence: int, letters: str) -> str:
        """Without the name that a common word seems to be when it comes first."""
        if letters[:1] not in ("N", "M") or letters[1:2] in ("N", "M"):
            return letters
        word = self._skeletons.word(sentence, 0)
        if not is_everyday(word.lower(), "en") or names.is_used_as_name(word, self._source):
            return letters
        return letter(word.lower()) + letters[1:]

    def _find_junk(self, sentence: int) -> bool:
        words, found = self._sentences[sentence].text, self._triggers[sentence] & triggers.JUNK
        if found and junk.is_junk(words, found, self._stop_words):
            return True
        if self._speaker[sentence] < 0:
            return False
        if (self.text.speaker_of(sentence) or "").lower() in OPERATORS:
            return True
        least = 1 if self._question(sentence) is not None else LEAST_SPOKEN
        return junk.informative(cues.plain_words(words), self._stop_words) < least

    def _is_fragment(self, sentence: int) -> bool:
        """Lists, quotations, short answers and reviews are made of phrases by right."""
        if not self._is_english:
            return False
        words = self._sentences[sentence].text
        breaks_off = fragments.breaks_off(words)
        is_in_talk = self._speaker[sentence] >= 0 and len(self.text) > LONG_TALK
        is_scrap = words.count(" ") < (4 if is_in_talk else 2) and len(self.text) > SHORT_TEXT
        if not breaks_off and not is_scrap and self._triggers[sentence] & triggers.VERB:
            return False
        quotation = self._quotations.get(sentence)
        if self.text.block_of(sentence).kind == ITEM or self._lead_in[sentence] >= 0:
            return False
        if self.only_introduces(sentence) or (quotation and quotation.first < quotation.last):
            return False
        if breaks_off or fragments.is_irregular(words):
            document = self.text.document.item(sentence)
            if document not in self._is_regular:
                self._is_regular[document] = fragments.is_regular_text(self.text, document)
            return self._is_regular[document]
        question = self._question(sentence)
        if question is not None and not self.is_junk(question):
            return False
        if is_scrap or len(self.text.sources) > 1:
            return is_scrap
        return not fragments.may_have_verb(cues.plain_words(words), self._stop_words)

    def _find_needs(self, sentence: int) -> set[int]:
        if sentence in self._unbalanced or self.is_junk(sentence) or self._is_fragment(sentence):
            return {_MISSING}
        needed = set(self.guards(sentence))
        quotation = self._quotations.get(sentence)
        if quotation and quotation.speaker >= 0:
            needed.add(quotation.speaker)
        if self._sentences[sentence].text.endswith("?") and not quotation:
            needed.update(self._answer(sentence))
        question = self._question(sentence)
        if question is not None and not self.is_junk(question):
            needed.add(question)
        for other in self._leans_on(sentence) if self._is_english else ():
            is_usable = other in needed or other == _MISSING or not self.only_introduces(other)
            needed.add(other if is_usable else _MISSING)
        return needed

    def _question(self, sentence: int) -> int | None:
        """The question that it answers, if it opens a turn."""
        speaker = self._speaker[sentence]
        if speaker < 0 or not self._position[sentence]:
            return None
        before = next(i for i in range(sentence - 1, -1, -1) if self._is_prose[i])
        if self._speaker[before] == speaker or not self._sentences[before].text.endswith("?"):
            return None
        words = self._sentences[sentence].text
        is_elliptical = words.count(" ") < SHORT_ANSWER or cues.is_reply(words)
        return before if is_elliptical and not words.endswith("?") else None

    def _answer(self, sentence: int) -> list[int]:
        """What follows an author's own question. In a turn or a ticket, to ask may be the point."""
        is_own = self._speaker[sentence] < 0 and len(self.text.sources) == 1
        if not is_own or not self._position[sentence] or sentence in self._lead_ins:
            return []
        after = sentence + 1
        is_answer = after < len(self.text) and self._is_prose[after]
        return [after if is_answer and not self.only_introduces(after) else _MISSING]

    def _leans_on(self, sentence: int) -> Iterator[int]:
        """Earlier sentences that this one leans on."""
        words = self._sentences[sentence].text
        is_first = not self._position[sentence]
        if self._drops_links:
            words = words[cues.link_end(words) :]
            words = words[:1].upper() + words[1:]
        if self._speaker[sentence] >= 0:
            words = cues.without_spoken_opening(words)
        if is_first and words.startswith(leaning.NO_OPENING):
            yield _MISSING
        if not is_first and self._lead_in[sentence] < 0:
            may_gloss = self._triggers[sentence] & triggers.GLOSS
            if cues.continues(words) or (may_gloss and cues.is_gloss(words)):
                yield next(self._earlier(sentence), sentence)
        linked = set()
        for kind, holder in self._mentions.links(sentence) if self._mentions else ():
            linked.add(kind)
            yield holder
        for pronoun in self._pronouns(sentence):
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

    def _holder_of_referent(self, sentence: int, pronoun: Pronoun) -> int:
        if not self._position[sentence]:
            # A text's first sentence has nothing to lean on, unless it is cut out of a story.
            return _MISSING if not pronoun.place and pronoun.kind != THING else sentence
        for other in self._earlier(sentence):
            if any(own.kind == pronoun.kind for own in self._pronouns(other)):
                return other
            if referent(self._with_true_names(other, self._skeletons.of(other)), pronoun.kind):
                return other
        return _MISSING

    def _introduction(self, name: str, sentence: int) -> int:
        """The first sentence within reach that has the name, if it gives it whole; else -1."""
        source = self.text.sources[self.text.document.item(sentence)]
        start = self._starts[sentence] - (self._starts[sentence] - source.start) % names.REACH
        found = self._known_names.get((name, start))
        if found is None:
            near = max(start - names.REACH, source.start), min(start + names.REACH, source.end)
            found = self._known_names[name, start] = self._find_introduction(name, *near)
        return found

    def _find_introduction(self, name: str, start: int, end: int) -> int:
        for at in names.uses(name, self._source, start, end):
            other = bisect_right(self._starts, at) - 1
            if other < 0 or not self._is_prose[other] or at < self._sentences[other].start:
                continue
            if not names.is_whole_name(name, self._source, at, self._stop_words):
                break
            if not self.is_junk(other) and not self._is_fragment(other):
                return -1 if self._is_in_most_documents(name) else other
        return -1

    def _is_in_most_documents(self, name: str) -> bool:
        """Then the summary's first sentence will have it, from one document or another."""
        text = self.text
        if len(text.sources) < 3:
            return False
        counts = text.derived("document counts", lambda: concepts(text).group_count(text.document))
        return 2 * counts[text.terms_in(name)].max(initial=0) > len(text.sources)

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
                if not self.is_junk(other) and not self._is_fragment(other):
                    left -= 1
                    yield other

    def _first_use(self, noun: str, sentence: int) -> int | None:
        text, found = self.text, concepts(self.text)
        for term in text.terms_in(noun):
            low, high = np.searchsorted(found.entry_concept, [term, term + 1])
            uses = found.entry_sentence[low:high]
            uses = uses[(text.document[uses] == text.document[sentence]) & text.is_prose[uses]]
            if len(uses) and uses[0] < sentence:
                return int(uses[0])
        return None
