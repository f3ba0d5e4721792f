"""Extensions are global to a process: each test starts as if nothing had been registered."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.tokens import Doc, DocBin, Span

TEXT = "Anna Berg runs the mill. She said that it would close in May.\n\nThe town was surprised."
NAMES = {
    "summarizer": {"summary"},
    "summ_anaphora": {"anaphora_chains"},
    "summ_entity_grid": {"entity_grid", "coherence"},
    "summ_lsa": {"lsa_score"},
    "summ_discourse": {"discourse_tree"},
    "summ_topics": {"topics", "topic"},
}
PLACES = [(Span if n in ("lsa_score", "topic") else Doc, n) for own in NAMES.values() for n in own]


def registered():
    return {name for owner, name in PLACES if owner.has_extension(name)}


def forget():
    for owner, name in PLACES:
        if owner.has_extension(name):
            owner.remove_extension(name)


@pytest.fixture(autouse=True)
def fresh():
    before = [(owner, name, owner.get_extension(name)) for owner, name in PLACES]
    forget()
    yield
    forget()
    for owner, name, old in before:
        if old:
            owner.set_extension(name, **({"getter": old[2]} if old[2] else {"default": old[0]}))


def run(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    return done.stdout.split()


def test_making_a_pipeline_takes_only_our_own_names():
    code = f"""
import spacy
import srsly
from spacy.tokens import Doc, Span
spacy.blank("en")
for name in {[name for _, name in PLACES]}:
    Doc.set_extension(name, default=None), Span.set_extension(name, default=None)
print(Doc.has_extension("summ_query"), Span.has_extension("summ_score"))
"""
    assert run(code) == ["True", "True"]


@pytest.mark.heavy
def test_spawned_workers_have_the_extensions():
    code = f"""
import multiprocessing, spacy
nlp = spacy.blank("en")
nlp.add_pipe("summ_lsa"), nlp.add_pipe("summarizer", config={{"sentences": 1}})
multiprocessing.set_start_method("spawn")
(doc,) = nlp.pipe([{TEXT!r}], n_process=2)
print(doc._.summary == nlp({TEXT!r})._.summary, doc.spans["sentences"][0]._.lsa_score > 0)
"""
    assert run(code) == ["True", "True"]


@pytest.mark.parametrize("factory", NAMES)
def test_a_component_and_its_stored_docs_register_only_its_extensions(parser, factory):
    component = spacy.blank("en").add_pipe(factory)
    assert registered() == NAMES[factory]
    forget()
    doc = component(parser(TEXT))
    assert registered() == NAMES[factory]
    vocab = doc.vocab
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes(), doc.to_bytes()
    for read in (
        lambda: next(DocBin().from_bytes(stored[0]).get_docs(vocab)),
        lambda: Doc(vocab).from_bytes(stored[1]),
    ):
        forget()
        again = read()
        assert registered() == NAMES[factory]
        for name in NAMES[factory]:
            holder = again if Doc.has_extension(name) else again.spans["sentences"][0]
            assert holder._.get(name) is not None


@pytest.mark.parametrize("factory", ["summ_topics", "summ_anaphora"])
def test_a_pickled_doc_registers_its_extensions(factory):
    nlp = spacy.blank("en")
    resolver = {"resolver": {"@misc": "spacy_summ.SpanGroupResolver.v1"}}
    nlp.add_pipe(factory, config=resolver if factory == "summ_anaphora" else {})
    data = pickle.dumps(nlp(TEXT))
    forget()
    pickle.loads(data)
    assert registered() == NAMES[factory]


def test_the_users_own_extension_is_kept():
    Doc.set_extension("entity_grid", default="mine")
    Doc.set_extension("summary", default="none yet")
    nlp = spacy.blank("en")
    with pytest.warns(UserWarning, match="`doc._.entity_grid` was registered by other code"):
        nlp.add_pipe("summ_entity_grid")
    nlp.add_pipe("summarizer")
    doc = nlp.make_doc(TEXT)
    assert (doc._.entity_grid, doc._.summary) == ("mine", "none yet")


@pytest.mark.parametrize("storage", ["bin", "bytes", "pickle"])
def test_a_doc_stored_by_the_first_release_needs_no_component(storage):
    vocab, path = spacy.blank("en").vocab, Path(__file__).parents[1] / "fixtures/0.1.0/docs.spacy"
    (doc,) = DocBin().from_disk(path).get_docs(vocab)
    if storage != "bin":
        doc.spans["sentences"].attrs.update(version=1, tokens=len(doc))  # as 0.1 made its own
        data = doc.to_bytes() if storage == "bytes" else pickle.dumps(doc)
        forget()
        doc = Doc(vocab).from_bytes(data) if storage == "bytes" else pickle.loads(data)
    for owner, name in PLACES:
        assert (doc if owner is Doc else doc.spans["sentences"][1])._.get(name) is not None


@pytest.mark.parametrize(
    "data",
    [
        {"version": 1, "tokens": [1]},
        {"version": 1, "nodes": []},
        {"version": 1, "tokens": 3, "chains": []},
        {"name": "words", "attrs": {"version": 1, "tokens": 3}, "spans": []},
        {"name": ["sentences"], "attrs": {1: 2, "a": 3}, "spans": None},
        {"name": "sentences", "attrs": None, "spans": []},
        {"user_data_keys": 7},
    ],
)
def test_the_data_of_other_programs_registers_nothing(data):
    assert srsly.msgpack_loads(srsly.msgpack_dumps(data)) == data
    assert not registered()


@pytest.mark.parametrize("factory", [*NAMES, "summ_sentences", "summ_sections", "summ_keyphrases"])
def test_a_component_is_a_pipe_that_reports_errors_under_its_name(parser, factory):
    component, failed = spacy.blank("en").add_pipe(factory, name="ours"), []
    component = pickle.loads(pickle.dumps(component))
    assert isinstance(component, spacy.pipeline.Pipe) and component.name == "ours"
    if factory != "summarizer":
        component.set_error_handler(lambda name, *_: failed.append(name))
        assert len(list(component.pipe([parser(TEXT), None], batch_size=1))) == 1
        assert failed == ["ours"]
