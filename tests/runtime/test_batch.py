import gzip
import json
import os
import shutil
import signal
import tarfile
from pathlib import Path
from types import SimpleNamespace

import pytest
import samples
from commands import (
    ROOT,
    TEXTS,
    gate,
    gated_tasks,
    has_ended,
    output,
    read_lines,
    refusal,
    run,
    start,
    wait_until,
    workers_of,
    write_lines,
    write_tasks,
)

import spacy_summ
from spacy_summ.runtime import batches, work


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.jsonl"


def test_a_line_for_each_task_with_its_own_settings(tmp_path, out):
    settings = [{}, {"words": 20}, {"sentences": 2}, {"query": "insurance"}, {"lang": "de"}]
    tasks = [{"id": n, "documents": TEXTS, **own} for n, own in enumerate(settings)]
    path = write_lines(tmp_path / "tasks.jsonl", tasks)
    assert run("batch", path, out) == (0, "", "")
    wanted = [spacy_summ.summarize(TEXTS, **own).to_dict() for own in settings]
    assert read_lines(out) == [{"id": n, **record} for n, record in enumerate(wanted)]
    assert set(tmp_path.iterdir()) == {path, out}


BAD_LINES = {
    "{broken": "line 1 is not valid JSON",
    "[1, 2]": "must be a JSON object",
    '{"documents": ["No id."]}': "'id'",
    '{"id": "a"}': "needs 'documents'",
    '{"id": "a", "documents": [{"text": 5}]}': "has no text",
    '{"id": "a", "documents": ["Text."], "words": -1}': "words must be",
    '{"id": "a", "documents": ["Text."], "lang": "qq"}': "'qq'",
    '{"id": "a", "documents": ["Text."], "query": 5}': "'query'",
    '{"id": "a", "text": null}': "'text' must be a string",
    '{"id": "a", "documents": ["%s"]}' % ("a" * 101): "limit of 100",  # noqa: UP031
    "a" * ((1 << 24) + 1000): "limit of 100",
}


def test_bad_tasks_get_error_lines_and_the_rest_go_on(tmp_path, out):
    good = {"id": 'good, "error": "', "documents": ['It said, "error": "none".']}
    path = write_lines(tmp_path / "tasks.jsonl", [*BAD_LINES, good])
    result = run("batch", path, out, "--max-chars", 100)
    *bad, last = read_lines(out)
    assert result.status == 1 and f"{len(BAD_LINES)} of {len(BAD_LINES) + 1} tasks" in result.err
    for record, named in zip(bad, BAD_LINES.values(), strict=True):
        assert list(record) == ["id", "error"] and named in record["error"]
    assert last["summary"] == good["documents"][0]


def test_rows_folders_and_standard_input_as_tasks(tmp_path, out):
    wanted = [spacy_summ.summarize(text).text for text in TEXTS]
    (tmp_path / "a.parquet").write_bytes(samples.parquet(body=TEXTS))
    (tmp_path / "folder").mkdir()
    for n, text in enumerate(TEXTS):
        (tmp_path / "folder" / f"{n}.txt").write_text(text, "utf-8")
    lines = write_lines(tmp_path / "a.jsonl", [{"body": text} for text in TEXTS]).read_bytes()
    for source in (tmp_path / "a.parquet", tmp_path / "folder", "-"):
        output("batch", source, out, "--text-column", "body", stdin=lines)
        assert [record["summary"] for record in read_lines(out)] == wanted


def test_a_run_that_cannot_start_leaves_nothing(tmp_path, out):
    tasks = write_tasks(tmp_path / "tasks.jsonl", 1)
    assert "absent.jsonl" in refusal("batch", "absent.jsonl", out)
    assert "nonesuch" in refusal("batch", tasks, out, "--method", "nonesuch")
    assert "nonesuch" in refusal("batch", tasks, out, "--method", "nonesuch", "--jobs", 2)
    assert "is the input" in refusal("batch", tasks, tasks)
    assert "is the input" in refusal("batch", tmp_path, out)
    assert "Cannot write" in refusal("batch", tasks, tmp_path / "absent" / "out.jsonl")
    assert list(tmp_path.iterdir()) == [tasks]


