"""Noun phrases, with or without a tagger. Phrases have no determiner, and never overlap."""

from collections.abc import Container
from functools import cache
from typing import NamedTuple

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE, POS
from spacy.parts_of_speech import ADJ, NOUN, NUM, PROPN
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Doc
from thinc.api import Model, SparseLinear_v2, chain, softmax_activation

from ..lang.articles import BEFORE_NOUNS, CAPITALIZE_NOUNS
from ..lang.en.phrases import OUTSIDE_PHRASES
from ..models.weights import Weights, WeightsFormat, fill_network
from ..text.arrays import TextArrays
from ..text.lexicon import CAPITAL
from .concepts import concepts

OUTSIDE, BEGINS, INSIDE = range(3)
FORMAT = WeightsFormat("phrases", 1, "Install spacy-summ again.")
NAME_LABELS = ("PERSON", "PER", "ORG", "GPE", "LOC", "FAC", "EVENT", "PRODUCT", "LAW")
BUCKETS = 2**17
BLOCK = 50_000  # tokens scored at once

_MIX = np.uint64(0x9E3779B97F4A7C15)
# Each feature joins properties of the tokens at some distances from the one that is tagged.
_FEATURES = [
    *([(name, at)] for name in ("word", "ending", "kind") for at in (-1, 0, 1)),
    *([("kind", at), ("kind", at + 1)] for at in (-2, -1, 0, 1)),
    *([("role", at), ("role", at + 1)] for at in (-2, -1, 0, 1)),
    [("role", -1), ("role", 0), ("role", 1)],
    [("word", -1), ("kind", 0)],
    [("role", -1), ("word", 0)],
    [("word", 0), ("role", 1)],
    [("word", -2)],
]


class Phrases(NamedTuple):
    """Token offsets, and the chance that each phrase is whole."""

    start: np.ndarray
    end: np.ndarray
    chance: np.ndarray


def noun_phrases(doc: Doc, text: TextArrays) -> Phrases:
    """By the Doc's parts of speech; else, in English, by a small network; else by stop words."""
    if doc.has_annotation("POS"):
        chances = np.eye(3)[tags_by_grammar(doc, text)]
    elif text.language.lang == "en":
        chances = _predicted(text)
    else:
        chances = _by_stop_words(text)
    return _phrases(text, chances)


def visible_tokens(text: TextArrays) -> np.ndarray:
    """The tokens that are tagged: a line wrap does not part a phrase."""
    return np.flatnonzero(~text.tokens.is_space)


def is_among(text: TextArrays, forms: Container[str]) -> np.ndarray:
    """For each token, whether its lower-case form is one of these."""
    return np.array([form in forms for form in text.forms], dtype=bool)[text.tokens.string]


def tags_by_grammar(doc: Doc, text: TextArrays) -> np.ndarray:
    """A name, or a run of modifiers and nouns that holds a noun."""
    visible = visible_tokens(text)
    pos, iob, label = doc.to_array([POS, ENT_IOB, ENT_TYPE]).reshape(-1, 3)[visible].T
    forms = np.array(text.forms, dtype=object)[text.tokens.string[visible]]
    is_stop = text.tokens.is_stop[visible]
    is_word = ~np.isin(forms, ["", *(OUTSIDE_PHRASES if text.language.lang == "en" else ())])
    is_noun = np.isin(pos, [NOUN, PROPN]) & is_word
    in_name = np.isin(label, np.array([doc.vocab.strings[n] for n in NAME_LABELS], "uint64"))
    is_modifier = ((pos == ADJ) & ~is_stop & is_word) | (pos == NUM)
    is_member = is_noun | is_modifier | (in_name & ~is_stop & (forms != ""))
    links = np.append(False, is_member[:-1]) & is_member
    # "Bank of England" and "well-known" stay in one piece.
    links |= in_name & (iob == 1) & np.append(False, in_name[:-1])
    is_later_part = _in_hyphenated(text, visible)
    links |= is_later_part
    is_edge = ~links | ~np.append(links[1:], False)
    is_part = is_later_part | np.append(is_later_part[1:], False)
    strays = is_edge & ~is_member & ~is_part  # "the", and "'s", of a name
    links &= ~strays & ~np.append(False, strays[:-1])
    run = np.cumsum(~links)
    has_noun = np.bincount(run, (is_noun | (in_name & is_member)) & ~strays) > 0
    inside = has_noun[run]
    if text.language.lang == "en":  # where a modifier after the last noun belongs to what follows
        last = np.zeros(len(has_noun), dtype=int)
        heads = np.flatnonzero(is_noun | in_name | (pos == NUM))
        last[run[heads]] = heads
        inside &= np.arange(len(run)) <= last[run]
    return inside * np.where(links, INSIDE, BEGINS)


def token_features(text: TextArrays) -> np.ndarray:
    """A row of hashes for each visible token."""
    stop_words, visible = text.language.stop_words, visible_tokens(text)
    described = [_properties(string, stop_words) for string in text.tokens.strings]
    table = np.array(described, dtype="uint64").reshape(-1, 4)[text.tokens.string[visible]]
    table[:, 2] += _is_glued(text, visible)
    columns = dict(zip(("word", "ending", "kind", "role"), np.pad(table, ((2, 2), (0, 0))).T))
    keys = np.empty((len(visible), len(_FEATURES)), dtype="uint64")
    for number, parts in enumerate(_FEATURES):
        key = np.full(len(visible), number + 1, dtype="uint64")
        for name, at in parts:
            key = key * _MIX + columns[name][2 + at : 2 + at + len(visible)]
        keys[:, number] = key
    return keys


