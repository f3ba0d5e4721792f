"""Put names in the place of pronouns."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span, Token

from ...errors import SummarizerError
from ...lang.en.pronouns import REPLACEABLE
from ...structure.cleaning import readable
from ...text.arrays import TextArrays
from ...text.quotes import quotes
from ..chains import available_chains
from ..parsing import require_parse


class Replacements(NamedTuple):
    texts: dict[int, str]
    """Each changed sentence."""
    tokens: frozenset[int]
    """The pronouns that are gone."""
    clear_in_context: frozenset[int]
    """Changed sentences that need no change after the sentence that precedes them."""


NO_REPLACEMENTS = Replacements({}, frozenset(), frozenset())


def replace_pronouns(doc: Doc, text: TextArrays) -> Replacements:
    """Name the referent of each pronoun that is its sentence's first mention of it.
    Quotations stay as they were spoken."""
    if doc.lang_ != "en":
        raise SummarizerError("Pronouns are replaced only in English. Turn `replace_pronouns` off.")
    require_parse(doc, "Replacing pronouns")
    chains = available_chains(doc, text) or []
    marks = quotes(text)
    opened = np.sort([*marks.start, *marks.continued])
    closed = np.sort([*marks.end, *marks.continued.values()])
    edits: dict[int, list[tuple[Token, str]]] = defaultdict(list)
    far = set()
    for chain in chains:
        name, previous = "", -1
        sentences = text.sentences_at([start for start, _ in chain])
        for (start, end), sentence in zip(chain, sentences.tolist()):
            token = doc[start]
            is_quoted = np.searchsorted(opened, token.idx) > np.searchsorted(closed, token.idx)
            if end - start > 1 or token.lower_ not in REPLACEABLE:
                name = max(name, _name(doc[start:end]), key=len)
            elif (
                name and sentence != previous and start < text.token_end[sentence] and not is_quoted
            ):
                edits[sentence].append((token, name))
                if previous != sentence - 1:
                    far.add(sentence)
            previous = sentence
    return Replacements(
        {sentence: _rewrite(text, sentence, pairs) for sentence, pairs in edits.items()},
        frozenset(token.i for pairs in edits.values() for token, _ in pairs),
        frozenset(edits.keys() - far),
    )


def _name(mention: Span) -> str:
    """The proper name at the head of a mention, with its article."""
    doc, start = mention.doc, mention.root.i
    if not mention.root.tag_.startswith("NNP"):
        return ""

    def is_part(i: int) -> bool:
        inside = mention.start <= i < mention.end
        return inside and (doc[i].tag_.startswith("NNP") or doc[i].text in ("-", "&", "\n"))

    end = start + 1
    while is_part(start - 1):
        start -= 1
    while is_part(end) or (is_part(end + 1) and doc[end].lower_ == "of"):
        end += 1
    article = "the " if start > mention.start and doc[start - 1].lower_ == "the" else ""
    return article + readable(doc[start:end].text).strip("-& ")


def _rewrite(text: TextArrays, sentence: int, edits: list[tuple[Token, str]]) -> str:
    source, done, parts = text.tokens.text, text.sentences[sentence].start, []
    for token, name in sorted(edits, key=lambda edit: edit[0].i):
        if token.tag_ == "PRP$" or token.lower_ in ("his", "its"):
            name += "'s"
        parts += [source[done : token.idx], name[0].upper() + name[1:] if token.is_title else name]
        done = token.idx + len(token)
    return readable("".join(parts) + source[done : text.sentences[sentence].end])
