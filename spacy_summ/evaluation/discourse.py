"""F1 of EDU starts, and original Parseval (Morey et al. 2017), both micro-averaged."""

from collections.abc import Hashable, Iterable

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from ..analysis.discourse import Tree, stored_discourse
from ..analysis.discourse.parser import DiscourseParser
from ..analysis.discourse.storage import EDUS_KEY
from ..analysis.discourse.syntax import Syntax
from ..text.arrays import text_arrays

TREE_MEASURES = ("span", "nuclearity", "relation")


def scores(parser: DiscourseParser, examples: Iterable[Example]) -> dict[str, float | None]:
    """The predicted Docs' own EDUs, and the trees that `parser` builds over the gold ones."""
    edus, trees = PRFScore(), []
    for example in examples:
        if gold := stored_discourse(example.reference):
            doc = example.predicted
            edus.score_set(_starts(doc), _starts(example.reference))
            predicted = parser.parse(Syntax(doc, text_arrays(doc)), gold.token_start)
            trees.append((predicted.tree, gold.tree))
    named = {"edu_f": edus.fscore, **{f"rst_{name}_f": f for name, f in parseval(trees).items()}}
    return {name: value if trees else None for name, value in named.items()}


def parseval(pairs: Iterable[tuple[Tree, Tree]]) -> dict[str, float]:
    """Over the nodes above the EDUs, the root included. Pairs are (predicted, gold)."""
    counts = {name: PRFScore() for name in TREE_MEASURES}
    for predicted, gold in pairs:
        for name, count in counts.items():
            count.score_set(_nodes(predicted, name), _nodes(gold, name))
    return {name: count.fscore for name, count in counts.items()}


def _starts(doc: Doc) -> set[int]:
    return {span.start_char for span in doc.spans.get(EDUS_KEY, ())}


def _nodes(tree: Tree, measure: str) -> set[Hashable]:
    return {(node.start, node.end, getattr(node, measure, None)) for node in tree.nodes}
