"""Training `summ_discourse`: examples from tasks with "edus" and a "tree", and its losses."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import DEP, HEAD, TAG
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..analysis.discourse import Discourse, Tree, store_discourse, stored_discourse
from ..analysis.discourse.features import Splits, Units, token_features
from ..analysis.discourse.network import ScorerInput
from ..analysis.discourse.parser import DiscourseParser, places
from ..analysis.discourse.syntax import SENTENCE, Syntax
from ..analysis.discourse.tree import Node
from ..analysis.parsing import require_parse
from ..errors import SummarizerError
from ..readers.tasks import Task, read_tasks
from ..text.arrays import text_arrays
from ..text.documents import join
from ..text.tokens import read_tokens


class Lesson(NamedTuple):
    """A text's features and right answers, which are the same in every epoch."""

    tokens: np.ndarray
    is_start: np.ndarray
    edus: np.ndarray
    splits: Splits
    true: np.ndarray
    """The right ones among `splits`, one for each of `labels`."""
    labels: list[str]


_lessons: "WeakKeyDictionary[Doc, tuple[bytes, Lesson]]" = WeakKeyDictionary()


@registry.readers("spacy_summ.DiscourseTasks.v1")
def make_reader(path: Path | None, limit: int = 0) -> Callable[[Language], list[Example]]:
    """Reads a task file; only the first `limit` tasks, if set."""
    if path is None:
        raise SummarizerError("Give task files with --paths.train and --paths.dev.")
    # spaCy calls a reader in every epoch.
    read = lru_cache(1)(lambda nlp: read_examples(nlp, read_tasks(path)[: limit or None]))
    return lambda nlp: list(read(nlp))


def read_examples(nlp: Language, tasks: Iterable[Task]) -> list[Example]:
    """The components before `summ_discourse` run here, once, rather than in every epoch."""
    earlier = takewhile(
        lambda name: nlp.get_pipe_meta(name).factory != "summ_discourse", nlp.component_names
    )
    pipes, examples = [nlp.get_pipe(name) for name in earlier], []
    for task in tasks:
        doc = join(nlp, task["documents"])
        reference = with_gold(doc.copy(), task)
        for pipe in pipes:
            doc = pipe(doc)
        examples.append(Example(doc, reference))
    return examples


def with_gold(doc: Doc, task: Task) -> Doc:
    """`doc` with the task's EDUs, and its tree with the relations' coarse classes."""
    try:
        starts, tree = _edu_starts(doc, task.get("edus")), Tree.from_nested(task.get("tree"))
        if len(tree) != len(starts):
            raise SummarizerError(f"The tree has {len(tree)} EDUs, and 'edus' has {len(starts)}.")
    except SummarizerError as error:
        raise SummarizerError(f"Task {task['id']!r}: {error}") from None
    # An EDU that lies inside one token joins the next.
    starts, number = np.unique(starts, return_inverse=True)
    place = [*number.tolist(), len(starts)]
    nodes = [
        Node(place[start], place[split], place[end], nuclearity, _coarse(relation))
        for start, split, end, nuclearity, relation in tree.nodes
        if place[start] < place[split] < place[end]
    ]
    store_discourse(doc, Discourse(starts, np.append(starts[1:], len(doc)), Tree.of(nodes)))
    return doc


def _edu_starts(doc: Doc, edus: object) -> np.ndarray:
    tokens = read_tokens(doc)
    visible = np.flatnonzero(~tokens.is_space)
    try:
        offsets = np.array(edus, dtype=int)[:, 0]
    except (TypeError, ValueError, IndexError, OverflowError):
        offsets = np.zeros(0, dtype=int)
    place = np.searchsorted(tokens.end[visible], offsets, "right")
    if not len(place) or place[0] or place[-1] == len(visible) or (np.diff(offsets) <= 0).any():
        raise SummarizerError(
            "'edus' must list [start, end] character offsets that cover the text, in order."
        )
    return visible[place]


def _coarse(relation: str) -> str:
    """GUM writes a class and a subtype, as in "causal-result"."""
    return relation if relation == "same-unit" else relation.partition("-")[0]


def labels_in(examples: Iterable[Example]) -> set[str]:
    golds = (stored_discourse(example.reference) for example in examples)
    return {node.label for gold in golds if gold for node in gold.tree.nodes}


def learn(parser: DiscourseParser, examples: Iterable[Example]) -> float:
    """Add the gradients of those examples that have a tree, and give their loss."""
    lessons = [taught for example in examples if (taught := _cached_lesson(example))]
    unknown = {label for taught in lessons for label in taught.labels} - set(parser.labels)
    if unknown:
        raise SummarizerError(
            f"The discourse parser has no label {min(unknown)!r}. Initialize it on this data."
        )
    return sum(learn_segments(parser, taught) + learn_tree(parser, taught) for taught in lessons)


def _cached_lesson(example: Example) -> Lesson | None:
    doc, reference = example.predicted, example.reference
    parse = doc.to_array([TAG, DEP, HEAD]).tobytes()
    if reference not in _lessons or _lessons[reference][0] != parse:
        if not (gold := stored_discourse(reference)):
            return None
        require_parse(doc, "Training 'summ_discourse'")
        if len(doc) != len(reference):
            raise SummarizerError("An example's two Docs must have the same tokens.")
        _lessons[reference] = parse, lesson(Syntax(doc, text_arrays(doc)), gold)
    return _lessons[reference][1]


def lesson(syntax: Syntax, gold: Discourse) -> Lesson:
    starts = places(syntax, gold.token_start)
    inside = np.flatnonzero(syntax.gap < SENTENCE)
    units = Units(syntax, starts)
    start, split, end = np.array([node[:3] for node in gold.tree.nodes], dtype=int).reshape(-1, 3).T
    splits = units.splits(start, end, split)
    return Lesson(
        tokens=token_features(syntax)[inside],
        is_start=np.isin(inside, starts)[:, None],
        edus=units.features(),
        splits=splits,
        true=np.flatnonzero(splits.split == split[splits.run]),
        labels=[node.label for node in gold.tree.nodes],
    )


def learn_segments(parser: DiscourseParser, text: Lesson) -> float:
    if not len(text.tokens):
        return 0.0
    scores, backprop = parser.model.get_ref("segmenter").begin_update(text.tokens)
    backprop((parser.model.ops.sigmoid(scores) - text.is_start).astype("float32"))
    return float(np.logaddexp(0, np.where(text.is_start, -scores, scores)).sum())


def learn_tree(parser: DiscourseParser, text: Lesson) -> float:
    """Cross-entropy of each node's split among its rivals, and of its label."""
    if not text.labels:
        return 0.0
    encoded, backprop_encoder = parser.model.get_ref("encoder").begin_update(text.edus)
    inputs = ScorerInput.of(encoded, text.splits)
    scores, backprop = parser.model.get_ref("scorer").begin_update(inputs)

    true, label = text.true, 1 + np.array([parser.labels.index(name) for name in text.labels])
    gradient = np.zeros_like(scores)
    gradient[:, 0] = text.splits.shares(scores[:, 0])
    gradient[true, 1:] = parser.model.ops.softmax(scores[true, 1:])
    loss = -np.log(gradient[true, 0] * gradient[true, label] + 1e-12).sum()
    gradient[true, 0] -= 1
    gradient[true, label] -= 1
    backprop_encoder(backprop(gradient).reshape(encoded.shape))
    return float(loss)
