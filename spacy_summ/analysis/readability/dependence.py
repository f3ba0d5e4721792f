"""Which sentences a sentence needs beside it in order to be understood."""

import weakref
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence

from spacy.tokens import Doc

from ...lang.en.pronouns import PERSON_OPENINGS
from ...text.arrays import TextArrays
from ...text.quotes import quotations, quotes, sentence_starts
from ..chains import Chains, available_chains
from ..corrections import corrections
from ..salience.labels import Labels
from . import cues
from .leaning import MISSING, Leaning
from .screening import Screening
from .skeleton import PERSON

LONGEST_BUNDLE = 8  # sentences
STANDS_ALONE = 0.8  # below this chance of needing context, no rule looks for that context
INTERRUPTION = 2  # sentences by others, after which a speaker may still finish their own
_PLAINLY_LEANING = (*PERSON_OPENINGS, "It ", "But ")  # no model overrules these
_ELLIPSES = ("…", "...")


def dependence(
    doc: Doc, arrays: TextArrays, replaced: frozenset[int] = frozenset(), trim: bool = False
) -> "Dependence":
    """By rules alone."""
    inputs = available_chains(doc, arrays), replaced, trim
    # A proxy, or the arrays would hold themselves and outlive their Doc.
    return arrays.latest("dependence", inputs, lambda: Dependence(weakref.proxy(arrays), *inputs))


