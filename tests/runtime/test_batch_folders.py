"""`batch IN/ OUT/`: one output file for each input file."""

import gzip
import os
from pathlib import Path

import pytest
from commands import (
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
    write_tasks,
)

NAMES = ["a.jsonl", "b.txt.jsonl", "c.jsonl.gz", "sub/d.csv.jsonl"]


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in/sub").mkdir(parents=True)
    tasks = write_tasks(Path("in/a.jsonl"), 3)
    Path("in/b.txt").write_text(TEXTS[0], "utf-8")
    Path("in/c.jsonl.gz").write_bytes(gzip.compress(tasks.read_bytes()))
    Path("in/sub/d.csv").write_text("id,text\n1,The gate failed.\n")


def written(folder):
    data = [Path(folder, name).read_bytes() for name in NAMES]
    return b"".join(gzip.decompress(d) if d.startswith(b"\x1f\x8b") else d for d in data)


def identities(folder):
    files = (Path(folder, name) for name in NAMES)
    return [(f.stat().st_ino, f.stat().st_mtime_ns) if f.exists() else None for f in files]


def test_the_files_hold_the_lines_of_one_output():
    assert run("batch", "in", "out/") == (0, "", "")
    found = sorted(p.relative_to("out").as_posix() for p in Path("out").rglob("*") if p.is_file())
    assert found == [".finished", *NAMES]
    output("batch", "in", "one.jsonl")
    assert written("out") == Path("one.jsonl").read_bytes()


def test_a_second_run_redoes_only_what_changed():
    output("batch", "in", "out/")
    before = identities("out")
    Path("in/b.txt").write_text(TEXTS[1], "utf-8")
    Path("out/c.jsonl.gz").write_bytes(b"damaged")
    with Path("out/.finished").open("a") as record:
        record.write('\n{"version": 1, "dig')
    assert "after 2 finished files" in run("batch", "in", "out").err
    assert [a == b for a, b in zip(before, identities("out"))] == [True, False, False, True]
    assert "after 4 finished files" in run("batch", "in", "out").err
    assert run("batch", "in", "out", "--words", 9) == (0, "", "")
    output("batch", "in", "one.jsonl", "--words", 9)
    assert written("out") == Path("one.jsonl").read_bytes()


def test_failures_count_in_every_run_and_an_unread_file_is_tried_again():
    Path("in/a.jsonl").write_text('{broken\n{"text": "Fine."}\n')
    Path("in/sub/d.csv").write_text("id,price\n1,2\n")
    first, second = run("batch", "in", "out/"), run("batch", "in", "out/")
    assert first.status == second.status == 1
    assert "2 of 7 tasks" in first.err and "2 of 7 tasks" in second.err
    assert "after 3 finished files" in second.err
    assert "no column" in read_lines(Path("out/sub/d.csv.jsonl"))[0]["error"]


def test_no_output_takes_the_place_of_an_input_or_of_another():
    os.symlink("in", "link")
    for out in ("in/", "link/", "in/out/"):
        assert "is the input" in refusal("batch", "in", out)
    Path("in/sub/sub").mkdir()
    write_tasks(Path("in/sub/e.jsonl"), 1)
    write_tasks(Path("in/sub/sub/e.jsonl"), 1)
    assert "is the input" in refusal("batch", "in/sub", "in/")
    write_tasks(Path("in/b.txt.jsonl"), 1)
    assert "named twice" in refusal("batch", "in", "out/")
    assert "two folders" in refusal("batch", "in/a.jsonl", "out/")
    assert not Path("out").exists()


def test_finished_files_survive_a_killed_run(tmp_path):
    gated_tasks(Path("in/a.jsonl"), 3, stop_at=2)
    flags = gate(tmp_path)
    with start("batch", "in", "out/", "--jobs", 2, *flags) as process:
        try:
            wait_until(Path("waiting").exists)
            wait_until(lambda: Path("out/.finished").read_text().count("digest") == 3)
            assert "Another run" in refusal("batch", "in", "out/")
            workers = workers_of(process)
        finally:
            process.kill()
    wait_until(lambda: all(map(has_ended, workers)))
    before = identities("out")
    assert before[0] is None

    Path("closed").unlink()
    assert "after 3 finished files" in run("batch", "in", "out/", *flags).err
    assert identities("out")[1:] == before[1:]
    output("batch", "in", "one.jsonl")
    assert written("out") == Path("one.jsonl").read_bytes()
