"""The route for many short texts, such as reviews: their commonest points, once each."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from ..analysis.concepts import concepts, counted_weights
from ..analysis.points import Point, points
from ..analysis.points.profiles import COMPLAINT, MANY, NEUTRAL, PRAISE, profile
from ..analysis.readability.dependence import Dependence, dependence
from ..lang.en.opinions import OCCASION
from ..selection.problem import Problem
from ..text.arrays import TextArrays
from .building.steering import matched
from .cluster import cluster, cluster_worth
from .plan import Plan, Request

SHORT_TEXT = 120  # words, in the median document
VERY_MANY = 1000  # documents
LEAST_SHARING = 0.3  # of the documents make a point that another makes
LEAST_PRAISE = 0.15  # of the sentences, in reviews
MOST_POINTS = 150
COMPLAINT_WORTH = 1.5
TELLING = range(6, 26)  # words; a shorter sentence says little, and a longer one says more besides
FEWEST_WORDS = 4
SEVERAL = 3  # documents
LOOKED_AT = 12  # sentences of each point


def are_opinions(request: Request) -> bool:
    """Whether the texts are many and short, and often agree."""
    return bool(_usable_points(request)[1])


def needs_salience(request: Request) -> bool:
    """Among very many texts, how many make a point decides all, so no model need score them."""
    return len(request.text.sources) < VERY_MANY


def opinions(request: Request) -> Plan:
    """If the texts are no opinions, the plan is that of any cluster."""
    shared, usable = _usable_points(request)
    if not usable:
        return cluster(request)
    scores = cluster_worth(request).density if needs_salience(request) else _counted(request.text)
    ranked = _ranked([p for p in shared if p.sentences[0] in usable], scores)
    wordings = [usable[p.sentences[0]] for p in ranked]
    units = np.array([sentence for sentences in wordings for sentence in sentences])
    point = np.arange(len(wordings)).repeat(list(map(len, wordings)))
    # So steep that a point does not give way to two lesser ones.
    weights = 1 / np.arange(1, len(wordings) + 1) ** 2
    is_best = np.diff(point, prepend=-1) > 0
    problem = Problem(
        lengths=request.lengths[units],
        budget=request.budget,
        scores=0.3 * weights[point] * is_best,
        covers=list(point[:, None]),
        weights=weights,
        excludes=[(i - 1, i) for i in np.flatnonzero(~is_best).tolist()],
    )
    scores = scores.astype(float)
    scores[units] = scores.max() + weights[point] * np.where(is_best, 1, 0.99)
    place = {sentence: i for i, sentence in enumerate(units.tolist())}
    best = set(units[is_best].tolist())

    def arrange(chosen: Sequence[int]) -> list[list[int]]:
        return [sorted(chosen, key=lambda i: (place.get(i, len(place)), i))]

    plan = Plan(scores, problem, units, has_required_context=best.__contains__, arrange=arrange)
    return replace(plan, matched=matched(request, None))


def _counted(arrays: TextArrays) -> np.ndarray:
    worth = concepts(arrays).sum_by_sentence(counted_weights(arrays))
    return worth / (len(arrays.sources) * np.maximum(arrays.word_count, TELLING.stop))


def _usable_points(request: Request) -> tuple[list[Point], dict[int, list[int]]]:
    """The points, and by each one's first sentence the wordings that a summary could use."""
    arrays = request.text
    if len(arrays.sources) < MANY or not arrays.word_count.any():
        return [], {}
    if np.median(np.bincount(arrays.document, arrays.word_count)) > SHORT_TEXT:
        return [], {}
    options = request.budget, request.encoder, request.trim
    inputs = request.eligible.tobytes(), request.lengths.tobytes(), options
    return arrays.latest("usable points", inputs, lambda: _find_usable_points(request))


def _find_usable_points(request: Request) -> tuple[list[Point], dict[int, list[int]]]:
    arrays = request.text
    shared, sharing = points(arrays, request.eligible, MOST_POINTS, request.encoder)
    if sharing < LEAST_SHARING:
        return [], {}
    needs = dependence(request.doc, arrays, request.replaced, request.trim)
    praise = next((point for point in shared if point.side == PRAISE), None)
    wordings = {p.sentences[0]: _wordings(request, needs, p, p is praise) for p in shared}
    return shared, {first: sentences for first, sentences in wordings.items() if sentences}


def _ranked(shared: list[Point], scores: np.ndarray) -> list[Point]:
    """Praise comes easily, so each further point of praise counts for less, and the first point
    that is not praise comes no later than second. Those that few make go by their scores."""
    worth, praised = [], 0
    for point in sorted(shared, key=lambda point: -point.documents):
        value = point.documents**0.5 * (COMPLAINT_WORTH if point.side == COMPLAINT else 1)
        if point.side == PRAISE:
            if praised and point.is_general:
                continue
            value, praised = value / (1 + 2 * praised), praised + 1
        is_common = point.documents >= SEVERAL
        if is_common or point.side != PRAISE or praised == 1:
            worth.append((not is_common, -value * is_common, -scores[point.sentences[0]], point))
    ranked = [entry[-1] for entry in sorted(worth, key=lambda entry: entry[:-1])]
    other = next((i for i, point in enumerate(ranked) if point.side != PRAISE), 0)
    if other > 1 and ranked[other].documents >= SEVERAL:
        ranked.insert(1, ranked.pop(other))
    return ranked


def _wordings(request: Request, needs: Dependence, point: Point, is_praise: bool) -> list[int]:
    """The best sentence that makes the point, and perhaps a shorter one. `is_praise` is for the
    commonest praise."""
    lengths, words = request.lengths, request.text.word_count
    least = FEWEST_WORDS if point.documents >= SEVERAL else TELLING.start
    if is_praise and point.documents >= SEVERAL:
        least = 1  # "Love it!" may be all that they say
    fitting = (i for i in point.sentences if lengths[i] <= request.budget and words[i] >= least)
    usable = [i for i in islice(fitting, LOOKED_AT) if needs.stands_among_its_like(i)]
    usable = [i for i in usable if not _is_occasion(request.text, i)]
    if not usable:
        return []
    best = min(usable, key=lambda i: (needs.bundle(i) != [i], words[i] not in TELLING))
    shortest = min(usable, key=lambda i: (words[i] < FEWEST_WORDS, lengths[i]))
    return [best, shortest] if lengths[shortest] < lengths[best] else [best]


def _is_occasion(arrays: TextArrays, sentence: int) -> bool:
    """Only among reviews: in a ticket, "I got an error page" is the point."""
    sides = profile(arrays).side
    if sides[sentence] != NEUTRAL or not re.match(OCCASION, arrays.sentences[sentence].text):
        return False
    return bool((sides == PRAISE).mean() > LEAST_PRAISE)
