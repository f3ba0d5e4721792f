"""Ask the user's language model about a batch, with several calls in flight."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np

from ..errors import LlmError
from ..methods.llm import prompts, read_choice
from ..methods.plan import Request
from ..models.llm import ask
from ..models.llm_replies import Answer, Prompt
from .settings import CALLS_IN_FLIGHT, Settings

Asked = dict[tuple[int, str], Answer | LlmError]
"""What came of a batch's calls, by the model's id and the prompt, so that none is made twice."""


def with_choices(
    requests: Sequence[Request], settings: Sequence[Settings], asked: Asked
) -> list[Request]:
    """Each request that has a language model, with what that model chose."""
    prompted = [
        prompts(request, each.llm_tokens, partial(fast_scores, request, each)) if each.llm else []
        for request, each in zip(requests, settings)
    ]
    ask_all([(each, prompt) for each, part in zip(settings, prompted) for prompt in part], asked)
    chosen = []
    for request, each, part in zip(requests, settings, prompted):
        if each.llm:
            choice = read_choice([(prompt, answer_to(each, prompt, asked)) for prompt in part])
            if part and not choice.ranking and not request.has_query:
                raise LlmError("chose no sentence in any part of the text. Try another model.")
            eligible = np.isin(np.arange(len(request.text)), choice.ranking)
            request = replace(request, eligible=eligible, llm_choice=choice)
        chosen.append(request)
    return chosen


def fast_scores(request: Request, settings: Settings) -> np.ndarray:
    return np.asarray(settings.planner(request).scores, dtype=float)


def ask_all(calls: Sequence[tuple[Settings, Prompt]], asked: Asked) -> None:
    """Make those of the calls that are not yet in `asked`."""

    def attempt(call: tuple[Settings, Prompt]) -> Answer | LlmError:
        settings, prompt = call
        try:
            return ask(settings.llm or "", prompt, settings.llm_url, settings.llm_log)
        except LlmError as error:
            return error

    keyed = {(id(settings.llm), prompt.text): (settings, prompt) for settings, prompt in calls}
    new = {key: call for key, call in keyed.items() if key not in asked}
    with ThreadPoolExecutor(CALLS_IN_FLIGHT) as pool:
        # A lone call stays on the caller's thread, where Ctrl-C ends it.
        asked.update(zip(new, (pool.map if len(new) > 1 else map)(attempt, new.values())))


def answer_to(settings: Settings, prompt: Prompt, asked: Asked) -> Answer:
    if isinstance(answer := asked[id(settings.llm), prompt.text], LlmError):
        raise answer
    return answer
