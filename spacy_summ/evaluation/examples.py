"""ROUGE for `nlp.evaluate`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from ..engine.extract import extract
from ..engine.settings import Settings
from ..training.corpus import task_of
from .rouge import rouge


def rouge_scores(
    examples: Iterable[Example], settings: Settings, attr: str | None = None
) -> dict[str, Any]:
    """From 0 to 1. References come with a task, or are in the reference Doc's `doc._.<attr>`.
    A task's length and query count where `settings` have none."""
    scores, has_spans = [], False
    for example in examples:
        if not (task := task_of(example) or _own_task(example.reference, attr)):
            continue
        own = replace(settings, query=settings.query or task.get("query"))
        own = own.with_default_words(task["words"]) if "words" in task else own
        summary, budget = extract(example.predicted, own).text, own.budget
        cut = budget if budget and budget.unit in ("words", "bytes") else None
        scores.append(rouge(summary, task["references"], cut, example.predicted.lang_))
        has_spans |= "sc" in example.reference.spans
    if not scores:
        return {}
    means: dict[str, Any] = {
        key: sum(s[key] for s in scores) / len(scores) / 100 for key in scores[0]
    }
    if not has_spans:  # `spacy evaluate` prints only its own keys, so borrow this free one
        means["spans_sc_per_type"] = {
            f"ROUGE-{kind}": {part: means[f"rouge{kind}_{part}"] for part in "prf"}
            for kind in ("1", "2", "L", "SU4")
        }
    return means


def _own_task(reference: Doc, attr: str | None) -> dict[str, Any] | None:
    given = reference._.get(attr) if attr and Doc.has_extension(attr) else None
    references = [given] if isinstance(given, str) else given
    return {"references": list(references)} if given and isinstance(references, list) else None
