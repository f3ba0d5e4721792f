"""Topics for EDUs, smoothed over the discourse tree as in RUNNER (Litvak et al. 2020)."""

from dataclasses import dataclass, replace

import numpy as np
from spacy.tokens import Doc

from ...lang.en.phrases import NOT_TOPICS
from ...text.annotations import store_values, stored_values
from ...text.arrays import TextArrays, text_arrays
from ..discourse import Tree, discourse
from ..phrases import noun_phrases
from ..sections import sections
from .model import DEFAULT_TOPICS, TOP_WORDS, TopicModel, bags, fit_topics, passages

SMOOTHINGS = ("dominant", "vector", "none")
DEPTH_WEIGHT, POSITION_WEIGHT, NUCLEUS_WEIGHT = 0.5, 0.3, 0.2
CONSIDERED = 50  # of a topic's top words, for its name

_NAME, _ORIGIN, _VERSION = "topics", "topics_origin", 1


@dataclass(frozen=True, eq=False)
class Topics:
    """The units are EDUs, or sentences where there is no tree."""

    words: list[list[str]]
    token_start: np.ndarray
    token_end: np.ndarray
    topic: np.ndarray
    mass: np.ndarray
    """For each unit and topic, the sum of p(topic | word) over the unit's words."""

    @property
    def importance(self) -> np.ndarray:
        return topic_importance(self.mass)

    def of_tokens(self, start: int, end: int) -> int | None:
        """The topic that most of these tokens have; None if no unit holds any of them."""
        units = slice(
            self.token_end.searchsorted(start, "right"), self.token_start.searchsorted(end)
        )
        sizes = np.minimum(self.token_end[units], end) - np.maximum(self.token_start[units], start)
        return int(np.bincount(self.topic[units], sizes).argmax()) if len(sizes) else None

    def of_sentences(self, text: TextArrays) -> np.ndarray:
        """Smoothing leaves a sentence one topic. Without it, this is that of its first EDU."""
        unit = self.token_start.searchsorted(text.token_start, "right") - 1
        return self.topic[np.maximum(unit, 0)]


def topic_importance(mass: np.ndarray) -> np.ndarray:
    """The paper's TI: each topic's share of the words of these units."""
    totals = mass.sum(axis=0, dtype=float) + 1e-9
    return totals / totals.sum()


def assigned_topics(
    doc: Doc,
    count: int = DEFAULT_TOPICS,
    smoothing: str = "dominant",
    ignored: np.ndarray | None = None,
) -> Topics:
    """What a configured component stored; else topics fitted on the Doc's own paragraphs. The
    sentences that `ignored` marks neither make the topics nor add to their importance."""
    if stored := configured_topics(doc):
        return stored
    text = text_arrays(doc)
    topics = assign_topics(doc, fitted_model(text, count, ignored), smoothing)
    counted = True if ignored is None else ~ignored[text.sentences_at(topics.token_start), None]
    return replace(topics, mass=topics.mass * counted)


def fitted_model(text: TextArrays, count: int, ignored: np.ndarray | None = None) -> TopicModel:
    kept = text.is_prose if ignored is None else text.is_prose & ~ignored
    group, key = np.where(kept, passages(text), -1), ("topic_model", count, kept.tobytes())
    return text.derived(key, lambda: fit_topics(bags(text, group), count))


def assign_topics(doc: Doc, model: TopicModel, smoothing: str) -> Topics:
    text, parsed = text_arrays(doc), discourse(doc)
    units = parsed or text
    starts, count = units.token_start, len(units.token_start)
    unit = np.maximum(starts.searchsorted(text.words.token, "right") - 1, 0)
    mass = model.topic_sums(text, unit, count).astype("float32")
    score = mass / np.maximum(np.bincount(unit, minlength=count), 1)[:, None]
    section = section_at(doc, starts)
    if parsed and smoothing != "none":
        sentence = text.token_end.searchsorted(starts, "right")
        block = simple_subtrees(parsed.tree, sentence, section)
        score = smoothed(score, block, node_importance(parsed.tree, section), smoothing)
    names = _names(doc, text, model)
    return Topics(names, starts, units.token_end, _best(score, section), mass)


def section_at(doc: Doc, tokens: np.ndarray) -> np.ndarray:
    """The index in `sections(doc)` of each of `tokens`."""
    starts = [section.start for section in sections(doc)][1:]
    return np.searchsorted(starts, text_arrays(doc).tokens.start[tokens], "right")


