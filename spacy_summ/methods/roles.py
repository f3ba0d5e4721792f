"""Answer a query for decisions or tasks, whose own words are seldom in the answer."""

import re
from dataclasses import replace

import numpy as np

from ..analysis.readability.dependence import dependence
from ..analysis.salience.labels import knows_words, sentence_labels
from ..lang.en import roles as english
from .building.candidates import Costs, candidate_count, readable_plan
from .building.steering import query_relevance
from .plan import Plan, Request

LEAST_CHANCE = 0.02  # of the likeliest sentence; below it, the text has none
LEAST_SHARE, LIKELY = 0.25, 0.2  # another sentence has this share of its chance, or this chance
RIVAL = 0.5  # of its chance of the other role
COSTS = Costs(word=0, sentence=0, doubt=0, doubt_with_chains=0)
NEARBY = (0.2, 0.5, 1, 0.7, 0.5, 0.3, 0.2)  # a decision tends to follow the naming of its subject


def asked_roles(request: Request) -> list[str]:
    """Those of "action" and "decision" that the query asks for."""
    return _parsed(request)[0]


def role_plan(request: Request) -> Plan | None:
    """The sentences with those roles, and no others; `None` if the text seems to have none."""
    roles, subject = _parsed(request)
    labels = request.labels
    if roles and not labels and not request.counted and knows_words(request.text):
        (labels,) = sentence_labels([request.doc], [request.text])
    if not roles or not labels:
        return None
    by_role = np.array([getattr(labels, role) for role in roles])
    chances = by_role.max(axis=0) * (1 - labels.junk) * request.eligible
    if subject:
        chances *= _about(request, subject)
    if chances.max() < LEAST_CHANCE:
        return None
    is_likely = chances >= min(LEAST_SHARE * chances.max(), LIKELY)
    is_likely &= by_role.max(axis=0) >= RIVAL * np.maximum(labels.decision, labels.action)
    # A number of sentences is met, but those that only make it up get no role.
    (offered,) = (chances > 0 if request.counts_sentences else is_likely).nonzero()
    needs = dependence(request.doc, request.text, request.replaced, request.trim)
    best_first = sorted(offered.tolist(), key=lambda i: -chances[i])[: candidate_count(request)]
    answers = [i for i in best_first if not needs.is_cut_off(i) and not needs.only_introduces(i)]
    if not answers:
        return None
    worth = np.zeros(len(chances))
    worth[answers] = chances[answers] ** 2  # or several doubtful short ones would beat a sure one
    plan = readable_plan(request, chances, worth, None, COSTS, answers, count=1)
    return replace(
        plan,
        whole_if_fits=False,
        fills=request.lengths[answers].min() > request.budget,
        matched=True,
        roles={i: roles[by_role[:, i].argmax()] for i in answers if is_likely[i]},
    )


def _parsed(request: Request) -> tuple[list[str], str]:
    """The roles that the query asks for, and its words that say on what subject."""
    query, roles = (request.query or "").lower(), []
    if not query or re.search(english.ASKS_FOR_MORE, query):
        return [], ""
    for role, pattern in english.ASKS_FOR.items():
        query, count = re.subn(pattern, " ", query)
        roles += [role] * bool(count)
    general = english.GENERAL | request.text.language.stop_words
    return roles, " ".join(word for word in re.findall(r"\w\w+", query) if word not in general)


def _about(request: Request, subject: str) -> np.ndarray:
    """How near each sentence is to the subject, which may be its speaker."""
    arrays, words = request.text, set(subject.split())
    is_named = [not words.isdisjoint(name.lower().split()) for name in arrays.speakers]
    nearness = np.array([*is_named, False], dtype=float)[arrays.speaker]
    if relevance := query_relevance(replace(request, query=subject)):
        padded = np.pad(relevance.sentences, (len(NEARBY) - 3, 2))
        windows = np.lib.stride_tricks.sliding_window_view(padded, len(NEARBY))
        nearness = np.maximum(nearness, (windows * NEARBY[::-1]).max(axis=1))
    return nearness
