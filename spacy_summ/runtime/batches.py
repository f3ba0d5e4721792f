"""Tasks to one file of summaries, or a folder of tasks to a folder of such files.

With folders, the workers read and write, and the driver only lists. `OUT/.finished` has a line for
each finished file: a digest of the settings and of the size and time of its input and its output,
and its tally. A new run skips the files whose digest is there.
"""

import hashlib
import json
import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ..errors import LlmError, SummarizerError
from ..readers.groups import grouped
from ..readers.items import folder_files, member_items, read_items
from .resumable import Fingerprint, locked, resuming
from .setup import Setup
from .work import BatchWorker, Chunk, chunk_digest, chunks_of
from .workers import Died, ProcessWorker, Work, spread

FINISHED = ".finished"
FINISHED_VERSION = 1


@dataclass
class Tally:
    tasks: int = 0
    unmatched: int = 0
    failed: int = 0
    first_error: str | None = None
    unanswered: int = 0
    """Those of `failed` for which the language model is to be asked again."""

    @classmethod
    def of_line(cls, line: bytes) -> "Tally":
        # Inside a JSON string the quotes would be escaped, so these can only be keys.
        if b', "error": "' in line:
            error = json.loads(line)["error"]
            return cls(1, 0, 1, error, int(LlmError.OPENING in error))
        return cls(1, int(b', "matched": false' in line))

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> "Tally":
        total = cls()
        for tally in tallies:
            total.tasks += tally.tasks
            total.unmatched += tally.unmatched
            total.failed += tally.failed
            total.unanswered += tally.unanswered
            total.first_error = total.first_error or tally.first_error
        return total


Tallies = Generator[Tally, None, None]


class Workers(NamedTuple):
    """Where the work runs."""

    processes: int | None = None
    ray: bool = False

    def run(self, work: Work, setup: Setup, jobs: Iterable, in_order: bool = True) -> Generator:
        if self.ray:
            from .cluster import spread_on_ray

            yield from spread_on_ray(work, setup, self.processes, jobs, in_order)
        elif (processes := self.processes or 1) == 1:
            yield from map(work(setup), jobs)
        else:
            try:
                yield from spread(partial(ProcessWorker, work, setup), processes, jobs, in_order)
            except Died as error:
                raise SummarizerError(f"{error} Run the same command to resume.") from None


def to_file(tasks: str, out: Path, setup: Setup, workers: Workers) -> Tallies:
    chunks = chunks_of(read_items([tasks], setup.reading), setup)
    return _write(chunks, partial(workers.run, BatchWorker, setup), out, Fingerprint(setup))


def _write(
    chunks: Iterator[Chunk], summarize: Callable[..., Generator], path: Path, settings: Fingerprint
) -> Tallies:
    """Gives each task's tally once its line is on disk, and finishes the file after the last."""
    with resuming(path, settings) as out:
        kept = 0
        for first in chunks:
            if (lines := out.recall(chunk_digest(first), _is_answered)) is None:
                break
            kept += len(first)
            yield from map(Tally.of_line, lines.splitlines())
        else:
            return
        if out.had_chunks:
            note = f"resuming after {kept} tasks" if kept else "nothing can be kept; starting over"
            if out.has_earlier:
                note += "; the lines that an earlier version wrote are kept as they are"
            warnings.warn(f"{path}: {note}", stacklevel=1)
        with closing(summarize(chain([first], chunks))) as results:
            for digest, lines in results:
                out.append(digest, lines)
                yield from map(Tally.of_line, lines.splitlines())


def _is_answered(lines: bytes) -> bool:
    return not any(Tally.of_line(line).unanswered for line in lines.splitlines())


class FileJob(NamedTuple):
    source: str
    out: Path
    settings: Fingerprint
    source_stamp: tuple[int, int] | None
    """From before it is read, so that a change during the run is not missed."""

    def digests(self) -> Iterator[str]:
        """As this release writes it, and then as earlier ones did."""
        for settings in self.settings:
            state = [settings, self.source, self.source_stamp, _stamp(self.out)]
            yield hashlib.sha256(json.dumps(state).encode()).hexdigest()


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


def to_folder(jobs: list[FileJob], out: Path, setup: Setup, workers: Workers) -> Tallies:
    """Gives the tally of each file."""
    out.mkdir(exist_ok=True)
    with locked(out / FINISHED, out) as record:
        finished, todo = _finished(record), []
        for job in jobs:
            digests = job.digests() if finished and job.out.exists() else ()
            if digest := next(filter(finished.get, digests), None):
                yield finished[digest]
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
        tally = Tally.total(_write(chunks, self._summarize, job.out, job.settings))
        return next(job.digests()), tally

    def _summarize(self, chunks: Iterable[Chunk]) -> Generator:
        yield from map(self._worker, chunks)


def _finished(lines: Iterable[bytes]) -> dict[str, Tally]:
    tallies = {}
    for line in lines:
        with suppress(ValueError):  # torn when a run was killed
            if (entry := json.loads(line))["version"] == FINISHED_VERSION:
                tallies[entry["digest"]] = Tally(**entry["tally"])
    return tallies


def _stamp(path: str | Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = os.stat(path)
        return status.st_size, status.st_mtime_ns
    return None
