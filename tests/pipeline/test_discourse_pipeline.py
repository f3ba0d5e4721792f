"""`summ_discourse` and `summ_topics` as users add, train and save them."""

import json
import pickle

import numpy as np
import pytest
import spacy
from commands import ROOT, TEXTS
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.training import Example

from spacy_summ import SummarizerError, collect
from spacy_summ.analysis.discourse import Tree
from spacy_summ.analysis.topics.assignment import node_importance, simple_subtrees, smoothed
from spacy_summ.training.discourse import read_examples, with_gold

SENTENCE = "Although sales fell sharply, the company raised its dividend to reward investors."
THEMES = [
    "The orchard grows apples, pears and plums for the fruit market.",
    "The bank lends money and charges interest on each mortgage loan.",
]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    for name in ("summ_sections", "summ_discourse", "summ_topics"):
        nlp.add_pipe(name)
    return nlp


def results(doc):
    edus = [(edu.start, edu.end, edu.label_, edu._.topic) for edu in doc.spans["edus"]]
    return edus, doc._.discourse_tree, doc._.topics


def task_from(doc, name="a"):
    edus = [[edu.start_char, edu.end_char] for edu in doc.spans["edus"]]
    return {"id": name, "documents": [{"text": doc.text}], "edus": edus, "tree": results(doc)[1]}


def test_the_shipped_weights_find_a_concession_and_a_purpose(nlp):
    doc = nlp(SENTENCE)
    assert [(edu.text, edu.label_) for edu in doc.spans["edus"]] == [
        ("Although sales fell sharply,", "satellite"),
        ("the company raised its dividend", "nucleus"),
        ("to reward investors.", "satellite"),
    ]
    nodes = Tree.from_nested(doc._.discourse_tree).nodes
    assert {node[3:] for node in nodes} == {("SN", "adversative"), ("NS", "purpose")}


@pytest.mark.parametrize("text", ["", " \n", "Hi", "?!", "\n# A\n\n1 | 2\n\n- b\n", TEXTS[0]])
def test_edus_cover_all_the_text(nlp, text):
    doc = nlp(text)
    edus = doc.spans["edus"]
    assert "".join("".join(edu.text for edu in edus).split()) == "".join(text.split())
    assert all(edu._.topic in range(len(doc._.topics)) for edu in edus)
    assert len(Tree.from_nested(doc._.discourse_tree)) == len(edus) if edus else not text.strip()


def test_each_document_and_section_is_a_subtree(nlp):
    doc = nlp(collect(nlp, [f"# One\n\n{TEXTS[0]}\n\n# Two\n\n{TEXTS[1]}", TEXTS[2]]))
    starts = np.array([edu.start for edu in doc.spans["edus"]])
    spans = {(node.start, node.end) for node in Tree.from_nested(doc._.discourse_tree).nodes}
    assert len(doc.spans["sections"]) == 3
    for part in (*doc.spans["sections"], *doc.spans["documents"]):
        assert tuple(starts.searchsorted([part.start, part.end])) in spans


def test_results_survive_saving_pickling_and_processes(nlp, tmp_path):
    doc = nlp(TEXTS[0])
    wanted = results(doc)
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    assert results(next(DocBin().from_bytes(data).get_docs(spacy.blank("en").vocab))) == wanted
    assert results(pickle.loads(pickle.dumps(doc))) == wanted
    assert results(next(iter(list(nlp.pipe(TEXTS[:2], n_process=2))))) == wanted
    with nlp.memory_zone():
        assert results(nlp(TEXTS[0])) == wanted
    copied = pickle.loads(pickle.dumps(nlp.get_pipe("summ_discourse")))
    assert results(copied(doc.copy())) == wanted
    nlp.to_disk(tmp_path)
    assert results(spacy.load(tmp_path)(TEXTS[0])) == wanted


def test_a_pipeline_without_a_parser_is_told_what_to_install():
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_discourse")
    with pytest.raises(SummarizerError, match="spacy download en_core_web_sm"):
        nlp(SENTENCE)


