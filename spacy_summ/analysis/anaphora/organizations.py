"""Two rules for business news, of which the ranker's training texts have too little."""

import numpy as np

from ...lang.en import anaphora as lexicon
from ...lang.en.anaphora import Sense
from .mentions import Mentions
from .words import ENTITIES, SENSES, Array, Words, among


def description_links(words: Words, mentions: Mentions) -> list[tuple[int, int]]:
    """Pairs each bare "the company" with the organization that was lately a subject."""
    head, core = mentions.head, mentions.core
    bare = words.spelled("the this")[mentions.first] & (head - mentions.first == 1)
    bare &= (mentions.last == head) | words.tagged("POS")[mentions.last]
    descriptions = np.flatnonzero(bare & among(words.lower[head], lexicon.BUSINESSES))
    if not len(descriptions):
        return []
    labelled = _is_organization(words, mentions)
    unknown = (mentions.sense == Sense.NONE) & (words.entity[core] == 0)
    subject = words.attached("nsubj nsubjpass")[head]
    # A person is named by a surname alone after the first time.
    people = words.lower[core[mentions.named & (mentions.sense == Sense.PERSON)]]
    fitting = mentions.named & ~bare & ~np.isin(words.lower[core], people)
    links: dict[int, int] = {}
    for tier in (labelled & subject, unknown & subject, labelled):
        pool = np.flatnonzero(fitting & tier)
        slots = pool.searchsorted(descriptions) - 1
        description, name = descriptions[slots >= 0], pool[slots[slots >= 0]]
        near = words.sentence[head[description]] - words.sentence[head[name]] <= 3
        near &= words.document[head[description]] == words.document[head[name]]
        links = dict(zip(description[near].tolist(), name[near].tolist())) | links
    return sorted(links.items())


def statement_links(words: Words, mentions: Mentions) -> list[tuple[int, int]]:
    """Pairs the "it" of "Acme said it would" with the organization that speaks."""
    its = np.flatnonzero((words.spelled("it") & words.attached("nsubj"))[mentions.head])
    clause = words.head[mentions.head[its]]
    verb = words.head[clause]
    speaker = words.first_child(words.attached("nsubj"))[verb]
    mention = np.minimum(mentions.head.searchsorted(speaker), len(mentions) - 1)
    keep = words.attached("ccomp")[clause] & (SENSES(words.lower[verb]) == Sense.SAYING)
    keep &= (verb < mentions.head[its]) & ~among(words.lower[clause], lexicon.COPULAS)
    keep &= mentions.head[mention] == speaker
    keep &= (_is_organization(words, mentions) & ~mentions.coordinated)[mention]
    return list(zip(its[keep].tolist(), mention[keep].tolist()))


def _is_organization(words: Words, mentions: Mentions) -> Array:
    return (mentions.sense == Sense.GROUP) | (words.entity[mentions.core] == ENTITIES.codes["ORG"])
