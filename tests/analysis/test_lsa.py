from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin

from spacy_summ import SummarizerError, summarize
from spacy_summ.analysis.anaphora import store_chains
from spacy_summ.analysis.lsa.scorer import LsaScorer
from spacy_summ.analysis.lsa.svd import truncated_svd
from spacy_summ.analysis.vectors import Vectors
from spacy_summ.methods.lsa import make_lsa
from spacy_summ.text.arrays import text_arrays

ARTICLE = (Path(__file__).parents[2] / "assets/articles/flood-1.txt").read_text("utf-8")
STORY = "Australia planned its budget. It sparked protests. Rain fell. Australia ignored them."
STORY_CHAINS = [[(0, 1), (2, 3), (12, 13)], [(2, 4), (5, 6)], [(7, 8), (14, 15)]]


def sparse(matrix):
    return Vectors(*matrix.nonzero(), matrix[matrix != 0].astype(float), matrix.shape)


def rows(text, chains, **settings):
    """Each sentence's entries, by term or by the number of a chain."""
    doc = spacy.blank("en")(text)
    store_chains(doc, chains)
    arrays = text_arrays(doc)
    names = [*arrays.terms, *range(len(chains))]
    matrix = LsaScorer(**settings).vectors(doc, arrays).matrix().toarray()
    return [{names[i]: row[i] for i in row.nonzero()[0]} for row in matrix]


def scores(text, **settings):
    return [s.score for s in summarize(text, method=make_lsa(**settings), ratio=1).sentences]


@pytest.mark.parametrize("shape", [(12, 40), (40, 12), (1, 9), (550, 599)])
@pytest.mark.parametrize("cutoff", [0.5, 0.2])
def test_svd_equals_the_full_one(shape, cutoff):
    # Columns thin out as words do in a text.
    matrix = np.random.default_rng(0).random(shape) < 0.9 / np.arange(1, shape[1] + 1) ** 0.7
    axes, values, _ = np.linalg.svd(matrix.astype(float), full_matrices=False)
    kept = values >= cutoff * values[0]
    found = truncated_svd(sparse(matrix), cutoff)
    assert found.values == pytest.approx(values[kept], rel=1e-4)
    assert np.abs(found.sentences) == pytest.approx(np.abs(axes[:, kept]), abs=2e-3)
    assert (found.sentences.max(axis=0) >= -found.sentences.min(axis=0) - 1e-9).all()


@pytest.mark.parametrize("size", [3, 501])
def test_svd_of_rank_one_and_of_repeated_values(size):
    found = truncated_svd(sparse(np.ones((size, size))), 0)
    assert found.values == pytest.approx([size])
    assert found.sentences[:, 0] == pytest.approx(size**-0.5)
    first, second = (truncated_svd(sparse(np.eye(size)), 0.5) for _ in range(2))
    assert first.values == pytest.approx(1)
    assert np.array_equal(first.sentences, second.sentences)


def test_both_rules_on_a_worked_example():
    # The first two sentences have the Gram matrix [[5, 4], [4, 5]], so singular values 3 and 1.
    # The third stands apart, with the root of 3; the fourth too, with the root of 2.
    text = "Red cats chase grey mice. Red cats chase grey owls. Heavy rain fell. Prices rose."
    assert scores(text) == pytest.approx([4.5**0.5, 4.5**0.5, 3**0.5, 0], abs=1e-5)
    assert scores(text, cutoff=1) == pytest.approx([4.5**0.5, 4.5**0.5, 0, 0], abs=1e-5)
    assert scores(text, cutoff=0) == pytest.approx(np.sqrt([5, 5, 3, 2]), abs=1e-5)
    assert scores(text, rule="gong-liu") == pytest.approx([1, 1 / 4, 1 / 2, 1 / 3], abs=1e-5)


def test_weightings():
    text = "Rain follows rain. Snow follows."
    assert rows(text, [])[0] == {"rain": 1, "follow": 1}
    assert rows(text, [], weighting="tf-isf")[0] == {"rain": pytest.approx(2 * np.log(2))}


