"""Checks of the settings that users give."""

import math
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

from .errors import SummarizerError


def check_range(name: str, value: Any, low: float, high: float = math.inf) -> None:
    if not (isinstance(value, Real) and math.isfinite(value) and low <= float(value) <= high):
        span = f"from {low} to {high}" if high < math.inf else f"of at least {low}"
        raise SummarizerError(f"{name} must be a number {span}, not {value!r}.")


def check_count(name: str, value: Any, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise SummarizerError(f"{name} must be a count of at least {least}, not {value!r}.")


def check_choice(name: str, value: Any, choices: Sequence[str]) -> None:
    if value not in choices:
        raise SummarizerError(f"Unknown {name} {value!r}. Choose from: {', '.join(choices)}.")
