"""Extension attributes. They are global to a process, so importing takes only `summ_*` names.

The others are registered when their component is made or run, and when a stored Doc that has
them is read. An extension that is there already is never replaced.
"""

import warnings
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import srsly
from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from ..analysis.entities.grid import EntityGrid

_MARK = "spacy_summ.extensions"


def _anaphora_chains(doc: Doc) -> list[list[Span]] | None:
    from ..analysis.anaphora import stored_chains

    chains = stored_chains(doc)
    if chains is None:
        return None
    return [[doc[start:end] for start, end in chain] for chain in chains]


def _entity_grid(doc: Doc) -> "EntityGrid | None":
    from ..analysis.entities.reading import stored_grid

    return stored_grid(doc)


def _discourse_tree(doc: Doc) -> Any:
    from ..analysis.discourse import stored_discourse

    discourse = stored_discourse(doc)
    return discourse.tree.nested() if discourse else None


def _topics(doc: Doc) -> list[dict[str, Any]] | None:
    from ..analysis.topics.assignment import stored_topics

    if not (topics := stored_topics(doc)):
        return None
    shares = enumerate(zip(topics.words, topics.importance.round(6).tolist()))
    return [{"id": i, "words": list(words), "importance": share} for i, (words, share) in shares]


def _topic(span: Span) -> int | None:
    from ..analysis.topics.assignment import stored_topics

    topics = stored_topics(span.doc)
    return topics.of_tokens(span.start, span.end) if topics else None


_GETTERS: dict[str, Callable] = {
    "doc._.anaphora_chains": _anaphora_chains,
    "doc._.entity_grid": _entity_grid,
    "doc._.discourse_tree": _discourse_tree,
    "doc._.topics": _topics,
    "span._.topic": _topic,
}

# Docs stored by 0.1 have no mark. They are known by our keys in their `user_data`, by the fields of
# a grid, or, as pickle shows a decoder only span groups, by a group's name and `attrs`.
_ANY = [*_GETTERS, "doc._.coherence", "span._.lsa_score"]
_UNMARKED_GRID = {
    *("version", "entities", "sentences", "document", "row", "entity", "role", "detail"),
    *("is_name", "is_definite"),
}
_UNMARKED_KEYS = {
    "spacy_summ.anaphora": ["doc._.anaphora_chains"],
    "spacy_summ.topics": ["doc._.topics", "span._.topic"],
}
_UNMARKED_GROUPS = {
    ("sentences", "tokens", "version"): _ANY,
    ("edus", "nodes", "version"): ["doc._.discourse_tree"],
    ("summary", "objective", "optimal", "sentences", "summary", "version"): ["doc._.summary"],
}


def register_extensions(names: Iterable[str]) -> None:
    """`names` are spelled as in a factory's `assigns`: "doc._.summary", "span._.topic"."""
    for name in names:
        owner, attribute = _place(name)
        if not owner.has_extension(attribute):
            how = {"getter": _GETTERS[name]} if name in _GETTERS else {"default": None}
            owner.set_extension(attribute, **how)


def claim_extensions(names: Iterable[str]) -> None:
    """For a factory: register them, and warn of one that will not show the component's result."""
    for name in names:
        register_extensions([name])
        owner, attribute = _place(name)
        if owner.get_extension(attribute)[2] is not _GETTERS.get(name):
            warnings.warn(
                f"`{name}` was registered by other code, and keeps its meaning. To read "
                "spacy-summ's result there, give the other extension another name.",
                stacklevel=2,
            )


def mark_extensions(doc: Doc, names: Iterable[str], key: str = "sentences") -> None:
    """For a component's call: register them here, in case this is a worker, and wherever `doc`
    is read later. The mark goes on `doc.spans[key]` if there is one, because of a pickled Doc
    only the `attrs` of span groups reach a decoder."""
    names = list(names)
    register_extensions(names)
    if key in doc.spans:
        holder = doc.spans[key].attrs
    else:
        holder = doc.user_data[_MARK] = _PickledMark(doc.user_data.get(_MARK, {}))
    holder[_MARK] = sorted({*holder.get(_MARK, ()), *names})


class _PickledMark(dict):
    def __reduce__(self) -> tuple:
        return _register_on_reading, (dict(self),)


def _place(name: str) -> tuple[Any, str]:
    owner, _, attribute = name.partition("._.")
    return Span if owner == "span" else Doc, attribute


def _register_on_reading(values: dict, chain: Callable | None = None) -> Any:
    """Sees every map that srsly unpacks in this process, so it only looks, and briefly."""
    if _MARK in values:
        register_extensions(values[_MARK])
    elif values.keys() == {"name", "attrs", "spans"} and isinstance(values["attrs"], dict):
        group = (str(values["name"]), *sorted(map(str, values["attrs"])))
        register_extensions(_UNMARKED_GROUPS.get(group, ()))
    elif values.keys() == _UNMARKED_GRID:
        register_extensions(_ANY)
    # A DocBin packs `user_data` as a map, and `Doc.to_bytes` packs its keys apart.
    packed_keys = values.get("user_data_keys")
    for key, names in _UNMARKED_KEYS.items():
        if key in values or (isinstance(packed_keys, bytes) and key.encode() in packed_keys):
            register_extensions(names)
    return values if chain is None else chain(values)


srsly.msgpack_decoders.register("spacy_summ", func=_register_on_reading)
register_extensions(["doc._.summ_query", "span._.summ_score"])