@pytest.mark.parametrize("rule", ["length", "gong-liu"])
@pytest.mark.parametrize("weighting", ["boolean", "tf-isf"])
@pytest.mark.parametrize("text", ["Rain fell.", "Rain fell. Fell rain. Rain. Rain rain. Fell."])
def test_one_sentence_or_fewer_terms_than_sentences(rule, weighting, text):
    summary = summarize(text, method=make_lsa(rule, weighting), sentences=1)
    assert len(summary.sentences) == 1
    assert np.isfinite(scores(text, rule=rule, weighting=weighting)).all()


def test_addition_appends_a_weighted_term_for_each_chain():
    found = rows(STORY, STORY_CHAINS, anaphora="addition", chain_weight=3)
    assert found[1] == {"spark": 1, "protest": 1, 1: 3, 2: 3}
    assert found[2] == {"rain": 1, "fell": 1}
    assert found[0][0] == 3


def test_substitution_writes_out_nested_antecedents():
    found = rows(STORY, STORY_CHAINS, anaphora="substitution")
    assert set(found[1]) == {"australia", "budget", "spark", "protest"}
    assert set(found[3]) == {"australia", "ignor", "protest"}


def test_substitution_skips_an_opening_pronoun_and_survives_a_mention_inside_its_antecedent():
    text = "He slept. Men with their dogs barked. The crowd saw Tom."
    chains = [[(0, 1), (12, 13)], [(3, 7), (5, 6), (9, 11)]]
    found = rows(text, chains, anaphora="substitution")
    assert set(found[0]) == {"tom", "slept"}
    assert set(found[2]) == {"men", "dog", "saw", "tom"}


@pytest.mark.parametrize("anaphora", ["substitution", "addition"])
def test_chains_come_from_any_resolver_or_the_error_says_what_is_missing(anaphora):
    assert rows(STORY, [], anaphora=anaphora) == rows(STORY, [])
    with pytest.raises(SummarizerError, match="en_core_web_sm"):
        summarize(STORY, method=make_lsa(anaphora=anaphora), sentences=1)
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_anaphora", config={"resolver": {"@misc": "spacy_summ.SpanGroupResolver.v1"}})
    nlp.add_pipe("summ_lsa", config={"anaphora": anaphora, "cutoff": 0.0})
    doc = nlp.make_doc(STORY)
    doc.spans["coref_clusters_1"] = [doc[2:4], doc[5:6]]
    squared_length = {"substitution": 3, "addition": 2 + 2**2}[anaphora]
    assert nlp(doc).spans["sentences"][1]._.lsa_score == pytest.approx(squared_length**0.5)


def test_component_scores_sentences_as_the_method_does_and_keeps_them():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    assert asdict(nlp.add_pipe("summ_lsa").lsa) == asdict(LsaScorer())
    assert len(nlp("").spans["sentences"]) == 0
    saved = DocBin(docs=[nlp(ARTICLE)], store_user_data=True).to_bytes()
    (doc,) = DocBin().from_bytes(saved).get_docs(nlp.vocab)
    found = [span._.lsa_score for span in doc.spans["sentences"]]
    assert found == pytest.approx(scores(doc), rel=1e-5, abs=1e-8)
    assert max(span._.lsa_score for span in doc.sents) == max(found) > 0


@pytest.mark.parametrize("config", [{}, {"score": "lsa_score"}])
def test_scores_feed_the_selector(config):
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_lsa")
    nlp.add_pipe("summ_selector", config={"sentences": 2, **config})
    doc = nlp(
        "The river flooded the old town centre on Monday night. "
        "The river flooded the old town centre on Monday. "
        "Farmers moved cattle, sheep and horses to higher ground. Rain fell."
    )
    assert doc._.summary.count("flooded") == doc._.summary.count("Farmers") == 1


@pytest.mark.parametrize(
    "setting",
    [{"rule": "x"}, {"weighting": "x"}, {"anaphora": "x"}, {"cutoff": 2}, {"chain_weight": -1}],
)
def test_bad_settings_are_named(setting):
    with pytest.raises(SummarizerError, match=next(iter(setting))):
        spacy.blank("en").add_pipe("summ_lsa", config=setting)