def test_spacy_train_learns_its_examples_and_their_labels(nlp, tmp_path):
    tasks = [task_from(nlp(text[:700]), str(i)) for i, text in enumerate(TEXTS[:2])]
    path = tmp_path / "tasks.jsonl"
    path.write_text("\n".join(map(json.dumps, tasks)).replace("elaboration", "detail-extra"))
    overrides = {"paths.train": str(path), "paths.dev": str(path), "training.dropout": 0.0}
    overrides |= {"training.max_steps": 150, "training.eval_frequency": 150}
    overrides["components.summ_discourse.model.rows"] = 2048
    train(ROOT / "configs" / "discourse.cfg", tmp_path, overrides=overrides)
    trained = spacy.load(tmp_path / "model-last")
    assert "NS:detail" in trained.get_pipe("summ_discourse").labels
    scores = trained.evaluate(read_examples(trained, map(json.loads, path.read_text().split("\n"))))
    assert min(scores[name] for name in ("edu_f", "rst_span_f", "rst_relation_f")) > 0.8


@pytest.mark.parametrize(
    "change", [{"edus": None}, {"edus": [[9, 20]]}, {"edus": [[0, 5], [900, 901]]}, {"tree": 0}]
)
def test_bad_annotations_name_their_task(nlp, change):
    with pytest.raises(SummarizerError, match="Task 'a'"):
        with_gold(nlp.make_doc(SENTENCE), task_from(nlp(SENTENCE)) | change)


def test_node_importance_follows_the_papers_formula():
    tree = Tree.of([(0, 1, 3, "SN", "context"), (1, 2, 3, "NS", "purpose")])
    wanted = [0.5 * 2 / 3 + 0.3, 0.5 / 3 + 0.3 + 0.2, 0.5 / 3]
    assert node_importance(tree, np.zeros(3, dtype=int)) == pytest.approx(wanted)
    deeper = Tree.of([(0, 3, 4, "NN", "joint"), *tree.nodes])
    assert node_importance(deeper, np.array([0, 0, 0, 1]))[:3] == pytest.approx(wanted)


def test_simple_subtrees_end_where_two_branches_meet():
    places = [(0, 2, 5), (0, 1, 2), (2, 3, 5), (3, 4, 5)]
    tree, apart, same = Tree.of((*p, "NN", "joint") for p in places), np.arange(5), np.zeros(5)
    assert simple_subtrees(tree, apart, same).tolist() == [0, 0, 1, 1, 1]
    assert simple_subtrees(tree, same, same).tolist() == [0] * 5
    assert simple_subtrees(tree, apart, apart // 4).tolist() == [0, 0, 1, 1, 2]


def test_the_two_smoothings_can_disagree():
    score, block = np.array([[0.5, 0.4], [0.0, 0.4]]), np.zeros(2, dtype=int)
    found = [smoothed(score, block, np.array([1, 0.5]), way)[0] for way in ("dominant", "vector")]
    assert np.array(found) == pytest.approx(np.array([[0.5, 0.2], [0.5, 0.6]]))


def test_smoothing_gives_a_sentence_one_topic(nlp):
    doc = nlp(" ".join(TEXTS))
    assert len({edu._.topic for edu in doc.spans["edus"]}) > 1
    for sentence in doc.spans["sentences"]:
        inside = [edu for edu in doc.spans["edus"] if sentence.start <= edu.start < sentence.end]
        assert {edu._.topic for edu in inside} == {sentence._.topic}


def test_topics_fitted_on_a_corpus_are_saved_with_the_pipeline(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_topics", config={"topics": 2})
    nlp.initialize(lambda: [Example(nlp.make_doc(t), nlp.make_doc(t)) for t in THEMES * 5])
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)("We picked plums. The loan was repaid. So it was.")
    fruit, bank, rest = (doc._.topics[s._.topic]["words"] for s in doc.spans["sentences"])
    assert "orchard" in fruit[:7] and "mortgage" in bank[:7] and rest == bank


def test_without_a_corpus_each_doc_gets_its_own_topics():
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_topics", config={"topics": 2})
    nlp.initialize()
    doc = nlp("\n\n".join(THEMES * 3))
    assert [span._.topic for span in doc.spans["sentences"]] in ([0, 1] * 3, [1, 0] * 3)
    assert sum(topic["importance"] for topic in doc._.topics) == pytest.approx(1)
    assert nlp.make_doc("Not yet.")._.topics is None


@pytest.mark.parametrize("config", [{"topics": 0}, {"smoothing": "much"}])
def test_bad_topic_settings_are_refused(config):
    with pytest.raises(SummarizerError):
        spacy.blank("en").add_pipe("summ_topics", config=config)
