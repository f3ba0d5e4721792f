"""Discourse trees: their forms, their decoding, their scores and the network's gradients."""

import random
from itertools import pairwise

import numpy as np
import pytest
import spacy
from commands import TEXTS
from thinc.api import fix_random_seed

from spacy_summ import SummarizerError
from spacy_summ.analysis.discourse import Tree, discourse
from spacy_summ.analysis.discourse.decoding import LONGEST_RUN, best_trees, split_by_layout
from spacy_summ.analysis.discourse.parser import FORMAT, DiscourseParser
from spacy_summ.analysis.discourse.syntax import DOCUMENT, PARAGRAPH, SECTION, Syntax
from spacy_summ.analysis.discourse.tree import NUCLEARITIES
from spacy_summ.evaluation.discourse import parseval
from spacy_summ.text.arrays import text_arrays
from spacy_summ.training.discourse import learn_segments, learn_tree, lesson


def node(nuclearity, left, right, relation="joint"):
    return {"nuclearity": nuclearity, "relation": relation, "children": [left, right]}


def random_nested(rng, start, end):
    if end - start == 1:
        return start
    split = rng.randrange(start + 1, end)
    sides = random_nested(rng, start, split), random_nested(rng, split, end)
    return node(rng.choice(NUCLEARITIES), *sides)


def leaves(nested, depth=0, is_first=True, is_nucleus=True):
    if isinstance(nested, int):
        return [(depth, is_first, is_nucleus)]
    return [
        leaf
        for side, child in enumerate(nested["children"])
        for leaf in leaves(child, depth + 1, not side, nested["nuclearity"][side] == "N")
    ]


@pytest.mark.parametrize("seed", range(20))
def test_the_flat_tree_agrees_with_the_nested_one(seed):
    nested = random_nested(random.Random(seed), 0, seed + 1)
    tree = Tree.from_nested(nested)
    assert tree.nested() == nested
    assert list(zip(tree.depth, tree.is_first_child, tree.is_nucleus)) == leaves(nested)


@pytest.mark.parametrize("nested", [None, 1, node("SS", 0, 1), node("NS", 1, 0), {"children": []}])
def test_a_malformed_tree_is_refused(nested):
    with pytest.raises(SummarizerError, match="two 'children'"):
        Tree.from_nested(nested)


def totals(chances, start, end):
    if end - start == 1:
        return [0]
    return [
        chances[start, end - start] + left + right
        for split in range(start + 1, end)
        for left in totals(chances, start, split)
        for right in totals(chances, split, end)
    ]


@pytest.mark.parametrize("seed", range(10))
def test_decoding_matches_brute_force(seed):
    chances = np.random.default_rng(seed).random((11, 8))
    splits = best_trees(chances, [(0, 4), (4, 11)])
    found = sum(chances[start, end - start] for start, _, end in splits)
    assert found == pytest.approx(max(totals(chances, 0, 4)) + max(totals(chances, 4, 11)))


def test_layout_bounds_the_runs_and_parts_documents_first():
    gap = np.zeros(5000, dtype=int)
    gap[::7], gap[1000], gap[4000] = PARAGRAPH, SECTION, DOCUMENT
    splits, runs = split_by_layout(gap)
    assert splits[0] == (0, 4000, 5000) and (0, 1000, 4000) in splits
    assert max(end - start for start, end in runs) <= LONGEST_RUN
    assert all(a[1] == b[0] and gap[b[0]] for a, b in pairwise(runs))


def test_parseval_on_a_worked_example():
    gold = node("SN", 0, node("NS", node("NN", 1, 2), 3, "purpose"))
    found = node("NS", 0, node("NS", 1, node("NN", 2, 3), "purpose"), "causal")
    scores = parseval([(Tree.from_nested(found), Tree.from_nested(gold))])
    assert scores == pytest.approx({"span": 2 / 3, "nuclearity": 1 / 3, "relation": 1 / 3})


def test_gradients_match_finite_differences():
    doc = spacy.load("en_core_web_sm", exclude=["ner"])(TEXTS[0][:600])
    text = lesson(Syntax(doc, text_arrays(doc)), discourse(doc))
    fix_random_seed(0)
    parser = DiscourseParser.untrained(
        {"width": 8, "hidden": 8, "rows": 512}, sorted(set(text.labels))
    )

    def loss():
        return learn_segments(parser, text) + learn_tree(parser, text)

    loss()
    layers = [(layer, name) for layer in parser.model.walk() for name in layer.param_names]
    for (layer, name), gradient in [(pair, pair[0].get_grad(pair[1]).copy()) for pair in layers]:
        value, size = layer.get_param(name), np.linalg.norm(gradient)
        sides = []
        for step in (1e-3, -1e-3):
            layer.set_param(name, (value + step * gradient / size).astype("float32"))
            sides.append(loss())
        layer.set_param(name, value)
        assert (sides[0] - sides[1]) / 2e-3 == pytest.approx(size, rel=0.1, abs=0.05), name


def test_weights_round_trip_and_damage_is_named():
    saved = DiscourseParser.from_bytes(FORMAT.read()).to_bytes()
    assert DiscourseParser.from_bytes(saved).to_bytes() == saved
    with pytest.raises(SummarizerError, match="damaged"):
        DiscourseParser.from_bytes(saved[:-100])
