"""From a Doc to its summary: the one path that every method and every entry point takes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..analysis.points import support
from ..analysis.readability.pronouns import NO_REPLACEMENTS, Replacements, replace_pronouns
from ..errors import SummarizerError
from ..lang.profile import warn_if_unspaced
from ..selection.problem import Solution
from ..structure.cleaning import readable
from ..text.arrays import TextArrays, all_text_arrays, store_sentences
from ..text.quotes import without_open_quote
from .choice import best_sentence, choose
from .lengths import Ruler
from .plan import Plan, Request
from .settings import Settings
from .steering import matched
from .summary import Extract, placed_sentence
from .wording import Piece, joined, whole


class _Draft(NamedTuple):
    text: str
    pieces: Sequence[Piece]
    plan: Plan
    solution: Solution | None = None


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
    for method in {id(own.method): own.method for own in settings}.values():
        batch = [i for i, own in enumerate(settings) if own.method is method and len(texts[i])]
        if len(batch) > 1 and hasattr(method, "prepare"):
            method.prepare([docs[i] for i in batch], [texts[i] for i in batch])
    # A step at a time for all the Docs keeps that step's code in the processor's cache.
    texts = list(map(_as_read, docs, texts, settings))
    asked = list(map(_request, docs, texts, settings))
    plans = [_plan(own, request) for own, (request, _) in zip(settings, asked)]
    drafts = [_draft(own, *pair, plan) for own, pair, plan in zip(settings, asked, plans)]
    return list(map(_assemble, docs, texts, settings, drafts))


def _as_read(doc: Doc, text: TextArrays, settings: Settings) -> TextArrays:
    if hasattr(settings.method, "read"):
        text = settings.method.read(doc)
    warn_if_unspaced(text.tokens.text, text.language)
    return text


def _request(doc: Doc, text: TextArrays, settings: Settings) -> tuple[Request, Replacements]:
    allowed, query = ~_excluded(doc, text, settings.exclude), _query(doc, settings)
    ruler = Ruler(text, settings.budget_or_default)
    prose, replaces = allowed & text.is_prose, settings.replace_pronouns and allowed.any()
    lead_ins = text.lead_in[text.lead_in >= 0]
    prose[lead_ins] = allowed[lead_ins]  # a heading may be one
    names = replace_pronouns(doc, text) if replaces else NO_REPLACEMENTS
    request = Request(
        doc,
        text,
        ruler,
        ruler.lengths(),
        prose if prose.any() else allowed,
        query,
        names.tokens,
        settings.encoder,
        settings.trim,
        settings.relevance,
        ~allowed,
    )
    return request.with_texts(names.texts), names


def _plan(settings: Settings, request: Request) -> Plan:
    if request.eligible.any():
        return settings.method(request)
    return Plan(np.zeros(len(request.text)), matched=matched(request, None))


def _draft(settings: Settings, request: Request, names: Replacements, plan: Plan) -> _Draft:
    ruler, allowed, budget = request.ruler, request.allowed, settings.budget_or_default
    if not allowed.any():
        return _Draft("", [], plan)
    is_all = budget.unit == "ratio" and budget.amount == 1
    if plan.whole_if_fits and (is_all or ruler.may_hold(allowed)):
        everything, pieces = whole(request.text, allowed)
        if is_all or _fits(ruler, everything, pieces):
            return _Draft(everything, pieces, plan)

    draft, step = _chosen(request, plan, names, settings.solver), 1
    # Tokens merge and split where two sentences meet, so only the final text can be trusted.
    while ruler.budget.unit != "words" and not ruler.fits(draft.text):
        excess = max(ruler.budget.size(draft.text) - int(ruler.budget.amount), step)
        request = replace(request, ruler=request.ruler.less(excess))
        if request.budget < 1:
            return _Draft("", [], plan)
        draft, step = _chosen(request, settings.method(request), names, settings.solver), 2 * step
    return draft


def _chosen(request: Request, plan: Plan, names: Replacements, solver: str) -> _Draft:
    text, ruler = request.text, request.ruler
    request = request.with_texts(plan.rewritten)
    paragraphs, solution, forms = choose(request, plan, solver)
    if names.texts:
        plan = replace(plan, rewritten={**_needed(names, request, paragraphs), **plan.rewritten})

    def piece(i: int) -> Piece:
        if form := forms.get(i):
            return Piece(i, form.parts[0][0], form.parts[-1][1], *form)
        sentence = text.sentences[i]
        end = plan.ends.get(i, sentence.end)
        return Piece(i, sentence.start, end, plan.rewritten.get(i, sentence.text))

    parts = [list(map(piece, paragraph)) for paragraph in paragraphs if paragraph]
    if parts or not plan.fills:
        pieces = [piece for part in parts for piece in part]
        return _Draft(joined(ruler, parts), pieces, plan, solution)
    best = piece(best_sentence(request, plan))
    for cutter in (ruler, ruler.without_labels()):  # a speaker's name may leave no room
        if cut := _cut(cutter, best, best.sentence in plan.rewritten):
            return _Draft(joined(cutter, [[cut]]), [cut], plan, solution)
    return _Draft("", [], plan, solution)


def _needed(names: Replacements, request: Request, paragraphs: list[list[int]]) -> dict[int, str]:
    """The replacements, less those whose referent stands just before them in the summary."""
    needed = dict(names.texts)
    original = request.ruler.lengths()
    for before, sentence in pairwise(i for paragraph in paragraphs for i in paragraph):
        is_clear = sentence in names.clear_in_context and before == sentence - 1
        if is_clear and original[sentence] <= request.lengths[sentence]:
            del needed[sentence]
    return needed


def _query(doc: Doc, settings: Settings) -> str | None:
    own = doc._.summ_query if Doc.has_extension("summ_query") else None
    if not isinstance(own, str | None):
        raise SummarizerError(f"`doc._.summ_query` must be a string, not {own!r}.")
    query = settings.query if own is None or settings.insists_on_query else own
    return query and query.encode(errors="replace").decode()  # JSON allows half an emoji


def _excluded(doc: Doc, text: TextArrays, key: str | None) -> np.ndarray:
    """The sentences that overlap a span of the group `key`."""
    excluded = np.zeros(len(text), dtype=bool)
    for span in doc.spans.get(key, ()) if key else ():
        first = np.searchsorted(text.token_end, span.start, "right")
        excluded[first : np.searchsorted(text.token_start, span.end)] = True
    return excluded


def _fits(ruler: Ruler, everything: str, pieces: Sequence[Piece]) -> bool:
    if not ruler.counts_unspaced_words:
        return ruler.fits(everything)
    sentences = ruler.text.sentences
    sizes = (ruler.size("", sentences[p.sentence].outer_start, p.end) for p in pieces)
    return sum(sizes) <= ruler.budget.amount


def _cut(ruler: Ruler, piece: Piece, is_rewritten: bool) -> Piece | None:
    if is_rewritten:
        piece = piece._replace(text=ruler.cut_rewritten(piece.text, piece.sentence))
    else:
        source = ruler.text.tokens.text
        start = next((i for i in range(piece.start, piece.end) if readable(source[i])), piece.start)
        end = ruler.cut(start, piece.end, piece.sentence)
        start, end = without_open_quote(ruler.text, start, end)
        piece = Piece(piece.sentence, start, end, readable(source[start:end]))
    return piece if piece.text else None


def _assemble(doc: Doc, text: TextArrays, settings: Settings, draft: _Draft) -> Extract:
    pieces, scores, solution = draft.pieces, draft.plan.scores, draft.solution
    chosen = [piece.sentence for piece in pieces]
    own = [float(scores[i]) for i in chosen]
    best_first = sorted(range(len(chosen)), key=own.__getitem__, reverse=True)
    ranks = {place: rank for rank, place in enumerate(best_first, 1)}
    sentences = []
    # Counting by meaning would encode every sentence, and an answer needs only a few.
    supports = support(text, chosen, None if draft.plan.matched is not None else settings.encoder)
    for place, (piece, count) in enumerate(zip(pieces, supports)):
        offset = text.sources[text.document[piece.sentence]].start
        kept = [[a - offset, b - offset] for a, b in piece.parts or [(piece.start, piece.end)]]
        fields: dict = {"rank": ranks[place], "parts": kept if settings.trim else None}
        sentences.append(placed_sentence(text, *piece[:4], own[place], support=count, **fields))
    bounds = np.array([(piece.start, piece.end) for piece in pieces], dtype=int).reshape(-1, 2)
    first, last = text.tokens.covering(*bounds.T)
    return Extract(
        text=draft.text,
        sentences=sentences,
        objective=round(solution.objective, 6) if solution else None,
        optimal=solution.optimal if solution else None,
        documents=[(s.id, text.tokens.text[s.start : s.end]) for s in text.sources],
        places=list(zip(text.document[chosen].tolist(), first.tolist(), last.tolist())),
        matched=None if draft.plan.matched is None else bool(draft.plan.matched),
        lang=text.language.lang or None,
        phrases=find_keyphrases(doc, text, settings.keyphrases) if settings.keyphrases else None,
        scored=(text.places(), np.asarray(scores), {chosen[p]: r for p, r in ranks.items()}),
    )


def find_keyphrases(doc: Doc, text: TextArrays, count: int) -> list[str]:
    from ..analysis.keyphrases import keyphrases

    return [readable(span.text) for span in keyphrases(doc, text, count)]
