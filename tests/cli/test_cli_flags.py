"""The flags that add to a summary, or change how its text is read."""

from types import SimpleNamespace

import pytest
from commands import ARTICLES, TEXTS, output, read_lines, run, write_lines

import spacy_summ

FRENCH = (
    "La digue a cédé lundi soir après trois jours de pluie. Les habitants du quartier bas ont été "
    "évacués dans la nuit. Personne n'a été blessé, selon la préfecture."
)


def test_cite(tmp_path):
    text = "Repairs\n\nAnn: We replace the gate in May."
    blocks = [
        {"start": 0, "end": 7, "kind": "heading", "level": 1},
        {
            "start": 9,
            "end": len(text),
            "kind": "turn",
            "mark": 5,
            "page": 2,
            "speaker": "Ann",
            "time": 3725.5,
        },
    ]
    documents = [{"id": "a", "text": text, "blocks": blocks}, {"id": "b", "text": "It rained."}]
    task = write_lines(tmp_path / "a.jsonl", [{"id": 1, "documents": documents}])
    lines = output("summarize", task, "--cite").splitlines()
    assert "We replace the gate in May. [a, Repairs, p. 2, Ann, 1:02:05]" in lines
    assert "It rained. [b]" in lines
    page = output("summarize", task, "--cite", "--format", "html")
    assert ">a, p. 2, Ann, 1:02:05; in 1 of 2 documents</a>" in page


def test_keyphrases_in_every_format(tmp_path):
    wanted = spacy_summ.summarize(TEXTS[0], keyphrases=3).keyphrases
    command = ["summarize", ARTICLES[0], "--keyphrases", 3]
    assert len(wanted) == 3 and output(*command).endswith(f"\n\nKeyphrases: {', '.join(wanted)}\n")
    assert ", ".join(wanted) in output(*command, "--format", "html")
    output("batch", ARTICLES[0], tmp_path / "out", "--keyphrases", 3)
    assert read_lines(tmp_path / "out")[0]["keyphrases"] == wanted


def test_tokens_come_from_a_flag_and_never_from_a_row(tmp_path):
    tokenizers = pytest.importorskip("tokenizers")
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel({"?": 0}, unk_token="?"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    tokenizer.save(str(tmp_path / "words.json"))
    task = write_lines(tmp_path / "a.jsonl", [{"id": 1, "documents": TEXTS[:1], "tokens": 5}])
    flags = ["--tokenizer", tmp_path / "words.json"]
    wanted = spacy_summ.summarize(TEXTS[0], tokens=45, tokenizer=flags[1]).text
    assert output("summarize", task, *flags, "--tokens", 45) == wanted + "\n"
    assert output("summarize", task, *flags) == output("summarize", ARTICLES[0])


@pytest.mark.parametrize("flags", [[], ["--each"], ["--format", "html"], ["--format", "json"]])
def test_it_says_when_nothing_matched(flags):
    result = run("summarize", ARTICLES[0], "--query", "zebras", *flags)
    assert result.status == 0 and result.out and "matched the query" in result.err
    assert not run("summarize", ARTICLES[0], "--query", "trains", *flags).err


def test_batch_counts_the_tasks_where_nothing_matched(tmp_path):
    rows = [{"text": TEXTS[0], "query": query} for query in ("zebras", "trains", None)]
    result = run("batch", write_lines(tmp_path / "a.jsonl", rows), tmp_path / "out")
    assert result.status == 0 and "nothing matched the query in 1 of 3 tasks" in result.err


def test_the_language_is_found_for_each_task(tmp_path):
    rows = write_lines(tmp_path / "a.jsonl", [{"text": t} for t in (FRENCH, TEXTS[0], FRENCH)])
    command = ["summarize", rows, "--each", "--format", "json"]
    result = run(*command)
    assert [r["lang"] for r in result.records] == ["fr", "en", "fr"] and not result.err
    assert [r["lang"] for r in run(*command, "--lang", "fr-FR").records] == ["fr"] * 3


def test_the_language_of_a_paper_with_only_an_abstract(tmp_path):
    tasks = write_lines(tmp_path / "a.jsonl", [{"id": 1, "documents": [{"abstract": FRENCH}]}])
    assert run("summarize", tasks, "--each", "--format", "json").records[0]["lang"] == "fr"


def test_a_worker_s_warning_is_one_line_too(tmp_path, capfd):
    rows = write_lines(tmp_path / "a.jsonl", [{"text": "河水在星期一漫过了堤岸。"}] * 2)
    (line,) = run("batch", rows, tmp_path / "out", "--jobs", 2, "--lang", "en").err.splitlines()
    assert "no spaces" in line and not capfd.readouterr().err


def test_group_by(tmp_path):
    table = tmp_path / "in" / "a.csv"
    table.parent.mkdir()
    table.write_text("shop,text\nA,It was cold.\nB,It was late.\nA,It was small.\n")
    records = run("summarize", table, "--group-by", "shop", "--format", "json").records
    assert [(r["id"], len(r["sentences"])) for r in records] == [("A", 2), ("B", 1)]
    output("batch", table, tmp_path / "out", "--group-by", "shop")
    assert read_lines(tmp_path / "out") == records
    output("batch", table.parent, f"{tmp_path}/summaries/", "--group-by", "shop")
    assert read_lines(tmp_path / "summaries" / "a.csv.jsonl") == records


def test_encoding():
    text = "Yol kış boyunca kapalı."
    flags = ["--encoding", "windows-1254", "--lang", "tr"]
    assert output("summarize", *flags, stdin=text.encode("cp1254")) == text + "\n"


def test_wildcards_are_expanded_on_windows(monkeypatch):
    wanted = output("summarize", *ARTICLES)
    monkeypatch.setattr("spacy_summ.cli.options.sys", SimpleNamespace(platform="win32"))
    assert output("summarize", ARTICLES[0].with_name("*.txt")) == wanted
