"""What a command tells the user, on standard error."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

MOST_WARNINGS = 20

T = TypeVar("T")


def say(message: object) -> None:
    print(f"spacy-summ: {' '.join(str(message).split())}", file=sys.stderr)


@contextmanager
def saying_warnings() -> Iterator[None]:
    """Each warning as one line, and once, however many tasks and workers raise it."""
    said: set[str] = set()

    def show(message: Warning | str, *_: Any, **__: Any) -> None:
        if str(message) not in said and len(said) <= MOST_WARNINGS:
            said.add(str(message))
            say(message if len(said) <= MOST_WARNINGS else "further warnings are not shown")

    with warnings.catch_warnings():
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def progress(items: Iterable[T], unit: str = "task", total: int = 0) -> Iterable[T]:
    """A bar, if standard error is a terminal and the work takes over a second."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, unit=unit, total=total or None, delay=1, leave=False)
