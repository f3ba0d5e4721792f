"""From a Doc to its summary: the one path that every method and every entry point takes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..analysis.readability.pronouns import NO_REPLACEMENTS, Replacements, replace_pronouns
from ..errors import SummarizerError
from ..lang.profile import warn_if_unspaced
from ..selection.problem import Solution
from ..structure.cleaning import readable
from ..structure.sentences import ends_sentence
from ..text.arrays import TextArrays, text_arrays
from ..text.quotes import without_open_quote
from .choice import best_sentence, choose
from .lengths import Ruler
from .plan import Plan, Request
from .settings import Settings
from .summary import Extract, Sentence


class _Piece(NamedTuple):
    sentence: int
    start: int
    end: int
    text: str


def extract(doc: Doc, settings: Settings) -> Extract:
    text = getattr(settings.method, "read", text_arrays)(doc)
    warn_if_unspaced(text.tokens.text, text.language)
    allowed = ~_excluded(doc, text, settings.exclude)
    if not allowed.any():
        return _assemble(text, "", [], np.zeros(0))
    budget = settings.budget_or_default
    ruler = Ruler(text, budget)
    prose = allowed & text.is_prose
    eligible = prose if prose.any() else allowed
    request = Request(doc, text, ruler, ruler.lengths(), eligible, _query(doc, settings))
    request = replace(request, encoder=settings.encoder, trim=settings.trim)
    names = replace_pronouns(doc, text) if settings.replace_pronouns else NO_REPLACEMENTS
    request = replace(request.with_texts(names.texts), replaced=names.tokens)
    plan = settings.method(request)

    is_all = budget.unit == "ratio" and budget.amount == 1
    if plan.whole_if_fits and (is_all or _may_fit(ruler, ruler.lengths()[allowed])):
        whole, pieces = _whole(text, allowed)
        if is_all or ruler.counts_sentences or _size(ruler, whole, pieces) <= ruler.budget.amount:
            return _assemble(text, whole, pieces, plan.scores)

    request = request.with_texts(plan.rewritten)
    paragraphs, solution, _ = choose(request, plan, settings.solver)
    plan = replace(plan, rewritten={**_needed(names, request, paragraphs), **plan.rewritten})
    parts = [[_piece(text, plan, i) for i in paragraph] for paragraph in paragraphs if paragraph]
    parts = parts or [_cut(text, ruler, plan, best_sentence(request, plan))]
    pieces = [piece for part in parts for piece in part]
    return _assemble(text, _join(ruler, parts), pieces, plan.scores, solution)


def _needed(names: Replacements, request: Request, paragraphs: list[list[int]]) -> dict[int, str]:
    """The replacements, less those whose referent stands just before them in the summary."""
    needed = dict(names.texts)
    original = request.ruler.lengths()
    for before, sentence in pairwise(i for paragraph in paragraphs for i in paragraph):
        is_clear = sentence in names.clear_in_context and before == sentence - 1
        if is_clear and original[sentence] <= request.lengths[sentence]:
            del needed[sentence]
    return needed


def _piece(text: TextArrays, plan: Plan, index: int) -> _Piece:
    sentence = text.sentences[index]
    end = plan.ends.get(index, sentence.end)
    return _Piece(index, sentence.start, end, plan.rewritten.get(index, sentence.text))


def _join(ruler: Ruler, paragraphs: Sequence[Sequence[_Piece]]) -> str:
    texts = [_run_together(ruler, pieces) for pieces in paragraphs]
    apart = "\n\n".join(texts)
    breaks_are_free = ruler.budget.unit in ("words", "sentences")
    if breaks_are_free or ruler.budget.size(apart) <= ruler.budget.amount:
        return apart
    return ruler.separator.join(texts)


def _run_together(ruler: Ruler, pieces: Sequence[_Piece]) -> str:
    """A list item without a stop ends its line, or it would run into the next."""
    unstopped = ruler.separator and "\n"
    gaps = [ruler.separator if ends_sentence(piece.text) else unstopped for piece in pieces[:-1]]
    return "".join(piece.text + gap for piece, gap in zip(pieces, [*gaps, ""]))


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


def _may_fit(ruler: Ruler, lengths: np.ndarray) -> bool:
    # Sentences with no space between them are shorter in the source than side by side.
    slack = 0 if ruler.counts_sentences else len(lengths)
    return bool(lengths.sum() - slack <= ruler.limit)


def _whole(text: TextArrays, allowed: np.ndarray) -> tuple[str, list[_Piece]]:
    """All of the text, with its headings, datelines and paragraph breaks."""
    source = text.tokens.text
    parts: list[str] = []
    pieces: list[_Piece] = []
    for i in np.argsort(text.reading_rank).tolist():
        if not allowed[i]:
            continue
        start, end = text.sentences[i].outer_start, text.sentences[i].end
        if pieces and text.paragraph[i] != text.paragraph[pieces[-1].sentence]:
            parts.append("\n\n")
        elif pieces and start != pieces[-1].end:
            is_item = "\n" in source[pieces[-1].end : start] and (
                start < text.sentences[i].start or not ends_sentence(pieces[-1].text)
            )
            parts.append("\n" if is_item else " ")
        pieces.append(_Piece(i, start, end, readable(source[start:end])))
        parts.append(pieces[-1].text)
    return "".join(parts), pieces


def _size(ruler: Ruler, whole: str, pieces: Sequence[_Piece]) -> int:
    if ruler.budget.unit == "words" and not ruler.text.language.spaced:
        return sum(ruler.size(piece.text, piece.start, piece.end) for piece in pieces)
    return ruler.budget.size(whole)


def _cut(text: TextArrays, ruler: Ruler, plan: Plan, index: int) -> list[_Piece]:
    if index in plan.rewritten:
        piece = _piece(text, plan, index)
        return [piece._replace(text=ruler.cut_rewritten(piece.text))]
    start = text.sentences[index].start
    end = ruler.cut(start, text.sentences[index].end)
    start, end = without_open_quote(text, start, end)
    return [_Piece(index, start, end, readable(text.tokens.text[start:end]))] if end > start else []


def _assemble(
    text: TextArrays,
    joined: str,
    pieces: Sequence[_Piece],
    scores: np.ndarray,
    solution: Solution | None = None,
) -> Extract:
    sentences, places = [], []
    for piece in pieces:
        document = int(text.document[piece.sentence])
        source = text.sources[document]
        start, end = piece.start - source.start, piece.end - source.start
        score = float(f"{scores[piece.sentence]:.6g}")
        sentences.append(Sentence(source.id, start, end, piece.text, score))
        first, last = text.tokens.covering(np.array(piece.start), np.array(piece.end))
        places.append((document, int(first), int(last)))
    return Extract(
        text=joined,
        sentences=sentences,
        objective=round(solution.objective, 6) if solution else None,
        optimal=solution.optimal if solution else None,
        documents=[(s.id, text.tokens.text[s.start : s.end]) for s in text.sources],
        places=places,
    )
