"""Reads the chains that another coreference component left on a Doc."""

from importlib.util import find_spec

import numpy as np
from spacy.tokens import Doc

from ...errors import SummarizerError, missing_extra
from .mentions import phrase_bounds
from .storage import Chains, tidy_chains
from .words import read_words


def span_group_chains(doc: Doc, prefix: str) -> Chains:
    """One chain for each span group named `{prefix}_1`, `{prefix}_2` and so on."""
    return tidy_chains(
        [(span.start, span.end) for span in group if len(span)]
        for name, group in doc.spans.items()
        if name.startswith(f"{prefix}_") and name[len(prefix) + 1 :].isdigit()
    )


def coreferee_chains(doc: Doc) -> Chains:
    """coreferee's chains, with its head tokens widened to noun phrases."""
    found = doc._.coref_chains if Doc.has_extension("coref_chains") else None
    if found is None:
        if find_spec("coreferee") is None:
            raise missing_extra("This resolver", "coreferee")
        raise SummarizerError(
            "This Doc has no chains from coreferee. "
            "Call nlp.add_pipe('coreferee') before adding 'summ_anaphora'."
        )
    chains = [[mention.token_indexes for mention in chain] for chain in found]
    if not chains:
        return []
    tokens = sorted({token for chain in chains for heads in chain for token in heads})
    phrases = _phrases(doc, tokens)
    # A coordination has one head for each conjunct.
    return tidy_chains(
        [(phrases[min(heads)][0], phrases[max(heads)][1]) for heads in chain] for chain in chains
    )


def _phrases(doc: Doc, tokens: list[int]) -> dict[int, tuple[int, int]]:
    words = read_words(doc)
    head = np.minimum(words.token.searchsorted(tokens), len(words) - 1)
    if doc.lang_ == "en":
        first, last = phrase_bounds(words, head, np.zeros(len(head), dtype=bool))
        pronoun = words.tagged("PRP PRP$")[head]
        first, last = np.where(pronoun, head, first), np.where(pronoun, head, last)
    else:
        # Other languages' parsers use other labels, so take what precedes the head in its subtree.
        first, last = words.left[head], head
    bounds = zip(words.token[first].tolist(), (words.token[last] + 1).tolist())
    return dict(zip(tokens, bounds))
