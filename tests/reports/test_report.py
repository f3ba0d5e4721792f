"""The method `report`, its training, its command and its XML."""

import json
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
import spacy
from commands import TEXTS, output, refusal, run, write_lines
from typeset import HEADER, REPORT

from scripts.convert import fns
from scripts.train import narrative
from spacy_summ import summarize
from spacy_summ.analysis.concepts import concepts
from spacy_summ.engine.routes import make_report
from spacy_summ.errors import SummarizerError
from spacy_summ.readers.files import read_text
from spacy_summ.reports.report import _bigram_worth
from spacy_summ.text.arrays import text_arrays

TEXT, PDF = REPORT.read_text("utf-8"), REPORT.with_suffix(".pdf")
PAGES = TEXT.split("\f")


def pages_of(summary):
    return {TEXT.count("\f", 0, sentence.start) + 1 for sentence in summary.sentences}


def test_the_summary_is_the_narrative_in_whole_sentences():
    summary = summarize(TEXT, method="report", words=300)
    assert 280 < len(summary.text.split()) <= 300
    assert {2, 3} <= pages_of(summary) <= {2, 3, 4, 5}
    assert all(s.text == TEXT[s.start : s.end] and s.text[-1] == "." for s in summary.sentences)


def test_the_default_is_a_thousand_words_without_tables():
    text = summarize(TEXT, method="report").text
    assert 950 < len(text.split()) <= 1000 and "\n\n" in text
    assert "160.0 " not in text and "2024 2023" not in text


@pytest.mark.parametrize("budget", [{"words": 3}, {"sentences": 4}, {"chars": 500}, {"bytes": 90}])
def test_every_budget_holds_when_highlights_gain_a_full_stop(budget):
    summary = summarize(TEXT.replace("m).\n", "m)\n"), method="report", **budget)
    sizes = {
        "words": len(summary.text.split()),
        "sentences": len(summary.sentences),
        "chars": len(summary.text),
        "bytes": len(summary.text.encode()),
    }
    assert all(0 < sizes[unit] <= amount for unit, amount in budget.items())
    assert "words" in budget or all(s.text.endswith(".") for s in summary.sentences)


@pytest.mark.parametrize(
    ("item", "tidy"),
    [
        ("• net debt down 50% to £12.3m", "Net debt down 50% to £12.3m."),
        (
            "Net debt fell during the year to • only £12.3m.",
            "Net debt fell during the year to only £12.3m.",
        ),
        ("Net debt fell to 24.8 18.1 12.3 in the years shown.", None),
    ],
)
def test_items_are_made_into_sentences_and_debris_is_left_out(item, tidy):
    text = TEXT.replace("• Net debt fell to £12.3m (2023: £24.8m).", item)
    chosen = [s.text for s in summarize(text, method="report").sentences if "et debt" in s.text]
    assert chosen == ([tidy] if tidy else [])


def test_a_query_reaches_past_the_narrative():
    assert 9 in pages_of(summarize(TEXT, method="report", words=60, query="bonus and salary"))


def test_other_texts_are_summarized_by_coverage():
    ours, theirs = (summarize(TEXTS[0], method=m, words=50) for m in ("report", "coverage"))
    assert ours.sentences == theirs.sentences


def test_a_10k_is_summarized_from_managements_discussion():
    items = ["1. Business", "1A. Risk Factors", "7. Management’s Discussion", "8. Statements"]
    parts = [PAGES[n].split("\n\n", 1)[1] for n in (2, 6, 5, 7)]
    text = "".join(f"Item {item}\n\n{part}\n" for item, part in zip(items, parts))
    summary = summarize(text + "The annual report ends here.", method="report", words=80)
    assert "Revenue (£m), 2024: 182.4; 2023: 160.0." in summary.text
    assert {s.section[:7] for s in summary.sentences} <= {"Item 1.", "Item 1A", "Item 7."}


def test_bigram_worth_matches_a_plain_count():
    text = text_arrays(spacy.blank("en")(TEXT))
    found, worth = concepts(text), np.random.default_rng(0).random((len(text), 3))
    first, later = _bigram_worth(found, worth)
    for concept in range(0, len(found), 3):
        holders = worth[found.entry_sentence[found.entry_concept == concept]]
        ranked = [*np.sort(holders, axis=0)[::-1].sum(axis=1) * found.is_bigram[concept], 0, 0]
        assert (first[concept], later[concept]) == pytest.approx((ranked[0], ranked[2]))


