"""A loaded pipeline and its settings, which turn tasks into summaries."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from spacy.language import Language
from spacy.pipeline import Lemmatizer
from spacy.tokens import Doc, DocBin

from ..engine.extract import extract
from ..engine.settings import BUDGETS, Settings
from ..errors import SummarizerError
from ..lang.detection import ANY, AUTO, DEFAULT, choose_language, detect_language, language_code
from ..methods.plan import Method
from ..models.llm import server
from ..models.llm_replies import AnswerLog
from ..models.tokenizer import TokenCounter
from ..readers.streams import MAX_CHARS, too_large
from ..readers.tasks import Task, task_size
from ..selection.budget import UNITS
from ..text.documents import DOCUMENTS_KEY, SEPARATOR, join
from ..text.inputs import language_samples
from ..text.pieces import process
from ..text.summary import Extract
from ..text.tokenizing import tokenizing
from .loading import load_pipeline
from .setup import Setup

# The tokenizer caches nothing inside a memory zone, and is several times slower for it. So the
# first words that a pipeline meets, among which are the common ones, are kept for good.
KEPT_WORDS = 15_000


class TaskSummarizer:
    """A flag wins over a task's own setting, and that over the config's or the model's."""

    def __init__(self, setup: Setup, default_method: str | Method = "coverage") -> None:
        self.flags = {**setup.options, "lang": setup.lang}
        self.default_lang = setup.lang
        self.max_chars = setup.reading.max_chars
        self.nlp, configured = load_pipeline(setup.source)
        self.settings = (configured or Settings(method=default_method)).updated(**setup.options)
        if self.settings.llm and setup.answers:
            self.settings = replace(self.settings, llm_log=AnswerLog(setup.answers))
        # What would fail for every task fails here, once.
        self._pipeline({"documents": []})
        _load_models(self.settings)

    def annotate(self, task: Task) -> Doc:
        if task_size(task) > self.max_chars:
            raise too_large("The text", self.max_chars)
        nlp, documents = self._pipeline(task), task["documents"]
        nlp.max_length = max(MAX_CHARS, self.max_chars) + len(SEPARATOR) * len(documents)
        return process(nlp, _saved_doc(nlp, documents) or join(nlp, documents))

    def settings_for(self, task: Task) -> Settings:
        # Some corpora keep their annotations as lists under "sentences" or "words".
        options = {unit: task.get(unit) for unit in UNITS if not isinstance(task.get(unit), list)}
        if self.flags.keys() & BUDGETS:
            options = {}
        options["query"] = self.flags.get("query", task.get("query"))
        return self.settings.updated(**{k: v for k, v in options.items() if v is not None})

    def summarize(self, task: Task, settings: Settings | None = None) -> Extract:
        """The summary as plain data. The task's words do not stay in memory."""
        with self.forgetting():
            return extract(self.annotate(task), settings or self.settings_for(task))

    def language_of(self, task: Task) -> str:
        return self._pipeline(task).lang or DEFAULT

    def _pipeline(self, task: Task) -> Language:
        asked = self.flags.get("lang") or task.get("lang") or self.default_lang
        code, nlp = asked and language_code(asked), self.nlp
        texts = language_samples(task["documents"])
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
    def forgetting(self) -> Iterator[None]:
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
