"""A loaded pipeline and its settings, which turn tasks into summaries."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from spacy.language import Language
from spacy.pipeline import Lemmatizer
from spacy.tokens import Doc, DocBin

from ..engine.extract import attempt_many, extract
from ..engine.settings import BUDGETS, Settings
from ..errors import SummarizerError
from ..lang.detection import ANY, AUTO, DEFAULT, choose_language, detect_language, language_code
from ..methods.plan import Method
from ..models.llm import server
from ..models.llm_replies import AnswerLog
from ..models.tokenizer import TokenCounter
from ..pipeline.summarizer import Summarizer
from ..readers.streams import MAX_CHARS, too_large
from ..readers.tasks import Task, task_size
from ..selection.budget import UNITS, Budget
from ..text.documents import DOCUMENTS_KEY, SEPARATOR, join
from ..text.pieces import process
from ..text.summary import Extract
from ..text.tokenizing import tokenizing
from .loading import load_code, load_config, load_model
from .setup import PipelineSource, Setup

# The tokenizer caches nothing inside a memory zone, and is several times slower for it. So the
# first words that a pipeline meets, among which are the common ones, are kept for good.
KEPT_WORDS = 15_000


class TaskSummarizer:
    """A flag wins over a task's own setting, and that over the config's or the model's."""

    def __init__(self, setup: Setup, default_method: str | Method = "coverage") -> None:
        self.flag_budget = Budget.of(**{unit: setup.options.get(unit) for unit in BUDGETS})
        self.flag_lang, self.flag_query = setup.lang, setup.options.get("query")
        self.default_lang: str | None = None
        self.max_chars = setup.reading.max_chars
        self.nlp, configured = _load(setup.source)
        self.settings = (configured or Settings(method=default_method)).updated(**setup.options)
        if self.settings.llm and setup.answers:
            self.settings = replace(self.settings, llm_log=AnswerLog(setup.answers))
        # What would fail for every task fails here, once.
        self._pipeline({"documents": []})
        _load_models(self.settings_for({}))

    def make_flags_defaults(self) -> None:
        """Let a task's own settings win over the flags, as a request does over a service's."""
        self.settings, self.default_lang = self.settings_for({}), self.flag_lang
        self.flag_budget = self.flag_lang = self.flag_query = None

    def annotate(self, task: Task) -> Doc:
        if task_size(task) > self.max_chars:
            raise too_large("The text", self.max_chars)
        nlp, documents = self._pipeline(task), task["documents"]
        nlp.max_length = max(MAX_CHARS, self.max_chars) + len(SEPARATOR) * len(documents)
        return process(nlp, _saved_doc(nlp, documents) or join(nlp, documents))

    def settings_for(self, task: Task) -> Settings:
        query = task.get("query") if self.flag_query is None else self.flag_query
        # Some corpora keep their annotations as lists under "sentences" or "words".
        amounts = {unit: task.get(unit) for unit in UNITS if not isinstance(task.get(unit), list)}
        budget = self.flag_budget or Budget.of(**amounts)
        options: dict[str, Any] = {budget.unit: budget.amount} if budget else {}
        return self.settings.updated(
            query=self.settings.query if query is None else query, **options
        )

    def summarize(self, task: Task, settings: Settings | None = None) -> Extract:
        """The summary as plain data. The task's words do not stay in memory."""
        with self._forgetting():
            return extract(self.annotate(task), settings or self.settings_for(task))

    def attempt_all(self, tasks: Sequence[Task], work: Callable = attempt_many) -> list[Any]:
        """What `work` makes of their Docs and settings, as one batch. A bad task gets its error."""
        with self._forgetting():
            ready = list(map(self._prepared, tasks))
            good = [pair for pair in ready if not isinstance(pair, Exception)]
            results = iter(work([d for d, _ in good], [s for _, s in good]))
            return [pair if isinstance(pair, Exception) else next(results) for pair in ready]

    def language_of(self, task: Task) -> str:
        return self._pipeline(task).lang or DEFAULT

    def _prepared(self, task: Task) -> tuple[Doc, Settings] | Exception:
        try:
            return self.annotate(task), self.settings_for(task)
        except Exception as error:  # a user's own component may raise anything
            return error

    def _pipeline(self, task: Task) -> Language:
        asked = self.flag_lang or task.get("lang") or self.default_lang
        code, texts, nlp = asked and language_code(asked), _openings(task), self.nlp
        if not nlp:
            return tokenizing(choose_language(asked, texts), self.max_chars)
        if not nlp.pipe_names:  # it only tokenizes, so another language's tokenizer will do
            code = choose_language(asked or (None if nlp.lang == DEFAULT else nlp.lang), texts)
            return nlp if code == nlp.lang else tokenizing(code, self.max_chars)
        if nlp.lang == ANY:
            return nlp
        advice = "a pipeline for that language."
        if code in (None, "", AUTO):
            if (detected := detect_language(*texts)) not in (DEFAULT, ANY, nlp.lang):
                message = f"This text seems to be in {detected!r}, and is read as {nlp.lang!r}."
                warnings.warn(f"{message} Use {advice}", stacklevel=2)
        elif code != nlp.lang:
            raise SummarizerError(
                f"The language {asked!r} is not the pipeline's, {nlp.lang!r}. "
                f"Leave it out, or use {advice}"
            )
        return nlp

    @contextmanager
    def _forgetting(self) -> Iterator[None]:
        """For the user's pipeline. Our own blank ones keep their memory flat themselves."""
        if not self.nlp or len(self.nlp.vocab) < KEPT_WORDS:
            yield
            return
        try:
            with self.nlp.memory_zone():
                yield
        finally:
            for _, pipe in self.nlp.pipeline:
                if isinstance(pipe, Lemmatizer):
                    pipe.cache.clear()  # it outlives the zone


