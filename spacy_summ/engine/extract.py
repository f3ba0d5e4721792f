"""From a Doc to its summary: the one path that every method and every entry point takes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..analysis.context import NO_CONTEXT
from ..analysis.points import support
from ..analysis.readability.pronouns import NO_REPLACEMENTS, Replacements, replace_pronouns
from ..errors import SummarizerError
from ..lang.profile import warn_if_unspaced
from ..methods.building.lengths import LengthCounter
from ..methods.building.steering import matched
from ..methods.plan import Method, Plan, PlansBatches, ReadsUnits, Request
from ..selection.problem import Solution
from ..structure.cleaning import readable
from ..text.arrays import TextArrays, all_text_arrays, store_sentences
from ..text.quotes import without_open_quote
from ..text.summary import Extract, placed_sentence
from .choice import best_sentence, choose
from .settings import Settings
from .wording import Piece, joined, unwritten_labels, whole

FEW_LETTERS = 12  # a larger budget can be lowered until the marks fit


class _Draft(NamedTuple):
    text: str
    paragraphs: Sequence[Sequence[Piece]]
    plan: Plan
    solution: Solution | None = None
    counter: LengthCounter | None = None
    """What wrote the text, unless that is the whole source."""


def extract(doc: Doc, settings: Settings) -> Extract:
    return extract_many([doc], [settings])[0]


def extract_many(
    docs: Sequence[Doc], settings: Sequence[Settings], store: bool = False
) -> list[Extract]:
    """The same as `extract` for each, but a method may first analyse the whole batch.
    `store` leaves the blocks and sentences on the Docs."""
    texts = all_text_arrays(docs)
    for doc, text in zip(docs, texts) if store else ():
        store_sentences(doc, text)
    # A step at a time for all the Docs keeps that step's code in the processor's cache.
    texts = list(map(_as_read, docs, texts, settings))
    prepared = list(map(_request, docs, texts, settings))
    plans = _plans([request for request, _ in prepared], [each.planner for each in settings])
    drafts = [_draft(each, *pair, plan) for each, pair, plan in zip(settings, prepared, plans)]
    return list(map(_assemble, docs, texts, settings, drafts))


def _as_read(doc: Doc, arrays: TextArrays, settings: Settings) -> TextArrays:
    if isinstance(settings.method, ReadsUnits):
        arrays = settings.method.read(doc)
    warn_if_unspaced(arrays.tokens.text, arrays.language)
    return arrays


def _request(doc: Doc, arrays: TextArrays, settings: Settings) -> tuple[Request, Replacements]:
    allowed, query = ~_excluded(doc, arrays, settings.exclude), _query(doc, settings)
    counter = LengthCounter(arrays, settings.budget_or_default)
    prose, replaces = allowed & arrays.is_prose, settings.replace_pronouns and allowed.any()
    lead_ins = arrays.lead_in[arrays.lead_in >= 0]
    prose[lead_ins] = allowed[lead_ins]  # a heading may be one
    names = replace_pronouns(doc, arrays) if replaces else NO_REPLACEMENTS
    request = Request(
        doc,
        arrays,
        counter,
        counter.lengths(),
        allowed,
        prose if prose.any() else allowed,
        query,
        names.tokens,
        str(settings.encoder) if settings.encoder else None,
        settings.trim,
        settings.relevance_weights,
    )
    return request.with_texts(names.texts), names


def _plans(requests: Sequence[Request], methods: Sequence[Method]) -> list[Plan]:
    """Each method plans all of its requests together, if it can. An empty text needs no method."""
    plans: dict[Request, Plan] = {}
    for method in {id(method): method for method in methods}.values():
        batch = [r for r, other in zip(requests, methods) if other is method and r.eligible.any()]
        if isinstance(method, PlansBatches):
            plans.update(zip(batch, method.plan_batch(batch)))
        else:
            plans.update(zip(batch, map(method, batch)))
    return [plans.get(r) or Plan(np.zeros(len(r.text)), matched=matched(r, None)) for r in requests]


def _draft(settings: Settings, request: Request, names: Replacements, plan: Plan) -> _Draft:
    counter, allowed, budget = request.counter, request.allowed, settings.budget_or_default
    if not allowed.any():
        return _Draft("", [], plan)
    is_all = budget.unit == "ratio" and budget.amount == 1
    if plan.whole_if_fits and (is_all or counter.may_hold(allowed)):
        everything, pieces = whole(request.text, allowed)
        if is_all or _fits(counter, everything, pieces):
            return _Draft(everything, [pieces], plan)

    draft, step = _chosen(request, plan, names, settings.solver), 1
    # Marks are added, and tokens merge where sentences meet, so only the final text can be trusted.
    while (excess := counter.excess(draft.text)) > 0:
        request = replace(request, counter=request.counter.less(max(excess, step)))
        if request.budget < 1:
            return _Draft("", [], plan)
        plan = settings.planner(request)
        draft, step = _chosen(request, plan, names, settings.solver), 2 * step
    # Each sentence was charged for its labels. What neighbours share makes room for more.
    spare = unwritten_labels(draft.counter, draft.paragraphs) if draft.counter else 0
    for extra in (spare, spare // 2) if spare > 1 else ():
        problem = plan.problem and replace(plan.problem, budget=plan.problem.budget + extra)
        roomier = replace(request, counter=request.counter.less(-extra))
        fuller = _chosen(roomier, replace(plan, problem=problem), names, settings.solver)
        if counter.fits(fuller.text):
            return fuller
    return draft


def _chosen(request: Request, plan: Plan, names: Replacements, solver: str) -> _Draft:
    request = request if plan.shows_context else request.without_context()
    arrays, counter = request.text, request.counter
    request = request.with_texts(plan.rewritten)
    paragraphs, solution, forms = choose(request, plan, solver)
    if names.texts:
        plan = replace(plan, rewritten={**_needed(names, request, paragraphs), **plan.rewritten})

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
        return _Draft(joined(counter, parts), parts, plan, solution, counter)
    best = piece(best_sentence(request, plan))
    # In a budget of a word or two, a label or a mark may leave no room.
    for cutter in (counter, counter.without_labels(), counter.without_marks()):
        if cut := _cut(cutter, best, best.sentence in plan.rewritten):
            text = joined(cutter, [[cut]])
            if counter.fits(text) or request.budget > FEW_LETTERS or not cutter.cut_mark:
                return _Draft(text, [[cut]], plan, solution, cutter)
    return _Draft("", [], plan, solution)


def _needed(names: Replacements, request: Request, paragraphs: list[list[int]]) -> dict[int, str]:
    """The replacements, less those whose referent stands just before them in the summary."""
    needed = dict(names.texts)
    original = request.counter.lengths()
    for before, sentence in pairwise(i for paragraph in paragraphs for i in paragraph):
        is_clear = sentence in names.clear_in_context and before == sentence - 1
        if is_clear and original[sentence] <= request.lengths[sentence]:
            del needed[sentence]
    return needed


def _query(doc: Doc, settings: Settings) -> str | None:
    doc_query = doc._.summ_query if Doc.has_extension("summ_query") else None
    if not isinstance(doc_query, str | None):
        raise SummarizerError(f"`doc._.summ_query` must be a string, not {doc_query!r}.")
    query = settings.query if doc_query is None or settings.query_wins else doc_query
    return query and query.encode(errors="replace").decode()  # JSON allows half an emoji


def _excluded(doc: Doc, arrays: TextArrays, key: str | None) -> np.ndarray:
    """The sentences that overlap a span of the group `key`."""
    excluded = np.zeros(len(arrays), dtype=bool)
    for span in doc.spans.get(key, ()) if key else ():
        first = np.searchsorted(arrays.token_end, span.start, "right")
        excluded[first : np.searchsorted(arrays.token_start, span.end)] = True
    return excluded


def _fits(counter: LengthCounter, everything: str, pieces: Sequence[Piece]) -> bool:
    if not counter.counts_unspaced_words:
        return counter.fits(everything)
    sentences = counter.arrays.sentences
    sizes = (counter.size("", sentences[p.sentence].outer_start, p.end) for p in pieces)
    return sum(sizes) <= counter.budget.amount


def _cut(counter: LengthCounter, piece: Piece, is_rewritten: bool) -> Piece | None:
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


def _assemble(doc: Doc, arrays: TextArrays, settings: Settings, draft: _Draft) -> Extract:
    pieces = [piece for paragraph in draft.paragraphs for piece in paragraph]
    scores, solution = draft.plan.scores, draft.solution
    chosen = [piece.sentence for piece in pieces]
    chosen_scores = [float(scores[i]) for i in chosen]
    best_first = sorted(range(len(chosen)), key=chosen_scores.__getitem__, reverse=True)
    ranks = {place: rank for rank, place in enumerate(best_first, 1)}
    sentences = []
    # Counting by meaning would encode every sentence, and an answer needs only a few.
    by_meaning = settings.encoder and draft.plan.matched is None
    supports = support(arrays, chosen, str(settings.encoder) if by_meaning else None)
    for place, (piece, count) in enumerate(zip(pieces, supports)):
        offset = arrays.sources[arrays.document[piece.sentence]].start
        kept = [[a - offset, b - offset] for a, b in piece.parts or [(piece.start, piece.end)]]
        fields: dict = {"rank": ranks[place], "parts": kept if settings.trim else None}
        fields["role"] = draft.plan.roles.get(piece.sentence)
        labels = (
            draft.counter.contexts.get(piece.sentence, NO_CONTEXT).needed if draft.counter else ()
        )
        fields |= {"context": " > ".join(labels) or None, "is_cut": piece.is_cut}
        sentences.append(
            placed_sentence(arrays, *piece[:4], chosen_scores[place], support=count, **fields)
        )
    bounds = np.array([(piece.start, piece.end) for piece in pieces], dtype=int).reshape(-1, 2)
    first, last = arrays.tokens.covering(*bounds.T)
    return Extract(
        text=draft.text,
        sentences=sentences,
        objective=round(solution.objective, 6) if solution else None,
        optimal=solution.optimal if solution else None,
        documents=[(s.id, arrays.tokens.text[s.start : s.end]) for s in arrays.sources],
        places=list(zip(arrays.document[chosen].tolist(), first.tolist(), last.tolist())),
        matched=None if draft.plan.matched is None else bool(draft.plan.matched),
        route=draft.plan.route,
        lang=arrays.language.lang or None,
        phrases=find_keyphrases(doc, arrays, settings.keyphrases) if settings.keyphrases else None,
        scored=(arrays.places(), np.asarray(scores), {chosen[p]: r for p, r in ranks.items()}),
    )


def find_keyphrases(doc: Doc, arrays: TextArrays, count: int) -> list[str]:
    from ..analysis.keyphrases import keyphrases

    return [readable(span.text) for span in keyphrases(doc, arrays, count)]
