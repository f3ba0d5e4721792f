"""`--llm` in the commands and the service, and `label`."""

import json
from pathlib import Path

import pytest
from commands import ARTICLES, output, read_lines, refusal, run, write_lines
from llm_server import completion, numbered
from serving import serving

from spacy_summ import summarize
from spacy_summ.evaluation.points import point_scores
from spacy_summ.runtime import work

TEXTS = [
    f"Gate {n} failed on Monday. Water reached road {n}. Thanks for reading." for n in range(6)
]


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    write_lines(Path("in/a.jsonl"), [{"id": n, "text": text} for n, text in enumerate(TEXTS)])


def failing_on(phrase):
    return lambda body: (500, {}) if phrase in body["messages"][0]["content"] else completion()


@pytest.mark.parametrize("command", ["summarize", "report"])
def test_one_summary(llm_server, command):
    (record,) = run(command, ARTICLES[0], *llm_server.flags, "--format", "json").records
    assert record["route"] == "llm" and record["usage"]["calls"] == len(llm_server.requests) == 1


def test_what_would_fail_for_every_task_is_said_once(llm_server):
    assert "--llm-url" in refusal("batch", "in", "out.jsonl", "--llm", "mock")
    assert "only with" in refusal("batch", "in", "out.jsonl", *llm_server.flags, "--method", "lsa")
    assert "--llm" in refusal("label", "in", "out.jsonl")
    assert "is the input" in refusal("label", "in", "in/out.jsonl", *llm_server.flags)
    assert list(Path().iterdir()) == [Path("in")]


@pytest.mark.parametrize(
    "command, out, written",
    [
        ("batch", "o.jsonl", "o.jsonl"),
        ("batch", "o/", "o/a.jsonl"),
        ("label", "o.jsonl", "o.jsonl"),
    ],
)
def test_a_second_run_pays_only_for_what_failed(llm_server, monkeypatch, command, out, written):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    llm_server.answer = failing_on("Gate 3")
    result = run(command, "in", out, *llm_server.flags)
    assert result.status == 1 and "1 of 6" in result.err and "HTTP 500" in result.err
    assert len(llm_server.requests) == 5 + 3  # the client's own retries
    saved = result.err + "".join(p.read_text() for p in Path().rglob("*") if p.is_file())
    assert "127.0.0.1" not in saved and "sk-secret" not in saved

    llm_server.answer, llm_server.requests = lambda _: completion(), []
    output(command, "in", out, *llm_server.flags)
    records = read_lines(Path(written))
    assert [r["id"] for r in records] == list(range(6)) and not any("error" in r for r in records)
    assert len(llm_server.requests) == 1


def test_an_interrupted_batch_asks_again_for_a_task_that_had_failed(llm_server, monkeypatch):
    parse = work.parse_item

    def interrupted(item, options):
        if b"Gate 4" in item.data:
            raise KeyboardInterrupt
        return parse(item, options)

    llm_server.answer = failing_on("Gate 3")
    monkeypatch.setattr(work, "CHUNK_TASKS", 2)
    with monkeypatch.context() as patch:
        patch.setattr(work, "parse_item", interrupted)
        assert run("batch", "in", "o.jsonl", *llm_server.flags).status == 130
    llm_server.answer, llm_server.requests = lambda _: completion(), []
    result = run("batch", "in", "o.jsonl", *llm_server.flags)
    assert result.status == 0 and "after 2 tasks" in result.err and len(llm_server.requests) == 3


def test_labels_are_spans_of_the_text_that_is_written(llm_server):
    Path("notes.md").write_text("# The flood\n\n" + TEXTS[1], "utf-8")
    reply = {"sentences": [2, 1], "points": [[[2], [1, 3]], [1, 99], []], "junk": [3]}
    reply |= {"needs_context": [1, 2], "question": "What got wet?", "evidence": [[2]]}
    llm_server.answer = lambda _: completion(json.dumps(reply))
    output("label", "notes.md", "o.jsonl", *llm_server.flags)
    (task,) = read_lines(Path("o.jsonl"))
    text = task["documents"][0]["text"]
    lines = numbered(llm_server.requests[0]["messages"][0]["content"]).values()
    gate, water, thanks = ([text.index(line), text.index(line) + len(line)] for line in lines)
    assert task["points"] == [[[water], [gate, thanks]], [[gate]]] and task["junk"] == [thanks]
    assert (task["needs_context"], task["stands_alone"]) == ([water], [thanks])
    assert task["questions"] == [{"query": "What got wet?", "evidence": [[water]]}]
    summary = summarize(task["documents"], llm=lambda _: '{"sentences": [2]}')
    assert summary.sentences[0].text == "Water reached road 1."
    assert point_scores(task, summary.sentences)["key_points"] == 50


def test_labels_that_may_be_incomplete_are_not_written(llm_server):
    llm_server.answer = lambda _: completion('{"sentences": [2], "junk": [1, 3', "length")
    result = run("label", ARTICLES[0], "o.jsonl", *llm_server.flags)
    assert result.status == 1 and "cut off" in result.err and not Path("o.jsonl").exists()
    llm_server.answer = lambda _: completion('{"sentences": [2], "junk": []}')
    output("label", ARTICLES[0], "o.jsonl", *llm_server.flags, "--llm-tokens", 150)
    (task,) = read_lines(Path("o.jsonl"))
    assert len(task["points"]) == 1 and "junk" not in task


def test_only_the_service_names_its_model(llm_server):
    llm_server.answer = failing_on("Gate 3")
    with serving(*llm_server.flags) as service:
        for field in ({"llm": "other"}, {"llm_url": llm_server.url}, {"llm_tokens": 10**6}):
            assert service.post(id=1, documents=TEXTS[:1], **field)[0] == 422
        assert not llm_server.requests
        status, answer = service.post(text=TEXTS[0])
        assert (status, answer["summary"]) == (200, "Water reached road 0.")
        status, answer = service.post(text=TEXTS[3])
        assert status == 502 and "HTTP 500" in answer["detail"]
        assert "127.0.0.1" not in answer["detail"] + service.request("/openapi.json")[1]
        assert llm_server.url not in service.request("/")[1]
