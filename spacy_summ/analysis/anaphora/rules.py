"""Links that the ranker misses: those of business news, and those across documents."""

import numpy as np

from ...lang.en import anaphora as lexicon
from ...lang.en.anaphora import Sense
from ..parsing import Parse, among
from .mentions import SENSES, Mentions


def description_links(parse: Parse, mentions: Mentions) -> list[tuple[int, int]]:
    """Pairs each bare "the company" with the organization that was lately a subject."""
    head, core = mentions.head, mentions.core
    bare = parse.spelled("the this")[mentions.first] & (head - mentions.first == 1)
    bare &= (mentions.last == head) | parse.tagged("POS")[mentions.last]
    descriptions = np.flatnonzero(bare & among(parse.lower[head], lexicon.BUSINESSES))
    labelled = _is_organization(parse, mentions)
    unknown = (mentions.sense == Sense.NONE) & (parse.entity[core] == 0)
    # A person is named by a surname alone after the first time.
    people = parse.lower[core[mentions.named & (mentions.sense == Sense.PERSON)]]
    fitting = mentions.named & ~bare & ~np.isin(parse.lower[core], people)
    links: dict[int, int] = {}
    for tier in (labelled & mentions.is_subject, unknown & mentions.is_subject, labelled):
        pool = np.flatnonzero(fitting & tier)
        slots = pool.searchsorted(descriptions) - 1
        description, name = descriptions[slots >= 0], pool[slots[slots >= 0]]
        near = parse.sentence[head[description]] - parse.sentence[head[name]] <= 3
        near &= parse.document[head[description]] == parse.document[head[name]]
        links = dict(zip(description[near].tolist(), name[near].tolist())) | links
    return sorted(links.items())


def statement_links(parse: Parse, mentions: Mentions) -> list[tuple[int, int]]:
    """Pairs the "it" of "Acme said it would" with the organization that speaks."""
    its = np.flatnonzero((parse.spelled("it") & parse.attached("nsubj"))[mentions.head])
    clause = parse.head[mentions.head[its]]
    verb = parse.head[clause]
    speaker = parse.child("nsubj")[verb]
    mention = np.minimum(mentions.head.searchsorted(speaker), len(mentions) - 1)
    keep = parse.attached("ccomp")[clause] & (SENSES(parse.lower[verb]) == Sense.SAYING)
    keep &= (verb < mentions.head[its]) & ~among(parse.lower[clause], lexicon.COPULAS)
    keep &= mentions.head[mention] == speaker
    keep &= (_is_organization(parse, mentions) & ~mentions.coordinated)[mention]
    return list(zip(its[keep].tolist(), mention[keep].tolist()))


def namesakes(parse: Parse, mentions: Mentions, entity: np.ndarray) -> list[tuple[int, int]]:
    """Pairs of entities that bear the same name.

    An entity goes by its fullest name, so that Bill Clinton in one document and Hillary Clinton
    in another stay apart although both are later called Clinton. One that has only a short name
    joins another that uses it, if there is just one such.
    """
    # "the President" and "Tuesday" are capitalized, but mean something else in each document.
    sense = SENSES(parse.lower[mentions.core])
    generic = (sense == Sense.TIME) | ((sense > 0) & parse.spelled("the")[mentions.first])
    generic &= mentions.name_first == mentions.name_last
    named = np.flatnonzero(mentions.named & ~generic)
    named = named[np.argsort((mentions.name_first - mentions.name_last)[named], kind="stable")]
    entities, names = entity[named].tolist(), mentions.name[named].tolist()
    fullest: dict[int, int] = {}
    longer_forms: dict[int, set[int]] = {}
    for owner, name in zip(entities, names):
        if fullest.setdefault(owner, name) != name:
            longer_forms.setdefault(name, set()).add(fullest[owner])
    bearers: dict[int, int] = {}
    pairs = []
    for owner, name in fullest.items():
        forms = longer_forms.get(name, ())
        if len(forms) == 1 and min(forms) in bearers:
            name = min(forms)
        if bearers.setdefault(name, owner) != owner:
            pairs.append((bearers[name], owner))
    return pairs


def _is_organization(parse: Parse, mentions: Mentions) -> np.ndarray:
    return (mentions.sense == Sense.GROUP) | among(parse.entity[mentions.core], "ORG")
