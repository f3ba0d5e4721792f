"""A folder of tasks to a folder of summaries. Workers read and write; the driver only lists.

`OUT/.finished` has a line for each finished file: a digest of the settings and of the size and
time of its input and its output, and its tally. A new run skips the files whose digest is there.
"""

import hashlib
import json
import os
import warnings
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from ..errors import SummarizerError
from ..readers.groups import grouped
from ..readers.items import folder_files, member_items
from .batches import Tally, Workers, write_summaries
from .fingerprints import Fingerprint
from .resumable import locked
from .setup import Setup
from .work import BatchWorker, Chunk, chunks_of

FINISHED = ".finished"
FINISHED_VERSION = 1


class FileJob(NamedTuple):
    source: str
    out: Path
    settings: Fingerprint
    source_stamp: tuple[int, int] | None
    """From before it is read, so that a change during the run is not missed."""

    def digest(self, settings: str | None = None) -> str:
        settings = settings or self.settings.current
        state = [settings, self.source, self.source_stamp, _stamp(self.out)]
        return hashlib.sha256(json.dumps(state).encode()).hexdigest()


def file_jobs(tasks: str, out: str, setup: Setup) -> list[FileJob]:
    """`IN/a/b.csv` goes to `OUT/a/b.csv.jsonl`; a name that ends as JSON Lines is kept."""
    if not os.path.isdir(tasks):
        raise SummarizerError(
            f"{out} is a folder, and {tasks} is not. Give two folders, or name a file "
            "for the output."
        )
    settings, jobs = Fingerprint(setup), []
    for source in folder_files(tasks, setup.reading):
        name = os.path.relpath(source, tasks)
        suffix = "" if name.lower().endswith((".jsonl", ".jsonl.gz")) else ".jsonl"
        jobs.append(FileJob(source, Path(out, name + suffix), settings, _stamp(source)))
    return jobs


def summarize_to_folder(
    jobs: list[FileJob], folder: Path, setup: Setup, workers: Workers
) -> Generator[Tally, None, None]:
    """Gives the tally of each file."""
    folder.mkdir(exist_ok=True)
    with locked(folder / FINISHED, folder) as record:
        finished, todo = _finished(record), []
        for job in jobs:
            if tally := _recalled(job, finished):
                yield tally
            else:
                todo.append(job)
        if len(todo) < len(jobs):
            warnings.warn(f"resuming after {len(jobs) - len(todo)} finished files", stacklevel=1)
        if not todo:
            return
        with closing(workers.run(FileWorker, setup, todo, in_order=False)) as results:
            for digest, tally in results:
                # A file that gave nothing but errors may only have lacked an extra.
                if (tally.failed < tally.tasks or not tally.tasks) and not tally.unanswered:
                    entry = {"version": FINISHED_VERSION, "digest": digest, "tally": asdict(tally)}
                    record.write(b"\n" + json.dumps(entry).encode())  # it ends a torn line too
                    record.flush()
                yield tally


class FileWorker:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._worker = setup, BatchWorker(setup)

    def __call__(self, job: FileJob) -> tuple[str, Tally]:
        if not os.path.isdir(os.path.dirname(job.source)):
            raise SummarizerError(
                f"A worker cannot see {job.source}. Every node needs both folders at the same path."
            )
        job.out.parent.mkdir(parents=True, exist_ok=True)
        options = self._setup.reading
        items = member_items(job.source, options)
        if options.group_by:
            items = grouped(items, options.group_by, options)
        chunks = chunks_of(items, self._setup)
        tally = Tally.total(write_summaries(chunks, self._summarize, job.out, job.settings))
        return job.digest(), tally

    def _summarize(self, chunks: Iterable[Chunk]) -> Generator[bytes, None, None]:
        yield from map(self._worker, chunks)


def _recalled(job: FileJob, finished: dict[str, Tally]) -> Tally | None:
    if (tally := finished.get(job.digest())) or not finished or not job.out.exists():
        return tally
    return next(filter(None, map(finished.get, map(job.digest, job.settings.earlier))), None)


def _finished(lines: Iterable[bytes]) -> dict[str, Tally]:
    tallies = {}
    for line in lines:
        with suppress(ValueError):  # torn when a run was killed
            entry = json.loads(line)
            if entry["version"] == FINISHED_VERSION:
                tallies[entry["digest"]] = Tally(**entry["tally"])
    return tallies


def _stamp(path: str | Path) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns
