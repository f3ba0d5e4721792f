"""Put chosen sentences in the order in which they read best."""

from collections.abc import Sequence

from .plan import Plan, Request


def order(request: Request, plan: Plan, chosen: Sequence[int]) -> list[int]:
    return sorted(chosen, key=request.text.reading_rank.__getitem__)
