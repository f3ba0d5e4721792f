"""The related-work method: its scorers, quotas, order and rewriting."""

import pickle
import random
import re
from collections import Counter

import numpy as np
import pytest
import spacy
from commands import ROOT
from spacy.tokens import DocBin

from spacy_summ import SummarizerError, collect, summarize
from spacy_summ.lang.profile import blank
from spacy_summ.papers import draft, read_papers
from spacy_summ.papers.citations.library import Library
from spacy_summ.papers.citations.network import FORMAT, build_network, load_network, network_bytes
from spacy_summ.papers.citations.scorers import jaccard, make_cnn, make_embeddings
from spacy_summ.papers.related_work import PapersLeftOut, make_related_work
from spacy_summ.structure.cleaning import repaired

FOLDER = ROOT / "assets" / "papers"
PAPERS = read_papers(sorted(FOLDER.glob("*.txt")), FOLDER / "refs.bib")
LINDQVIST, OKAFOR, RAHMAN, BERG = PAPERS
ANIMALS = {
    "id": "animals",
    "authors": ["Ada Berg"],
    "year": 2001,
    "text": "Otters dive for clams in cold rivers every single day. "
    "Falcons hunt pigeons above the tall towers of cities. "
    "Beetles roll dung across the dry plains at night.",
}


def section(papers, **options):
    return summarize(papers, method=options.pop("method", "related-work"), **options)


def cited_by(*citations):
    return {**ANIMALS, "citations": [{"text": t, "citation_count": n} for t, n in citations]}


def scores(scorer, paper, nlp=None):
    return scorer(Library(collect(nlp or blank("en"), paper)))


def test_jaccard_is_the_papers_formula():
    # Two shared terms, each in one sentence of three; the union is 7 + 3 - 2 content terms.
    found = scores(jaccard, cited_by(("Otters eat clams.", 0)))
    assert found == pytest.approx([2 * 2 ** np.log(3) / 8, 0, 0])


@pytest.mark.parametrize("famous", [0, 1])
def test_a_much_cited_paper_counts_for_more(famous):
    paper = cited_by(("Falcons hunt.", 500 * (famous == 0)), ("Beetles roll.", 500 * famous))
    assert scores(jaccard, paper).argmax() == 1 + famous


def test_embeddings_find_a_sentence_without_shared_words():
    nlp = spacy.blank("en")
    for axis, words in enumerate([("otters",), ("falcons", "raptors"), ("beetles",)]):
        for word in words:
            nlp.vocab.set_vector(word, np.eye(3, dtype="float32")[axis])
    assert scores(make_embeddings(), cited_by(("On raptors.", 0)), nlp) == pytest.approx([0, 1, 0])
    with pytest.raises(SummarizerError, match="needs word vectors"):
        scores(make_embeddings(), ANIMALS)


@pytest.mark.parametrize("method", ["related-work", "citation-summary"])
@pytest.mark.parametrize("scene", ["Falcons hunt pigeons", "Beetles roll dung"])
def test_one_paper_is_summarized_by_its_citations(method, scene):
    paper = cited_by((f"{scene}, as Berg (2001) found.", 3), (f"{scene} a lot (Berg, 2001).", 1))
    assert section(paper, method=method, sentences=1).text.startswith(scene)


def test_damaged_weights_and_unknown_names_are_refused(tmp_path):
    (tmp_path / "weights").write_bytes(b"not weights")
    with pytest.raises(SummarizerError, match="damaged"):
        scores(make_cnn(path=str(tmp_path / "weights")), ANIMALS)
    with pytest.raises(SummarizerError, match="Unknown target"):
        make_cnn(target="bleu")
    with pytest.raises(SummarizerError, match="Unknown scorer"):
        make_related_work("best")


def test_papers_that_cite_each_other_supply_citations():
    numbered = {
        "text": "We tag old texts for fun. Meetings have been summarized by decisions [2].\n\n"
        f"References\n[1] A. Nobody. Other things.\n[2] S. Rahman. {RAHMAN['title']}. 2020."
    }
    papers = Library(collect(blank("en"), [*PAPERS, numbered])).papers
    assert [len(paper.citations) for paper in papers] == [0, 1, 1, 0, 0]
    assert papers[1].citations[0].text.startswith("Okafor (2019) made")
    assert papers[2].citation_count == 1


@pytest.mark.parametrize("solver", ["search", "ilp"])
@pytest.mark.parametrize("words", random.Random(0).sample(range(60, 260), 6))
def test_equal_shares_within_the_budget(words, solver):
    summary = section(PAPERS[:3], words=words, solver=solver)
    counts = Counter(sentence.document for sentence in summary.sentences)
    assert len(counts) == 3 and max(counts.values()) - min(counts.values()) <= 1
    assert words - 30 <= len(summary.text.split()) <= words


