"""Reads the chains that another coreference component left on a Doc."""

from importlib.util import find_spec

import numpy as np
from spacy.tokens import Doc

from ...errors import SummarizerError, missing_extra
from ..parsing import read_parse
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
    tokens = sorted({token for chain in chains for heads in chain for token in heads})
    phrases = _phrases(doc, tokens)
    # A coordination has one head for each conjunct.
    return tidy_chains(
        [(phrases[min(heads)][0], phrases[max(heads)][1]) for heads in chain] for chain in chains
    )


def _phrases(doc: Doc, tokens: list[int]) -> dict[int, tuple[int, int]]:
    parse = read_parse(doc)
    head = np.minimum(parse.token.searchsorted(tokens), len(parse) - 1)
    if doc.lang_ == "en":
        first, last = phrase_bounds(parse, head, np.zeros(len(head), dtype=bool))
        pronoun = parse.tagged("PRP PRP$")[head]
        first, last = np.where(pronoun, head, first), np.where(pronoun, head, last)
    else:
        # Other languages' parsers use other labels, so take what precedes the head in its subtree.
        first, last = parse.left[head], head
    bounds = zip(parse.token[first].tolist(), (parse.token[last] + 1).tolist())
    return dict(zip(tokens, bounds))
