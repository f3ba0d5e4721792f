"""What coreference chains say about the sentences that a sentence needs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...text.arrays import TextArrays
from ..chains import Chains
from .skeleton import PRONOUNS

DEFINITE = "definite"
SAME_SENTENCE, EARLIER, NOWHERE = "same sentence", "earlier", "nowhere"

Chain = Sequence[tuple[int, int]]


class Mentions:
    """Pronouns that start at the tokens in `replaced` need nothing."""

    def __init__(self, text: TextArrays, chains: Chains, replaced: frozenset[int]) -> None:
        self.text, self._replaced = text, replaced
        self._of: dict[int, list[tuple[Chain, int]]] = defaultdict(list)
        for chain in chains:
            sentences = text.sentences_at([start for start, _ in chain])
            for place, sentence in enumerate(sentences.tolist()):
                self._of[sentence].append((chain, place))

    def links(self, sentence: int) -> Iterator[tuple[str, int]]:
        """The kind of each linked pronoun or description, and the sentence with its referent."""
        for chain, place in self._of.get(sentence, ()):
            if link := self._link(sentence, chain, place):
                yield link

    def places(self, sentence: int) -> dict[str, str]:
        """For each word that is a mention, where its chain has the mention before it."""
        places: dict[str, str] = {}
        for chain, place in self._of.get(sentence, ()):
            start = chain[place][0]
            is_near = start in self._replaced
            is_near |= chain[place - 1][0] >= self.text.token_start[sentence]
            where = NOWHERE if not place else SAME_SENTENCE if is_near else EARLIER
            places.setdefault(self._form(start), where)
        return places

    def _link(self, sentence: int, chain: Chain, place: int) -> tuple[str, int] | None:
        start, end = chain[place]
        kind = PRONOUNS.get(self._form(start)) if end - start == 1 else None
        opens_with_the = start == self.text.token_start[sentence] and self._form(start) == "the"
        if start in self._replaced and kind:
            return kind, sentence
        if not place or not (kind or (opens_with_the and self._is_description(start, end))):
            return None
        before = chain[max(0, place - 20) : place]
        holders = self.text.sentences_at([first for first, _ in before]).tolist()
        if holders[-1] == sentence and kind:
            return None
        document = self.text.document
        usable = [
            (holder, self._form(first) not in PRONOUNS and self._form(first) != "the")
            for (first, _), holder in zip(before, holders)
            if self.text.is_prose[holder] and document[holder] == document[sentence]
            if holder < sentence
        ]
        if not usable:
            return None
        # The nearest mention that introduces the entity, or failing that the first.
        full = (holder for holder, is_full in reversed(usable) if is_full)
        return kind or DEFINITE, next(full, usable[0][0])

    def _is_description(self, start: int, end: int) -> bool:
        """Whether a mention is as short and nameless as "The company"."""
        tokens = self.text.tokens
        rest = tokens.text[tokens.end[start] : tokens.end[end - 1]]
        return rest.islower() and len(rest.split()) <= 2

    def _form(self, token: int) -> str:
        return self.text.forms[self.text.tokens.string[token]]
