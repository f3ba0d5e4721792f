"""From a plan to a text that keeps to the budget."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ..analysis.readability.pronouns import Replacements
from ..methods.building.lengths import LengthCounter
from ..methods.plan import Plan, Request
from ..selection.problem import Solution
from ..structure.cleaning import readable
from ..text.quotes import without_open_quote
from .choice import NO_CHOICE, best_sentence, choose
from .settings import Settings
from .wording import Piece, joined, unwritten_labels, whole

FEW_LETTERS = 12  # a larger budget can be lowered until the marks fit


class Draft(NamedTuple):
    text: str
    paragraphs: Sequence[Sequence[Piece]]
    plan: Plan
    solution: Solution | None = None
    counter: LengthCounter | None = None
    """What wrote the text, unless that is the whole source."""


def write_draft(settings: Settings, request: Request, names: Replacements, plan: Plan) -> Draft:
    """The whole text if it fits; else what the plan chooses; else one sentence, cut."""
    counter, allowed, budget = request.counter, request.allowed, settings.budget_or_default
    if not allowed.any():
        return Draft("", [], plan)
    is_all = budget.unit == "ratio" and budget.amount == 1
    if plan.whole_if_fits and (is_all or counter.may_hold(allowed)):
        everything, pieces = whole(request.text, allowed)
        if is_all or _fits(counter, everything, pieces):
            return Draft(everything, [pieces], plan)

    draft, step = _solved(request, plan, names, settings.solver), 1
    # Marks are added, and tokens merge where sentences meet, so only the final text can be trusted.
    while (excess := counter.excess(draft.text)) > 0:
        request = replace(request, counter=request.counter.less(max(excess, step)))
        if request.budget < 1:
            return Draft("", [], plan)
        plan = settings.planner(request)
        draft, step = _solved(request, plan, names, settings.solver), 2 * step
    # Each sentence was charged for its labels. What neighbours share makes room for more.
    spare = unwritten_labels(draft.counter, draft.paragraphs) if draft.counter else 0
    for extra in (spare, spare // 2) if spare > 1 else ():
        problem = plan.problem and replace(plan.problem, budget=plan.problem.budget + extra)
        roomier = replace(request, counter=request.counter.less(-extra))
        fuller = _solved(roomier, replace(plan, problem=problem), names, settings.solver)
        if counter.fits(fuller.text):
            return fuller
    return draft


def _solved(request: Request, plan: Plan, names: Replacements, solver: str) -> Draft:
    request = request if plan.shows_context else request.without_context()
    arrays, counter = request.text, request.counter
    request = request.with_texts(plan.rewritten)
    paragraphs, solution, forms = choose(request, plan, solver) if plan.cut is None else NO_CHOICE
    if names.texts:
        plan = replace(
            plan, rewritten={**_needed_names(names, request, paragraphs), **plan.rewritten}
        )

    def piece(i: int) -> Piece:
        if form := forms.get(i):
            return Piece(i, form.parts[0][0], form.parts[-1][1], *form)
        sentence = arrays.sentences[i]
        end = plan.ends.get(i, sentence.end)
        text = plan.rewritten.get(i, sentence.text)
        # A method that shortens a sentence to a whole one gives it a full stop.
        is_cut = end < sentence.end and text == readable(arrays.tokens.text[sentence.start : end])
        return Piece(i, sentence.start, end, text, is_cut=is_cut)

    parts = [list(map(piece, paragraph)) for paragraph in paragraphs if paragraph]
    if parts or not (plan.fills or plan.ends):
        if plan.shows_context and counter.counts_sentences:
            counter = counter.with_lead_ins([i for paragraph in paragraphs for i in paragraph])
        return Draft(joined(counter, parts), parts, plan, solution, counter)
    best = piece(best_sentence(request, plan))
    counter = counter.with_lead_ins([best.sentence]) if plan.shows_context else counter
    # In a budget of a word or two, a label or a mark may leave no room.
    for cutter in (counter, counter.without_labels(), counter.without_marks()):
        if cut := _cut(cutter, best, best.sentence in plan.rewritten):
            text = joined(cutter, [[cut]])
            if counter.fits(text) or request.budget > FEW_LETTERS or not cutter.cut_mark:
                return Draft(text, [[cut]], plan, solution, cutter)
    return Draft("", [], plan, solution)


def _needed_names(
    names: Replacements, request: Request, paragraphs: list[list[int]]
) -> dict[int, str]:
    """The replacements, less those whose referent stands just before them in the summary."""
    needed = dict(names.texts)
    original = request.counter.lengths()
    for before, sentence in pairwise(i for paragraph in paragraphs for i in paragraph):
        is_clear = sentence in names.clear_in_context and before == sentence - 1
        if is_clear and original[sentence] <= request.lengths[sentence]:
            del needed[sentence]
    return needed


def _fits(counter: LengthCounter, everything: str, pieces: Sequence[Piece]) -> bool:
    if not counter.counts_unspaced_words:
        return counter.fits(everything)
    sentences = counter.arrays.sentences
    sizes = (counter.size("", sentences[p.sentence].outer_start, p.end) for p in pieces)
    return sum(sizes) <= counter.budget.amount


def _cut(counter: LengthCounter, piece: Piece, is_rewritten: bool) -> Piece | None:
    if counter.counts_sentences:
        return piece
    if is_rewritten:
        text = counter.cut_rewritten(piece.text, piece.sentence)
        piece = piece._replace(text=text, is_cut=piece.is_cut or text != piece.text)
    else:
        source = counter.arrays.tokens.text
        start = next((i for i in range(piece.start, piece.end) if readable(source[i])), piece.start)
        end = counter.cut(start, piece.end, piece.sentence)
        start, end = without_open_quote(counter.arrays, start, end)
        piece = Piece(piece.sentence, start, end, readable(source[start:end]), (), end < piece.end)
    return piece if piece.text else None