def test_training_learns_other_passages_and_the_weights_travel_with_the_pipeline(tmp_path):
    tasks = [{"id": n, "documents": [TEXT], "references": [PAGES[6]]} for n in range(6)]
    weights = tmp_path / "own.msgpack"
    narrative.main([str(write_lines(tmp_path / "t.jsonl", tasks)), str(weights), "--epochs", "40"])
    nlp = spacy.blank("en")
    method = {"@misc": "spacy_summ.Report.v1", "path": str(weights)}
    nlp.add_pipe("summarizer", config={"method": method, "words": 80})
    expected = nlp(TEXT)._.summary
    assert pages_of(summarize(TEXT, method=make_report(str(weights)), words=80)) == {7}
    nlp.to_disk(tmp_path / "saved")
    weights.write_bytes(b"junk")
    assert spacy.load(tmp_path / "saved")(TEXT)._.summary == expected
    assert pickle.loads(pickle.dumps(nlp))(TEXT)._.summary == expected
    with pytest.raises(SummarizerError, match="damaged"):
        summarize(TEXT, method=make_report(str(weights)))


def test_the_command_prints_the_same_summary_with_and_without_files(tmp_path):
    printed = output("report", PDF, "--html", tmp_path / "a.html", "--xml", tmp_path / "a.xml")
    assert printed == output("report", PDF) and 950 < len(printed.split()) <= 1000
    assert json.loads(output("report", PDF, "--format", "json"))["summary"] == printed.strip()
    assert len(output("report", PDF, "--method", "lead").split()) > 950


def test_the_xml_is_clean_and_leads_back_to_the_source(tmp_path):
    output("report", PDF, "--xml", tmp_path / "a.xml")
    root, source = ElementTree.parse(tmp_path / "a.xml").getroot(), read_text(PDF)
    assert (root.get("pages"), len(root.findall("section"))) == ("12", 21)
    assert len(root.findall("section/p/s")) > 100
    for element in root.iter("s"):
        start, end = int(element.get("start")), int(element.get("end"))
        assert "".join(element.itertext()).split() == source[start:end].split()
        assert int(element.get("page")) == source.count("\f", 0, start) + 1
    words = "".join(root.itertext())
    assert HEADER not in words and "(1.3)" in "".join(c.text or "" for c in root.iter("cell"))
    assert {section.get("level") for section in root.iter("section")} == {"1", "2"}
    last = root.findall("section")[-1]
    assert [mark.tag for mark in last.findall("p/s/*")] == ["date", "time", "url", "email", "phone"]


def test_markup_and_control_characters_stay_text_in_the_xml(tmp_path):
    sentence = 'Sales <b>rose</b> & "soared" ]]> in <script>May</script> this year.'
    text = f"# A <i>&\x01\n\n{sentence}\n\n# B\n\nCosts \uffff fell a little.".encode()
    output("report", "-", "--xml", tmp_path / "a.xml", stdin=text)
    section = ElementTree.parse(tmp_path / "a.xml").find("section")
    assert (section.get("heading"), section.findtext("p/s")) == ("A <i>&", sentence)


def test_bad_arguments_are_refused_before_anything_is_written(tmp_path):
    out = tmp_path / "a"
    assert "named twice" in refusal("report", PDF, "--html", out, "--xml", out)
    assert "folder does not exist" in refusal("report", PDF, "--xml", out, "--html", out / "b")
    rows = write_lines(tmp_path / "two.jsonl", [{"text": "One."}, {"text": "Two."}])
    assert "is the input" in refusal("report", rows, "--html", rows)
    assert "holds 2 documents" in refusal("report", rows, "--html", out)
    assert not out.exists()


@pytest.mark.parametrize("text", [" \n", "Hello", "1 2 3\n4 5 6\f"])
def test_next_to_no_text_still_gives_a_page(tmp_path, text):
    result = run("report", "-", "--html", tmp_path / "a.html", stdin=text.encode())
    assert (result.status, result.out.split()) == (0, text.split())
    assert (tmp_path / "a.html").read_text("utf-8").endswith("</html>\n")


def test_the_fns_converter_pairs_reports_with_their_summaries(tmp_path):
    files = {"annual_reports/1.txt": "One", "annual_reports/11.txt": "Eleven"}
    files |= {f"gold_summaries/{name}.txt": name for name in ("1_2", "1_1", "11_1")}
    for name, text in {**files, "gold_summaries/1_3.txt": "\n"}.items():
        (tmp_path / "training" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "training" / name).write_text(text)
    assert [
        (t["id"], t["documents"][0]["text"], t["references"]) for t in fns.convert(tmp_path)
    ] == [
        ("fns-1", "One", ["1_1", "1_2"]),
        ("fns-11", "Eleven", ["11_1"]),
    ]
