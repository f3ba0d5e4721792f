"""What the integrations share."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from pydantic import BaseModel

from ..compression import compress


class Options(BaseModel):
    """The settings of `spacy_summ.compress`."""

    words: int | None = None
    tokens: int | None = None
    sentences: int | None = None
    ratio: float | None = None
    chars: int | None = None
    bytes: int | None = None
    tokenizer: str | Callable[[str], int] | None = None
    encoder: str | None = None
    lang: str | None = None
    trim: bool = False
    title_key: str = "title"
    """The field of a passage's metadata that has its title."""

    def _kept(
        self, passages: Iterable[tuple[str, Mapping[str, Any]]], query: str
    ) -> dict[int, str]:
        """What is left of each (text, metadata) that bears on the query, by its place."""
        given = [
            {"id": place, "text": text, "title": metadata.get(self.title_key)}
            for place, (text, metadata) in enumerate(passages)
        ]
        options = {name: getattr(self, name) for name in Options.model_fields}
        del options["title_key"]
        return {passage["id"]: passage["text"] for passage in compress(given, query, **options)}
