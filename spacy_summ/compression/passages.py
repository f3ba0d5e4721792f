"""Write the chosen sentences as passages that are still well-formed, within the budget."""

import re
from collections.abc import Sequence
from itertools import count, groupby, takewhile

from ..analysis.relevance.index import column_heads
from ..analysis.tables import head_rows
from ..engine.wording import Piece, joined
from ..methods.building.lengths import CUT_MARK, LengthCounter
from ..methods.evidence import companions
from ..structure.document import CODE, HEADING, ROW
from ..structure.sentences import ends_sentence
from ..text.arrays import TextArrays
from ..text.summary import Extract
from .data import Records

_FENCE = re.compile(r"\s*(`{3,}|~{3,})")


def written(summary: Extract, counter: LengthCounter, records: Sequence[Records | None]) -> dict:
    """The text of each passage that keeps any, by its place. Heads and the marks of gaps count
    towards the budget, and the worst sentences give way to them."""
    arrays, ranks = counter.arrays, summary.scored[2] if summary.scored else {}
    by_rank, pieces = {sentence.rank: sentence for sentence in summary.sentences}, []
    for i, rank in ranks.items():  # best first
        chosen, offset = by_rank[rank], arrays.sources[arrays.document[i]].start
        start, end = chosen.start + offset, chosen.end + offset
        pieces.append(Piece(i, start, end, chosen.text, is_cut=chosen.is_cut))
    needs, counter = companions(arrays), counter.with_lead_ins(list(ranks))
    while pieces:
        for gap in (f" {CUT_MARK}", CUT_MARK):  # the second is no word
            texts = {
                int(place): _passage(counter, list(group), records[int(place)], gap)
                for place, group in groupby(sorted(pieces), lambda p: arrays.document[p.sentence])
            }
            if sum(map(counter.budget.size, texts.values())) <= counter.budget.amount:
                return texts
            if counter.counts_sentences or counter.counts_unspaced_words:
                return texts
        needed = {other for piece in pieces for other in needs.get(piece.sentence, ())}
        spare = [piece for piece in pieces if piece.sentence not in needed] or pieces
        place = int(arrays.document[spare[0].sentence])
        if len(spare) > 1:
            pieces.remove(spare[-1])
        elif len(pieces) == 1 and (shorter := _less_a_word(arrays, pieces[0])):
            pieces = [shorter]
        else:  # as in a summary, where a row has its heads among its cells
            text = joined(counter, [sorted(pieces)])
            return {place: text} if counter.fits(text) and not records[place] else {}
    return {}


def _less_a_word(arrays: TextArrays, piece: Piece) -> Piece | None:
    """Code makes room for its fence and its indents, and data for its brackets, tags or heads."""
    words = arrays.source_text[piece.start : piece.end].rsplit(maxsplit=1)
    if len(words) < 2 or arrays.kind[piece.sentence] != CODE:
        return None
    return piece._replace(end=piece.start + len(words[0]), text=words[0], is_cut=True)


def _passage(counter: LengthCounter, pieces: list[Piece], records: Records | None, gap: str) -> str:
    arrays = counter.arrays
    if records:
        first = arrays.document.searchsorted(arrays.document[pieces[0].sentence])
        cuts = {p.sentence - first: p.text if p.is_cut else None for p in pieces}
        return records.written(cuts)
    pieces, marked = _with_heads(arrays, pieces), []
    for piece, following in zip(pieces, [*pieces[1:], None]):
        skipped = range(piece.sentence + 1, following.sentence if following else 0)
        has_gap = any(arrays.word_count[i] and arrays.kind[i] != HEADING for i in skipped)
        if (lines := _lines(arrays, piece)) is not None:
            piece = piece._replace(text=lines + f"\n{CUT_MARK}" * has_gap, is_cut=False)
        elif has_gap and not piece.is_cut:
            piece = piece._replace(text=piece.text + gap)
        marked.append((lines is not None, piece))
    return _laid_out(counter, marked)


def _laid_out(counter: LengthCounter, marked: list[tuple[bool, Piece]]) -> str:
    """Prose is worded as in a summary. Code and tables stand apart, under their labels."""
    arrays, parts = counter.arrays, []
    for has_lines, group in groupby(marked, lambda pair: pair[0]):
        pieces = [piece for _, piece in group]
        if not has_lines:
            parts.append(joined(counter, [pieces]))
            continue
        for _, together in groupby(pieces, lambda piece: arrays.paragraph[piece.sentence]):
            first, *rest = together
            context = counter.contexts.get(first.sentence)
            label = counter.context_label(context.needed).strip() if context else ""
            parts.append("\n".join(filter(None, [label, first.text, *(p.text for p in rest)])))
    return "\n\n".join(parts)


def _with_heads(arrays: TextArrays, pieces: list[Piece]) -> list[Piece]:
    """With the column heads of each row, and any rule under them."""
    by_sentence, heads = {piece.sentence: piece for piece in pieces}, column_heads(arrays)
    last_heads = set(heads[list(by_sentence)].tolist()) - {-1}
    all_heads = set(head_rows(arrays)) if last_heads else set()
    for last in last_heads:
        is_ruled = not arrays.word_count[last + 1]
        for i in (*takewhile(all_heads.__contains__, count(last, -1)), last + is_ruled):
            row = arrays.sentences[i]
            by_sentence[i] = Piece(i, row.start, row.end, row.text)
    return sorted(by_sentence.values())


def _lines(arrays: TextArrays, piece: Piece) -> str | None:
    """The source as it stands, if its line ends and indents matter."""
    sentence, source = arrays.sentences[piece.sentence], arrays.source_text
    if sentence.label == ROW:
        return source[sentence.outer_start : sentence.end]
    lines = source[sentence.outer_start : piece.end]
    if sentence.label != CODE and ("\n " not in lines or ends_sentence(sentence.text)):
        return None
    indent = source[source.rfind("\n", 0, sentence.outer_start) + 1 : sentence.outer_start]
    lines = indent * indent.isspace() + lines + CUT_MARK * piece.is_cut
    fence = _FENCE.match(lines)
    return f"{lines}\n{fence[1]}" if fence and piece.is_cut else lines