def test_ray_names_its_extra(tmp_path, out, monkeypatch):
    monkeypatch.setattr("spacy_summ.cli.batch.find_spec", lambda name: None)
    assert ".[ray]" in refusal("batch", "tasks.jsonl", out, "--ray")


class Counted:
    """Counts the tasks that `batch` works on, and presses Ctrl-C after `limit` of them."""

    def __init__(self, monkeypatch):
        self.count, self.limit, self._parse = 0, None, work.parse_item
        monkeypatch.setattr(work, "parse_item", self)
        monkeypatch.setattr(work, "CHUNK_TASKS", 2)

    def __call__(self, *arguments):
        if self.count == self.limit:
            self.count, self.limit = 0, None
            raise KeyboardInterrupt
        self.count += 1
        return self._parse(*arguments)


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz"])
@pytest.mark.parametrize(
    "change, redone",
    [(None, 4), ("torn", 6), ("tail", 4), ("ledger", 10), ("flag", 10), ("task", 8), ("cut", 0)],
)
def test_resuming_redoes_only_what_it_must(tmp_path, monkeypatch, name, change, redone):
    tasks, out, flags = write_tasks(tmp_path / "tasks.jsonl", 10), tmp_path / name, []
    partial = tmp_path / f"{name}.partial"
    counted = Counted(monkeypatch)
    counted.limit = 7
    assert run("batch", tasks, out).status == 130
    assert partial.exists() and not out.exists()

    if change == "torn":
        partial.write_bytes(partial.read_bytes()[:-9])
    elif change == "tail":
        partial.write_bytes(partial.read_bytes() + b'{"id": "t6", "summ' * 9999)
    elif change == "ledger":
        (tmp_path / f"{name}.partial.ledger").unlink()
    elif change == "flag":
        flags = ["--words", 30]
    elif change == "task":
        tasks.write_text(tasks.read_text().replace('"t3"', '"changed"'))
    elif change == "cut":
        write_tasks(tasks, 4)
    output("batch", tasks, out, *flags)
    assert counted.count == redone
    output("batch", tasks, tmp_path / "unbroken.jsonl", *flags)
    data = gzip.decompress(out.read_bytes()) if name.endswith(".gz") else out.read_bytes()
    assert data == (tmp_path / "unbroken.jsonl").read_bytes()


def test_an_error_before_the_interruption_still_sets_the_status(tmp_path, out, monkeypatch):
    tasks = write_lines(tmp_path / "tasks.jsonl", ["{broken", *[{"text": "Fine."}] * 5])
    Counted(monkeypatch).limit = 4
    run("batch", tasks, out)
    result = run("batch", tasks, out)
    assert result.status == 1 and "after 4 tasks" in result.err and "1 of 6" in result.err


def test_the_input_is_read_as_the_work_goes(tmp_path, out, monkeypatch):
    counted, ahead, read_items = Counted(monkeypatch), [], batches.read_items

    def watched(*arguments):
        for number, item in enumerate(read_items(*arguments)):
            ahead.append(number - counted.count)
            yield item

    monkeypatch.setattr(batches, "read_items", watched)
    output("batch", write_tasks(tmp_path / "tasks.jsonl", 20), out)
    assert len(ahead) == 20 and max(ahead) <= 2


