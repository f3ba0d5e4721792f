"""A related-work section: select from each paper, rewrite, and order by topic.

After AbuRa'ed and Saggion, "A select and rewrite approach to the generation of related work
reports".
"""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
from spacy.util import registry

from ..checks import check_range
from ..engine.settings import DEFAULT_WORDS
from ..errors import SummarizerError
from ..methods.plan import Method, Plan, Request
from ..selection.problem import Problem
from .account import Account, Choice
from .citations.grouping import by_topic
from .citations.library import Library, Scorer
from .citations.scorers import QUERY_WEIGHT, HoldsScorer, find_scorer, focused_scores
from .rewriting.seq2seq import Rewriter

GARBLED = 0.9  # what a sentence keeps of its score for each word that seems misread
SPARE_SENTENCES = 4  # of each paper, for the solver to choose among
WORDS_A_PAPER = 40


class PapersLeftOut(UserWarning):
    """The draft does not cite some of the papers. The message names them."""


def default_words(papers: int) -> int:
    """A budget with room to cite every paper."""
    return max(DEFAULT_WORDS, WORDS_A_PAPER * papers)


@registry.misc("spacy_summ.RelatedWork.v1")
def make_related_work(
    scorer: str | Callable = "cnn",
    rewriter: Callable | None = None,
    topics: bool = True,
    query_weight: float = QUERY_WEIGHT,
) -> Method:
    check_range("query_weight", query_weight, 0, 1)
    return RelatedWork(find_scorer(scorer), rewriter, topics, query_weight)


@dataclass(frozen=True)
class RelatedWork(HoldsScorer):
    scorer: Scorer
    rewriter: Rewriter | None = None
    topics: bool = True
    query_weight: float = QUERY_WEIGHT

    def __call__(self, request: Request) -> Plan:
        request, collection = request.without_context(), Library(request.doc)
        scores, matched = focused_scores(collection, self.scorer, request, self.query_weight)
        scores = scores * GARBLED ** collection.garbled_words()
        distinct = [i for i, paper in enumerate(collection.papers) if paper.duplicate_of is None]
        accounts = [Account(request, collection, index, scores) for index in distinct]
        _warn([a for a in accounts if not a.openers], "No sentence could be used from")
        accounts = [account for account in accounts if account.openers]
        if not accounts:
            raise SummarizerError("Every sentence of the papers is excluded. Exclude fewer.")
        openers = [(self.rewriter and a.generated(self.rewriter)) or a.openers[0] for a in accounts]
        # If no sentence fits, this one is cut.
        spare = max(zip(accounts, openers), key=lambda pair: pair[0].paper.citation_count or 0)[1]
        has_room = sum(opener.length for opener in openers) <= request.budget
        share_out = _equal_shares if has_room else _one_each
        groups, minimums, quotas = share_out(accounts, openers, request.budget)
        choices = list(chain(*groups))
        texts = {choice.sentence: choice.text for choice in choices or [spare]}
        lengths = np.array([choice.length for choice in choices], dtype=int)
        problem = Problem(
            lengths=lengths,
            budget=request.budget,
            # Worth is earned by the word, as it is in ROUGE, or the shortest sentences would win.
            scores=np.array([choice.score for choice in choices]) * lengths,
            groups=np.repeat(np.arange(len(groups)), [len(group) for group in groups]),
            quotas=np.array(quotas, dtype=int),
            minimums=np.array(minimums, dtype=int),
        )
        opening = {opener.sentence for opener in openers}

        def arrange(chosen: Sequence[int]) -> list[list[int]]:
            # A sentence that was added to reach an exact count has not been rewritten.
            ours = [sentence for sentence in chosen if sentence in texts and choices]
            of_paper: dict[int, list[int]] = {}
            for i in sorted(ours, key=lambda i: (i not in opening, i - 1 not in opening, i)):
                of_paper.setdefault(int(request.text.document[i]), []).append(i)
            order = by_topic(collection, sorted(of_paper)) if self.topics else [sorted(of_paper)]
            return [[i for paper in paragraph for i in of_paper[paper]] for paragraph in order]

        return Plan(
            scores,
            problem,
            np.array([choice.sentence for choice in choices], dtype=int),
            has_required_context=texts.__contains__,
            rewritten=texts,
            arrange=arrange,
            shows_context=False,
            whole_if_fits=False,
            matched=matched,
        )


Shares = tuple[list[list[Choice]], list[int], list[int]]
"""Groups of choices, with the least and the most to take from each."""


def _equal_shares(accounts: Sequence[Account], openers: Sequence[Choice], budget: int) -> Shares:
    """Every opener, and as many more sentences from each paper as all can have, or one more."""
    sources = [account.followers(opener) for account, opener in zip(accounts, openers)]
    groups: list[list[Choice]] = [[] for _ in accounts]
    room = budget - sum(opener.length for opener in openers)
    level = -1
    while room >= 0 and any(len(group) > level for group in groups):
        level += 1
        for group, source in zip(groups, sources):
            for choice in islice(source, 1):
                group.append(choice)
                room -= choice.length
    for group, source in zip(groups, sources):
        group.extend(islice(source, SPARE_SENTENCES))
    once = [1] * len(openers)
    minimums = once + [min(level, len(group)) for group in groups]
    return [*([opener] for opener in openers), *groups], minimums, once + [level + 1] * len(groups)


def _one_each(accounts: Sequence[Account], openers: Sequence[Choice], budget: int) -> Shares:
    """One sentence for as many papers as the budget allows; among equals, the most cited."""
    order = sorted(accounts, key=lambda a: (a.shortest.length, -(a.paper.citation_count or 0)))
    fitting = int(np.searchsorted(np.cumsum([a.shortest.length for a in order]), budget, "right"))
    cited = set(order[:fitting])
    _warn([a for a in accounts if a not in cited], "Raise the budget. It has no room for")
    groups = [
        list({c.sentence: c for c in [*account.openers, opener, account.shortest]}.values())
        for account, opener in zip(accounts, openers)
        if account in cited
    ]
    return groups, [1] * len(groups), [1] * len(groups)


def _warn(accounts: Sequence[Account], reason: str) -> None:
    if accounts:
        names = "; ".join(f"{a.paper.in_text} [{a.paper.id}]" for a in accounts)
        warnings.warn(f"{reason} {names}.", PapersLeftOut, stacklevel=2)
