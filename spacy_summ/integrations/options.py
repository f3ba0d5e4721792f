"""What the integrations share."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field, create_model

from ..compression import FIXED, compress
from ..engine.settings import OPTIONS

# Where splitters note a chunk's place in its source.
OFFSETS = ("start_index", "end_index", "start_char_idx", "end_char_idx")

_FIELDS: dict[str, Any] = {
    name: (option.type, Field(option.default, repr=option.repr, exclude=not option.repr))
    for name, option in OPTIONS.items()
    if name not in (*FIXED, "query")
}
_Settings: Any = create_model("Settings", **_FIELDS)


class Options(_Settings):
    """The settings of `spacy_summ.compress`."""

    lang: str | None = None
    title_key: str = "title"
    """The field of a passage's metadata that has its title."""

    def _kept(self, passages: Sequence[tuple[str, Mapping]], query: str) -> dict[int, str]:
        """What is left of each (text, metadata), by its place. One without text passes through,
        and so does everything if there is no query."""
        if not query.strip():
            return {place: text for place, (text, _) in enumerate(passages)}
        given = [
            {"id": place, "text": text, "title": metadata.get(self.title_key)}
            for place, (text, metadata) in enumerate(passages)
        ]
        options = {name: getattr(self, name) for name in (*_FIELDS, "lang")}
        kept = compress(given, query, **options) + [each for each in given if not each["text"]]
        return dict(sorted((passage["id"], passage["text"]) for passage in kept))


def without_offsets(metadata: Mapping[str, Any]) -> dict[str, Any]:
    """For a text that is no longer one slice of its source."""
    return {key: value for key, value in metadata.items() if key not in OFFSETS}
