"""The route on which the user's language model chooses sentences, by their numbers."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from ..analysis.tables import row_statements
from ..models.llm import TOKEN_COUNTS
from ..models.llm_replies import Answer, Prompt, numbers_schema
from .building.numbering import NumberedText, as_line, estimate_tokens
from .plan import LlmChoice, Plan, Request
from .question import short_lead_ins

SHORTLIST_BUDGETS = 4  # a shortlist has so many times the budget, even if that takes several calls
ROLES = {"decisions": "decision", "actions": "action"}

_SUMMARY = """\
Choose the sentences that best brief a busy reader who will not see the text. First comes its main \
point: the outcome, holding, proposal, finding, decision, diagnosis and plan, thesis or turn of \
the plot. Then what that reader needs next: the cause, the effect, what they must do, the key \
figure or caveat. Position earns nothing. Take one sentence for each point, the shortest that \
conveys it and is clear alone. Leave out boilerplate, and what would mislead alone, such as a \
rejected option."""
_QUERY = """\
Choose the sentences that answer this query or bear on it, and any that are needed to understand \
them. If there are none, give an empty list.
Query: {query}"""
_REPLY = """
The budget is {amount} {unit}. We take your sentences in your order while they fit, so list a few \
more than fit, if they are worth having.
Reply with JSON alone: {{"sentences": [numbers, best first], "decisions": [those of them that \
state a decision that was made], "actions": [those that state a task that someone took on]}}"""


def prompts(request: Request, limit: int, score: Callable[[], np.ndarray]) -> list[Prompt]:
    """One for each call, with at most `limit` tokens of the text. `score` makes the shortlist."""
    text, budget = NumberedText(request, limit), request.counter.budget
    share = request.budget / max(request.lengths[request.eligible].sum(), 1)
    wanted = SHORTLIST_BUDGETS * share * estimate_tokens(request.text.source_text)
    task = _QUERY.format(query=as_line(request.query or "")) if request.has_query else _SUMMARY
    unit = "characters" if budget.unit == "chars" else budget.unit
    task += _REPLY.format(amount=int(budget.amount), unit=unit)
    parts = text.parts(max(limit, wanted), score)
    may_choose_none, asked = request.has_query or len(parts) > 1, []
    for part in parts:
        properties = {"sentences": numbers_schema(len(part), 0 if may_choose_none else 1)}
        properties |= dict.fromkeys(ROLES, numbers_schema(len(part)))
        asked.append(Prompt(text.opening(part) + task, properties, part, may_choose_none))
    return asked


def read_choice(asked: Sequence[tuple[Prompt, Answer]]) -> LlmChoice:
    """The best of several calls take turns."""
    rankings = zip_longest(*(prompt.chosen(answer["sentences"]) for prompt, answer in asked))
    roles = {
        sentence: role
        for prompt, answer in asked
        for key, role in reversed(ROLES.items())
        for sentence in prompt.chosen(answer.get(key))
    }
    usage: dict[str, Any] = {"calls": len(asked)}
    for name in TOKEN_COUNTS:
        counts = [answer["usage"].get(name) for _, answer in asked]
        usage[name] = None if None in counts else sum(counts)
    return LlmChoice([i for places in rankings for i in places if i is not None], roles, usage)


def llm(request: Request) -> Plan:
    """The model's ranking, with no preference of ours. Only its sentences are eligible."""
    assert request.llm_choice
    (ranking, roles, usage), arrays = request.llm_choice, request.text
    scores = np.zeros(len(arrays))
    scores[ranking] = 1 / np.arange(1, len(ranking) + 1)
    rewritten = row_statements(arrays, ranking, request.query)
    if ranking:
        rewritten |= short_lead_ins(request.with_texts(rewritten), ranking[0])
    return Plan(
        scores,
        rewritten=rewritten,
        whole_if_fits=False,
        fills=bool(ranking),
        matched=bool(ranking) if request.has_query else None,
        roles=roles,
        usage=usage,
    )
