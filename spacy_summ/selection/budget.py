"""How long a summary may be."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real

from ..errors import SummarizerError

UNITS = ("words", "sentences", "ratio", "chars", "bytes")
LARGEST = 10**12  # any more is the same as all of a text


@dataclass(frozen=True)
class Budget:
    unit: str
    amount: float
    counter: Callable[[str], int] | None = None
    """For the unit "tokens", which is not among `UNITS` because data never sets it."""

    @classmethod
    def of(cls, **amounts: float | None) -> "Budget | None":
        """The one budget among `amounts` that is set, if any is."""
        given = {unit: amount for unit, amount in amounts.items() if amount is not None}
        if not given:
            return None
        if len(given) > 1:
            raise SummarizerError(f"Got {' and '.join(given)} at once. Give only one budget.")
        ((unit, amount),) = given.items()
        if unit == "ratio":
            if isinstance(amount, bool) or not isinstance(amount, Real) or not 0 < amount <= 1:
                raise SummarizerError(f"ratio must be above 0 and at most 1, not {amount!r}.")
        elif isinstance(amount, bool) or not isinstance(amount, Integral) or amount < 1:
            raise SummarizerError(f"{unit} must be a whole number above 0, not {amount!r}.")
        return cls(unit, min(amount, LARGEST))

    def in_words(self, total_words: int) -> "Budget":
        """Turn a ratio into words. Other budgets stay as they are."""
        if self.unit != "ratio":
            return self
        # The epsilon keeps 0.29 * 100 from rounding down to 28.
        return Budget("words", max(1, math.floor(self.amount * total_words + 1e-9)))

    def size(self, text: str) -> int:
        """The length of `text` in words between spaces, tokens, bytes or characters."""
        if self.counter:
            return self.counter(text)
        if self.unit == "words":
            return len(text.split())
        return len(text.encode("utf-8")) if self.unit == "bytes" else len(text)