@pytest.mark.parametrize("victim", ["batch", "worker", "ctrl-c"])
def test_two_jobs_killed_and_run_again_give_the_file_of_one_unbroken(tmp_path, out, victim):
    tasks, flags = gated_tasks(tmp_path / "tasks.jsonl", 80, stop_at=70), gate(tmp_path)
    ledger = tmp_path / "out.jsonl.partial.ledger"
    with start("batch", tasks, out, "--jobs", 2, *flags) as process:
        try:
            wait_until(lambda: (tmp_path / "waiting").exists() and ledger.stat().st_size)
            assert "Another run" in refusal("batch", tasks, out)
            workers = workers_of(process)
            assert len(workers) == 2
            if victim == "worker":
                workers[0].kill()
            else:
                process.send_signal(signal.SIGKILL if victim == "batch" else signal.SIGINT)
            message = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode and "Traceback" not in message and not out.exists()
    assert ("worker process died" in message) == (victim == "worker")
    wait_until(lambda: all(map(has_ended, workers)))

    (tmp_path / "closed").unlink()
    result = run("batch", tasks, out, *flags, *(["--jobs", 2] if victim == "batch" else []))
    assert result.status == 0 and "resuming after" in result.err
    output("batch", tasks, tmp_path / "unbroken.jsonl")
    assert out.read_bytes() == (tmp_path / "unbroken.jsonl").read_bytes()


@pytest.fixture
def as_released(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    then = SimpleNamespace(distributions=lambda name: [SimpleNamespace(version="3.8.21")])
    monkeypatch.setattr("spacy_summ.runtime.resumable.metadata", then)


def test_a_file_and_a_folder_that_the_second_release_left_half_done(as_released):
    with tarfile.open(ROOT / "tests" / "fixtures" / "half-done-0.2.0.tar.xz") as archive:
        archive.extractall(filter="data")
    for name, time in json.loads(Path("times.json").read_text()).items():
        os.utime(name, ns=(time, time))
    flags = ["--sentences", 1, "--keyphrases", 1, "--encoding", "utf-8"]
    for tasks, out, name in (("in/b.jsonl", "one.jsonl", "one"), ("in", "out/", "out/b")):
        done = Path(f"{name}.jsonl.partial").read_bytes()
        result = run("batch", tasks, out, *flags)
        assert result.status == 0 and "after 64 tasks" in result.err
        assert Path(f"{name}.jsonl").read_bytes().startswith(done)
        assert [r["id"] for r in read_lines(Path(f"{name}.jsonl"))] == list(range(70))
    assert "after 1 finished files" in result.err


def test_a_batch_that_the_first_release_left_half_done(tmp_path, as_released):
    shutil.copytree(ROOT / "tests" / "fixtures" / "half-done-batch", tmp_path, dirs_exist_ok=True)
    done = Path("out.jsonl.partial").read_bytes()
    result = run("batch", "tasks.jsonl", "out.jsonl", "--sentences", 1)
    assert result.status == 0 and "after 64 tasks; the lines that an earlier version" in result.err
    assert Path("out.jsonl").read_bytes().startswith(done)
    records = read_lines(Path("out.jsonl"))
    assert [(r["id"], len(r["sentences"])) for r in records] == [(n, 1) for n in range(70)]

    shutil.copytree(ROOT / "tests" / "fixtures" / "half-done-batch", tmp_path, dirs_exist_ok=True)
    result = run("batch", "tasks.jsonl", "out.jsonl", "--sentences", 1, "--trim")
    assert result.status == 0 and "starting over" in result.err


def test_a_task_that_a_method_fails_on_costs_no_other(tmp_path, out):
    (tmp_path / "picky.py").write_text("""
import numpy, spacy
from spacy_summ.methods.plan import Plan

@spacy.registry.misc("test.Picky.v1")
def make():
    return lambda request: Plan(numpy.ones(len(request.text)) * {"Good.": 1}[request.doc.text])
""")
    tasks = write_lines(tmp_path / "in.jsonl", [{"text": t} for t in ("Good.", "Bad.", "Good.")])
    run("batch", tasks, out, "--code", tmp_path / "picky.py", "--method", "test.Picky.v1")
    first, bad, last = read_lines(out)
    assert first["summary"] == last["summary"] == "Good." and "KeyError: 'Bad.'" in bad["error"]
