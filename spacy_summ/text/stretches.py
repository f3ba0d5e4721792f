"""A very long text as several shorter ones, for analyses whose memory would be too much."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from .arrays import TextArrays
from .terms import Words


def stretches(text: TextArrays, most_words: int) -> Iterator[tuple[TextArrays, np.ndarray]]:
    """Runs of whole sentences of about equal size, each with its terms' numbers in `text`."""
    words, ends = text.words, text.word_count.cumsum()
    count = -(-len(words.term) // most_words)
    cuts = ends.searchsorted(np.arange(1, count) * len(words.term) // count).tolist()
    for first, last in pairwise(sorted({0, *cuts, len(text)})):
        entries = slice(int(ends[first] - text.word_count[first]), int(ends[last - 1]))
        used, term = np.unique(words.term[entries], return_inverse=True)
        start, end = text.token_start[first], text.token_end[last - 1]
        columns = ("row", "start", "end", "is_space", "is_stop")
        tokens = {name: getattr(text.tokens, name)[start:end] for name in columns}
        document = text.document[first:last]
        stretch = replace(
            text,
            sources=text.sources[document[0] : document[-1] + 1],
            sentences=text.sentences[first:last],
            document=document - document[0],
            tokens=replace(text.tokens, **tokens),
            token_start=text.token_start[first:last] - start,
            token_end=text.token_end[first:last] - start,
            words=Words(
                words.token[entries] - start,
                words.sentence[entries] - first,
                term,
                words.flags[entries],
            ),
            terms=[text.terms[number] for number in used.tolist()],
            _derived={},
        )
        # Its first sentences open no document, and a stretch of tables has no prose.
        vars(stretch).update(position=text.position[first:last], is_prose=text.is_prose[first:last])
        yield stretch, used
