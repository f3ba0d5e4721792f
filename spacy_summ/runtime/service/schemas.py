"""The bodies of requests and answers, as OpenAPI shows them."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from ...errors import SummarizerError
from ...readers.tasks import Task

MAX_DOCUMENTS = 10_000


class Document(BaseModel):
    """Other fields of the task format, such as `authors` and `citations`, are passed on."""

    model_config = ConfigDict(strict=True, extra="allow")

    text: str
    id: str | int | None = None
    title: str | None = None
    date: str | None = Field(None, description="YYYY-MM-DD; puts a collection in order")


class SummaryRequest(BaseModel):
    """Give `text` or `documents`, and at most one budget."""

    model_config = ConfigDict(
        strict=True,
        extra="forbid",
        json_schema_extra={"examples": [{"text": "The text to summarize.", "words": 50}]},
    )

    text: str | None = None
    documents: list[Document | str] | None = Field(None, max_length=MAX_DOCUMENTS)
    words: int | None = None
    sentences: int | None = None
    ratio: float | None = Field(None, description="A share of the words, above 0 and at most 1")
    chars: int | None = None
    bytes: int | None = Field(None, description="Of UTF-8")
    query: str | None = Field(None, max_length=100_000, description="What it should be about")
    lang: str | None = Field(None, pattern=r"^[A-Za-z]{2,3}$", description="Such as en or fr")
    method: str | None = Field(None, description="A built-in method, with its default settings")
    solver: str | None = None
    id: str | int | None = Field(None, description="Given back in the answer")
    references: Any = Field(None, description="Ignored, so that a line of a task file is valid")

    def task(self) -> Task:
        if (self.text is None) == (self.documents is None):
            raise SummarizerError("Give either 'text', a string, or 'documents', a list.")
        task = self.model_dump(exclude={"text", "references"}, exclude_none=True)
        return task if self.text is None else {**task, "documents": [self.text]}


class Sentence(BaseModel):
    document: str | int = Field(description="The document's id, else its index")
    start: int = Field(description="In Unicode code points of that document's text")
    end: int
    text: str
    score: float


class SummaryAnswer(BaseModel):
    id: str | int | None
    summary: str
    objective: float | None
    optimal: bool | None
    sentences: list[Sentence]


class Refusal(BaseModel):
    detail: str
