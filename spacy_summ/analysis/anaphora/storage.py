"""Chains as plain values, and their place on a Doc."""

from collections.abc import Iterable

from spacy.tokens import Doc

Chains = list[list[tuple[int, int]]]

_KEY = "spacy_summ.anaphora"
_FORMAT_VERSION = 1


def tidy_chains(chains: Iterable[Iterable[tuple[int, int]]]) -> Chains:
    """Put mentions and chains in text order, and drop repeats and singletons."""
    ordered = (sorted(set(chain)) for chain in chains)
    return sorted(chain for chain in ordered if len(chain) > 1)


def store_chains(doc: Doc, chains: Chains) -> None:
    doc.user_data[_KEY] = {
        "version": _FORMAT_VERSION,
        "tokens": len(doc),
        "chains": [[[int(start), int(end)] for start, end in chain] for chain in chains],
    }


def stored_chains(doc: Doc) -> Chains | None:
    """The stored chains; None if there are none, or if their format or their tokens are stale."""
    stored = doc.user_data.get(_KEY)
    if stored is None or stored["version"] != _FORMAT_VERSION or stored["tokens"] != len(doc):
        return None
    return [[(start, end) for start, end in chain] for chain in stored["chains"]]