def build_network() -> Model:
    return chain(SparseLinear_v2(nO=3, length=BUCKETS), softmax_activation())


def network_input(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    lengths = np.full(len(keys), keys.shape[1], dtype="int32")
    return keys.ravel(), np.ones(keys.size, dtype="float32"), lengths


@cache
def shipped_network() -> Model:
    def build(weights: Weights) -> Model:
        network = build_network()
        fill_network(weights.arrays, network)
        return network

    return FORMAT.load(FORMAT.read(), build)


def _properties(token: str, stop_words: frozenset[str]) -> list[int]:
    word = token.lower().replace("’", "'")
    kind = "X" if token.isupper() else "Xx" if token[0].isupper() else "x"
    kind = "0" if token[0].isdigit() else kind if token[0].isalpha() else word[0]
    is_function = word in stop_words or not word[0].isalnum()
    role = word if is_function else kind + word[-2:] * (kind == "x")
    return list(map(hash_string, (word, word[-3:], kind + "s" * is_function, role)))


def _is_glued(text: TextArrays, visible: np.ndarray) -> np.ndarray:
    """Whether each token touches the one before."""
    return text.tokens.start[visible] == np.append([-1], text.tokens.end[visible[:-1]])


def _in_hyphenated(text: TextArrays, visible: np.ndarray) -> np.ndarray:
    """The tokens of a hyphenated word, other than its first."""
    is_hyphen = np.array([s == "-" for s in text.tokens.strings], bool)[text.tokens.string[visible]]
    is_glued = _is_glued(text, visible)
    joins = is_hyphen & is_glued & np.append(is_glued[1:], False)
    return joins | np.append(False, joins[:-1])


def _predicted(text: TextArrays) -> np.ndarray:
    keys, network = token_features(text), shipped_network()
    blocks = (keys[start : start + BLOCK] for start in range(0, len(keys), BLOCK))
    return np.concatenate([network.predict(network_input(block)) for block in blocks])


def _by_stop_words(text: TextArrays) -> np.ndarray:
    """Content words stay together if both are capitalized, or if the pair recurs. A word may well
    be a verb, unless it has a capital, follows an article somewhere, or at least recurs."""
    words, visible = text.words, visible_tokens(text)
    articles = BEFORE_NOUNS.get(text.language.lang, ())
    is_article = is_among(text, articles)[words.token]
    is_content, place = ~words.is_stop & ~is_article, np.searchsorted(visible, words.token)
    is_first = np.diff(words.sentence, prepend=-1) > 0
    is_capital = (words.flags & CAPITAL) > 0
    has_capital = np.bincount(words.term, is_capital & ~is_first) > 0
    is_name = is_capital & (has_capital[words.term] | np.append(is_capital[1:], False))
    pairs = np.append([-1], words.term[:-1]) * len(text.terms) + words.term
    _, pair, uses = np.unique(pairs, return_inverse=True, return_counts=True)
    links = is_content & np.append(False, is_content[:-1]) & (np.diff(place, prepend=-2) == 1)
    is_run = links | np.append(links[1:], False)
    links &= (uses[pair] > 1) | (is_name & np.append(False, is_name[:-1]))
    tags = np.full(len(visible), OUTSIDE)
    tags[place] = is_content * np.where(links, INSIDE, BEGINS)
    tags[_in_hyphenated(text, visible)] = INSIDE
    chances = np.eye(3)[tags]
    is_known = is_name | (concepts(text).sum_by_concept()[words.term] > 1)
    chance = np.where(is_known, 1, np.where(is_run, 0.5, 0.7))
    if articles or text.language.lang in CAPITALIZE_NOUNS:
        after_article = np.bincount(words.term, np.append(False, is_article[:-1])) > 0
        is_attribute = np.append(links[1:] & is_capital[1:], False)
        chance = np.where(is_name | is_attribute | after_article[words.term], 1, 0.25 * chance)
    chances[place, BEGINS] *= chance
    return chances


def _phrases(text: TextArrays, chances: np.ndarray) -> Phrases:
    visible, tags = visible_tokens(text), chances.argmax(axis=1)
    sentence = text.sentences_at(visible)
    follows = np.append(False, tags[:-1] != OUTSIDE) & (np.diff(sentence, prepend=-2) == 0)
    goes_on = (tags == INSIDE) & follows
    first = np.flatnonzero((tags != OUTSIDE) & ~goes_on)
    last = np.flatnonzero((tags != OUTSIDE) & ~np.append(goes_on[1:], False))
    inside = np.append([0], np.cumsum(np.log(np.maximum(chances[:, INSIDE], 1e-6))))
    stops = 1 - np.append(chances[1:, INSIDE], [0])[last]
    chance = chances[first, BEGINS] * np.exp(inside[last + 1] - inside[first + 1]) * stops
    later = np.append(_in_hyphenated(text, visible), False)
    chance *= ~later[first] & ~later[last + 1]
    # A title such as "Lt." leads on to a name.
    titles = {title.lower() for title in text.language.titles}
    chance *= ~is_among(text, titles)[visible[last]]
    return Phrases(visible[first], visible[last] + 1, chance)
