"""Every release opens the pipelines and Docs that earlier ones saved.

`fixtures/make_release.py` calls `save` with each release. Never change what it stored.
"""

import json
import shutil
import zlib

import pytest
import spacy
import srsly
from commands import TEXTS
from releases import FIXTURES, unpack
from spacy.tokens import DocBin
from spacy.training import Example

from spacy_summ import SummarizerError, collect

COMPONENTS = {
    "summ_sentences": {},
    "summ_sections": {},
    "summ_anaphora": {},
    "summ_entity_grid": {},
    "summ_discourse": {"model": {"width": 4, "hidden": 4, "rows": 16}},
    "summ_topics": {"topics": 2},
    "summ_salience": {},
    "summ_lsa": {},
    "summ_selector": {"score": "lsa_score", "sentences": 2, "attr": "brief", "spans_key": "brief"},
    "summarizer": {"words": 60},
}


def results(doc):
    """All that the components set, as plain data."""
    sentences = doc.spans["sentences"]
    return {
        "summaries": [doc._.summary, doc._.brief],
        "spans": {
            key: [[span.start, span.end, span.label_] for span in doc.spans[key]]
            for key in ("documents", "sentences", "sections", "edus", "summary", "brief")
        },
        "chains": [[mention.text for mention in chain] for chain in doc._.anaphora_chains],
        "grid": doc._.entity_grid.to_dict(),
        "coherence": doc._.coherence,
        "tree": doc._.discourse_tree,
        "topics": doc._.topics,
        "sentences": [[span._.lsa_score, span._.topic] for span in sentences],
    }


def saved_doc(folder, nlp):
    (doc,) = DocBin().from_disk(folder / "docs.spacy").get_docs(nlp.vocab)
    return doc


def saved_results(folder):
    return json.loads((folder / "results.json").read_text())


@pytest.fixture(params=["0.1.0", "0.2.0"])
def folder(request, tmp_path):
    if request.param == "0.1.0":
        return FIXTURES / "0.1.0"
    return unpack(request.param, tmp_path) / "components"


def test_a_saved_doc_has_its_results(folder):
    now = results(saved_doc(folder, spacy.load(folder / "pipeline")))
    assert json.loads(json.dumps(now)) == saved_results(folder)


def test_a_saved_pipeline_runs_with_its_own_settings_and_weights(folder):
    nlp = spacy.load(folder / "pipeline")
    doc = saved_doc(folder, nlp)  # for its parse
    doc.user_data.clear()
    for key in set(doc.spans) - {"documents"}:
        del doc.spans[key]
    now = results(nlp(doc))
    assert all(now.values())
    assert 0 < len(doc._.summary.split()) <= 60 and len(doc.spans["brief"]) == 2
    assert nlp.get_pipe("summ_discourse").labels == ("NN:joint", "NS:elaboration")
    # On a Doc, 0.1.0 showed the model's own words, and 0.2.0 those that tell its topics apart.
    shown = nlp.get_pipe("summ_topics").fitted.top_words(), [t["words"] for t in now["topics"]]
    assert [topic["words"] for topic in saved_results(folder)["topics"]] in shown


@pytest.mark.parametrize("name", ["summarizer", "summ_salience", "summ_discourse", "summ_topics"])
def test_a_newer_format_is_refused(tmp_path, name):
    shutil.copytree(FIXTURES / "0.1.0" / "pipeline", tmp_path / "newer")
    (file,) = (tmp_path / "newer" / name).iterdir()
    decode, encode = (
        (zlib.decompress, zlib.compress) if name == "summ_discourse" else (bytes, bytes)
    )
    saved = srsly.msgpack_loads(decode(file.read_bytes()))
    file.write_bytes(encode(srsly.msgpack_dumps({**saved, "version": 1000})))
    with pytest.raises(SummarizerError, match="spacy-summ"):
        spacy.load(tmp_path / "newer")


def save(folder):
    from spacy_summ.analysis.discourse.parser import DiscourseParser

    spacy.util.fix_random_seed(0)
    nlp, parser = spacy.blank("en"), spacy.load("en_core_web_sm")
    for name, config in COMPONENTS.items():
        nlp.add_pipe(name, config=config)
    doc = parser(collect(parser, TEXTS[:1]))
    (doc,) = DocBin(docs=[doc], store_user_data=True).get_docs(nlp.vocab)
    nlp.get_pipe("summ_topics").initialize(lambda: [Example(doc, doc)])
    # Random and tiny: the shipped discourse weights would take most of a megabyte.
    discourse = nlp.get_pipe("summ_discourse")
    tiny = DiscourseParser.untrained(discourse.model.attrs["sizes"], ["NN:joint", "NS:elaboration"])
    discourse.from_bytes(tiny.to_bytes())

    folder.mkdir(parents=True)
    nlp.to_disk(folder / "pipeline")
    DocBin(docs=[nlp(doc)], store_user_data=True).to_disk(folder / "docs.spacy")
    (folder / "results.json").write_text(json.dumps(results(doc)) + "\n")
