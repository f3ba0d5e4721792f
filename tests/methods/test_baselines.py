import pickle
import random
import tracemalloc
from math import log
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_summ import SummarizerError, collect, summarize
from spacy_summ.analysis.centrality import cosine_rank, overlap_rank
from spacy_summ.analysis.vectors import Vectors
from spacy_summ.engine.registry import find_method
from spacy_summ.methods.centroid import make_centroid
from spacy_summ.methods.lexrank import make_lexrank
from spacy_summ.methods.mead import make_mead
from spacy_summ.methods.textrank import make_textrank

ROOT = Path(__file__).parents[2]
METHODS = ["lexrank", "textrank", "centroid", "mead", "lsa", "pairwise"]
ARTICLES = [path.read_text("utf-8") for path in sorted(ROOT.glob("assets/articles/flood-*.txt"))]
# The middle sentence shares one word with each neighbour, and the last shares none.
STAR = "Cats chase mice. Mice fear owls. Owls hunt voles. Rain fell today."


def scores(text, method):
    return [sentence.score for sentence in summarize(text, method=method, ratio=1).sentences]


def dense_pagerank(links):
    np.fill_diagonal(links, 0)
    walk = links / np.maximum(links.sum(axis=0), 1e-300)
    return np.linalg.solve(np.eye(len(links)) - 0.85 * walk, np.full(len(links), 0.15))


@pytest.mark.parametrize("make", [make_lexrank, make_textrank])
def test_graph_methods_on_a_worked_example(make):
    # hub = 0.15 + 0.85 * 2 * leaf, and leaf = 0.15 + 0.85 * hub / 2
    hub = 0.405 / 0.2775
    leaf = 0.15 + 0.425 * hub
    assert scores(STAR, make()) == pytest.approx([leaf, hub, leaf, 0.15], rel=1e-5)
    assert scores(STAR, make(damping=0)) == [1, 1, 1, 1]


def test_centroid_on_a_worked_example():
    # "rain" is used 3 times in 2 of 3 sentences; every other word once.
    rain, other = 3 * log(3 / 2), log(3)
    values = np.array([rain + 2 * other, rain + other, 4 * other])
    text = "Rain follows rain today. Rain fell. Owls hunt small voles."
    assert scores(text, make_centroid()) == pytest.approx(values / values.max(), rel=1e-5)


def test_mead_on_a_worked_example():
    # Each word's centroid value is log 4 = 2 log 2, so that feature is 1 throughout.
    assert scores(STAR, make_mead()) == pytest.approx([3, 1 + 3 / 4 + 1 / 3, 1.5, 1.25], rel=1e-5)


def test_mead_takes_position_and_first_sentence_from_each_document():
    documents = ["Cats chase mice. Rain fell today.", "Rain fell hard. Rain stopped."]
    assert scores(documents, make_mead(0, 1, 0)) == [1, 0.5, 1, 0.5]
    assert scores(documents, make_mead(0, 0, 3)) == [3, 0, 3, 1]


@pytest.mark.parametrize("seed", range(10))
def test_ranks_equal_those_of_the_explicit_graph(seed):
    rng = np.random.default_rng(seed)
    counts = rng.poisson(rng.uniform(0, 0.8, (40, 1)) ** 3, (40, 90)).astype(float)
    vectors = Vectors(*counts.nonzero(), counts[counts > 0], counts.shape)
    unit = counts / np.maximum(np.linalg.norm(counts, axis=1, keepdims=True), 1e-9)
    assert cosine_rank(vectors, 0.85) == pytest.approx(dense_pagerank(unit @ unit.T))
    present, logs = np.sign(counts), np.log(np.maximum(counts.sum(axis=1), 2))
    overlap = present @ present.T / np.add.outer(logs, logs)
    assert overlap_rank(vectors, 0.85) == pytest.approx(dense_pagerank(overlap))


def test_fragments_and_near_repeats_are_passed_over_unless_asked_for():
    text = (
        "The river flooded the old town centre on Monday. "
        "The river flooded the old town centre again. River flooded. "
        "Farmers moved their cattle to higher ground. Several distant schools will stay open."
    )
    bare = summarize(text, method=make_lexrank(min_words=0, max_similarity=1), words=20)
    assert bare.text.count("flooded") == 3
    assert summarize(text, method="lexrank", words=20).text.count("flooded") == 1
    assert len(summarize(text, method="lexrank", sentences=4).sentences) == 4


@pytest.mark.parametrize("method", METHODS)
def test_budgets_and_offsets(method):
    doc = collect(spacy.blank("en"), ARTICLES)
    assert 45 < len(summarize(doc, method=method, words=60).text.split()) <= 60
    assert 550 < len(summarize(doc, method=method, bytes=665).text.encode()) <= 665
    assert 0 < len(summarize(doc, method=method, words=3).text.split()) <= 3
    for count in (1, 4, 15):
        summary = summarize(doc, method=method, sentences=count)
        assert len(summary.sentences) == count
        for s in summary.sentences:
            assert ARTICLES[s.document][s.start : s.end].split() == s.text.split()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "text", ["Word", "?! ... --", "It is. It was. So be it.", "Rain fell. " * 9, "Aa bb. Cc dd."]
)
def test_degenerate_texts_give_a_summary(method, text):
    assert summarize("", method=method).text == ""
    summary = summarize(text, method=method, words=2)
    assert 0 < len(summary.text.split()) <= 2
    assert all(np.isfinite(sentence.score) for sentence in summary.sentences)


@pytest.mark.parametrize("method", METHODS)
def test_config_gives_the_default_method_and_survives_saving(method, tmp_path):
    config = spacy.util.load_config(ROOT / "configs" / f"{method}.cfg")
    spacy.util.load_model_from_config(config, auto_fill=True).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    configured = nlp.get_pipe("summarizer").settings.method
    assert pickle.loads(pickle.dumps(configured)) == find_method(method)
    assert nlp(collect(nlp, ARTICLES))._.summary == summarize(ARTICLES, method=method).text


def test_a_built_in_method_is_looked_up_once(monkeypatch):
    first = find_method("lexrank")
    monkeypatch.setattr("spacy_summ.engine.registry.registry", None)
    assert find_method("lexrank") == first


def test_a_method_registered_again_replaces_the_first():
    for make in (make_lexrank, make_mead):
        spacy.registry.misc.register("tests.Redefined.v1", func=make)
        assert find_method("tests.Redefined.v1") == make()


@pytest.fixture(scope="module")
def long_doc():
    draw = random.Random(0)
    words = [f"word{number}" for number in range(300)]
    doc = spacy.blank("en")(
        " ".join(f"Rain {' '.join(draw.sample(words, 5))} today." for _ in range(5000))
    )
    summarize(doc, method="lsa")  # imports and shared arrays are not under test
    return doc


@pytest.mark.parametrize("method", METHODS)
def test_no_method_holds_a_table_of_all_pairs(method, long_doc):
    tracemalloc.start()
    summary = summarize(long_doc, method=method, words=1200 if method == "pairwise" else 100)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert summary.sentences
    assert peak < 5000**2 * 2  # bytes; a table of float32 would be twice that


@pytest.mark.parametrize(
    "make, setting",
    [
        (make_lexrank, {"damping": 1}),
        (make_textrank, {"max_similarity": 2}),
        (make_centroid, {"min_words": "five"}),
        (make_mead, {"position": float("nan")}),
    ],
)
def test_bad_settings_are_named(make, setting):
    with pytest.raises(SummarizerError, match=f"{next(iter(setting))} must be a number"):
        make(**setting)
