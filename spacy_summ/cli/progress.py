from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def progress(items: Sequence[T], unit: str = "task") -> Iterable[T]:
    """A bar on standard error, if that is a terminal and the work takes over a second."""
    from tqdm import tqdm

    return tqdm(items, unit=unit, delay=1, disable=None, leave=False)
