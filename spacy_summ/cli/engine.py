"""Turn flags, a config and a model into something that summarizes tasks."""

from argparse import Namespace
from dataclasses import replace

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import SummarizerError
from ..methods.extract import extract
from ..methods.registry import find_method
from ..methods.settings import Settings
from ..methods.summary import Extract
from ..pipeline.summarizer import Summarizer
from ..readers.files import read_text
from ..readers.tasks import Task
from ..selection.budget import UNITS, Budget
from ..text.documents import join
from ..text.language import MAX_CHARS, blank


class Engine:
    """A flag wins over a task's own setting, and that over the config's or the model's."""

    def __init__(self, args: Namespace) -> None:
        self.flag_budget = flag_budget(args)
        self.flag_lang, self.flag_query = args.lang, args.query
        configured = _load_config(args.config) if args.config else None
        self.nlp = _load_model(args.model) if args.model else configured
        # The config comes last, so that its summarizer wins over the model's.
        summarizers = [s for nlp in (self.nlp, configured) if nlp for s in _detach_summarizers(nlp)]
        if configured and not summarizers:
            raise SummarizerError(f"{args.config} has no 'summarizer' or 'summ_selector'. Add one.")
        settings = summarizers[-1].settings if summarizers else Settings(find_method("coverage"))
        self.settings = replace(settings, solver=args.solver or settings.solver)
        if args.method:
            self.settings = replace(self.settings, method=find_method(args.method))
        if self.nlp and not {"parser", "ner", "transformer"} & set(self.nlp.pipe_names):
            self.nlp.max_length = MAX_CHARS
        if args.lang and self._pipeline(args.lang).lang != blank(args.lang).lang:
            raise SummarizerError(f"--lang {args.lang} is not the model's language. Leave it out.")

    def annotate(self, task: Task) -> Doc:
        nlp = self._pipeline(self.flag_lang or task.get("lang"))
        return nlp(join(nlp, task["documents"]))

    def settings_for(self, task: Task) -> Settings:
        query = task.get("query") if self.flag_query is None else self.flag_query
        return replace(
            self.settings,
            budget=self.flag_budget or task_budget(task) or self.settings.budget,
            query=self.settings.query if query is None else query,
        )

    def summarize(self, task: Task) -> Extract:
        settings = self.settings_for(task)
        return extract(self.annotate(task), settings)

    def _pipeline(self, lang: str | None) -> Language:
        if self.nlp and (self.nlp.pipe_names or lang in (None, self.nlp.lang)):
            return self.nlp
        return blank((lang or "en").lower())


def flag_budget(args: Namespace) -> Budget | None:
    return Budget.of(**{unit: getattr(args, unit) for unit in UNITS})


def task_budget(task: Task) -> Budget | None:
    return Budget.of(words=task.get("words"))


def _detach_summarizers(nlp: Language) -> list[Summarizer]:
    found = [(name, pipe) for name, pipe in nlp.pipeline if isinstance(pipe, Summarizer)]
    for name, _ in found:
        nlp.disable_pipe(name)
    return [pipe for _, pipe in found]


def _load_model(name: str) -> Language:
    try:
        return spacy.load(name)
    except (OSError, ValueError) as error:
        if "[E050]" in str(error):
            raise SummarizerError(
                f"No spaCy pipeline {name!r} is installed, and it is not a folder. "
                f"Try: python -m spacy download {name}"
            ) from None
        raise SummarizerError(f"Cannot load the pipeline {name}: {error}") from None


def _load_config(path: str) -> Language:
    text = read_text(path)
    try:
        config = spacy.util.load_config_from_str(text)
        return spacy.util.load_model_from_config(config, auto_fill=True)
    except Exception as error:  # configparser, confection and spaCy each have their own
        raise SummarizerError(f"Cannot use the config {path}: {error}") from None
