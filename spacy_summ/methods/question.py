"""The route for a query: what answers it, then what makes that readable."""

from dataclasses import replace

import numpy as np

from ..analysis.concepts import concepts
from ..analysis.readability.dependence import dependence
from ..analysis.relevance import Relevance
from ..analysis.tables import head_rows, row_statements
from ..structure.document import ROW
from ..text.arrays import TextArrays
from .building.candidates import candidate_count, readable_plan
from .building.lengths import abridged
from .building.steering import query_relevance
from .building.worth import SHORT, general_worth
from .cluster import cluster
from .document import document
from .plan import Plan, Request

# Worth is counted in the best short sentence of the general summary.
ANSWER = 60.0  # the worth of the sure answer to a question
TOPIC = 3.0  # of the sentence that bears most on a topic far from the text's main point
OPENING = 3.0  # added for the first sentence of an article, which introduces its topics early
LATER = 0.75  # the share of that which each next sentence has
ELSEWHERE = 0.3  # the share of its general worth that a concept keeps far from a question
OFF_TOPIC = 0.1  # the same, for a topic
IN_PASSING = 0.3  # of a topic's words; if the best sentence has no more, none states it
REACH = 12  # sentences on either side that make a passage
CONTEXT = 0.08  # the share of an answer's worth that what it leans on has
LIKELY = 0.04  # the chance from which a sentence is chosen however it reads
VERY_LIKELY = 0.25  # the same, for one with no word of the query
WORTH_CUTTING = 0.4  # the chance from which the start of a sentence beats any whole one
FEW_CANDIDATES = 8
LONGEST_ENDING = 60  # words that are kept of a long lead-in


def question(request: Request) -> Plan:
    """If there is no query, or nothing answers it, the plan is that of a general summary."""
    if not (relevance := query_relevance(request)):
        return cluster(request) if len(request.text.sources) > 1 else document(request)
    weights, unit_scores, _, lengths, costs = general_worth(request)
    arrays, held = request.text, concepts(request.text)
    general = (held.sum_by_sentence(weights) + unit_scores) / lengths * SHORT
    unit = general.max() if general.max() > 0 else 1
    pull = relevance.sentences + (
        _surroundings(arrays, relevance) if relevance.is_topic else ELSEWHERE
    )
    pulled = held.sum_by_concept(pull[held.entry_sentence]) / np.maximum(held.sum_by_concept(), 1)
    weights, unit_scores = weights * pulled, unit_scores * pull

    answers: list[int] = []
    rows: dict[int, str] = {}
    count = None
    if relevance.is_topic:
        stated = max(relevance.covered[relevance.chances.argmax()] - IN_PASSING, 0) / (
            1 - IN_PASSING
        )
        earned = ANSWER * unit * relevance.chances * stated**2
        # The further the topic is from the text's main point, the less general worth can decide.
        aside = 1 - max((general * relevance.sentences).max() / unit, 0)
        earned += TOPIC * unit * aside**8 * relevance.sentences * lengths / SHORT
        if len(arrays.sources) == 1 and not arrays.speakers:
            earned += OPENING * unit * pull * LATER**arrays.position * lengths / SHORT
    else:
        chances = among(relevance, _may_answer(request))
        answers = np.flatnonzero(
            chances >= np.where(relevance.covered, LIKELY, VERY_LIKELY)
        ).tolist()
        eligible = request.eligible.copy()
        eligible[answers] = True
        rows = row_statements(arrays, answers, request.query)
        rows |= short_lead_ins(request.with_texts(rows), int(chances.argmax()))
        request = replace(request, eligible=eligible).with_texts(rows)
        if cut := start_of_answer(request, chances, rows):
            return cut
        earned = ANSWER * unit * _with_context(request, chances, answers)
        count = max(FEW_CANDIDATES, candidate_count(request, 0) // 2)  # few of them answer
    scores = (held.sum_by_sentence(weights) + unit_scores) / lengths
    scores += earned / (lengths if relevance.is_topic else SHORT)
    chosen = readable_plan(request, scores, unit_scores + earned, weights, costs, answers, count)
    return replace(chosen, matched=True, rewritten=rows)


def _may_answer(request: Request) -> np.ndarray:
    """Column heads answer nothing, and come with the row that does."""
    usable = request.eligible | (request.allowed & (request.text.kind == ROW))
    usable[head_rows(request.text)] = False
    return usable


def _surroundings(arrays: TextArrays, relevance: Relevance) -> np.ndarray:
    """How much the passage around each sentence is on the topic. Where all of a text is, its
    general summary is the best one, and the query should barely change it."""
    place, document = np.arange(len(arrays)), arrays.document
    starts = np.maximum(place - REACH, document.searchsorted(document))
    ends = np.minimum(place + REACH + 1, document.searchsorted(document, "right"))
    bounds = np.column_stack([starts, ends]).ravel()
    best = np.maximum.reduceat(np.append(relevance.sentences, [0]), bounds)[::2]
    return np.maximum(np.sqrt(best), OFF_TOPIC)


def among(relevance: Relevance, usable: np.ndarray) -> np.ndarray:
    """Each sentence's chance of being the answer, if that is one of `usable`."""
    chances = relevance.chances * usable
    return chances / (chances.sum() or 1)


def start_of_answer(request: Request, chances: np.ndarray, rows: dict[int, str]) -> Plan | None:
    """If the likely answer, with its lead-ins, is longer than the whole budget: a plan that gives
    its start. Whatever else fits would pass for the answer. `rows` are the rewritten sentences."""
    best, arrays = int(chances.argmax()), request.text
    together = _with_lead_ins(arrays, best)
    if request.lengths[together].sum() <= request.budget or chances[best] < WORTH_CUTTING:
        return None
    if not request.allowed[together].all() or best in arrays.lead_in:
        return None
    if request.trim and together == [best]:
        from .building.forms import shortest_length  # its patterns take time to compile

        if shortest_length(request, best) <= request.budget:
            return None
    return Plan(chances, rewritten=rows, cut=best, matched=True)


def _with_lead_ins(arrays: TextArrays, item: int) -> list[int]:
    sentences = [item]
    while (lead_in := int(arrays.lead_in[sentences[-1]])) >= 0:
        sentences.append(lead_in)
    return sentences


def short_lead_ins(request: Request, answer: int) -> dict[int, str]:
    """If an item and its lead-ins are too long for the budget: how those end, after any words
    that negate them."""
    lead_ins = _with_lead_ins(request.text, answer)
    room, shorter = request.budget - request.lengths[answer], dict[int, str]()
    for place, lead_in in enumerate(sorted(lead_ins[1:], key=request.lengths.__getitem__), 1):
        text, share = request.text.sentences[lead_in].text, room // (len(lead_ins) - place)
        for count in range(LONGEST_ENDING, 0, -1) if request.lengths[lead_in] > share else ():
            if request.length_of(lead_in, ending := abridged(text, slice(-count, None))) <= share:
                shorter[lead_in] = ending
                break
        room -= min(share, request.lengths[lead_in])
    return shorter


def _with_context(request: Request, chances: np.ndarray, answers: list[int]) -> np.ndarray:
    needs = dependence(request.doc, request.text, request.replaced, request.trim)
    worth = chances.copy()
    for answer in answers:
        if context := [other for other in needs.bundle(answer) or () if other != answer]:
            worth[context] += CONTEXT * chances[answer] / len(context)
    return worth
