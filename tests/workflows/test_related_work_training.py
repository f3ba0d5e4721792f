"""Converting CL-SciSumm, training the scorer and the rewriter, and comparing with baselines."""

import json

import pytest
from commands import ROOT, output

from scripts.convert.scisumm import convert
from scripts.figures import related_work as related
from scripts.train import citations, rewriting
from spacy_summ import SummarizerError, collect
from spacy_summ.lang.profile import blank
from spacy_summ.papers import read_papers
from spacy_summ.papers.citations.library import Library
from spacy_summ.papers.citations.scorers import make_cnn, make_embeddings

FOLDER = ROOT / "assets" / "papers"
PAPERS = read_papers(sorted(FOLDER.glob("*.txt")), FOLDER / "refs.bib")
XML = """<PAPER><S sid="0">Tagging Sagas</S>
<ABSTRACT><S sid ="1" ssid = "1">We tag &amp;quot;sagas&amp;quot;.</S></ABSTRACT>
<SECTION title="Introduction" number = "1"><S sid="2">Sagas are old.</S><S sid="3">R & D.</S>
</SECTION></PAPER>"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def task_file(path, tasks):
    path.write_text("".join(json.dumps(task) + "\n" for task in tasks))
    return str(path)


def cited(number):
    paper = {"id": number, "title": "Sagas", "abstract": "We tag Norse.", "cite_as": "Berg, 2001"}
    texts = [
        "Recently, Berg (2001) proposes a tagger for the old prose of Norse [3].",
        "Berg (2001) proposes a tagger for the old prose of Czech writers.",
        "Wei (2001) proposes a parser for the old prose of the north.",
        "Taggers for old prose have been proposed many times (Berg, 2001).",
    ]
    return {"id": number, "documents": [{**paper, "citations": texts}]}


def test_both_layouts_of_scisumm(tmp_path):
    citing = {
        "citing_paper_id": "C04-1",
        "clean_text": "A (Berg, 1999).",
        "citing_paper_authority": 4,
    }
    write(
        tmp_path,
        {
            "2018/C00-1/Reference_XML/C00-1.xml": XML,
            "2018/C00-1/summary/C00-1.human.txt": "They tag\nsagas.",
            "2018/C00-1/summary/C00-1.community.txt": '<S sid ="2">Sagas are old.</S\n',
            "2018/C00-1/annotation/C00-1.ann.txt": "Citing Article:  C02-5.xml | Citation Text: "
            '<S sid ="9">Wei et al.</S><S sid ="10">(2000) tag.</S> | Reference Offset: [2]',
            "Task1/P99-2/Reference_XML/P99-2.xml": XML,
            "Task1/P99-2/citing_sentences.json": json.dumps([citing, {**citing, "clean_text": ""}]),
            "Task2/P99-2/Reference_XML/P99-2.xml": XML,
            "Task2/P99-2/summary/P99-2.scisummnet_human.txt": "Tagging Sagas\nWe tag.",
        },
    )
    first, second = convert(tmp_path)
    (paper,) = first["documents"]
    assert (first["id"], first["references"]) == ("cl:C00-1", ["They tag sagas."])
    assert first["cited_spans"] == ["Sagas are old."] and paper["cite_as"] == "Wei et al., 2000"
    assert (paper["abstract"], paper["text"]) == ('We tag "sagas".', "Sagas are old. R & D.")
    assert (second["id"], second["references"]) == ("net:P99-2", ["We tag."])
    assert [c["citation_count"] for c in second["documents"][0]["citations"]] == [4]
    write(tmp_path, {"2018/C00-1/Reference_XML/C00-1.xml": XML[:90]})
    with pytest.raises(SummarizerError, match="C00-1.xml .* cut short"):
        list(convert(tmp_path))


def test_the_network_learns_its_targets(tmp_path):
    wanted = "The predictor is a small network that shares its features with the parser."
    paper = {**PAPERS[1], "citations": ["A small network shares features."]}
    task = {"id": "a", "documents": [paper], "references": [wanted], "cited_spans": [wanted]}
    weights = tmp_path / "weights.msgpack"
    citations.main([task_file(tmp_path / "t.jsonl", [task]), str(weights), "--epochs", "60"])
    found = Library(collect(blank("en"), paper))
    best = make_cnn("human", "rouge2", str(weights))(found).argmax()
    assert found.text.sentences[best].text == wanted


def test_pairs_are_faithful_sentences_about_the_papers_own_authors(tmp_path):
    tasks = task_file(tmp_path / "t.jsonl", [cited(1), cited(1), cited(2)])
    (paper,) = rewriting.papers_in([tasks], [task_file(tmp_path / "test.jsonl", [cited(2)])])
    target = "The authors propose a tagger for the old prose of Norse."
    assert rewriting.pairs(paper) == [("cite: Sagas. We tag Norse.", target)]


def test_the_comparison_with_the_baselines(tmp_path, capsys):
    titles = f"(Okafor, 2019) {PAPERS[1]['title']}."
    tasks = [
        {"id": "one:a", "documents": [PAPERS[1]], "references": [titles]},
        {"id": "all:a", "documents": PAPERS, "references": [PAPERS[3]["abstract"] * 3]},
    ]
    related.main([task_file(tmp_path / "t.jsonl", tasks), "--output", str(tmp_path / "out.json")])
    rows = json.loads((tmp_path / "out.json").read_text())["results"]
    scores = {(row["prefix"], row["system"]): row["scores"] for row in rows}
    assert len(scores) == 2 * 2 * 10 and "ROUGE-SU4" in capsys.readouterr().out
    assert scores["one", "title"]["rouge2_f"]["mean"] == 100
    assert scores["one", "lexrank + topics"]["rouge2_f"]["mean"] < 50


@pytest.mark.heavy
def test_fine_tuning_lowers_the_loss_and_the_command_takes_the_model(tmp_path):
    pytest.importorskip("transformers")
    tasks = task_file(tmp_path / "t.jsonl", [cited(1), cited(2)])
    data = [rewriting.pairs(paper) for paper in rewriting.papers_in([tasks])]
    before, after = rewriting.train(data, tmp_path / "model", steps=3)
    assert after < before
    text = output("related-work", FOLDER / "refs.bib", "--rewriter", tmp_path / "model", "--top", 3)
    assert "Müller (2022)" in text and "Norse" not in text


@pytest.mark.heavy
def test_a_transformer_finds_the_sentence_that_is_meant():
    pytest.importorskip("transformers")
    paper = {"text": "Taxes rose last year. Falcons hunt pigeons.", "citations": ["Birds of prey."]}
    scorer = make_embeddings("sentence-transformers/all-MiniLM-L6-v2")
    assert scorer(Library(collect(blank("en"), paper))).argmax() == 1