def _load(source: PipelineSource) -> tuple[Language | None, Settings | None]:
    """The pipeline that annotates, and the settings of the summarizer that was in it."""
    overrides = source.overrides
    if overrides and not (source.config or source.model):
        raise SummarizerError(f"--{overrides[0][0]} has nothing to override. Give --config.")
    if source.code:
        load_code(source.code)
    model = load_model(source.model, () if source.config else overrides) if source.model else None
    settings = _detach_summarizers(model) if model else None
    if not source.config:
        return model, settings
    configured = load_config(source.config, source.config_text, overrides)
    settings = _detach_summarizers(configured)
    if not settings:
        raise SummarizerError(f"{source.config} has no 'summarizer' or 'summ_selector'. Add one.")
    if not model:
        return configured, settings
    # The model's own components stand in for those of the same name in the config.
    for name in configured.pipe_names:
        if name not in model.component_names:
            model.add_pipe(name, source=configured)
    return model, settings


def _detach_summarizers(nlp: Language) -> Settings | None:
    summarizers = [(name, pipe) for name, pipe in nlp.pipeline if isinstance(pipe, Summarizer)]
    for name, _ in summarizers:
        nlp.disable_pipe(name)
    # Of a short and a long summarizer, the one that sets `doc._.summary` is meant.
    pipes = sorted((pipe for _, pipe in summarizers), key=lambda pipe: pipe.attr == "summary")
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


def _load_models(settings: Settings) -> None:
    if settings.tokenizer:
        TokenCounter(settings.tokenizer)("")
    if isinstance(settings.llm, str):
        server(settings.llm, settings.llm_url)
    if settings.encoder:
        from ..models.encoder import load_encoder

        load_encoder(str(settings.encoder))


def _openings(task: Task) -> Iterator[str]:
    """As much of each document as it takes to tell its language."""
    for document in task["documents"]:
        text = document.get("text") if isinstance(document, Mapping) else document
        if isinstance(text, str | Doc):
            yield text if isinstance(text, str) else text[:500].text