@pytest.mark.parametrize(("unit", "amount"), [("chars", 700), ("bytes", 700), ("sentences", 7)])
def test_other_budgets(unit, amount):
    summary = section(PAPERS, **{unit: amount})
    size = {"chars": len(summary.text), "bytes": len(summary.text.encode())}
    assert size[unit] <= amount if unit in size else len(summary.sentences) == amount


def test_nothing_of_the_papers_own_voice_is_left():
    text = section(PAPERS, words=2000).text
    assert not re.search(r"(?i)\b(we|our|this paper|table|figure|section|marsh)\b|[=\[]", text)
    assert "three times faster by learning" not in text  # Lindqvist's sentence about Okafor


def test_a_citing_sentence_is_never_copied():
    sentence = "Falcons hunt pigeons above the tall towers of cities."
    assert "Falcons" not in section(cited_by((sentence, 9)), words=100).text


def test_topics_make_paragraphs_and_the_most_cited_comes_first():
    mixed = [OKAFOR, RAHMAN, LINDQVIST, {**BERG, "citation_count": 80}]
    paragraphs = section(mixed, sentences=4).text.split("\n\n")
    names = [re.findall("Okafor|Rahman|Lindqvist|Müller", part) for part in paragraphs]
    assert names == [["Müller", "Rahman"], ["Okafor", "Lindqvist"]]
    plain = section(mixed, sentences=4, method=make_related_work(topics=False))
    assert [s.document for s in plain.sentences] == [paper["id"] for paper in mixed]
    assert "\n" not in plain.text


def test_the_pipelines_own_topics_are_used():
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_topics", config={"topics": 1})
    assert "\n" not in draft(PAPERS, nlp).text and "\n" in draft(PAPERS).text


def test_the_query_steers_the_choice():
    assert "Otters" in section(ANIMALS, sentences=1, query="otters and clams").text
    assert "Beetles" in section(ANIMALS, sentences=1, query="dung beetles").text


@pytest.mark.parametrize("words", [1, 8, 30, 45])
def test_a_warning_names_the_papers_left_out(words):
    with pytest.warns(PapersLeftOut) as caught:
        found = draft(PAPERS, words=words)
    assert 0 < len(found.text.split()) <= words and not re.search(r"\bWe\b", found.text)
    assert found.left_out and all(name in str(caught[0].message) for name in found.left_out)


def test_a_duplicate_is_cited_once():
    found = draft([OKAFOR, {"id": "copy", "text": OKAFOR["text"]}, RAHMAN])
    assert found.text.count("Okafor (2019)") == 1 and not found.left_out


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, "“Paper 1” (n.d.) proposes"),
        ({"title": "Old Norse tagging", "year": 2001}, "“Old Norse tagging” (2001) proposes"),
        ({"id": "berg-2001.pdf", "authors": ["Ada Berg"]}, "Berg (2001) proposes"),
        ({"id": "arxiv-2001.01234.pdf", "authors": ["Ada Berg"]}, "Berg (n.d.) proposes"),
        ({"authors": "Ada Berg, Li Wei"}, "Berg and Wei (n.d.) propose a"),
        ({"cite_as": "Berg et al., 2001"}, "Berg et al. (2001) propose a"),
    ],
)
def test_missing_fields(fields, expected):
    text = "We propose a fast tagger for the prose of the sagas."
    assert section({"text": text, **fields}).text.startswith(expected)


def test_a_paper_with_no_usable_sentence_is_still_cited():
    paper = {"text": "The scores are in Table 1.", "authors": ["Ada Berg"], "year": 2001}
    assert section(paper).text == "See also Berg (2001)."
    assert section({**paper, "title": "Sagas"}).text == "Berg (2001) presents “Sagas”."


def test_papers_cited_alike_get_letters():
    text = section([{**ANIMALS, "title": "A"}, {**BERG, "authors": ["A Berg"], "year": 2001}]).text
    assert "2001a" in text and "2001b" in text


def test_another_language_is_cited_without_rewriting():
    paper = {"text": "Wir stellen einen neuen Parser für alte Texte vor.", "cite_as": "Kay, 2001"}
    assert section(paper, lang="de").text.endswith("Texte vor (Kay, 2001).")


@pytest.mark.parametrize("nlp", [None, blank("en")])
def test_a_bad_limit_is_named(nlp):
    with pytest.raises(SummarizerError, match="max_chars must be a number"):
        draft(ANIMALS, nlp, max_chars=None)


