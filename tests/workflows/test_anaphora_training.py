"""The ranker's trainer, on model-written text."""

import json
import tarfile

import numpy as np
import pytest
import spacy
from thinc.api import fix_random_seed

from scripts.train import anaphora as training
from scripts.train.gap import gap_examples
from spacy_summ.analysis.anaphora import resolve
from spacy_summ.analysis.anaphora.features import analyze
from spacy_summ.analysis.anaphora.ranker import Ranker, build_network, shares
from spacy_summ.errors import SummarizerError
from spacy_summ.models.layers import initialize_layers

NAMES = ["Peter", "Robert", "David", "Thomas", "George", "Henry"]


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("en_core_web_sm")


def task(first, second, referent, licence="CC0"):
    text = f"{first} called {second}. He was tired."
    chain = [[text.index(word), text.index(word) + len(word)] for word in (referent, "He ")]
    chain[1][1] -= 1
    return {"id": text, "documents": [{"text": text}], "chains": [chain], "licence": licence}


@pytest.fixture
def litbank(tmp_path):
    folder = tmp_path / "brat"
    folder.mkdir()
    (folder / "tale.txt").write_text("\" Ann 's here , \" he said .\nShe was n't .")
    (folder / "tale.ann").write_text(
        "T1\tPROP_PER 2 5\tAnn\nT2\tAnn-0 2 5\tAnn\nR1\tcop Arg1:T1 Arg2:T2\nT3\tAnn-0 28 31\tShe\n"
    )
    return folder


@pytest.mark.parametrize(("position", "mention"), [(0, (0, 1)), (1, (2, 3))])
def test_learns_the_preference_of_its_data(nlp, position, mention):
    tasks = [task(a, b, (a, b)[position]) for a, b in zip(NAMES, NAMES[1:])]
    ranker = training.fit(
        [training.make_examples(nlp(t["id"]), t["chains"], complete=True) for t in tasks]
    )
    assert resolve(nlp("James called Edward. He was tired."), ranker) == [[mention, (4, 5)]]


def test_gradients_match_the_resolver_s_probabilities(nlp):
    sample = task("Peter", "Robert", "Peter")
    doc = nlp(sample["id"])
    example = training.make_examples(doc, sample["chains"], complete=True)[0]
    fix_random_seed(0)
    network = build_network(*example.table_sizes, 8, 4)
    initialize_layers(network)
    scores, backprop = network.begin_update(example.batch)
    backprop(example.gradient(scores))

    def loss():
        chances = Ranker(network).probabilities(analyze(doc))
        anaphor = example.batch.anaphor[:, 0]
        right = np.bincount(anaphor, chances * example.correct)
        return -np.log(np.where(right > 0, right, 1 - np.bincount(anaphor, chances))).sum()

    for layer, name in [(node, key) for node in network.walk() for key in node.param_names]:
        value, gradient = layer.get_param(name), layer.get_grad(name)
        size, sides = np.linalg.norm(gradient), []
        for step in (1e-3, -1e-3):
            layer.set_param(name, (value + step * gradient / size).astype("float32"))
            sides.append(loss())
        layer.set_param(name, value)
        assert (sides[0] - sides[1]) / 2e-3 == pytest.approx(size, rel=0.05), name


def test_command_is_repeatable_and_skips_tasks_without_an_open_licence(nlp, tmp_path, litbank):
    free = [task("Peter", "Robert", "Peter"), task("David", "Henry", "David", "CC-BY-4.0")]
    restricted = [task("Thomas", "George", "George", terms) for terms in ("CC-BY-NC-SA-3.0", None)]
    for name, tasks in {"a": free + restricted, "b": free}.items():
        source = tmp_path / "tasks.jsonl"
        source.write_text("\n".join(map(json.dumps, tasks)))
        training.main([str(source), str(tmp_path / "new" / name), "--litbank", str(litbank)])
    assert (tmp_path / "new" / "a").read_bytes() == (tmp_path / "new" / "b").read_bytes()
    with pytest.raises(SummarizerError, match="Nothing to train on"):
        training.fit(training.chain_examples(nlp, restricted, None))


def test_a_gap_case_teaches_through_the_pronouns_before_its_own(nlp):
    text = "Peter Hale called Robert Dale. He was tired. Later he slept."
    names = [{"span": [0, 10], "coreferent": False}, {"span": [18, 29], "coreferent": True}]
    case = {"text": text, "pronoun": [51, 53], "candidates": names}
    (example,) = gap_examples([nlp(text)] * 2, [case] * 2)
    assert example.is_marked.tolist() == [False, False, False, True] * 2
    assert example.is_right.tolist() == [False, True, False, False] * 2

    def loss(scores):
        chance = dict(
            zip(zip(example.anaphor, example.antecedent), shares(scores, example.anaphor))
        )
        paths = [chance[i + 3, i + 1] + chance[i + 3, i + 2] * chance[i + 2, i + 1] for i in (0, 4)]
        return -np.log(paths).sum()

    scores = np.random.default_rng(0).normal(size=len(example.anaphor))
    slopes = np.array([loss(scores + 1e-6 * step) - loss(scores) for step in np.eye(len(scores))])
    gradient = example.gradient(scores[:, None])[:, 0]
    assert gradient / abs(gradient).max() == pytest.approx(slopes / abs(slopes).max(), abs=1e-3)


def test_litbank_is_detokenized_with_its_offsets(tmp_path, litbank):
    with tarfile.open(tmp_path / "litbank.tar.gz", "w:gz") as archive:
        archive.add(litbank, "brat")
    (tale,) = training.read_litbank(litbank)
    text = tale["documents"][0]["text"]
    assert text == "\"Ann's here,\" he said. She wasn't."
    assert [[text[a:b] for a, b in chain] for chain in tale["chains"]] == [["Ann", "She"]]
    assert training.read_litbank(tmp_path / "litbank.tar.gz") == [tale]


@pytest.mark.parametrize("name", ["missing.tar.gz", "."])
def test_bad_litbank_path(tmp_path, name):
    with pytest.raises(SummarizerError, match="LitBank"):
        training.read_litbank(tmp_path / name)