class Dependence(Mapping[int, Sequence[int]]):
    """Maps a sentence to those that it requires. Only candidates are asked about, so each answer
    is worked out on demand. `labels` say what is junk and what stands alone, in place of rules.
    `companions` are required too, where they can be used."""

    def __init__(
        self,
        arrays: TextArrays,
        chains: Chains | None,
        replaced: frozenset[int],
        trim: bool,
        labels: Labels | None = None,
        companions: Mapping[int, Sequence[int]] | None = None,
    ) -> None:
        self.has_chains = chains is not None
        self._arrays, self._sentences, self._companions = arrays, arrays.sentences, companions or {}
        self._screening = screening = Screening(arrays, labels)
        self.is_junk, self.only_introduces = screening.is_junk, screening.only_introduces
        self._leaning = Leaning(arrays, screening, chains, replaced, trim)
        is_english = arrays.language.lang == "en"
        self._may_lean = [is_english] * len(arrays)
        if labels and is_english:
            is_likely = (labels.needs_context >= STANDS_ALONE) | (arrays.position == 0)
            self._may_lean = [
                flag or sentence.text.startswith(_PLAINLY_LEANING)
                for flag, sentence in zip(is_likely.tolist(), arrays.sentences)
            ]
        self._lead_in: list[int] = arrays.lead_in.tolist()
        self._speaker: list[int] = arrays.speaker.tolist()
        self._quotations, self._corrections = quotations(arrays), corrections(arrays)
        marks, starts = quotes(arrays), sentence_starts(arrays)
        self._unbalanced = {
            bisect_right(starts, mark) - 1
            for mark in marks.unpaired.tolist()
            if mark not in marks.continued
        }
        self._known: dict[int, list[int]] = {}

    def __getitem__(self, sentence: int) -> Sequence[int]:
        needed = self.needs(sentence)
        if not needed or needed[0] == MISSING:
            raise KeyError(sentence)
        return needed

    def __iter__(self) -> Iterator[int]:
        return (sentence for sentence in range(len(self._arrays)) if sentence in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def needs(self, sentence: int) -> list[int]:
        """The sentences that it requires directly, if it has a bundle."""
        if sentence not in self._known:
            self._known[sentence] = sorted(self._find_needs(sentence) - {sentence})
        return self._known[sentence]

    def bundle(self, sentence: int) -> list[int] | None:
        """The sentence with all that it needs; `None` if that cannot be made to read well."""
        if self.only_introduces(sentence):
            return None
        members = [sentence]
        for member in members:
            for other in self.needs(member):
                if other == MISSING:
                    return None
                if other not in members:
                    members.append(other)
            if len(members) > LONGEST_BUNDLE:
                return None
        return sorted(members)

    def stands_among_its_like(self, sentence: int) -> bool:
        """Whether it can stand alone where all texts have one subject, which "it" then means."""
        may_lean = self._may_lean[sentence]
        leans = self.guards(sentence) or self.only_introduces(sentence)
        leans = leans or (may_lean and cues.links_back(self._sentences[sentence].text))
        if leans or sentence in self._unbalanced or self.is_junk(sentence):
            return False
        pronouns = self._leaning.pronouns(sentence) if may_lean else ()
        return all(pronoun.referent or pronoun.kind != PERSON for pronoun in pronouns)

    def guards(self, sentence: int) -> list[int]:
        """Those that its meaning depends on: a lead-in, a correction, the rest of a quotation, and
        the words that finish it."""
        guards = [] if self._lead_in[sentence] < 0 else [self._lead_in[sentence]]
        guards += self._corrections.get(sentence, ())
        quotation = self._quotations.get(sentence)
        if quotation and quotation.first < quotation.last:
            # A ring, so that each brings in all the others.
            guards.append(sentence + 1 if sentence < quotation.last else quotation.first)
        if (ending := self.ending(sentence)) is not None:
            guards.append(ending)
        return guards

    def is_cut_off(self, sentence: int) -> bool:
        """Whether it trails off, and its speaker does not go on."""
        return self._trails_off(sentence) and self.ending(sentence) is None

    def doubt(self, sentence: int) -> float:
        """Roughly the chance that it reads badly even in its bundle."""
        return self._leaning.doubt(sentence) if self._may_lean[sentence] else 0.0

    def _trails_off(self, sentence: int) -> bool:
        if not self._sentences[sentence].text.endswith(_ELLIPSES):
            return False
        return self._speaker[sentence] >= 0 or self._arrays.time_of(sentence) is not None

    def ending(self, sentence: int) -> int | None:
        """The speaker's next sentence, if this one trails off."""
        if not self._trails_off(sentence):
            return None
        arrays = self._arrays
        for other in range(sentence + 1, min(sentence + 2 + INTERRUPTION, len(arrays))):
            is_same = self._speaker[other] == self._speaker[sentence] and arrays.is_prose[other]
            if is_same and arrays.document[other] == arrays.document[sentence]:
                return other
        return None

    def _find_needs(self, sentence: int) -> set[int]:
        screening, words = self._screening, self._sentences[sentence].text
        if sentence in self._unbalanced or not screening.is_usable(sentence):
            return {MISSING}
        if self.is_cut_off(sentence):
            return {MISSING}
        needed = set(self.guards(sentence))
        needed.update(filter(screening.is_usable, self._companions.get(sentence, ())))
        quotation = self._quotations.get(sentence)
        if quotation and quotation.speaker >= 0:
            needed.add(quotation.speaker)
        if words.endswith("?") and not quotation:
            needed.update(self._answer(sentence))
        question = screening.question(sentence)
        if question is not None and not self.is_junk(question):
            needed.add(question)
        for other in self._leaning.leans_on(sentence) if self._may_lean[sentence] else ():
            is_usable = other in needed or other == MISSING or not self.only_introduces(other)
            needed.add(other if is_usable else MISSING)
        return needed

    def _answer(self, sentence: int) -> list[int]:
        """What follows an author's own question. In a turn or a ticket, to ask may be the point."""
        arrays = self._arrays
        is_authors = self._speaker[sentence] < 0 and len(arrays.sources) == 1
        if not is_authors or not arrays.position[sentence] or sentence in self._screening.lead_ins:
            return []
        after = sentence + 1
        is_answer = after < len(arrays) and arrays.is_prose[after]
        return [after if is_answer and not self.only_introduces(after) else MISSING]
