"""What the salience model should predict, read off reference summaries and labelled spans."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..analysis.concepts import concepts
from ..analysis.salience.prediction import by_sentence
from ..analysis.salience.scorers import LABELS
from ..readers.labels import Span
from ..text.arrays import TextArrays

OVERLAP = 0.5  # of a span or of a sentence; then the sentence has the span's label
_FIELDS = {"junk": "junk", "decision": "decisions", "action": "actions"}


def salience_targets(
    arrays: TextArrays, references: Sequence[TextArrays]
) -> tuple[np.ndarray, np.ndarray]:
    """For each concept, the share of references with it. For each sentence, the mean of that
    over its bigrams."""
    table, size = concepts(arrays), len(arrays.terms)
    codes = table.first * (size + 1) + table.second + 1
    share = np.zeros(len(table))
    for reference in references:
        theirs = concepts(reference)
        ours = np.array([*(arrays.term_number.get(term, -2) for term in reference.terms), -1])
        first, second = ours[theirs.first], ours[theirs.second]
        known = (first >= 0) & (second >= -1)
        share += np.isin(codes, (first * (size + 1) + second + 1)[known]) / len(references)
    return share, by_sentence(arrays, share)


def label_targets(arrays: TextArrays, task: Mapping[str, Any]) -> np.ndarray:
    """A row for each sentence and a column for each of `LABELS`; NaN where the task is silent."""
    starts, ends = np.array([(s.start, s.end) for s in arrays.sentences]).reshape(-1, 2).T

    def shared(span: Span) -> np.ndarray:
        return (np.minimum(ends, span[1]) - np.maximum(starts, span[0])).clip(0)

    def has(spans: Sequence[Span]) -> np.ndarray:
        flags = [shared((a, b)) >= OVERLAP * np.minimum(b - a, ends - starts) for a, b in spans]
        return np.any([np.zeros(len(arrays), bool), *flags], axis=0)

    def conveyed(point: Sequence[Sequence[Span]]) -> np.ndarray:
        """The share of the point that each sentence gives, in its best way."""
        return np.max([shared((a, b)) / (b - a) / len(way) for way in point for a, b in way], 0)

    columns = {label: has(task[key]) for label, key in _FIELDS.items() if task.get(key) is not None}
    if points := list(map(conveyed, task.get("points") or ())):
        columns |= {"key_point": np.max(points, axis=0), "main_point": points[0]}
    leans, stands = (has(task.get(key) or ()) for key in ("needs_context", "stands_alone"))
    columns["needs_context"] = np.where(leans | stands, leans, np.nan)
    silent = np.full(len(arrays), np.nan)
    return np.column_stack([columns.get(label, silent) for label in LABELS]).astype("float32")
