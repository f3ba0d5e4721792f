"""The measures beside ROUGE, by name."""

from collections.abc import Callable
from importlib import import_module

from ..errors import SummarizerError
from .case import Case

Measure = Callable[[Case], dict[str, float]]

# Imported on use: some need scipy or a parser.
MEASURES = {
    "dangling": "readability:dangling",
    "coherence": "readability:coherence",
    "redundancy": "readability:redundancy",
    "relative-utility": "content:relative_utility",
    "sentence-f": "content:sentence_f",
    "cosine": "content:cosine",
    "main-topic": "content:main_topic",
}


def find_measure(name: str) -> Measure:
    if name not in MEASURES:
        raise SummarizerError(f"Unknown measure {name!r}. Choose from: {', '.join(MEASURES)}.")
    module, function = MEASURES[name].split(":")
    return getattr(import_module(f"{__package__}.{module}"), function)
