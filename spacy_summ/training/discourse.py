"""Examples for `summ_discourse`, from tasks that have "edus" and a "tree"."""

from collections.abc import Callable, Iterable
from itertools import takewhile
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import DEP, HEAD, TAG
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..analysis.discourse import Discourse, Tree, store_discourse, stored_discourse
from ..analysis.discourse.learning import Lesson, label_of, learn_segments, learn_tree, lesson
from ..analysis.discourse.parser import DiscourseParser
from ..analysis.discourse.syntax import read_syntax
from ..analysis.discourse.tree import Node
from ..analysis.parsing import require_parse
from ..errors import SummarizerError
from ..readers.tasks import Task, read_tasks
from ..text.arrays import text_arrays
from ..text.documents import join
from ..text.tokens import read_tokens

_lessons: "WeakKeyDictionary[Doc, tuple[bytes, Lesson]]" = WeakKeyDictionary()


@registry.readers("spacy_summ.DiscourseTasks.v1")
def make_reader(path: Path | None, limit: int = 0) -> Callable[[Language], list[Example]]:
    """Reads a task file; only the first `limit` tasks, if set."""
    if path is None:
        raise SummarizerError("Give task files with --paths.train and --paths.dev.")
    return caching_reader(lambda: read_tasks(path)[: limit or None])


def caching_reader(tasks: Callable[[], list[Task]]) -> Callable[[Language], list[Example]]:
    examples: list[Example] = []

    def read(nlp: Language) -> list[Example]:
        if not examples or examples[0].reference.vocab is not nlp.vocab:
            examples[:] = read_examples(nlp, tasks())
        return list(examples)

    return read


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
    return {label_of(node) for gold in golds if gold for node in gold.tree.nodes}


def learn(parser: DiscourseParser, examples: Iterable[Example]) -> float:
    """Add the gradients of those examples that have a tree, and give their loss."""
    lessons = [taught for example in examples if (taught := _lesson(example))]
    unknown = {label for taught in lessons for label in taught.labels} - set(parser.labels)
    if unknown:
        raise SummarizerError(
            f"The discourse parser has no label {min(unknown)!r}. Initialize it on this data."
        )
    return sum(learn_segments(parser, taught) + learn_tree(parser, taught) for taught in lessons)


def _lesson(example: Example) -> Lesson | None:
    doc, reference = example.predicted, example.reference
    parse = doc.to_array([TAG, DEP, HEAD]).tobytes()
    if reference not in _lessons or _lessons[reference][0] != parse:
        if not (gold := stored_discourse(reference)):
            return None
        require_parse(doc, "Training 'summ_discourse'")
        if len(doc) != len(reference):
            raise SummarizerError("An example's two Docs must have the same tokens.")
        _lessons[reference] = parse, lesson(read_syntax(doc, text_arrays(doc)), gold)
    return _lessons[reference][1]
