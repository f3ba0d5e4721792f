"""Turn the flags of `evaluate` into each task's scores."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from ..checks import check_choice
from ..engine.extract import extract
from ..engine.registry import find_method
from ..engine.settings import BUDGETS, Settings
from ..errors import SummarizerError
from ..evaluation import content, readability
from ..evaluation.answers import answer_scores, answers_of
from ..evaluation.case import Case, read_summaries
from ..evaluation.points import has_labels, point_scores, query_scores
from ..evaluation.rouge import cut, rouge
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
        self.measures = _names(args.measures)
        for name in self.measures:
            check_choice("measure", name, list(MEASURES))
        self.written = read_summaries(args.summaries) if args.summaries else {}
        self.methods = {name: find_method(name) for name in _names(args.method or "")}
        if not self.methods and not args.summaries:
            self.methods = {args.config or "summarizer": self.summarizer.settings.planner}
        # Kept only for clustering, which needs all the tasks at once.
        self.documents: dict[int, str] = {}
        self.summaries: dict[str, dict[int, str]] = defaultdict(dict)
        if args.reference_length and self.summarizer.flags.keys() & BUDGETS:
            raise SummarizerError("--reference-length is a budget. Give only one budget.")

    def score(self, number: int, task: Task) -> dict[str, dict]:
        """Each system's scores on the task."""
        args, settings = self.args, self.summarizer.settings_for(task)
        is_labelled = answers_of(task) or answers_of(task, "evidence") or has_labels(task)
        needs_references = args.reference_length or not is_labelled
        texts = references(task) if needs_references or task.get("references") else []
        if args.reference_length:
            words = round(sum(len(text.split()) for text in texts) / len(texts))
            settings = settings.updated(words=max(words, 1))
        elif not args.whole_references:
            texts = [cut(text, settings.budget) for text in texts]

        doc = cache(partial(self.summarizer.annotate, task))  # ROUGE alone needs none
        systems = {name: replace(settings, method=method) for name, method in self.methods.items()}
        extracts = {name: extract(doc(), each) for name, each in systems.items()}
        summaries = {name: (made.text, made.sentences) for name, made in extracts.items()}
        scores, lang = {}, self.summarizer.language_of(task)
        for name, (whole, sentences) in (summaries | self.written.get(str(task["id"]), {})).items():
            text = cut(whole, settings.budget)
            scores[name] = rouge(text, texts, lang=lang) if texts else {}
            scores[name] |= answer_scores(text, task)
            if has_labels(task) and sentences is not None:
                scores[name] |= point_scores(task, sentences)
            if has_labels(task) and name in systems:
                scores[name] |= query_scores(task, partial(_asked, doc, systems[name]))
            for measure in self.measures:
                scores[name] |= MEASURES[measure](Case(task, doc(), whole, sentences))
            if args.clusters:
                self.documents[number], self.summaries[name][number] = doc().text, whole
        return scores


def _asked(doc: Callable, settings: Settings, **options: object) -> list[Sentence]:
    return extract(doc(), replace(settings.updated(**options), query_wins=True)).sentences


def _names(listed: str) -> list[str]:
    return [name.strip() for name in listed.split(",") if name.strip()]
