"""Measures of how a summary reads."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from ..analysis.entities.coherence import coherence as grid_coherence
from ..analysis.entities.reading import entity_grid
from ..analysis.readability.skeleton import PRONOUNS, words_of
from ..errors import SummarizerError
from ..text.arrays import text_arrays
from ..text.summary import Sentence
from .case import Case
from .rouge import tokens


def dangling(case: Case) -> dict[str, float]:
    """Whether the summary has a pronoun without its referent, and how many it has."""
    task, text = case.task, text_arrays(case.doc)
    if "chains" not in task or len(text.sources) != 1:
        raise SummarizerError("The measure 'dangling' needs tasks of one document with 'chains'.")
    count = len(dangling_pronouns(text.tokens.text, task["chains"], case.sentences))
    return {"has_dangling": float(count > 0), "dangling_pronouns": float(count)}


def dangling_pronouns(
    source: str, chains: Iterable[Sequence[Sequence[int]]], sentences: Sequence[Sentence]
) -> list[tuple[int, int]]:
    """The offsets of each third-person pronoun that is the summary's first mention of its chain.

    `chains` hold character offsets into `source`, the one document that `sentences` come from.
    """
    offsets = []
    for chain in chains:
        mentions = [
            (place, start, end)
            for place, sentence in enumerate(sentences)
            for start, end in chain
            if start < sentence.end and end > sentence.start
        ]
        if not mentions:
            continue
        place, start, end = min(mentions)
        sentence = sentences[place]
        before = " ".join(source[sentence.start : end].split())
        if source[start:end].lower() in PRONOUNS and _still_there(before, sentence.text):
            offsets.append((start, end))
    return sorted(offsets)


def _still_there(up_to_pronoun: str, final_text: str) -> bool:
    """False if the pronoun gave way to a name: the final text then has too few of them."""
    words = words_of(up_to_pronoun)
    return words_of(final_text).count(words[-1]) >= words.count(words[-1])


def coherence(case: Case) -> dict[str, float]:
    """The entity grid's score for the summary's sentences in their order, by the source's parse."""
    text = text_arrays(case.doc)
    grid = entity_grid(case.doc, text, "The measure 'coherence'")
    offset = {source.id: source.start for source in text.sources}
    starts = [offset[s.document] + s.start for s in case.sentences if s.document in offset]
    chosen = np.searchsorted([sentence.end for sentence in text.sentences], starts, "right")
    row_of = {sentence: row for row, sentence in enumerate(grid.sentences.tolist())}
    rows = [row_of[sentence] for sentence in dict.fromkeys(chosen.tolist()) if sentence in row_of]
    return {"coherence": grid_coherence(grid.reordered(np.array(rows, dtype=int)))}


def redundancy(case: Case) -> dict[str, float]:
    """The share of the summary's stemmed bigrams that repeat an earlier one."""
    bigrams = Counter(pairwise(tokens(case.summary, case.doc.lang_)))
    return {"redundancy": 1 - len(bigrams) / bigrams.total() if bigrams else 0.0}
