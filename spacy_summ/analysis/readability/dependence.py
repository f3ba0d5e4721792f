"""Which sentences a sentence needs beside it in order to be understood."""

import weakref
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice

import numpy as np
from spacy.tokens import Doc

from ...lang.frequency import is_everyday
from ...structure.sentences import ends_sentence
from ...text.arrays import TextArrays
from ...text.lexicon import CAPITAL, describer
from ...text.quotes import quotes
from ..chains import Chains, available_chains
from ..concepts import concepts
from . import cues

LOOK_BACK = 3  # sentences, for a referent
LONGEST_BUNDLE = 8  # sentences
# How often a pronoun was unclear in GUM's training texts, by where its chain has the mention
# before it: for a possessive, for "it" or "they", and for the others.
DOUBT = {
    "same sentence": (0.02, 0.06, 0.05),
    "earlier": (0.08, 0.15, 0.13),
    "nowhere": (0.15, 0.35, 0.3),
    "no chain": (0.06, 0.18, 0.11),
}
_DOUBT_COLUMN = {"his": 0, "its": 0, "their": 0, "it": 1, "they": 1}


def dependence(doc: Doc, text: TextArrays, replaced: frozenset[int] = frozenset()) -> "Dependence":
    chains = available_chains(doc, text)
    known: list = text.derived("dependence", list)  # for the next budget or query
    if not known or known[0] != (chains, replaced):
        # A proxy, or the arrays would hold themselves and outlive their Doc.
        known[:] = (chains, replaced), Dependence(weakref.proxy(text), chains, replaced)
    return known[1]


