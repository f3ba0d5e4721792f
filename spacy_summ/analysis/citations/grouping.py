"""Put papers in paragraphs by topic."""

import math
from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ...text.arrays import text_arrays
from ...text.documents import join
from ...text.language import blank
from ..topics import bags, most_coherent_topics
from .library import Library

FEWEST_PAPERS = 4  # fewer make one paragraph
MOST_COUNTS = 4  # numbers of topics that are tried


def by_topic(library: Library, cited: Sequence[int]) -> list[list[int]]:
    """The papers `cited`, most cited first, each followed by the others of its topic."""
    papers = library.papers
    topics = dict(zip(cited, _topics(library, cited)))
    paragraphs: dict[int | None, list[int]] = {}
    for index in sorted(cited, key=lambda i: (-(papers[i].citation_count or 0), papers[i].year)):
        paragraphs.setdefault(topics[index], []).append(index)
    return list(paragraphs.values())


def _topics(library: Library, cited: Sequence[int]) -> list:
    doc, text = library.doc, library.text
    openings = [
        library.rows[i].start + np.flatnonzero(library.opening[library.rows[i]]) for i in cited
    ]
    if Doc.has_extension("topics") and doc._.topics:  # from `summ_topics`
        return [
            doc[text.token_start[rows[0]] : text.token_end[rows[-1]]]._.topic if len(rows) else None
            for rows in openings
        ]
    if len(cited) < FEWEST_PAPERS:
        return [0] * len(cited)
    described = [f"{library.papers[i].title}. {library.abstract(i)}" for i in cited]
    abstracts = text_arrays(join(blank(text.language.lang or "xx"), described))
    found = bags(abstracts, abstracts.document)
    # Coherence grows until every paper is a topic of its own, so the range is bounded.
    most = min(len(cited) // 2, round(1.5 * math.sqrt(len(cited))))
    counts = np.unique(np.linspace(2, most, MOST_COUNTS).round().astype(int)).tolist()
    return most_coherent_topics(found, counts).mixtures(found).argmax(axis=1).tolist()
