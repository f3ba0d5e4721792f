"""ROUGE and the measures of key points, for `nlp.evaluate`."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from ..engine.extract import extract
from ..engine.settings import Settings
from ..training.corpus import task_of
from .points import point_scores
from .rouge import rouge

POINT_MEASURES = ("key_points", "main_point", "junk", "orphans")


def example_scores(
    examples: Iterable[Example], settings: Settings, attr: str | None = None
) -> dict[str, Any]:
    """From 0 to 1. References come with a task, or are in the reference Doc's `doc._.<attr>`.
    A task's length and query count where `settings` have none."""
    scores: dict[str, list[float]] = defaultdict(list)
    has_spans = False
    for example in examples:
        if not (task := task_of(example) or _task_on_doc(example.reference, attr)):
            continue
        used = replace(settings, query=settings.query or task.get("query"))
        used = used.with_default_words(task["words"]) if "words" in task else used
        summary, budget = extract(example.predicted, used), used.budget
        cut = budget if budget and budget.unit in ("words", "bytes") else None
        labelled = {"id": "example", "documents": [example.reference.text], **task}
        values = point_scores(labelled, summary.sentences)
        if task["references"]:
            values |= rouge(summary.text, task["references"], cut, example.predicted.lang_)
        for name, value in values.items():
            scores[name] += value if isinstance(value, list) else [value]
        has_spans |= "sc" in example.reference.spans
    means: dict[str, Any] = {name: fmean(values) / 100 for name, values in scores.items()}
    if means and not has_spans:  # `spacy evaluate` prints only its own keys, so borrow this one
        means["spans_sc_per_type"] = {
            f"ROUGE-{kind}": {part: means[f"rouge{kind}_{part}"] for part in "prf"}
            for kind in ("1", "2", "L", "SU4")
            if "rouge1_r" in means
        } | {name: dict.fromkeys("prf", means[name]) for name in POINT_MEASURES if name in means}
    return means


def _task_on_doc(reference: Doc, attr: str | None) -> dict[str, Any] | None:
    given = reference._.get(attr) if attr and Doc.has_extension(attr) else None
    references = [given] if isinstance(given, str) else given
    return {"references": list(references)} if given and isinstance(references, list) else None
