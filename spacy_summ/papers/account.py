"""The sentences that a related-work section could say about one paper, best first."""

import heapq
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..methods.plan import Request
from .citations.library import Library
from .english.voice import OWN_WORK
from .metadata import bare_words
from .rewriting import rules
from .rewriting.screening import AFTER_ANOTHER, AFTER_ITS_OWN, GOOD, GRADES, Screened, screen
from .rewriting.seq2seq import SUBJECT, Rewriter, is_faithful

OPENERS = 6  # are compared
SEARCHED = 30  # of the best sentences, for those that say what the authors did
MERIT = 1.4  # how much more an opening is worth for each point of `opening_merit`
FIRST_CLAIM = 2  # points of merit
IN_ABSTRACT = 1.3  # those sentences were written to be read without the rest
BACKGROUND = 0.8  # the worth of a sentence that is not about the authors' own work
REPEAT_COST = 0.4
NEAR_REPEAT = 0.75  # share of a sentence's content terms


class Choice(NamedTuple):
    sentence: int
    text: str
    length: int
    score: float


class Account:
    """An account opens with a sentence that cites the paper, and may go on with others."""

    def __init__(self, request: Request, library: Library, index: int, scores: np.ndarray) -> None:
        self.request, self.library, self.scores = request, library, scores
        self.paper, self.rows = library.papers[index], library.rows[index]
        self._english = request.text.language.lang == "en"
        # The account of a lone paper is a summary of it, so it follows the citations closely.
        self._is_summary = len(library.terms) == 1 and bool(self.paper.citations)
        self._screened: dict[int, Screened | None] = {}
        is_usable = request.eligible & library.is_own_work
        usable = self.rows.start + np.flatnonzero(is_usable[self.rows])
        self._ranking = usable[np.argsort(-scores[usable], kind="stable")].tolist()
        self._opening = [i for i in library.opening_of(index) if is_usable[i]]
        # The abstract's later claims are details of its first.
        self._first_claim = next((i for i in self._opening if self._merit(i) > 1), None)

    @cached_property
    def openers(self) -> list[Choice]:
        """The best few ways to open. There are none only if nothing can be said of the paper."""
        searched = dict.fromkeys(self._ranking[:SEARCHED] + self._opening)
        best = sorted(searched, key=lambda i: -self._worth(i, True))
        ranking = best + [i for i in self._ranking if i not in searched]
        for grade in GRADES:
            if choices := list(islice(self._choices(ranking, grade, opens=True), OPENERS)):
                return choices
        return self._by_title()

    @cached_property
    def shortest(self) -> Choice:
        """The opening that takes the least of the budget."""
        by_length = sorted(self._ranking, key=self.request.lengths.__getitem__)
        short = islice(self._choices(by_length, GOOD, opens=True), OPENERS)
        return min([*self.openers, *short], key=lambda choice: (choice.length, -choice.score))

    def followers(self, opener: Choice) -> Iterator[Choice]:
        """Each is worth less the more of its terms the earlier ones have used."""
        said = [self._terms(opener.sentence)]
        used = set(said[0])
        heap = [(-self.scores[i], i) for i in self._ranking if i != opener.sentence]
        while heap:
            _, sentence = heapq.heappop(heap)
            terms = self._terms(sentence)
            repeated = len(terms & used) / (len(terms) or 1)
            score = self._worth(sentence, False) * (1 - REPEAT_COST * repeated)
            if heap and -score > heap[0][0]:
                heapq.heappush(heap, (-score, sentence))
            elif not any(_repeats(terms, earlier) for earlier in said[:50]):
                may_lean = self._is_summary or sentence == opener.sentence + 1
                grade = AFTER_ITS_OWN if may_lean else AFTER_ANOTHER
                for choice in self._choices([sentence], grade, opens=False):
                    said.append(terms)
                    used |= terms
                    yield choice._replace(score=score)

    def generated(self, rewriter: Rewriter) -> Choice | None:
        """An opening by a model, unless it fails the checks that the paper's own sentences pass,
        makes up a name or a number, or repeats what another author wrote."""
        best = self.openers[0]
        if best.sentence not in self._screened or not self._english:
            return None
        others = islice(self.followers(best), getattr(rewriter, "top", 1) - 1)
        sentences = [best.sentence, *(choice.sentence for choice in others)]
        sources = [kept.text for kept in map(self._screen, sentences) if kept]
        written = rewriter(sources)
        screened = screen(re.sub(f"^{SUBJECT}", "We", written))
        if not screened or screened.grade != GOOD or not is_faithful(written, " ".join(sources)):
            return None
        text = rules.rewrite(screened.text, self.paper)
        words = bare_words(written.removeprefix(SUBJECT))
        is_copied = any(words in bare_words(citing.text) for citing in self.paper.citations)
        if not text or is_copied:
            return None
        shared = [len(set(words.split()) & set(bare_words(source).split())) for source in sources]
        return self._choice(sentences[int(np.argmax(shared))], text, best.score)

    def _choices(self, sentences: list[int], grade: int, opens: bool) -> Iterator[Choice]:
        for sentence in sentences:
            screened = self._screen(sentence)
            if screened is None or screened.grade > grade:
                continue
            if self._english:
                text = rules.rewrite(screened.text, self.paper, opens)
            else:
                text = rules.with_citation(screened.text, self.paper) if opens else screened.text
            if text:
                yield self._choice(sentence, text, self._worth(sentence, opens))

    def _worth(self, sentence: int, opens: bool) -> float:
        text = self.request.text.sentences[sentence].text
        is_wanted = self._is_summary or sentence == self._first_claim or OWN_WORK.search(text)
        worth = self.scores[sentence] * (1 if is_wanted else BACKGROUND)
        if opens:
            merit = self._merit(sentence) + FIRST_CLAIM * (sentence == self._first_claim)
            worth *= MERIT**merit * IN_ABSTRACT ** (sentence in self._opening)
        return worth

    def _merit(self, sentence: int) -> int:
        return rules.opening_merit(self.request.text.sentences[sentence].text, self.paper.title)

    def _screen(self, sentence: int) -> Screened | None:
        if sentence not in self._screened:
            text = self.request.text.sentences[sentence].text
            is_title = bare_words(text) == bare_words(self.paper.title)
            is_theirs = is_title or bare_words(text) in self.library.citing_words
            known = self.library.known_words
            self._screened[sentence] = None if is_theirs else screen(text, self._english, known)
        return self._screened[sentence]

    def _by_title(self) -> list[Choice]:
        sentences = self.request.text.sentences[self.rows]
        is_excluded = self.request.text.is_prose[self.rows] & ~self.request.eligible[self.rows]
        if not sentences or (is_excluded.any() and not self._ranking):
            return []
        title = bare_words(self.paper.title)
        place = next((i for i, s in enumerate(sentences) if bare_words(s.text) == title), 0)
        return [self._choice(self.rows.start + place, rules.by_title(self.paper), 0.1)]

    def _choice(self, sentence: int, text: str, score: float) -> Choice:
        return Choice(sentence, text, self.request.length_of(sentence, text), float(score))

    def _terms(self, sentence: int) -> set[int]:
        words, span = self.request.text.words, self.request.text.words_of(sentence)
        return set(words.term[span][~words.is_stop[span]].tolist())


def _repeats(terms: set[int], earlier: set[int]) -> bool:
    return len(terms & earlier) >= NEAR_REPEAT * min(len(terms), max(len(earlier), 6))
