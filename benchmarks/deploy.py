"""Speed and memory of `summarize`, `batch` and `serve`, each run as a user would run it.

Usage: python benchmarks/deploy.py CORPORA [scale] [driver] [memory] [service] [limit]
`scale` compares wall-clock times, so it needs two idle cores. It and `driver` need the `ray` extra.
Linux or macOS.
"""

import gzip
import http.client
import json
import os
import random
import string
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import psutil

COMMAND = [sys.executable, "-m", "spacy_summ"]
MB = 1 << 20
RUNNERS = {"jobs": ["--jobs", "2"], "ray": ["--ray", "--jobs", "2"]}
SHARD = 100  # articles in a file
LONG_JOB = 200  # seconds

STEADY_CPU = """
import sys, time
from spacy_summ.cli import batch, main

def timed(tallies, *_):
    marks = []
    for tally in tallies:
        marks.append((time.process_time(), tally.tasks))
        yield tally
    print((marks[-1][0] - marks[0][0]) / sum(tasks for _, tasks in marks[1:]))

batch.progress = timed
sys.exit(main())
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    peak_mb: float
    """Of the largest process."""


def measure(*command: object, status: int = 0) -> Cost:
    began, quiet = time.perf_counter(), subprocess.DEVNULL
    process = subprocess.Popen(
        list(map(str, command)), stdout=quiet, stderr=quiet if status else None
    )
    _, code, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(code)
    if process.returncode != status:
        raise SystemExit(f"{command} ended with status {process.returncode}")
    peak = usage.ru_maxrss / (MB if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak)


def write_tasks(path: Path, texts: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        for number, text in enumerate(texts):
            print(json.dumps({"id": number, "documents": [{"text": text}]}), file=file)
    return path


def news(corpora: Path, count: int) -> Iterator[str]:
    """The training sets' articles, over again as often as it takes."""
    texts = []
    for name in ("cnn-train", "duc2003", "duc2006"):
        with gzip.open(corpora / f"{name}.jsonl.gz") as file:
            texts += [d["text"] for line in file for d in json.loads(line)["documents"]]
    return islice(cycle(texts), count)


def new_words(count: int) -> Iterator[str]:
    """Texts of three sentences, with 15 words in each text that no other has."""
    rng = random.Random(0)
    pattern = "The {} of {} was {} by {} and {}. " * 3
    for _ in range(count):
        words = ("".join(rng.choices(string.ascii_lowercase, k=10)) for _ in range(15))
        yield pattern.format(*words)


def write_shards(corpora: Path, folder: Path, files: int, articles: int) -> Path:
    folder.mkdir()
    texts = news(corpora, files * articles)
    for number in range(files):
        write_tasks(folder / f"{number:03}.jsonl", islice(texts, articles))
    return folder


def steady_cpu(*arguments: object) -> float:
    """CPU seconds a task in the command's own process, from its first result to its last."""
    command = [sys.executable, "-c", STEADY_CPU, "batch", *map(str, arguments)]
    return float(subprocess.check_output(command))


def scale(corpora: Path, folder: Path) -> None:
    """A job that takes one process about `LONG_JOB`."""
    trial = write_shards(corpora, folder / "trial", 4, SHARD)
    files = 2 * max(1, round(LONG_JOB / steady_cpu(trial, folder / "trial.jsonl") / SHARD / 2))
    shards = write_shards(corpora, folder / "long", files, SHARD)
    one = measure(*COMMAND, "batch", shards, f"{folder}/one/")
    print(f"{files * SHARD:,} articles in {files} files: one process {one.wall:.1f} s")
    for name, flags in RUNNERS.items():
        other = measure(*COMMAND, "batch", shards, f"{folder}/{name}/", *flags)
        same = all(
            path.read_bytes() == (folder / name / path.name).read_bytes()
            for path in (folder / "one").glob("*.jsonl")
        )
        ratio = one.wall / other.wall
        print(f"{' '.join(flags)}: {other.wall:.1f} s, {ratio:.2f} times as fast; same: {same}")


def driver(corpora: Path, folder: Path) -> None:
    shards = write_shards(corpora, folder / "short", 12, SHARD)
    worker = steady_cpu(shards, folder / "alone.jsonl")
    print(f"a worker: {1000 * worker:.2f} ms of CPU an article")
    for name, flags in RUNNERS.items():
        for kind, out in (("one file", f"{name}.jsonl"), ("a folder", f"{name}-folder/")):
            share = steady_cpu(shards, f"{folder}/{out}", *flags) / worker
            print(
                f"{' '.join(flags)} to {kind}: the driver takes {share:.2%} of that, "
                f"and could feed {1 / share:,.0f} workers"
            )


def memory(corpora: Path, folder: Path) -> None:
    peaks = []
    for count in (5_000, 25_000):
        tasks = write_tasks(folder / "short.jsonl", new_words(count))
        peaks.append(measure(*COMMAND, "batch", tasks, folder / "out", "--words", 12).peak_mb)
    report_growth("batch, 5,000 and 25,000 tasks", *peaks)


def service(corpora: Path, folder: Path) -> None:
    command = [*COMMAND, "serve", "--port", "0", "--words", "12"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(server.stderr.readline().rsplit(":")[-1])
            connection = http.client.HTTPConnection("127.0.0.1", port)
            parent, sizes = psutil.Process(server.pid), []
            for number, text in enumerate(new_words(12_000), 1):
                headers = {"Content-Type": "application/json"}
                connection.request("POST", "/summarize", json.dumps({"text": text}), headers)
                if "summary" not in json.load(connection.getresponse()):
                    raise SystemExit(f"Request {number} failed")
                if number % 100 == 0:
                    sizes.append(
                        sum(p.memory_info().rss for p in [parent, *parent.children()]) / MB
                    )
        finally:
            server.terminate()
    peaks = max(sizes[:40]), max(sizes[-40:])
    report_growth("service with its worker, first and last 4,000 of 12,000 requests", *peaks)


def report_growth(what: str, before: float, after: float) -> None:
    print(f"{what}: {before:.0f} MB, {after:.0f} MB ({after / before - 1:+.1%})")


def limit(corpora: Path, folder: Path) -> None:
    text = "\n\n".join(news(corpora, 6000))
    for size in (2_000_000, 20_000_000, 20_000_001):
        (folder / "long.txt").write_text(text[:size], "utf-8")
        cost = measure(*COMMAND, "summarize", folder / "long.txt", status=size > 20_000_000)
        print(f"{size:,} characters: {cost.cpu:.1f} s of CPU, {cost.peak_mb:.0f} MB")
    (folder / "packed.txt.gz").write_bytes(gzip.compress(b"a" * 32 * MB) * 1024)
    cost = measure(*COMMAND, "summarize", folder / "packed.txt.gz", status=1)
    print(f"a file that unpacks to 32 GiB is refused in {cost.cpu:.1f} s of CPU")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (scale, driver, memory, service, limit)}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(parts):
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[2:] or parts:
            parts[name](Path(sys.argv[1]), Path(scratch))
