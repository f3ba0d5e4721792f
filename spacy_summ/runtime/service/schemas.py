"""The bodies of requests and answers, as OpenAPI shows them."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ...engine.settings import BUDGETS, OPTIONS
from ...errors import SummarizerError
from ...readers.tasks import Task
from ...selection.budget import Budget
from ...text.summary import Sentence

MAX_DOCUMENTS = 10_000

# An option that is no field of a request is for the flags of `serve` alone, so that no client can
# have a model fetched or run, or text sent to an address.
_FLAGS = (*OPTIONS, "model", "config", "code")
# What a task holds for training and evaluation.
_NOT_SETTINGS = ("references", "answers", "weight", "utilities", "questions")
_OF_A_ROW = ("title", "date", "blocks")

Count = Annotated[int, Field(ge=1)]


class Document(BaseModel):
    """Other fields of the task format, such as `blocks` and `authors`, are passed on."""

    model_config = ConfigDict(strict=True, extra="allow")

    text: str
    id: str | int | None = None
    title: str | None = None
    date: str | None = Field(None, description="YYYY-MM-DD; puts a collection in order")


class SummaryRequest(BaseModel):
    """Give `text` or `documents`, and at most one budget. Any line of a task file is valid."""

    model_config = ConfigDict(
        strict=True,
        extra="allow",
        json_schema_extra={"examples": [{"text": "The text to summarize.", "words": 50}]},
    )

    text: str | None = None
    documents: list[Document | str] | None = Field(None, max_length=MAX_DOCUMENTS)
    words: Count | None = None
    sentences: Count | None = None
    ratio: float | None = Field(None, gt=0, le=1, description="A share of the words")
    chars: Count | None = None
    bytes: Count | None = Field(None, description="Of UTF-8")
    tokens: Count | None = Field(None, description="Of the service's --tokenizer")
    query: str | None = Field(None, max_length=100_000, description="What it should be about")
    lang: str | None = Field(
        None,
        pattern=r"^(?:auto|[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8}){0,3})$",
        description="Such as en, fr or pt-BR; or auto",
    )
    method: str | None = Field(None, description="A built-in method, with its default settings")
    solver: str | None = None
    trim: bool | None = Field(None, description="Shorten sentences, by deletion only")
    keyphrases: int | None = Field(None, ge=0, le=1000, description="How many to add")
    id: str | int | None = Field(None, description="Given back in the answer")

    @model_validator(mode="before")
    @classmethod
    def _without_annotations(cls, body: Any) -> Any:
        """Some corpora keep lists under "sentences", "tokens" or "keyphrases"."""
        if not isinstance(body, Mapping) or not _is_task_line(body):
            return body
        names = (*BUDGETS, "keyphrases")
        return {k: v for k, v in body.items() if not (k in names and isinstance(v, list))}

    def task(self) -> Task:
        if (self.text is None) == (self.documents is None):
            raise SummarizerError("Give either 'text', a string, or 'documents', a list.")
        fields = type(self).model_fields
        task = self.model_dump(include=fields.keys() - {"text"}, exclude_none=True)
        Budget.of(**{unit: task.get(unit) for unit in BUDGETS})
        extra = dict(self.model_extra or {})
        of_row = {
            name: extra.pop(name) for name in _OF_A_ROW if self.text is not None and name in extra
        }
        unknown = [name[:50] for name in extra if name not in _NOT_SETTINGS]
        for name in unknown:
            if name in _FLAGS:
                flag = name.replace("_", "-")
                raise SummarizerError(f"{name}: only the service's own --{flag} can name that.")
            meant = get_close_matches(name.lower(), fields, 1, 0.8)
            if meant or not _is_task_line(task):
                advice = f"Did you mean {meant[0]!r}?" if meant else "See /docs for the fields."
                raise SummarizerError(f"{name}: there is no such field. {advice}")
        if unknown:
            task["warnings"] = [f"These fields were ignored: {', '.join(unknown[:10])}."]
        return task if self.text is None else {**task, "documents": [{"text": self.text, **of_row}]}


def _is_task_line(body: Mapping[str, Any]) -> bool:
    return "id" in body and "documents" in body


class SummaryAnswer(BaseModel):
    """Offsets count Unicode code points."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    id: str | int | None
    summary: str
    objective: float | None
    optimal: bool | None
    sentences: list[Sentence]
    matched: bool | None = Field(description="False if nothing answered the query")
    route: str | None = Field(description="Which route the default method took")
    usage: dict[str, int | None] | None = Field(description="Of the service's --llm")
    lang: str = Field(description="The language that the text was read as")
    keyphrases: list[str] | None
    html: str = Field("", description="Left out unless it was asked for")
    warnings: list[str] = Field([], description="Left out if there are none")


class FileAnswer(BaseModel):
    documents: list[Document] = Field(description="As `/summarize` takes them")
    warnings: list[str] = Field([], description="Left out if there are none")


class Refusal(BaseModel):
    detail: str
    columns: list[str] = Field([], description="Of a table that lacks the text column")
