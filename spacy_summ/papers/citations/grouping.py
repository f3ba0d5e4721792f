"""Put papers in paragraphs by topic."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...analysis.topics.assignment import stored_topics, topics_are_configured
from ...analysis.topics.model import Bags, TopicModel, bags, coherence
from ...analysis.vectors import Vectors
from ...lang.profile import blank
from ...text.arrays import text_arrays
from ...text.documents import join
from .library import Library

FEWEST_PAPERS = 4  # fewer make one paragraph
MOST_COUNTS = 4  # numbers of topics that are tried
MOST_CLUSTERED = 300  # papers; the topics of any others are inferred
STEPS = 2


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
    if topics_are_configured(doc) and (stored := stored_topics(doc)):
        return [
            stored.of_tokens(text.token_start[rows[0]], text.token_end[rows[-1]])
            if len(rows)
            else None
            for rows in openings
        ]
    if len(cited) < FEWEST_PAPERS:
        return [0] * len(cited)
    described = [f"{library.papers[i].title}. {library.abstract(i)}" for i in cited]
    abstracts = text_arrays(join(blank(text.language.lang or "xx"), described))
    return paper_topics(bags(abstracts, abstracts.document))


def paper_topics(abstracts: Bags) -> list[int]:
    """Each bag's likeliest topic, under the LDA model whose number of topics is most coherent.

    A few abstracts are too little for LDA to find its way from a random start: its groups are
    then little better than chance. So it starts from Ward's clusters, over the shared terms.
    """
    from scipy.cluster.hierarchy import fcluster, linkage

    size = abstracts.counts.shape[0]
    holders = np.bincount(abstracts.counts.column, minlength=len(abstracts.terms))
    counts = abstracts.counts.weighted(abstracts.counts.isf() * (holders > 1))
    kept = counts.value > 0
    if not kept.any():
        return [0] * size
    terms, column = np.unique(counts.column[kept], return_inverse=True)
    counts = Vectors(counts.row[kept], column, counts.value[kept], (size, len(terms)))
    shared = Bags(counts, [abstracts.terms[i] for i in terms], [abstracts.words[i] for i in terms])

    sample = np.linspace(0, size - 1, min(size, MOST_CLUSTERED)).round().astype(int)
    directions = replace(counts, value=np.sqrt(counts.value)).normalized().matrix()
    tree = linkage(directions[sample].toarray(), "ward")

    def model(topics: int) -> TopicModel:
        cluster = np.unique(fcluster(tree, topics, "maxclust"), return_inverse=True)[1]
        members = np.eye(cluster.max() + 1)[cluster]
        start = members.T @ counts.matrix()[sample] + 1 / topics
        return _refitted(TopicModel(shared.terms, shared.words, start), shared)

    # Coherence grows until every paper is a topic of its own, so the range is bounded.
    most = min(size // 2, round(1.5 * math.sqrt(len(sample))))
    models = map(model, np.unique(np.linspace(2, most, MOST_COUNTS).round().astype(int)).tolist())
    best = max(models, key=lambda m: round(float(coherence(m, shared).mean()), 6))
    return best.mixtures(shared).argmax(axis=1).tolist()


def _refitted(model: TopicModel, abstracts: Bags) -> TopicModel:
    """Expectation-maximization: share each word out among the topics that could have given it."""
    counts = abstracts.counts
    for _ in range(STEPS):
        given_topic = model.counts / model.counts.sum(axis=1, keepdims=True)
        shares = model.mixtures(abstracts)[counts.row].T * given_topic[:, counts.column]
        shares *= counts.value / shares.sum(axis=0)
        totals = [np.bincount(counts.column, share, counts.shape[1]) for share in shares]
        model = replace(model, counts=np.array(totals) + 1 / len(model))
    return model
