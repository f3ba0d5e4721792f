"""Chains as plain values, and their place on a Doc."""

from collections.abc import Iterable

from spacy.tokens import Doc

from ...text.annotations import store_values, stored_values

Chains = list[list[tuple[int, int]]]

_FORMAT_VERSION = 1


def tidy_chains(chains: Iterable[Iterable[tuple[int, int]]]) -> Chains:
    """Put mentions and chains in text order, and drop repeats and singletons."""
    ordered = (sorted({(int(start), int(end)) for start, end in chain}) for chain in chains)
    return sorted(chain for chain in ordered if len(chain) > 1)


def store_chains(doc: Doc, chains: Chains) -> None:
    plain = [[[int(start), int(end)] for start, end in chain] for chain in chains]
    store_values(doc, "anaphora", _FORMAT_VERSION, {"chains": plain})


def stored_chains(doc: Doc) -> Chains | None:
    """The stored chains; None if there are none, or if their format or their tokens are stale."""
    stored = stored_values(doc, "anaphora", _FORMAT_VERSION)
    if stored is None:
        return None
    return [[(start, end) for start, end in chain] for chain in stored["chains"]]
