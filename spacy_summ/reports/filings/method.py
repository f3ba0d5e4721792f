"""A filing such as a 10-K: how the year went, or the passages and rows that answer a question."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ...analysis.readability.dependence import dependence
from ...analysis.relevance import Relevance
from ...analysis.tables import row_statements
from ...methods.building.candidates import candidate_count, readable_plan
from ...methods.building.repeats import repeats
from ...methods.building.steering import matched, query_relevance
from ...methods.building.worth import general_worth
from ...methods.plan import Plan, Request
from ...methods.question import question
from ...selection.problem import Problem, bundle
from ...structure.document import HEADING, ROW
from ...structure.sentences import ends_sentence
from ...text.arrays import TextArrays
from ..sentences import turns, with_stop
from . import english as en
from . import themes as theme
from .parts import Parts, filing_parts
from .questions import asked_rows, asked_themes, likely_places, reworded
from .themes import Themes

# What the best sentence of each theme is worth, and the share of that which each next one keeps.
WORTH = {
    theme.IDENTITY: (0.45, 0.6),
    theme.REVENUE: (1.0, 0.8),
    theme.PROFIT: (0.9, 0.75),
    theme.COSTS: (0.35, 0.75),
    theme.CASH: (0.7, 0.65),
    theme.OUTLOOK: (0.7, 0.75),
    theme.RISK: (0.6, 0.75),
    theme.NONE: (0.15, 0.9),
}
FIRST = 1.5  # times as much for a theme's best, so that each is touched on
LASTING = 0.08  # the share that even a theme's last sentence keeps
FILLER = 0.01  # what a sentence must be worth, while there are enough that are
USUAL = 25  # words; a longer sentence earns more, but less for each word
LONGEST_BUNDLE = REACH = 3  # sentences
MOST_NARROW, MOST_OF_ONE = 4, 2  # on a theme: changes of parts of the company, and of any one
ANSWERS = 30
LEAST_COVERED = 0.1  # of a question's words
LEAST_BEARING = 0.25  # beside the best answer
ROW_SHARE = 0.5  # what passages give up, where the question names a row

Requires = dict[int, list[int]]


def is_filing(request: Request) -> bool:
    return filing_parts(request.text) is not None


def filing(request: Request) -> Plan:
    """`request.salience` breaks near ties. A text that is no filing gets the general plan."""
    if (parts := filing_parts(request.text)) is None:
        return question(request)
    bare = request.without_context()
    if request.query and (answer := _answer(bare, parts)):
        return replace(answer, shows_context=False)
    year = _year(bare, parts, general_worth(request).density if request.salience else None)
    if year is None:
        return question(request)
    return replace(year, matched=matched(request, None), shows_context=False)


def _year(request: Request, parts: Parts, salience: np.ndarray | None) -> Plan | None:
    arrays = request.text
    themes = theme.themes(arrays, parts)
    # Some filers state each risk in a heading.
    is_title = (arrays.kind == HEADING) & (themes.theme == theme.RISK) & request.allowed
    request = replace(request, eligible=request.eligible | is_title)
    merit = themes.merit * request.eligible
    if salience is not None:
        merit *= 0.9 + 0.1 * salience.argsort(kind="stable").argsort() / len(arrays)
    requires = _requirements(request, merit > 0, themes)
    scores = _scores(request, themes, merit, requires)
    leads = set(arrays.lead_in.tolist()) & requires.keys() - themes.lists.keys()
    scores[list(leads)] = -FILLER  # only for the sake of an item
    titles = np.flatnonzero(is_title).tolist()
    rewritten = {i: with_stop(arrays.sentences[i].text) for i in titles}
    for i, name in themes.names.items():
        if not (i - 1 in requires.get(i, ()) and themes.names.get(i - 1) == name):
            rewritten[i] = f"{name}: {arrays.sentences[i].text}"
    for name, figure in themes.figures.items():
        if request.allowed[row := figure.row.sentence]:
            scores[row], rewritten[row], requires[row] = theme.ROWS[name][1], figure.statement, []
    if scores.max() <= 0:
        return None
    request = request.with_texts(rewritten)
    best = np.argsort(-scores, kind="stable")[: candidate_count(request)]
    units = sorted({j for i in best[scores[best] > 0].tolist() for j in bundle(i, requires)})
    place = {unit: i for i, unit in enumerate(units)}
    is_rich = request.lengths[scores > FILLER].sum() > request.budget
    problem = Problem(
        lengths=request.lengths[units],
        budget=request.budget,
        scores=scores[units] - FILLER * is_rich,
        requires={place[u]: [place[other] for other in requires[u]] for u in units if requires[u]},
        excludes=[(i, j) for i, j in repeats(request, units) if arrays.kind[units[i]] != ROW],
    )
    return Plan(
        scores,
        problem,
        np.array(units, dtype=int),
        requires={unit: needed for unit, needed in requires.items() if needed},
        has_required_context=lambda sentence: sentence in requires and sentence not in leads,
        rewritten=rewritten,
        whole_if_fits=False,  # without its headings, the whole would not say whose a figure is
        arrange=partial(_by_theme, arrays, themes, requires),
    )


def _requirements(request: Request, usable: np.ndarray, themes: Themes) -> Requires:
    """For each sentence that can be made to read well, its usual needs, or the change that
    "The increase was due to" explains."""
    usual = dependence(request.doc, request.text, request.replaced, request.trim)
    requires: Requires = {}
    leads = set(request.text.lead_in.tolist())
    for i in np.flatnonzero(usable).tolist():
        if members := themes.lists.get(i):
            before = [members[0] - 1] if themes.leans_back[members[0]] else []
            if usable[members].all() and all(other in requires for other in before):
                requires[i] = [*before, *(other for other in members if other != i)]
            continue
        if request.text.kind[i] == HEADING:
            needed, has_required_context = [], True
        elif themes.leans_back[i]:
            needed, has_required_context = [i - 1], not usual.is_junk(i)
        else:
            # In a whole filing, the first use of a term such as "net sales" is no help.
            near = [other for other in usual.needs(i) if other < 0 or abs(i - other) <= REACH]
            needed = sorted({*near, *usual.guards(i)})
            if _is_listed_alone(request.text, i):
                needed = [other for other in needed if other != request.text.lead_in[i]]
            has_required_context = i in leads or not (usual.is_junk(i) or usual.only_introduces(i))
        if has_required_context and all(other in requires for other in needed):
            requires[i] = needed
            if len(bundle(i, requires)) > LONGEST_BUNDLE:
                del requires[i]
    return requires


def _is_listed_alone(arrays: TextArrays, item: int) -> bool:
    """Whether it is a whole sentence under a lead-in that only announces a list."""
    text, lead_in = arrays.sentences[item].text, arrays.lead_in[item]
    is_whole = lead_in >= 0 and not text[0].islower() and ends_sentence(text)
    return is_whole and en.ANNOUNCEMENT.search(arrays.sentences[lead_in].text) is not None


def _scores(request: Request, themes: Themes, merit: np.ndarray, requires: Requires) -> np.ndarray:
    """Each further sentence on a theme is worth less, and only a few are of the company's parts."""
    scores, bundled = np.zeros(len(merit)), np.zeros(len(merit))
    for i in requires:
        bundled[i] = (merit[bundle(i, requires)].mean() + merit[i]) / 2
    ranking = request.ranking(bundled)
    for number, (worth, kept) in WORTH.items():
        ranked = ranking[(themes.theme[ranking] == number) & (bundled[ranking] > 0)].tolist()
        ranked = _with_few_parts(ranked, requires, themes.narrow)
        shares = kept ** np.arange(len(ranked)) + LASTING
        scores[ranked] = worth * shares * np.sqrt(bundled[ranked])
        scores[ranked[:1]] *= FIRST
    return scores * np.sqrt(request.text.word_count / USUAL)