class Dependence(Mapping[int, Sequence[int]]):
    """Maps a sentence to those that it requires. Only candidates are asked about, so each answer
    is worked out on demand. Pronouns that start at the tokens in `replaced` need nothing."""

    def __init__(
        self, text: TextArrays, chains: Chains | None = None, replaced: frozenset[int] = frozenset()
    ) -> None:
        self.text = text
        self.has_chains = chains is not None
        self._replaced = replaced
        self._known: dict[int, list[int] | None] = {}
        self._known_pronouns: dict[int, tuple[list[str], set[str]]] = {}
        self._mentions: dict[int, list[tuple[Sequence[tuple[int, int]], int]]] = defaultdict(list)
        for chain in chains or ():
            for place, sentence in enumerate(self._sentences_at([start for start, _ in chain])):
                self._mentions[sentence].append((chain, place))
        self._quoted_with: dict[int, set[int]] = defaultdict(set)
        found = quotes(text)
        starts = [sentence.outer_start for sentence in text.sentences]
        first, last, unpaired = (np.searchsorted(starts, marks, "right") - 1 for marks in found)
        self._unbalanced = set(unpaired.tolist())
        for a, b in zip(first[first < last].tolist(), last[first < last].tolist()):
            for sentence in range(a, b + 1):  # a ring, so that each brings in all the others
                self._quoted_with[sentence].add(sentence + 1 if sentence < b else a)

    def __getitem__(self, sentence: int) -> Sequence[int]:
        if needed := self._needs(sentence):
            return needed
        raise KeyError(sentence)

    def __iter__(self) -> Iterator[int]:
        return (sentence for sentence in range(len(self.text)) if self._needs(sentence))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def bundle(self, sentence: int) -> list[int] | None:
        """The sentence with all that it needs; `None` if that cannot be made to read well."""
        found, pending = {sentence}, [sentence]
        while pending:
            needed = self._needs(pending.pop())
            if needed is None or len(found) > LONGEST_BUNDLE:
                return None
            pending += [other for other in needed if other not in found]
            found.update(needed)
        return sorted(found)

    def doubt(self, sentence: int) -> float:
        """Roughly the chance that a pronoun in the sentence is unclear even in its bundle."""
        text = self.text
        pronouns, loose = self._pronouns(sentence)
        if not pronouns:
            return 0
        places: dict[str, str] = {}
        for chain, place in self._mentions.get(sentence, ()):
            start = chain[place][0]
            is_near = start in self._replaced or chain[place - 1][0] >= text.token_start[sentence]
            where = "nowhere" if not place else "same sentence" if is_near else "earlier"
            places.setdefault(self._form(start), where)
        first_of_kind = {cues.PRONOUNS[word]: word for word in reversed(pronouns)}
        return sum(
            DOUBT[places.get(word, "no chain")][_DOUBT_COLUMN.get(word, 2)]
            for kind, word in first_of_kind.items()
            if text.position[sentence] or kind in loose  # an opening was written to stand alone
        )

    def _pronouns(self, sentence: int) -> tuple[list[str], set[str]]:
        """The sentence's pronouns, and the kinds with nothing before them to refer to."""
        if sentence not in self._may_have_pronoun:
            return [], set()
        if sentence not in self._known_pronouns:
            words = self.text.sentences[sentence].text
            loose = cues.loose_pronouns(words, self._is_common)
            self._known_pronouns[sentence] = cues.pronouns_in(words), loose
        return self._known_pronouns[sentence]

    @cached_property
    def _may_have_pronoun(self) -> set[int]:
        text = self.text
        if text.language.lang != "en":
            return set()
        is_pronoun = np.fromiter(map(cues.PRONOUNS.__contains__, text.forms), bool, len(text.forms))
        return set(text.words.sentence[is_pronoun[text.tokens.string[text.words.token]]].tolist())

    def _needs(self, sentence: int) -> list[int] | None:
        if sentence not in self._known:
            needed: set[int | None] = set(self._quoted_with.get(sentence, ()))
            if sentence in self._unbalanced or self._is_unfinished(sentence):
                needed.add(None)
            elif self.text.language.lang == "en":
                needed.update(self._leans_on(sentence))
            found = sorted(other for other in needed if other is not None)
            self._known[sentence] = None if None in needed else found
        return self._known[sentence]

    def _is_unfinished(self, sentence: int) -> bool:
        return self.text.sentences[sentence].text.endswith((":", ",", "--", "—", ";"))

    def _leans_on(self, sentence: int) -> Iterator[int | None]:
        """Earlier sentences that this one leans on; `None` for one that cannot be found."""
        words = self.text.sentences[sentence].text
        earlier = self._earlier(sentence)
        if earlier and (cues.continues(words) or self._is_bare_quotation(sentence)):
            yield earlier[0]
        if not earlier and words.startswith(("But ", "However,", "And ")):
            yield None  # a text cut out of a longer one
        linked: set[str] = set()
        for chain, place in self._mentions.get(sentence, ()):
            yield from self._by_chain(sentence, chain, place, linked)
        for kind in self._pronouns(sentence)[1] - linked:
            # A text's first sentence has nothing to lean on, unless it is cut out of a story.
            if earlier or cues.PRONOUNS.get(cues.words_of(words)[0].lower()) == kind != cues.THING:
                yield next((i for i in earlier if self._may_hold_referent(i, kind)), None)
        if earlier and "definite" not in linked and (definite := cues.bare_definite(words)):
            noun, is_shell = definite
            introduced = self._first_use(noun, sentence)
            if introduced is not None or is_shell:
                yield earlier[0] if introduced is None else introduced

    def _by_chain(
        self, sentence: int, chain: Sequence[tuple[int, int]], place: int, linked: set[str]
    ) -> Iterator[int | None]:
        start, end = chain[place]
        kind = cues.PRONOUNS.get(self._form(start)) if end - start == 1 else None
        opens_with_the = start == self.text.token_start[sentence] and self._form(start) == "the"
        if start in self._replaced and kind:
            linked.add(kind)
            return
        if not place or not (kind or (opens_with_the and self._is_description(start, end))):
            return
        before = chain[max(0, place - 20) : place]
        holders = self._sentences_at([first for first, _ in before])
        if holders[-1] == sentence and kind:
            return
        document = self.text.document
        usable = [
            (holder, self._form(first) not in cues.PRONOUNS and self._form(first) != "the")
            for (first, _), holder in zip(before, holders)
            if self.text.is_prose[holder] and document[holder] == document[sentence]
            if holder < sentence
        ]
        if usable:
            linked.add(kind or "definite")
            # The nearest mention that introduces the entity, or failing that the first.
            yield next((holder for holder, is_full in reversed(usable) if is_full), usable[0][0])

    def _is_description(self, start: int, end: int) -> bool:
        """Whether a mention is as short and nameless as "The company"."""
        tokens = self.text.tokens
        rest = tokens.text[tokens.end[start] : tokens.end[end - 1]]
        return rest.islower() and len(rest.split()) <= 2

    def _is_bare_quotation(self, sentence: int) -> bool:
        """A quotation that names no speaker goes on from the sentence before."""
        words = self.text.sentences[sentence].text
        return (
            words.startswith(('"', "“", "`"))
            and words[-1] in "\"”'"
            and ends_sentence(words)
            and (sum(words.count(mark) for mark in ('"', "“", "”", "``", "''")) == 2)
        )

    def _may_hold_referent(self, sentence: int, kind: str) -> bool:
        words = cues.words_of(self.text.sentences[sentence].text)
        return any(cues.PRONOUNS.get(word.lower()) == kind for word in words) or (
            cues.can_be_referent(words, kind, self._is_common)
        )

    def _is_common(self, word: str) -> bool:
        """Whether a word with a capital has one only at the start of sentences."""
        form, term, _ = describer("en")(word)
        return form in self.text.language.stop_words or (
            term not in self._names and is_everyday(form, "en")
        )

    @cached_property
    def _names(self) -> set[str]:
        words = self.text.words
        inside = np.diff(words.sentence, prepend=-1) == 0
        terms = words.term[inside & ((words.flags & CAPITAL) > 0)]
        return {self.text.terms[term] for term in terms.tolist()}

    def _earlier(self, sentence: int) -> list[int]:
        """The few prose sentences before this one in its document, nearest first."""
        nearby = range(sentence - 1, max(sentence - 4 * LOOK_BACK, -1), -1)
        count = min(LOOK_BACK, self.text.position[sentence])
        return list(islice(filter(self.text.is_prose.__getitem__, nearby), count))

    def _first_use(self, noun: str, sentence: int) -> int | None:
        text, found = self.text, concepts(self.text)
        for term in text.terms_in(noun):
            low, high = np.searchsorted(found.entry_concept, [term, term + 1])
            uses = found.entry_sentence[low:high]
            uses = uses[(text.document[uses] == text.document[sentence]) & text.is_prose[uses]]
            if len(uses) and uses[0] < sentence:
                return int(uses[0])
        return None

    def _sentences_at(self, tokens: Sequence[int]) -> list[int]:
        return (np.searchsorted(self.text.token_start, tokens, "right") - 1).tolist()

    def _form(self, token: int) -> str:
        return self.text.forms[self.text.tokens.string[token]]
