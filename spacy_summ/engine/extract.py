"""From a Doc to its summary: the one path that every method and every entry point takes."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from spacy.tokens import Doc

from ..analysis.context import NO_CONTEXT
from ..analysis.points import support
from ..analysis.readability.pronouns import NO_REPLACEMENTS, Replacements, replace_pronouns
from ..analysis.relevance.question import names_no_subject
from ..errors import SummarizerError
from ..lang.profile import profile, warn_if_unspaced
from ..methods.building.lengths import LengthCounter
from ..methods.building.steering import matched
from ..methods.plan import Method, Plan, PlansBatches, ReadsUnits, Request
from ..structure.cleaning import readable
from ..text.arrays import TextArrays, all_text_arrays, store_sentences
from ..text.summary import Extract, placed_sentence
from .drafting import Draft, write_draft
from .settings import Settings


def extract(doc: Doc, settings: Settings) -> Extract:
    return extract_many([doc], [settings])[0]


def extract_many(
    docs: Sequence[Doc],
    settings: Sequence[Settings],
    store: bool = False,
    asked: dict | None = None,
) -> list[Extract]:
    """The same as `extract` for each, but a method may first analyse the whole batch.
    `store` leaves the blocks and sentences on the Docs. `asked` keeps what `llm` answered."""
    texts = all_text_arrays(docs)
    for doc, arrays in zip(docs, texts) if store else ():
        store_sentences(doc, arrays)
    # A step at a time for all the Docs keeps that step's code in the processor's cache.
    texts = list(map(_as_read, docs, texts, settings))
    prepared = list(map(_request, docs, texts, settings))
    if any(each.llm for each in settings):
        from .asking import with_choices

        requests, names = zip(*prepared)
        prepared = list(
            zip(with_choices(requests, settings, {} if asked is None else asked), names)
        )
    plans = _plans([request for request, _ in prepared], [each.planner for each in settings])
    drafts = [write_draft(each, *pair, plan) for each, pair, plan in zip(settings, prepared, plans)]
    return list(map(_assemble, docs, texts, settings, drafts))


def attempt_many(
    docs: Sequence[Doc], settings: Sequence[Settings], store: bool = False
) -> Sequence[Extract | Exception]:
    """Like `extract_many`, but a Doc that fails costs no other, and no call is paid for twice."""
    asked: dict = {}
    with suppress(Exception):
        return extract_many(docs, settings, store, asked)
    results: list[Extract | Exception] = []
    for doc, each in zip(docs, settings):
        try:
            results += extract_many([doc], [each], store, asked)
        except Exception as error:  # a user's own method may raise anything
            results.append(error)
    return results


def request_for(doc: Doc, settings: Settings) -> Request:
    return _request(doc, all_text_arrays([doc])[0], settings)[0]


def _as_read(doc: Doc, arrays: TextArrays, settings: Settings) -> TextArrays:
    if isinstance(settings.method, ReadsUnits):
        arrays = settings.method.read(doc)
    warn_if_unspaced(arrays.tokens.text, arrays.language)
    return arrays


def _request(doc: Doc, arrays: TextArrays, settings: Settings) -> tuple[Request, Replacements]:
    allowed, query = ~_excluded(doc, arrays, settings.exclude), _query(doc, settings)
    counter = LengthCounter(arrays, settings.budget_or_default, for_answers=bool(query))
    prose, replaces = allowed & arrays.is_prose, settings.replace_pronouns and allowed.any()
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
        batch = [r for r, other in zip(requests, methods) if other is method]
        batch = [r for r in batch if r.eligible.any() or r.llm_choice]
        if isinstance(method, PlansBatches):
            plans.update(zip(batch, method.plan_batch(batch)))
        else:
            plans.update(zip(batch, map(method, batch)))
    return [plans.get(r) or Plan(np.zeros(len(r.text)), matched=matched(r, None)) for r in requests]


def _query(doc: Doc, settings: Settings) -> str | None:
    doc_query = doc._.summ_query if Doc.has_extension("summ_query") else None
    if not isinstance(doc_query, str | None):
        raise SummarizerError(f"`doc._.summ_query` must be a string, not {doc_query!r}.")
    query = settings.query if doc_query is None or settings.query_wins else doc_query
    if query and names_no_subject(query, profile(doc.lang_)):
        return None
    return query and query.encode(errors="replace").decode()  # JSON allows half an emoji


def _excluded(doc: Doc, arrays: TextArrays, key: str | None) -> np.ndarray:
    """The sentences that overlap a span of the group `key`."""
    excluded = np.zeros(len(arrays), dtype=bool)
    for span in doc.spans.get(key, ()) if key else ():
        first = np.searchsorted(arrays.token_end, span.start, "right")
        excluded[first : np.searchsorted(arrays.token_start, span.end)] = True
    return excluded


def _assemble(doc: Doc, arrays: TextArrays, settings: Settings, draft: Draft) -> Extract:
    pieces = [piece for paragraph in draft.paragraphs for piece in paragraph]
    scores, solution = draft.plan.scores, draft.solution
    chosen = [piece.sentence for piece in pieces]
    chosen_scores = [float(scores[i]) for i in chosen]
    best_first = sorted(range(len(chosen)), key=chosen_scores.__getitem__, reverse=True)
    ranks = {place: rank for rank, place in enumerate(best_first, 1)}
    sentences, contexts = [], draft.counter.contexts if draft.counter else {}
    # Counting by meaning would encode every sentence, and an answer needs only a few.
    by_meaning = settings.encoder and draft.plan.matched is None
    supports = support(arrays, chosen, str(settings.encoder) if by_meaning else None)
    for place, (piece, count) in enumerate(zip(pieces, supports)):
        offset = arrays.sources[arrays.document[piece.sentence]].start
        kept = [[a - offset, b - offset] for a, b in piece.parts or [(piece.start, piece.end)]]
        fields: dict = {"rank": ranks[place], "parts": kept if settings.trim else None}
        fields["role"] = draft.plan.roles.get(piece.sentence)
        labels = contexts.get(piece.sentence, NO_CONTEXT).needed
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
        usage=draft.plan.usage,
        lang=arrays.language.lang or None,
        phrases=find_keyphrases(doc, arrays, settings.keyphrases) if settings.keyphrases else None,
        scored=(arrays.places(), np.asarray(scores), {chosen[p]: r for p, r in ranks.items()}),
    )


def find_keyphrases(doc: Doc, arrays: TextArrays, count: int) -> list[str]:
    from ..analysis.keyphrases import keyphrases

    return [readable(span.text) for span in keyphrases(doc, arrays, count)]
