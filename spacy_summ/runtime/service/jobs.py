"""What a worker of the service does."""

import io
import json
import pkgutil
from itertools import islice
from typing import Any, NamedTuple

from ...checks import check_choice
from ...engine.settings import OPTIONS
from ...errors import SummarizerError
from ...readers.files import collection_of
from ...readers.formats import Reading
from ...readers.items import stream_items
from ...readers.tasks import Task
from ...render.html import section
from ..setup import Setup
from ..workers import noting
from .schemas import MAX_DOCUMENTS


class Upload(NamedTuple):
    name: str
    data: bytes
    options: Reading


class Description(NamedTuple):
    """What the process that answers cannot know without loading spaCy."""

    methods: list[str]
    solvers: list[str]
    languages: list[str]
    lang: str | None
    unit: str
    amount: float
    counts_tokens: bool
    trim: bool


class ServiceWorker:
    def __init__(self, setup: Setup) -> None:
        from ..summarizer import TaskSummarizer

        self.summarizer = TaskSummarizer(setup)
        self.summarizer.flags.clear()  # they are only defaults, which a request's settings win over
        with noting():
            task = {"documents": ["This loads the weights. It also checks them."]}
            self.summarizer.summarize(
                task, self.summarizer.settings.updated(llm=None, llm_url=None)
            )

    def __call__(self, job: Task | Upload | None) -> bytes | Description:
        if job is None:
            return self._describe()
        with noting() as notes:
            record = _read(job) if isinstance(job, Upload) else self._summarize(job)
        if notes := [*([] if isinstance(job, Upload) else job.get("warnings", ())), *notes]:
            record["warnings"] = notes
        # A Doc from a .spacy file goes as its text.
        return json.dumps(record, ensure_ascii=False, default=str).encode("utf-8", "replace")

    def _summarize(self, task: Task) -> dict[str, Any]:
        from ...engine.registry import METHODS

        if "tokens" in task and not self.summarizer.settings.tokenizer:
            raise SummarizerError(
                "This service cannot count tokens. Give another budget, or start it with "
                "--tokenizer."
            )
        if "method" in task:
            # Only ours: any other name would let a client call into spaCy's registry.
            check_choice("method", task["method"], list(METHODS))
        # The request's schema has let through only the options that a client may set.
        settings = self.summarizer.settings.updated(**{k: task[k] for k in OPTIONS if k in task})
        summary = self.summarizer.summarize(task, settings)
        html = {"html": section(summary, "sentence")} if task.get("html") else {}
        return {"id": task.get("id"), **summary.to_dict(), **html}

    def _describe(self) -> Description:
        import spacy.lang

        from ...engine.registry import METHODS
        from ...selection.solve import SOLVERS

        modules = pkgutil.iter_modules(spacy.lang.__path__)
        settings, nlp = self.summarizer.settings, self.summarizer.nlp
        only = nlp.lang if nlp and nlp.pipe_names and nlp.lang != "xx" else None
        return Description(
            methods=list(METHODS),
            solvers=list(SOLVERS),
            languages=[only] if only else [m.name for m in modules if m.ispkg],
            lang=self.summarizer.default_lang,
            unit=settings.budget_or_default.unit,
            amount=settings.budget_or_default.amount,
            counts_tokens=bool(settings.tokenizer),
            trim=settings.trim,
        )


def _read(upload: Upload) -> dict[str, Any]:
    items = stream_items(io.BufferedReader(io.BytesIO(upload.data)), upload.name, upload.options)
    task = collection_of(islice(items, MAX_DOCUMENTS + 1), upload.name, upload.options)
    if len(task["documents"]) > MAX_DOCUMENTS:
        raise SummarizerError(
            f"{upload.name} has more than {MAX_DOCUMENTS:,} rows or documents, the most for one "
            "summary. Split it, or keep only the rows that you need."
        )
    return {"documents": [d if isinstance(d, dict) else {"text": d} for d in task["documents"]]}