def node_importance(tree: Tree, section: np.ndarray) -> np.ndarray:
    """The paper's NI of each EDU. Depth and height are those of its section's own subtree."""
    opens = np.diff(section, prepend=-1) > 0
    firsts, part = np.flatnonzero(opens), np.cumsum(opens) - 1
    root = np.minimum.reduceat(np.where(opens, tree.depth, tree.split_depth), firsts)
    depth = tree.depth - root[part]
    levels = np.maximum.reduceat(depth, firsts)[part] + 1
    return (
        DEPTH_WEIGHT * (levels - depth) / levels
        + POSITION_WEIGHT * tree.is_first_child
        + NUCLEUS_WEIGHT * tree.is_nucleus
    )


def simple_subtrees(tree: Tree, sentence: np.ndarray, section: np.ndarray) -> np.ndarray:
    """A number for each run of EDUs that shares a topic. A node with a leaf among its children
    is "simple", and joins the runs on its two sides. So does any node inside a sentence."""
    opens = np.zeros(len(tree), dtype=bool)
    opens[[n.split for n in tree.nodes if min(n.split - n.start, n.end - n.split) > 1]] = True
    opens[1:] = (opens[1:] & (np.diff(sentence) > 0)) | (np.diff(section) > 0)
    return np.cumsum(opens)


def smoothed(
    score: np.ndarray, block: np.ndarray, importance: np.ndarray, smoothing: str
) -> np.ndarray:
    """The votes of each EDU's block. An EDU gives its "dominant" topic, or its whole "vector"."""
    if smoothing == "dominant":
        score = score * (np.arange(score.shape[1]) == score.argmax(axis=1)[:, None])
    votes = np.zeros((block[-1] + 1, score.shape[1]))
    np.add.at(votes, block, score * importance[:, None])
    return votes[block]


def _best(score: np.ndarray, section: np.ndarray) -> np.ndarray:
    """A unit without topical words continues the topic before it, if its section has one."""
    decides = score.any(axis=1) | (np.diff(section, prepend=-1) > 0)
    return score.argmax(axis=1)[np.maximum.accumulate(np.arange(len(score)) * decides)]


def store_topics(doc: Doc, topics: Topics, is_configured: bool) -> None:
    store_values(doc, _NAME, _VERSION, vars(topics))
    store_values(doc, _ORIGIN, _VERSION, {"is_configured": is_configured})


def configured_topics(doc: Doc) -> Topics | None:
    """None after a `summ_topics` with default settings and no corpus, which must not change a
    summary. Docs stored by 0.1 do not say, and their topics count as they did then."""
    origin = stored_values(doc, _ORIGIN, _VERSION)
    return stored_topics(doc) if origin is None or origin["is_configured"] else None


def stored_topics(doc: Doc) -> Topics | None:
    """None if there are none, or if the Doc's tokens have been merged or split since."""
    saved = stored_values(doc, _NAME, _VERSION)
    return Topics(**saved) if saved else None


def _names(doc: Doc, text: TextArrays, model: TopicModel) -> list[list[str]]:
    """Each topic's top words, less those that name nothing, such as "non" and "including".

    A model of this one text also loses the words that the text seldom uses in noun phrases. A model
    of a corpus must have the same names in every Doc.
    """
    unfit = set(NOT_TOPICS if text.language.lang == "en" else ())
    if model.terms and all(term in text.term_number for term in model.terms):
        is_name = _is_name(doc, text)[[text.term_number[term] for term in model.terms]]
        unfit.update(word for word, fits in zip(model.words, is_name.tolist()) if not fits)
    tops = model.top_words(CONSIDERED)
    return [([word for word in top if word not in unfit] or top)[:TOP_WORDS] for top in tops]


def _is_name(doc: Doc, text: TextArrays) -> np.ndarray:
    """For each term: is it mostly in a noun phrase, and not the first half of a hyphenated word?"""
    phrases, token = noun_phrases(doc, text), text.words.token
    opened = phrases.start.searchsorted(token, "right")
    closed = phrases.end.searchsorted(token, "right")
    is_hyphen = np.array([string == "-" for string in text.tokens.strings])[text.tokens.string]
    is_prefix = np.append(is_hyphen[1:] & (text.tokens.start[1:] == text.tokens.end[:-1]), False)
    is_naming = (opened > closed) & ~is_prefix[token]
    return np.bincount(text.words.term, is_naming - 0.5, len(text.terms)) >= 0
