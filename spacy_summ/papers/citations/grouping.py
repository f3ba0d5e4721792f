"""Put papers in paragraphs by topic."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...analysis.topics.assignment import configured_topics
from ...analysis.topics.model import Bags, TopicModel, bags, coherence
from ...lang.profile import blank
from ...models.encoder import unit
from ...text.arrays import text_arrays
from ...text.documents import join
from .library import Library

FEWEST_PAPERS = 4  # fewer make one paragraph
MOST_COUNTS = 4  # numbers of topics that are tried
MOST_CLUSTERED = 300  # papers; the topics of any others are inferred


def by_topic(library: Library, cited: Sequence[int]) -> list[list[int]]:
    """The papers `cited`, most cited first, each followed by the others of its topic."""
    papers = library.papers
    topics = dict(zip(cited, _topics(library, cited)))
    paragraphs: dict[int | None, list[int]] = {}
    for index in sorted(cited, key=lambda i: (-(papers[i].citation_count or 0), papers[i].year)):
        paragraphs.setdefault(topics[index], []).append(index)
    return list(paragraphs.values())


def _topics(library: Library, cited: Sequence[int]) -> list:
    starts, ends = library.text.token_start, library.text.token_end
    if stored := configured_topics(library.doc):
        openings = map(library.opening_of, cited)
        return [stored.of_tokens(starts[s[0]], ends[s[-1]]) if s else None for s in openings]
    if len(cited) < FEWEST_PAPERS:
        return [0] * len(cited)
    described = [f"{library.papers[i].title}. {library.abstract(i)}" for i in cited]
    abstracts = text_arrays(join(blank(library.text.language.lang or "xx"), described))
    return paper_topics(bags(abstracts, abstracts.document))


def paper_topics(abstracts: Bags) -> list[int]:
    """Each bag's likeliest topic, under the LDA model whose number of topics is most coherent.

    A few abstracts are too little for LDA to find its way from a random start: its groups are
    then little better than chance. So it starts from Ward's clusters, over the shared terms.
    """
    from scipy.cluster.hierarchy import cut_tree, linkage

    size = abstracts.counts.shape[0]
    shared = abstracts.only(np.flatnonzero((abstracts.holders > 1) & (abstracts.holders < size)))
    if not shared.terms:
        return [0] * size
    shared = replace(shared, counts=(shared.counts * np.log(size / shared.holders)).tocsr())
    rows = np.linspace(0, size - 1, min(size, MOST_CLUSTERED)).round().astype(int)
    sample = shared.counts[rows].toarray()
    tree = linkage(unit(np.sqrt(sample)), "ward")

    def model(topics: int) -> TopicModel:
        members = np.eye(topics)[cut_tree(tree, topics)[:, 0]]
        start = TopicModel(shared.terms, shared.words, members.T @ sample + 1 / topics)
        return start.refitted(shared)

    # Coherence grows until every paper is a topic of its own, so the range is bounded.
    most = min(size // 2, round(1.5 * math.sqrt(len(sample))))
    models = map(model, np.unique(np.linspace(2, most, MOST_COUNTS).round().astype(int)).tolist())
    best = max(models, key=lambda m: round(float(coherence(m, shared).mean()), 6))
    return best.mixtures(shared).argmax(axis=1).tolist()
