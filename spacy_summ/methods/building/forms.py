"""`trim`: offer the solver each sentence in shorter forms.

The shortest form takes the sentence's place in the problem. Each longer one is a further unit,
which requires the form before it, and costs and earns only what it adds. So any solver can choose
among them.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...analysis.concepts import concepts
from ...analysis.trimming import Trimmable, trimmable
from ...analysis.trimming.cuts import CLAUSE, FEWEST_WORDS, LINK, NOISE, Cut
from ...selection.problem import Problem, Solution
from ...selection.solve import solve
from ..plan import Form, Plan, Request

MOST_FORMS = 4
ASIDE_WORTH = 0.7  # of a word that can be deleted, beside the sentence's others
ASIDE_DISCOUNT = 0.45  # of what a word's concepts earn on average; it goes to the shortest form
RANKED_BUDGETS = 4  # a ranking is trimmed until its sentences would fill so many


class _Step(NamedTuple):
    cuts: tuple[Cut, ...]
    length: int
    words: int


def shortest_length(request: Request, sentence: int) -> int:
    wording = trimmable(request.doc, request.text, sentence)
    if wording is None:
        return int(request.lengths[sentence])
    return request.length_of(sentence, wording.without(wording.cuts))


class Forms:
    """The forms of the sentences that may be chosen, from the shortest to the longest."""

    def __init__(self, request: Request, plan: Plan) -> None:
        self.request, self.plan = request, plan
        self._sentences: dict[int, Trimmable] = {}
        self._steps: dict[int, list[_Step]] = {}
        self._taken: dict[int, int] = {}
        arrays, table = request.text, concepts(request.text)
        weights = plan.problem.weights if plan.problem else ()
        self._weights = weights if len(weights) == len(table) else table.sum_by_concept() - 1
        renamed = arrays.sentences_at(list(request.replaced))
        fixed = {*plan.rewritten, *renamed.tolist(), *arrays.lead_in.tolist()}
        for i in self._candidates():
            if i not in fixed and (wording := trimmable(request.doc, arrays, i)):
                self._sentences[i] = wording
                self._steps[i] = self._find_steps(i, wording)

    def shortest(self) -> Request:
        """The request, with each sentence at the length that it was chosen in, or its least."""
        lengths = self.request.lengths.copy()
        for sentence, steps in self._steps.items():
            lengths[sentence] = steps[self._taken.get(sentence, 0)].length
        return replace(self.request, lengths=lengths)

    def solve(self, problem: Problem, solver: str) -> Solution:
        """A solution in the units of `problem`. Their forms are remembered."""
        units = self.plan.units.tolist()
        saved = (self.request.lengths - self.shortest().lengths)[units]
        problem = replace(problem, lengths=np.maximum(problem.lengths - saved, 0))
        if problem.is_ordered or problem.groups is not None or self.request.counts_sentences:
            return solve(problem, solver)
        expanded, added = self._expanded(problem, units)
        solution = solve(expanded, solver)
        for unit in solution.units:
            if unit >= len(units):
                sentence, step = added[unit - len(units)]
                self._taken[sentence] = step
        return replace(solution, units=tuple(u for u in solution.units if u < len(units)))

    def of(self, chosen: Sequence[int]) -> dict[int, Form]:
        """The final forms. Room that is left over goes back to the best sentences."""
        request, forms = self.shortest(), {}
        room = request.budget - int(request.lengths[list(chosen)].sum())
        for i in sorted(self._steps.keys() & chosen, key=lambda i: (-self.plan.scores[i], i)):
            steps, wording = self._steps[i][self._taken.get(i, 0) :], self._sentences[i]
            options = [step.cuts for step in steps[: 1 if request.counts_sentences else None]]
            if i - 1 in chosen:  # "But" has something to go on from
                options += [tuple(cut for cut in cuts if cut.kind != LINK) for cuts in options]
            for cuts in reversed(options):
                extra = self._length(i, cuts) - steps[0].length
                if extra <= room or cuts == options[0]:
                    room -= extra
                    if cuts:
                        forms[i] = Form(wording.without(cuts), wording.parts(cuts))
                    break
        return forms

    def _candidates(self) -> list[int]:
        request, units = self.request, dict.fromkeys(self.plan.units.tolist())
        ranking = request.ranking(self.plan.scores)
        count = request.lengths[ranking].cumsum().searchsorted(RANKED_BUDGETS * request.budget)
        return list(units | dict.fromkeys(ranking[: count + 1].tolist()))

    def _length(self, sentence: int, cuts: Sequence[Cut]) -> int:
        if not cuts:
            return int(self.request.lengths[sentence])
        return self.request.length_of(sentence, self._sentences[sentence].without(cuts))

    def _find_steps(self, sentence: int, wording: Trimmable) -> list[_Step]:
        """Delete what is worth least for its length first."""

        def step(cuts: tuple[Cut, ...]) -> _Step:
            return _Step(cuts, self._length(sentence, cuts), wording.without(cuts).count(" ") + 1)

        def loss(cut: Cut) -> float:
            lost = whole - self._weights[self._concepts(sentence, [cut])].sum()
            return round(float(lost) / (cut.end - cut.start), 9)

        whole = self._weights[concepts(self.request.text).of(sentence)].sum()
        steps = [step(tuple(cut for cut in wording.cuts if cut.kind in (NOISE, LINK)))]
        for cut in sorted((cut for cut in wording.cuts if cut.kind not in (NOISE, LINK)), key=loss):
            shorter = step((*steps[-1].cuts, cut))
            if FEWEST_WORDS <= shorter.words < steps[-1].words:
                steps.append(shorter)
        return [steps[0], *steps[1:][1 - MOST_FORMS :]][::-1]

    def _concepts(self, sentence: int, cuts: Sequence[Cut]) -> np.ndarray:
        """Those of the sentence that are left."""
        arrays, table = self.request.text, concepts(self.request.text)
        parts = self._sentences[sentence].parts(cuts)
        entries = arrays.words_of(sentence)
        words = zip(
            arrays.words.term[entries].tolist(),
            arrays.tokens.start[arrays.words.token[entries]].tolist(),
        )
        terms = [term for term, at in words if any(start <= at < end for start, end in parts)]
        left = {*pairwise(terms), *((term, -1) for term in terms)}
        every = table.of(sentence)
        pairs = zip(table.first[every].tolist(), table.second[every].tolist())
        return every[[pair in left for pair in pairs]]

    def _expanded(
        self, problem: Problem, units: list[int]
    ) -> tuple[Problem, list[tuple[int, int]]]:
        """The problem with a unit for each longer form, and the sentence and step of each."""
        lengths, scores = problem.lengths.tolist(), problem.scores.astype(float).tolist()
        covers, table = list(problem.covers), concepts(self.request.text)
        added: list[tuple[int, int]] = []
        requires: dict[int, list[int]] = {}
        with_clauses: dict[int, int] = {}
        for unit, sentence in enumerate(units):
            steps, shorter = self._steps.get(sentence, []), unit
            if len(steps) < 2:
                continue
            per_word = ASIDE_WORTH * max(scores[unit], 0) / steps[-1].words
            has_concepts = bool(covers) and np.array_equal(covers[unit], table.of(sentence))
            if has_concepts:
                per_word -= ASIDE_DISCOUNT * problem.weights[covers[unit]].sum() / steps[-1].words
                covers[unit] = self._concepts(sentence, steps[0].cuts)
            for number, (before, step) in enumerate(pairwise(steps), 1):
                requires[len(lengths)], shorter = [shorter], len(lengths)
                if any(cut.kind == CLAUSE for cut in set(before.cuts) - set(step.cuts)):
                    with_clauses[unit] = shorter
                added.append((sentence, number))
                lengths.append(step.length - before.length)
                scores.append(per_word * (step.words - before.words))
                scores[unit] -= scores[-1]
                if covers:
                    covered = (
                        self._concepts(sentence, step.cuts) if has_concepts else covers[unit][:0]
                    )
                    covers.append(covered)
        # What a sentence leans on may be in a clause that could go.
        for unit, needed in problem.requires.items():
            requires[unit] = [with_clauses.get(other, other) for other in needed]
        expanded = replace(
            problem,
            lengths=np.array(lengths, dtype=int).clip(0),
            scores=np.array(scores),
            covers=covers,
            pairs=None if problem.pairs is None else np.pad(problem.pairs, (0, len(added))),
            requires=requires,
        )
        return expanded, added
