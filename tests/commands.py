"""Run `spacy-summ` in this process or in its own."""

import io
import json
import signal
import subprocess
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import psutil

from spacy_summ.cli import main

ROOT = Path(__file__).parent.parent
ARTICLES = sorted((ROOT / "assets" / "articles").glob("*.txt"))
TEXTS = [path.read_text("utf-8") for path in ARTICLES]
COMMAND = [sys.executable, "-m", "spacy_summ"]


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.split("\n") if line]


def run(*arguments, stdin=b""):
    out, err = io.StringIO(), io.StringIO()
    source = io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin)))
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", source):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
    return Result(status, out.getvalue(), err.getvalue())


def output(*arguments, stdin=b""):
    """What a command that must succeed prints."""
    result = run(*arguments, stdin=stdin)
    assert result.status == 0, result.err
    return result.out


def refusal(*arguments, stdin=b""):
    """The one line that a command that must fail prints."""
    result = run(*arguments, stdin=stdin)
    assert result.status and not result.out and result.err.count("\n") == 1, result
    return result.err


def start(*arguments, command=COMMAND, **options):
    command = [*command, *map(str, arguments)]
    # Tests run in a shell's background ignore Ctrl-C, and a child would inherit that.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


def write_tasks(path, count):
    """Tasks that all differ, and whose ids count up. Short, since tests write hundreds."""
    tasks = [
        {"id": f"t{n}", "documents": [{"text": TEXTS[n % len(TEXTS)][:500]}], "words": 20 + n % 61}
        for n in range(count)
    ]
    return write_lines(path, tasks)


def write_lines(path, records):
    lines = (record if isinstance(record, str) else json.dumps(record) for record in records)
    path.write_text("".join(line + "\n" for line in lines), "utf-8")
    return path


def read_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def workers_of(process):
    children = psutil.Process(process.pid).children()
    return [child for child in children if _is_worker(child)]


def _is_worker(process):
    try:
        return "--multiprocessing-fork" in process.cmdline()
    except psutil.NoSuchProcess:
        return False


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def gate(folder):
    """Flags for a pipeline that stops at the word WAIT, for as long as `folder/closed` exists.

    It leaves its process id in `folder/waiting`.
    """
    (folder / "closed").touch()
    (folder / "gate.py").write_text(f"""
import os, pathlib, time
from spacy.language import Language

folder = pathlib.Path({str(folder)!r})

@Language.component("gate")
def gate(doc):
    if doc.text == "WAIT":
        (folder / "pid").write_text(str(os.getpid()))
        (folder / "pid").replace(folder / "waiting")
        while (folder / "closed").exists():
            time.sleep(0.02)
    return doc
""")
    (folder / "gate.cfg").write_text("""
[nlp]
lang = "en"
pipeline = ["gate", "summarizer"]
[components]
[components.gate]
factory = "gate"
[components.summarizer]
factory = "summarizer"
""")
    return ["--config", folder / "gate.cfg", "--code", folder / "gate.py"]


def gated_tasks(path, count, stop_at):
    lines = write_tasks(path, count).read_text().splitlines()
    lines[stop_at] = json.dumps({"id": f"t{stop_at}", "documents": ["WAIT"]})
    return write_lines(path, lines)
