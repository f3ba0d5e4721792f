"""The `summ_anaphora` component, on model-written text."""

import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_summ.pipeline.anaphora  # noqa: F401
from spacy_summ.analysis.anaphora.ranker import FORMAT, shipped_ranker
from spacy_summ.errors import SummarizerError
from spacy_summ.models.weights import network_arrays

TEXT = "Mary Jones met Peter Smith. He thanked her."
CHAINS = [["Mary Jones", "her"], ["Peter Smith", "He"]]


def texts(doc):
    return [[span.text for span in chain] for chain in doc._.anaphora_chains]


def with_resolver(nlp, name, **settings):
    nlp.add_pipe("summ_anaphora", config={"resolver": {"@misc": name, **settings}})
    return nlp


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.load("en_core_web_sm", exclude=["lemmatizer"])
    nlp.add_pipe("summ_anaphora")
    return nlp


def test_sets_chains_and_nothing_else(nlp):
    plain, doc = nlp(TEXT, disable=["summ_anaphora"]), nlp(TEXT)
    assert plain._.anaphora_chains is None
    assert texts(doc) == CHAINS
    assert doc.to_json() == plain.to_json()


def test_chains_survive_serialization(nlp):
    doc = nlp(TEXT)
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    assert texts(next(DocBin().from_bytes(data).get_docs(spacy.blank("en").vocab))) == CHAINS
    assert texts(pickle.loads(pickle.dumps(doc))) == CHAINS


def test_memory_zones(nlp):
    for name in ("Quorra Zeltmann", "Vibeke Ostrava", "Quorra Zeltmann"):
        with nlp.memory_zone():
            assert texts(nlp(f"{name} left\nthe WHO. She was tired.")) == [[name, "She"]]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes(method):
    if method == "fork" and sys.platform != "linux":
        pytest.skip("fork is safe on Linux only")
    script = f"""
import multiprocessing, spacy, spacy_summ.pipeline.anaphora
multiprocessing.set_start_method({method!r})
nlp = spacy.load("en_core_web_sm", exclude=["lemmatizer", "ner"])
nlp.add_pipe("summ_anaphora")
for doc in nlp.pipe([{TEXT!r}] * 2, n_process=2, batch_size=1):
    print([[span.text for span in chain] for chain in doc._.anaphora_chains])
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=200)
    assert output.splitlines() == [str(CHAINS)] * 2


def test_importing_the_factory_loads_no_analysis():
    script = "import sys, spacy_summ.pipeline.anaphora; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not [name for name in modules if name.startswith("spacy_summ.analysis")]


def test_own_weights_travel_with_the_pipeline(nlp, tmp_path):
    def resolved_by(pipeline):
        return texts(pipeline.get_pipe("summ_anaphora")(nlp(TEXT, disable=["summ_anaphora"])))

    arrays = network_arrays(shipped_ranker().network)
    weights = tmp_path / "never-links.bin"
    weights.write_bytes(FORMAT.dump({**arrays, "5.b": arrays["5.b"] - 1000}))
    own = with_resolver(spacy.blank("en"), "spacy_summ.BuiltinResolver.v1", path=str(weights))
    own.to_disk(tmp_path / "saved")
    weights.unlink()
    assert resolved_by(spacy.load(tmp_path / "saved")) == []
    assert resolved_by(pickle.loads(pickle.dumps(own))) == []
    assert (
        resolved_by(spacy.util.load_model_from_config(own.config).from_bytes(own.to_bytes())) == []
    )

    with_resolver(spacy.blank("en"), "spacy_summ.BuiltinResolver.v1").to_disk(tmp_path / "saved")
    assert resolved_by(spacy.load(tmp_path / "saved")) == CHAINS


@pytest.mark.parametrize("content", [None, b"", b"not weights", b"PK\x03\x04 cut short"])
def test_unreadable_weights(tmp_path, content):
    path = tmp_path / "weights.npz"
    if content is not None:
        path.write_bytes(content)
    nlp = with_resolver(spacy.blank("en"), "spacy_summ.BuiltinResolver.v1", path=str(path))
    with pytest.raises(SummarizerError, match="weights"):
        nlp(TEXT)


@pytest.mark.parametrize("settings", [{}, {"prefix": "mine"}])
def test_span_groups_need_no_parse(settings):
    nlp = with_resolver(spacy.blank("en"), "spacy_summ.SpanGroupResolver.v1", **settings)
    prefix = settings.get("prefix", "coref_clusters")
    doc = nlp.make_doc(TEXT)
    doc.spans[f"{prefix}_1"] = [doc[6:7], doc[3:5]]
    doc.spans[f"{prefix}_2"] = [doc[0:2], doc[8:9], doc[0:2]]
    doc.spans[f"{prefix}_3"] = [doc[2:3]]
    doc.spans[f"{prefix}_heads_1"] = [doc[1:2], doc[8:9]]
    assert texts(nlp(doc)) == CHAINS
    assert texts(nlp(TEXT)) == []


def test_coreferee_resolver_says_what_is_missing():
    nlp = with_resolver(spacy.blank("en"), "spacy_summ.CorefereeResolver.v1")
    with pytest.raises(SummarizerError, match=r"\.\[coreferee\]|add_pipe\('coreferee'\)"):
        nlp(TEXT)
