"""Turn flags, a config and a model into something that summarizes tasks."""

from argparse import Namespace
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace

from spacy.language import Language
from spacy.pipeline import Lemmatizer
from spacy.tokens import Doc, DocBin

from ..errors import SummarizerError
from ..lang.profile import blank
from ..methods.extract import extract
from ..methods.plan import Method
from ..methods.registry import find_method
from ..methods.settings import Settings
from ..methods.summary import Extract
from ..pipeline.summarizer import Summarizer
from ..readers.files import read_text
from ..readers.streams import MAX_CHARS, too_large
from ..readers.tasks import Task, task_size
from ..selection.budget import UNITS, Budget
from ..text.documents import DOCUMENTS_KEY, SEPARATOR, join
from ..text.pieces import process
from .loading import load_code, load_config, load_model

# The tokenizer caches nothing inside a memory zone, and is several times slower for it. So the
# first words that a pipeline meets, among which are the common ones, are kept for good.
KEPT_WORDS = 15_000


class Engine:
    """A flag wins over a task's own setting, and that over the config's or the model's."""

    def __init__(self, args: Namespace, default_method: str | Method = "coverage") -> None:
        self.flag_budget = flag_budget(args)
        self.flag_lang, self.flag_query = args.lang, args.query
        self.default_lang: str | None = None
        self.max_chars = getattr(args, "max_chars", MAX_CHARS)
        self.nlp, configured = _load(args)
        settings = configured or Settings(find_method(default_method))
        self.settings = replace(settings, solver=args.solver or settings.solver)
        if args.method:
            self.settings = replace(self.settings, method=find_method(args.method))
        if args.replace_pronouns:
            self.settings = replace(self.settings, replace_pronouns=True)
        self._pipeline(args.lang)

    def make_flags_defaults(self) -> None:
        """Let a task's own settings win over the flags, as a request does over a service's."""
        self.settings, self.default_lang = self.settings_for({}), self.flag_lang
        self.flag_budget = self.flag_lang = self.flag_query = None

    def annotate(self, task: Task) -> Doc:
        if task_size(task) > self.max_chars:
            raise too_large("The text", self.max_chars)
        nlp = self._pipeline(task.get("lang"))
        documents = task["documents"]
        nlp.max_length = max(MAX_CHARS, self.max_chars) + len(SEPARATOR) * len(documents)
        return process(nlp, _saved_doc(nlp, documents) or join(nlp, documents))

    def settings_for(self, task: Task) -> Settings:
        query = task.get("query") if self.flag_query is None else self.flag_query
        return replace(
            self.settings,
            budget=self.flag_budget or task_budget(task) or self.settings.budget,
            query=self.settings.query if query is None else query,
        )

    def summarize(self, task: Task, settings: Settings | None = None) -> Extract:
        """The summary as plain data. The task's words do not stay in memory."""
        settings = settings or self.settings_for(task)
        nlp = self._pipeline(task.get("lang"))
        with nullcontext() if len(nlp.vocab) < KEPT_WORDS else _forgetting(nlp):
            return extract(self.annotate(task), settings)

    def _pipeline(self, lang: str | None) -> Language:
        lang = self.flag_lang or lang or self.default_lang
        if self.nlp and lang in (None, self.nlp.lang):
            return self.nlp
        tokenizer = blank((lang or "en").lower())
        if not self.nlp or not self.nlp.pipe_names:
            return tokenizer
        if self.nlp.lang not in (tokenizer.lang, "xx"):
            raise SummarizerError(
                f"The language {lang!r} is not the pipeline's, {self.nlp.lang!r}. "
                "Leave it out, or use a pipeline for that language."
            )
        return self.nlp


def flag_budget(args: Namespace) -> Budget | None:
    return Budget.of(**{unit: getattr(args, unit) for unit in UNITS})


def task_budget(task: Task) -> Budget | None:
    # Some corpora keep their annotations as lists under "sentences" or "words".
    return Budget.of(**{u: task.get(u) for u in UNITS if not isinstance(task.get(u), list)})


def _load(args: Namespace) -> tuple[Language | None, Settings | None]:
    """The pipeline that annotates, and the settings of the summarizer that was in it."""
    overrides = getattr(args, "overrides", ())
    if overrides and not (args.config or args.model):
        raise SummarizerError(f"--{overrides[0][0]} has nothing to override. Give --config.")
    if getattr(args, "code", None):
        load_code(args.code)
    model = load_model(args.model, () if args.config else overrides) if args.model else None
    settings = _detach_summarizers(model) if model else None
    if not args.config:
        return model, settings
    text = getattr(args, "config_text", None) or read_text(args.config)
    configured = load_config(args.config, text, overrides)
    settings = _detach_summarizers(configured)
    if not settings:
        raise SummarizerError(f"{args.config} has no 'summarizer' or 'summ_selector'. Add one.")
    if not model:
        return configured, settings
    # The model's own components stand in for those of the same name in the config.
    for name in configured.pipe_names:
        if name not in model.component_names:
            model.add_pipe(name, source=configured)
    return model, settings


def _detach_summarizers(nlp: Language) -> Settings | None:
    found = [(name, pipe) for name, pipe in nlp.pipeline if isinstance(pipe, Summarizer)]
    for name, _ in found:
        nlp.disable_pipe(name)
    # Of a short and a long summarizer, the one that sets `doc._.summary` is meant.
    pipes = sorted((pipe for _, pipe in found), key=lambda pipe: pipe.attr == "summary")
    return pipes[-1].settings if pipes else None


def _saved_doc(nlp: Language, documents: list) -> Doc | None:
    """A lone Doc from a .spacy file, in the pipeline's vocabulary, with its span groups."""
    is_one = len(documents) == 1 and isinstance(documents[0], Mapping)
    saved = documents[0].get("text") if is_one else None
    if not isinstance(saved, Doc):
        return None
    doc = next(iter(DocBin(docs=[saved], store_user_data=True).get_docs(nlp.vocab)))
    if not doc.spans.get(DOCUMENTS_KEY):
        source = {"id": documents[0].get("id", 0), "start": 0, "end": len(doc.text)}
        doc.spans[DOCUMENTS_KEY] = [doc[:]]
        doc.spans[DOCUMENTS_KEY].attrs.update(version=1, sources=[source])
    return doc


@contextmanager
def _forgetting(nlp: Language) -> Iterator[None]:
    try:
        with nlp.memory_zone():
            yield
    finally:
        for _, pipe in nlp.pipeline:
            if isinstance(pipe, Lemmatizer):
                pipe.cache.clear()  # it outlives the zone
