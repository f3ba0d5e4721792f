"""What the integrations share."""

from collections.abc import Generator, Mapping, Sequence
from typing import Any

from pydantic import ConfigDict, Field, create_model

from ..compression import FIXED, compress
from ..engine.settings import OPTIONS
from ..lang.profile import MAX_CHARS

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

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    lang: str | None = None
    max_chars: int = MAX_CHARS
    title_key: str = "title"
    """The field of a passage's metadata that has its title."""

    # The server's address is never saved. `exclude` keeps it out of pydantic's dumps, and these
    # out of a pickle and of `dict(self)`.
    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__()
        return state | {"__dict__": state["__dict__"] | {"llm_url": None}}

    def __iter__(self) -> Generator[tuple[str, Any], None, None]:
        return (field for field in super().__iter__() if field[0] != "llm_url")

    def _kept(self, passages: Sequence[tuple[str, Mapping]], query: str) -> dict[int, str]:
        """What is left of each (text, metadata), by its place. One without text passes through,
        and so does everything if there is no query."""
        if not query.strip():
            return {place: text for place, (text, _) in enumerate(passages)}
        given = [
            {"id": place, "text": text, "title": metadata.get(self.title_key)}
            for place, (text, metadata) in enumerate(passages)
        ]
        options = {name: getattr(self, name) for name in (*_FIELDS, "lang", "max_chars")}
        kept = compress(given, query, **options) + [each for each in given if not each["text"]]
        return dict(sorted((passage["id"], passage["text"]) for passage in kept))


def without_offsets(metadata: Mapping[str, Any]) -> dict[str, Any]:
    """For a text that is no longer one slice of its source."""
    return {key: value for key, value in metadata.items() if key not in OFFSETS}