def _with_few_parts(ranked: list[int], requires: Requires, narrow: dict[int, str]) -> list[int]:
    """Each part gets its best change before any gets a second."""
    changes = dict.fromkeys(j for i in ranked for j in bundle(i, requires) if j in narrow)
    turn = dict(zip(changes, turns([narrow[i] for i in changes])))
    kept = [i for i in sorted(turn, key=turn.__getitem__) if turn[i] < MOST_OF_ONE][:MOST_NARROW]
    left_out = changes.keys() - kept
    return [i for i in ranked if left_out.isdisjoint(bundle(i, requires))]


def _by_theme(
    arrays: TextArrays, themes: Themes, requires: Requires, chosen: Sequence[int]
) -> list[list[int]]:
    """A paragraph for each theme: its rows, what is said of the whole company, and then of its
    parts. A sentence stays right after those it needs."""
    groups = {i: [i] for i in chosen}
    for i in sorted(chosen):
        linked = {j for needed in bundle(i, requires) for j in groups.get(needed, ())}
        groups.update(dict.fromkeys(linked, sorted(linked)))

    def place(group: tuple[int, ...]) -> tuple:
        is_narrow = any(i in themes.narrow or i in themes.names for i in group)
        return arrays.kind[group[0]] != ROW, is_narrow, group[0]

    paragraphs: dict[int, list[int]] = {}
    for group in sorted(set(map(tuple, groups.values())), key=place):
        paragraphs.setdefault(themes.of_paragraph(group), []).extend(group)
    return [paragraphs[number] for number in sorted(paragraphs)]


