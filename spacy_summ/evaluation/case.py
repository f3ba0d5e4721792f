"""What a measure is given."""

from dataclasses import dataclass

from spacy.tokens import Doc

from ..errors import SummarizerError
from ..readers.tasks import Task
from ..text.summary import Sentence


@dataclass(frozen=True)
class Case:
    """One summary of one task."""

    task: Task
    doc: Doc
    """The task's documents as a collection, annotated by the user's pipeline."""
    summary: str
    given_sentences: list[Sentence] | None

    @property
    def sentences(self) -> list[Sentence]:
        if self.given_sentences is None:
            raise SummarizerError(
                f"The summary of task {self.task['id']!r} has no 'sentences' with offsets, which "
                "this measure needs. Use the output of `spacy-summ batch`."
            )
        return self.given_sentences
