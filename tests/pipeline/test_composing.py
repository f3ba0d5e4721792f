"""A component with default settings changes no later summary; a configured one counts."""

import warnings

import pytest
import spacy
from commands import TEXTS
from spacy.tokens import Doc, DocBin

from spacy_summ import summarize
from spacy_summ.analysis.discourse import discourse
from spacy_summ.analysis.entities import reading
from spacy_summ.text.arrays import text_arrays

TEXT = f"# Flood\n\n{TEXTS[0][:900]}\n\n# Repairs\n\n{TEXTS[1][:600]}"
COMPONENTS = ["summ_sentences", "summ_sections", "summ_anaphora", "summ_entity_grid"]
COMPONENTS += ["summ_lsa", "summ_discourse", "summ_topics", "summ_salience"]
BLANK = spacy.blank("en")
METHODS = {
    "coverage": "coverage",
    "lsa": {"@misc": "spacy_summ.Lsa.v1", "rule": "gong-liu", "anaphora": "addition"},
    "entity-path": {"@misc": "spacy_summ.EntityPath.v1", "candidates": 8},
    "runner": {"@misc": "spacy_summ.Runner.v1", "topics": 3},
}


@pytest.fixture(scope="module")
def parsed(parser):
    return parser(TEXT)


def component(name, **config):
    return BLANK.create_pipe(name, config=config)


def stored(doc):
    return next(DocBin(docs=[doc], store_user_data=True).get_docs(doc.vocab))


@pytest.fixture(scope="module")
def annotated(parsed):
    """The Doc after each component alone, and read back after all of them."""
    docs, everything = {}, parsed.copy()
    for name in COMPONENTS:
        pipe = component(name)
        docs[name], everything = pipe(parsed.copy()), pipe(everything)
    return {**docs, "all": stored(everything)}


@pytest.mark.parametrize("method", METHODS)
def test_default_components_change_no_summary(parsed, annotated, method):
    summarizer = component("summarizer", method=METHODS[method], words=70)
    wanted = summarizer(parsed.copy())._.summary
    found = {name: summarizer(doc.copy())._.summary for name, doc in annotated.items()}
    assert found == dict.fromkeys(annotated, wanted)


@pytest.mark.parametrize("settings", [{"rule": "gong-liu"}, {"weighting": "tf-isf", "cutoff": 0.9}])
def test_a_configured_lsa_counts(parsed, settings):
    method = spacy.registry.misc.get("spacy_summ.Lsa.v1")(**settings)
    doc = stored(component("summ_lsa", **settings)(parsed.copy()))
    found = summarize(doc, method="lsa", sentences=3).scores
    assert found == summarize(parsed, method=method, sentences=3).scores
    assert found != summarize(parsed, method="lsa", sentences=3).scores


@pytest.mark.parametrize("earlier", ["summ_sentences", "summ_discourse"])
def test_configured_topics_count(parsed, annotated, earlier):
    doc = component("summ_topics", topics=2)(annotated[earlier].copy())
    method = spacy.registry.misc.get("spacy_summ.Runner.v1")(topics=2)
    found = summarize(doc, method="runner", words=70).scores
    assert found == summarize(parsed, method=method, words=70).scores
    assert found != summarize(parsed, method="runner", words=70).scores


def test_a_stored_grid_is_used_until_the_chains_change(annotated, monkeypatch):
    doc, read = stored(annotated["summ_entity_grid"]), []
    original = reading.read_grid
    monkeypatch.setattr(reading, "read_grid", lambda *given: read.append(1) or original(*given))
    before = reading.entity_grid(doc, text_arrays(doc))
    assert not read
    doc.spans["coref_clusters_1"] = [doc[5:6], doc[40:41]]
    component("summ_anaphora", resolver={"@misc": "spacy_summ.SpanGroupResolver.v1"})(doc)
    assert reading.entity_grid(doc, text_arrays(doc)).to_dict() != before.to_dict()


def test_a_default_tree_gives_way_to_sections_set_later(parsed, annotated):
    trees = []
    for doc in (annotated["summ_discourse"].copy(), parsed.copy()):
        middle = list(doc.sents)[4].start
        doc.spans["sections"] = [doc[:middle], doc[middle:]]
        trees.append(discourse(doc).tree.nested())
    assert trees[0] == trees[1] != discourse(parsed).tree.nested()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("order", [1, -1])
def test_annotations_of_one_part_of_a_joined_doc_are_made_again(
    parser, parsed, annotated, method, order
):
    other = parser("Falcons hunt pigeons over the city. Falcons nest on the cathedral.")
    summarizer = component("summarizer", method=METHODS[method], words=70)
    with warnings.catch_warnings(action="ignore"):  # spaCy says what it drops
        joined = Doc.from_docs(
            [summarizer(annotated["all"].copy()), other][::order], exclude=["tensor"]
        )
    plain = summarizer(Doc.from_docs([parsed, other][::order], exclude=["tensor"]))
    assert summarizer(joined)._.summary == plain._.summary
    assert sum("Falcons" in span.text for span in joined.spans["sentences"]) == 2
    assert joined._.discourse_tree is joined._.entity_grid is joined._.topics is None


def test_sentences_that_the_user_filtered_are_kept():
    doc = component("summ_sentences")(BLANK(TEXTS[0]))
    doc.spans["sentences"] = list(doc.spans["sentences"])[-1:]
    assert summarize(doc, sentences=2).text == doc.spans["sentences"][0].text
