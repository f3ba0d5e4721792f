"""Task files as spaCy's training examples."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span, SpanGroup
from spacy.training import Example
from spacy.util import registry

from ..engine.settings import DEFAULT_WORDS
from ..errors import SummarizerError
from ..lang.profile import MAX_CHARS
from ..readers.labels import SPAN_FIELDS, points_of, spans_of
from ..readers.tasks import Task, read_tasks, references
from ..text.arrays import SENTENCES_KEY
from ..text.documents import DOCUMENTS_KEY, join

_KEY = "spacy_summ.task"


@registry.readers("spacy_summ.Tasks.v1")
def make_reader(path: Path | None, limit: int = 0) -> Callable[[Language], list[Example]]:
    """Reads a task file, or a .spacy file made from one; only the first `limit` tasks, if set."""
    if path is None:
        raise SummarizerError("Give task files with --paths.train and --paths.dev.")
    docs: list[Doc] = []

    def read(nlp: Language) -> list[Example]:
        if not docs or docs[0].vocab is not nlp.vocab:
            if Path(path).suffix == ".spacy":
                docs[:] = list(DocBin().from_disk(path).get_docs(nlp.vocab))[: limit or None]
            else:
                docs[:] = list(reference_docs(nlp, read_tasks(path)[: limit or None]))
            docs[:] = [doc for doc in docs if doc.text.strip()]
            if not docs:
                raise SummarizerError(f"{path} has no task with any text. Give another file.")
        return [Example(doc.copy(), doc) for doc in docs]

    return read


def reference_docs(nlp: Language, tasks: Sequence[Task]) -> Iterator[Doc]:
    """A large table has a few rows whose summary is missing, and these are left out."""
    usable = [t for t in tasks if t.get("references") not in (None, [], [""]) or t.get("points")]
    if usable and len(usable) < len(tasks):
        left_out = len(tasks) - len(usable)
        warnings.warn(f"Left out {left_out} of {len(tasks)} tasks: no summary.", stacklevel=2)
    return (reference_doc(nlp, task) for task in usable or tasks)


def reference_doc(nlp: Language, task: Task) -> Doc:
    """The task's documents as a collection that carries its references and labelled spans."""
    points = points_of(task)
    given = references(task) if task.get("references") or not points else []
    summaries = [summary for summary in given if summary.strip()]
    if not summaries and not points:
        raise SummarizerError(f"The references of task {task['id']!r} are empty. Remove the task.")
    weight = task.get("weight", 1)
    if not isinstance(weight, int | float) or not 0 <= weight < 1e6:
        raise SummarizerError(f"Task {task['id']!r}: 'weight' must be a number of at least 0.")
    nlp.max_length = max(nlp.max_length, MAX_CHARS)
    doc = join(nlp, task["documents"])
    lengths = [len(summary.split()) for summary in summaries] or [DEFAULT_WORDS]
    doc.user_data[_KEY] = {
        "version": 2,
        "references": summaries,
        "points": points,
        **{field: spans_of(task, field) for field in SPAN_FIELDS if task.get(field) is not None},
        "words": task.get("words") or round(sum(lengths) / len(lengths)),
        "query": task.get("query"),
        "weight": weight,
    }
    return doc


def write_docs(nlp: Language, tasks: Iterable[Task], path: Path) -> None:
    """The .spacy file that `spacy evaluate` reads."""
    docs = reference_docs(nlp, list(tasks))
    DocBin(attrs=["ORTH"], store_user_data=True, docs=docs).to_disk(path)


def task_of(example: Example) -> dict[str, Any] | None:
    """Its "references", labelled spans, "words", "query" and "weight"; `None` if it has none."""
    return example.reference.user_data.get(_KEY)


def copy_documents(example: Example) -> bool:
    """Mark the reference's documents on a predicted Doc that lacks them. Says whether it did."""
    doc, group = example.predicted, example.reference.spans.get(DOCUMENTS_KEY)
    if not group or DOCUMENTS_KEY in doc.spans or len(doc) != len(example.reference):
        return False
    spans = [Span(doc, span.start, span.end) for span in group]
    doc.spans[DOCUMENTS_KEY] = SpanGroup(doc, name=DOCUMENTS_KEY, spans=spans, attrs=group.attrs)
    doc.spans.pop(SENTENCES_KEY, None)
    return True
