"""No command writes over one of its inputs."""

import os
from pathlib import Path

import pytest
from commands import TEXTS, output, refusal, write_lines

from spacy_summ.errors import SummarizerError
from spacy_summ.readers.output import check_outputs

TASK = {"id": "a", "documents": TEXTS[:1], "references": ["The barrier failed."]}
WRITERS = {
    "batch": lambda source, out: ["batch", source, out],
    "evaluate": lambda source, out: ["evaluate", source, "--output", out],
    "related-work": lambda source, out: ["related-work", source, "--output", out],
    "report --html": lambda source, out: ["report", source, "--html", out],
    "report --xml": lambda source, out: ["report", source, "--xml", out],
}


@pytest.fixture
def tasks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    path = write_lines(Path("in/tasks.jsonl"), [TASK])
    before = path.read_bytes()
    yield path
    assert path.read_bytes() == before


@pytest.mark.parametrize("command", WRITERS)
def test_the_input_under_any_name(tasks, command):
    Path("soft").symlink_to(tasks)
    Path("folder").symlink_to("in")
    os.link(tasks, "hard")
    Path("out.partial").symlink_to(tasks)
    for name in (tasks, tasks.resolve(), f"in/../{tasks}", "soft", "hard", "folder/tasks.jsonl"):
        assert "is the input" in refusal(*WRITERS[command](tasks, name))
        assert "is the input" in refusal(*WRITERS[command](name, tasks))
    assert "is the input" in refusal(*WRITERS[command](tasks, "out"))


def test_a_file_that_a_folder_holds_or_links_to(tasks):
    Path("links").mkdir()
    Path("links/a.jsonl").symlink_to(tasks.resolve())
    for command in ("batch", "evaluate"):
        for folder in ("in", "links"):
            assert "is the input" in refusal(*WRITERS[command](folder, tasks))


@pytest.mark.parametrize("flag", ["--summaries", "--config", "--code"])
def test_a_file_that_a_flag_names(tasks, flag):
    Path("named").write_text("kept")
    assert "is the input" in refusal("evaluate", tasks, flag, "named", "--output", "./named")


def test_standard_input(tasks, monkeypatch):
    with tasks.open() as file, pytest.raises(SummarizerError, match="standard input"):
        monkeypatch.setattr("sys.stdin", file)
        check_outputs([tasks], ["-"])


def test_an_earlier_output_is_replaced(tasks):
    Path("in/scores.out").write_text("earlier")
    output("evaluate", "in", "--method", "lead", "--output", "in/scores.out")
    assert "results" in Path("in/scores.out").read_text()
