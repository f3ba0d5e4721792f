"""Reads the chains that another coreference component left on a Doc."""

from importlib.util import find_spec

import numpy as np
from spacy.tokens import Doc

from ...errors import SummarizerError, missing_extra
from ..parsing import Parse
from .mentions import phrase_bounds
from .storage import Chains, tidy_chains


def span_group_chains(doc: Doc, prefix: str) -> Chains:
    """One chain for each span group named `{prefix}_1`, `{prefix}_2` and so on."""
    return tidy_chains(
        [(span.start, span.end) for span in group if len(span)]
        for name, group in doc.spans.items()
        if name.startswith(f"{prefix}_") and name[len(prefix) + 1 :].isdigit()
    )


def coreferee_chains(doc: Doc) -> Chains:
    """coreferee's chains, with its head tokens widened to noun phrases."""
    annotation = doc._.coref_chains if Doc.has_extension("coref_chains") else None
    if annotation is None:
        if find_spec("coreferee") is None:
            raise missing_extra("This resolver", "coreferee")
        raise SummarizerError(
            "This Doc has no chains from coreferee. "
            "Call nlp.add_pipe('coreferee') before adding 'summ_anaphora'."
        )
    chains = [[mention.token_indexes for mention in chain] for chain in annotation]
    if not chains:
        return []
    parse = Parse(doc)
    word = np.arange(len(parse))
    if doc.lang_ == "en":
        bounds = phrase_bounds(parse, word, np.zeros(len(word), dtype=bool))
        first, last = np.where(parse.tagged("PRP PRP$"), word, bounds)
    else:
        # Other languages' parsers use other labels, so take what precedes the head in its subtree.
        first, last = parse.left, word
    word_at = parse.token.searchsorted(np.arange(len(doc))).clip(max=len(parse) - 1)
    start, end = parse.token[first[word_at]], parse.token[last[word_at]] + 1
    # A coordination has one head for each conjunct.
    return tidy_chains(
        [(start[min(heads)], end[max(heads)]) for heads in chain] for chain in chains
    )
