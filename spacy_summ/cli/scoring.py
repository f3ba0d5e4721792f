"""Turn the flags of `evaluate` into the scores of one task."""

from argparse import Namespace
from collections import defaultdict
from dataclasses import replace
from functools import partial
from typing import Any

from ..checks import check_choice
from ..engine.extract import extract
from ..engine.registry import find_method
from ..engine.settings import BUDGETS, Settings
from ..errors import SummarizerError
from ..evaluation import content, readability
from ..evaluation.answers import answer_scores, answers_of
from ..evaluation.case import Case
from ..evaluation.points import has_labels, point_scores, query_scores
from ..evaluation.rouge import cut, rouge
from ..evaluation.summaries import Written, read_summaries
from ..readers.tasks import Task, references
from ..runtime.summarizer import TaskSummarizer
from ..text.summary import Sentence
from .options import setup_of

MEASURES = {
    "dangling": readability.dangling,
    "coherence": readability.coherence,
    "redundancy": readability.redundancy,
    "relative-utility": content.relative_utility,
    "sentence-f": content.sentence_f,
    "cosine": content.cosine,
    "main-topic": content.main_topic,
}


class Scorer:
    def __init__(self, args: Namespace) -> None:
        self.args = args
        self.summarizer = TaskSummarizer(setup_of(Namespace(**{**vars(args), "method": None})))
        for name in _names(args.measures):
            check_choice("measure", name, list(MEASURES))
        self.measures = [MEASURES[name] for name in _names(args.measures)]
        self.written = read_summaries(args.summaries) if args.summaries else None
        self.methods = {name: find_method(name) for name in _names(args.method or "")}
        if not self.methods and self.written is None:
            self.methods = {args.config or "summarizer": self.summarizer.settings.planner}
        # Kept only for clustering, which needs all the tasks at once.
        self.documents: dict[int, str] = {}
        self.summaries: dict[str, dict[int, str]] = defaultdict(dict)
        if args.reference_length and self.summarizer.flags.keys() & BUDGETS:
            raise SummarizerError("--reference-length is a budget. Give only one budget.")

    def takes(self, task: Task) -> bool:
        if self.written is not None and str(task["id"]) not in self.written:
            return False
        return self.args.references == "references" or bool(task.get(self.args.references))

    def score(self, task: Task) -> dict[str, dict[str, float]]:
        """Each system's scores on the task."""
        if self.args.references != "references":
            one = task[self.args.references]  # one summary, perhaps as a list of its sentences
            task = {
                **task,
                "references": [" ".join(map(str, one)) if isinstance(one, list) else one],
            }
        is_labelled = answers_of(task) or answers_of(task, "evidence") or has_labels(task)
        needs_references = self.args.reference_length or not is_labelled
        texts = references(task) if needs_references or task.get("references") else []
        try:
            return self._score(task, texts)
        except SummarizerError as error:
            named = repr(task["id"]) in str(error)
            raise error if named else SummarizerError(f"Task {task['id']!r}: {error}") from None

    def _score(self, task: Task, texts: list[str]) -> dict[str, dict[str, float]]:
        settings = self.summarizer.settings_for(task)
        if self.args.reference_length:
            words = round(sum(len(text.split()) for text in texts) / len(texts))
            settings = settings.updated(words=max(words, 1))
        limit = settings.budget
        if not self.args.whole_references and not self.args.reference_length:
            texts = [cut(text, limit) for text in texts]

        needs_doc = self.methods or self.measures or self.args.clusters
        doc = self.summarizer.annotate(task) if needs_doc else None
        summaries = {}
        for name, method in self.methods.items():
            assert doc is not None
            summary = extract(doc, replace(settings, method=method))
            summaries[name] = Written(summary.text, summary.sentences)
        summaries.update((self.written or {}).get(str(task["id"]), {}))
        if self.args.clusters and doc is not None:
            for name, written in summaries.items():
                self.summaries[name][len(self.documents)] = written.text
            self.documents[len(self.documents)] = doc.text

        lang = doc.lang_ if doc is not None else self.summarizer.language_of(task)
        scores: dict[str, dict[str, Any]] = {}
        for name, written in summaries.items():
            text = cut(written.text, limit)
            scores[name] = rouge(text, texts, lang=lang) if texts else {}
            scores[name].update(answer_scores(text, task))
            if has_labels(task) and written.sentences is not None:
                scores[name].update(point_scores(task, written.sentences))
            if has_labels(task) and name in self.methods:
                ask = partial(_asked, doc, replace(settings, method=self.methods[name]))
                scores[name].update(query_scores(task, ask))
            for measure in self.measures:
                assert doc is not None
                scores[name].update(measure(Case(task, doc, *written)))
        return scores


def _asked(doc: Any, settings: Settings, **options: Any) -> list[Sentence]:
    return extract(doc, replace(settings.updated(**options), query_wins=True)).sentences


def _names(listed: str) -> list[str]:
    return [name.strip() for name in listed.split(",") if name.strip()]