def test_a_bad_field_is_named():
    with pytest.raises(SummarizerError, match="'animals': 'citation_count'"):
        section({**ANIMALS, "citation_count": "many"})


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("The authors build a parser with a beam of changing width.", "builds a parser with"),
        ("The authors build a parser for Czech with a changing beam.", "proposes a dependency"),
        (
            "The authors build a parser that is 12 times faster than others.",
            "proposes a dependency",
        ),
        ("", "proposes a dependency"),
    ],
)
def test_a_models_rewrite_is_used_only_if_it_is_faithful(written, expected):
    method = make_related_work(rewriter=lambda sentences: written)
    assert section(OKAFOR, method=method).text.startswith(f"Okafor (2019) {expected}")


def test_as_a_component():
    nlp = spacy.blank("en")
    scorer = {"@misc": "spacy_summ.CitationJaccard.v1"}
    method = {"@misc": "spacy_summ.RelatedWork.v1", "scorer": scorer}
    nlp.add_pipe("summarizer", config={"method": method, "words": 120})
    nlp = pickle.loads(pickle.dumps(nlp))
    (saved,) = DocBin(docs=[collect(nlp, PAPERS)]).get_docs(nlp.vocab)
    expected = section(PAPERS, method=make_related_work("jaccard"), words=120)
    assert nlp(saved)._.summary == expected.text


@pytest.mark.parametrize("method", ["related-work", "citation-summary"])
def test_every_query_says_whether_it_matched(method):
    abstract = "We study how beetles move dung at night. " * 5
    for query, matched in [
        (None, None),
        ("Who rolls dung?", True),
        (abstract, True),
        ("tax", False),
    ]:
        found = section(ANIMALS, method=method, sentences=1, query=query)
        assert found.matched is matched and (not matched or "Beetles" in found.text)


@pytest.mark.parametrize("method", ["related-work", "citation-summary"])
def test_split_words_are_mended_and_garbled_formulas_left_out(method):
    text = (
        "We propose a protocol that finds a node in O(log 2 ) ⌈ b N⌉ steps for all nodes. "
        "We propose a member ship protocol with a gossi per on every node of the network. "
        "The gossiper is small."
    )
    found = section({**ANIMALS, "text": text}, method=method, words=20, query="protocol").text
    assert "a membership protocol with a gossiper on" in found and "log" not in found


@pytest.mark.parametrize(
    ("claim", "opening"),
    [
        ("We present Holt, a small tool for wardens on rivers.", "Wei (2014) presents Holt"),
        ("Holt is a small tool for wardens on cold rivers.", "Holt is a small tool"),
    ],
)
def test_an_account_opens_with_the_abstracts_first_claim(claim, opening):
    detail = "We briefly describe finding otter nests from otter tracks in snow."
    paper = {
        "title": "Holt: Finding Otter Nests",
        "cite_as": "Wei, 2014",
        "text": f"{claim} {detail}",
    }
    assert draft(paper, sentences=1).text.startswith(opening)


def test_a_word_too_rare_for_the_lists_is_closed_at_a_line_end():
    text = (
        "We reimple-\nment the parame-\nterization of a holtserver-\nbased finder of otter nests."
    )
    assert "reimplement the parameterization of a holtserver-based" in repaired(text)


def test_released_weights_predict_what_they_did():
    network = load_network((ROOT / "tests/fixtures/0.1.0/citations.msgpack").read_bytes())
    features = np.random.default_rng(0).random((4, 34), dtype="float32")
    expected = [0.65042, 0.52885, 0.45606, 0.65132]
    assert network.predict(features)[:, 5] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", ["RelatedWork", "CitationSummary"])
def test_a_saved_pipeline_holds_its_weights(tmp_path, name):
    network = build_network().initialize()
    network.layers[0].set_param("W", -np.eye(34, dtype="float32")[[22] * 9])
    (tmp_path / "own.bin").write_bytes(network_bytes(network))
    scorer = {"@misc": "spacy_summ.CitationCNN.v1", "path": str(tmp_path / "own.bin")}
    nlp = spacy.blank("en")
    method = {"@misc": f"spacy_summ.{name}.v1", "scorer": scorer}
    expected = nlp.add_pipe("summarizer", config={"method": method}).to_bytes()
    nlp.to_disk(tmp_path / "nlp")
    (tmp_path / "own.bin").unlink()
    loaded = spacy.load(tmp_path / "nlp")
    assert loaded.get_pipe("summarizer").to_bytes() == expected and loaded(OKAFOR["text"])._.summary
    assert network_bytes(network) in expected and make_related_work().to_bytes() == FORMAT.read()