def _answer(request: Request, parts: Parts) -> Plan | None:
    arrays = request.text
    query = reworded(arrays, request.query or "")
    relevant, named = query_relevance(replace(request, query=query)), asked_rows(arrays, query)
    told = asked_themes(arrays, parts, query)
    is_row = (arrays.kind == ROW) & request.allowed
    named = named * is_row
    scores = named + told * request.eligible
    if relevant is not None:
        usable = request.eligible | (is_row & ~named.any())
        if named.any():  # beside the rows that answer, a near word is not enough
            usable &= relevant.covered > LEAST_COVERED
        bearing = _bearing(relevant, usable) * likely_places(arrays, parts, query, named.any())
        scores += bearing * (1 - ROW_SHARE * min(scores.max(), 1))
    if not scores.any():
        return None
    scores[scores < LEAST_BEARING * scores.max()] = 0
    best = np.argsort(-scores, kind="stable")[: max(ANSWERS, candidate_count(request, 0))]
    rewritten = row_statements(arrays, best[scores[best] > 0].tolist())
    eligible = request.eligible.copy()
    eligible[list(rewritten)] = True
    request = replace(request, eligible=eligible).with_texts(rewritten)
    is_likely = eligible & (scores > 0.7 * scores[eligible].max(initial=0))
    likely = [i for i in best.tolist() if i in rewritten or is_likely[i]]
    worth = scores**2 * np.sqrt(np.maximum(arrays.word_count, USUAL) / USUAL)
    chosen = readable_plan(request, scores, worth, answers=likely)
    # A filing always has more sentences, but few on any one question.
    fills = request.counts_sentences or not (request.lengths[likely] <= request.budget / 2).any()
    return replace(chosen, rewritten=rewritten, matched=True, fills=fills)


def _bearing(relevant: Relevance, usable: np.ndarray) -> np.ndarray:
    """Among thousands of sentences, the learned ranking is too sure of its favourite passage.
    So half goes by how much of the question a sentence has."""
    halves = relevant.covered, (relevant.chances * (relevant.sentences > 0)) ** 0.25
    return np.mean([half * usable / ((half * usable).max() or 1) for half in halves], axis=0)
