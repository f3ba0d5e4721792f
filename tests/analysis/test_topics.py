import math
import random
from itertools import combinations

import numpy as np
import pytest
import spacy
import srsly
from commands import TEXTS
from sklearn.decomposition import LatentDirichletAllocation

from spacy_summ.analysis.topics.model import (
    TopicModel,
    bags,
    coherence,
    fit_topics,
    passages,
    pooled,
)
from spacy_summ.errors import SummarizerError
from spacy_summ.text.arrays import text_arrays

THEMES = [
    ["dividends", "profit", "revenue", "margin", "cash", "debt", "tax", "shares", "loan", "bond"],
    ["river", "flood", "rain", "dam", "valley", "storm", "water", "mud", "bridge", "boats"],
    ["violin", "piano", "choir", "opera", "flute", "song", "drum", "harp", "melody", "tenor"],
]
BLANK = spacy.blank("en")


def themed(paragraphs=45, seed=0):
    rng = random.Random(seed)
    return "\n\n".join(
        f"The {' and the '.join(rng.sample(THEMES[i % 3], 8))} in 2020." for i in range(paragraphs)
    )


def arrays(text):
    return text_arrays(BLANK(text))


def test_planted_topics_are_found():
    model = fit_topics(bags(arrays(themed())), 3)
    assert sorted(map(sorted, model.top_words())) == sorted(map(sorted, THEMES))


def test_a_units_weights_are_the_sum_of_their_words():
    model = fit_topics(bags(arrays(themed())), 3)
    given = dict(zip(model.words, (model.counts / model.counts.sum(axis=0)).T))
    text = arrays("The river took the piano away.")
    weights = model.topic_sums(text, text.words.sentence, 1)
    assert weights[0] == pytest.approx(given["river"] + given["piano"])


def test_coherence_matches_counting_by_hand():
    text = themed(12) + "\n\nThe river took the piano and the cash."
    found = bags(arrays(text))
    model = fit_topics(found, 2)
    paragraphs = [set(p.strip(".").split()) for p in text.split("\n\n")]

    def share(*words):
        return sum(set(words) <= p for p in paragraphs) / len(paragraphs)

    def npmi(a, b):
        joint = share(a, b)
        return math.log(joint / share(a) / share(b)) / -math.log(joint) if joint else -1

    expected = [np.mean([npmi(*p) for p in combinations(top, 2)]) for top in model.top_words()]
    assert coherence(model, found) == pytest.approx(expected)


def test_a_corpus_model_reads_new_text_after_saving():
    model = fit_topics(pooled(bags(arrays(themed(9, seed))) for seed in range(5)), 3)
    loaded = TopicModel.from_bytes(model.to_bytes())
    new = bags(arrays("Rain filled the river and the dam.\n\nNothing known is here."))
    river, unknown = loaded.mixtures(new)
    assert "river" in loaded.top_words()[river.argmax()]
    assert unknown == pytest.approx([1 / 3] * 3)
    assert loaded.to_bytes() == model.to_bytes()


@pytest.mark.parametrize("data", [b"", b"not a model", srsly.msgpack_dumps({"version": 99})])
def test_a_damaged_model_is_named(data):
    with pytest.raises(SummarizerError, match="Fit it again|Upgrade it"):
        TopicModel.from_bytes(data)


def test_sentences_can_be_grouped_or_left_out():
    found = bags(arrays("Rivers flood. Pianos play. Rivers dry."), np.array([0, -1, 0]))
    counts = dict(zip(found.words, found.counts.sum(axis=0)))
    assert (found.counts.shape[0], counts["rivers"], counts["piano"]) == (1, 2, 0)


def test_text_without_paragraphs_is_cut_into_passages():
    assert np.bincount(passages(arrays("The river rose again today. " * 90))).tolist() == [30] * 3


@pytest.mark.parametrize("text", ["", " \n", "The.", "12 34", "River."])
def test_text_with_hardly_any_words_has_one_topic(text):
    found = bags(arrays(text))
    model = fit_topics(found, 3)
    assert len(model) == 1
    assert (model.mixtures(found) == 1).all()


def test_fitted_topics_equal_scikit_learns():
    found = bags(arrays(themed(12)))
    model = fit_topics(found, 4, seed=3)
    matrix = found.counts[:, [found.terms.index(term) for term in model.terms]]
    lda = LatentDirichletAllocation(4, max_iter=10, max_doc_update_iter=20, random_state=3)
    wanted = lda.fit(matrix).components_
    assert model.counts == pytest.approx(wanted[np.argsort(-wanted.sum(axis=1))], abs=1e-4)


def test_mixtures_equal_scikit_learns():
    found = bags(text_arrays(spacy.blank("en")("\n\n".join(TEXTS))))
    lda = LatentDirichletAllocation(3, max_iter=3, max_doc_update_iter=20, random_state=0)
    wanted = lda.fit_transform(found.counts)
    model = TopicModel(found.terms, found.words, lda.components_)
    assert model.mixtures(found) == pytest.approx(wanted, abs=1e-4)
