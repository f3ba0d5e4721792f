"""A stream of tasks to one file of summaries."""

import hashlib
import json
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from ..errors import LlmError, SummarizerError
from ..readers.items import read_items
from .fingerprints import Fingerprint
from .processes import ProcessWorker
from .resumable import Resumable, resuming
from .setup import Setup
from .work import BatchWorker, Chunk, chunks_of
from .workers import Died, Work, spread

Summarize = Callable[[Iterable[Chunk]], Generator[bytes, None, None]]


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


@dataclass(frozen=True)
class Workers:
    """Where the work runs."""

    processes: int | None = None
    ray: bool = False

    def run(
        self, work: Work, setup: Setup, jobs: Iterable[Any], in_order: bool = True
    ) -> Generator[Any, None, None]:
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


def summarize_to_file(
    tasks: str, out: Path, setup: Setup, workers: Workers
) -> Generator[Tally, None, None]:
    chunks = chunks_of(read_items([tasks], setup.reading), setup)
    summarize = partial(workers.run, BatchWorker, setup)
    return write_summaries(chunks, summarize, out, Fingerprint(setup))


def write_summaries(
    chunks: Iterator[Chunk], summarize: Summarize, path: Path, settings: Fingerprint
) -> Generator[Tally, None, None]:
    """Gives each task's tally once its line is on disk, and finishes the file after the last."""
    with (
        resuming(path, settings) as out,
        closing(_outputs(chunks, summarize, out)) as outputs,
    ):
        for data in outputs:
            yield from map(Tally.of_line, data.splitlines())


def _outputs(
    chunks: Iterator[Chunk], summarize: Summarize, out: Resumable
) -> Generator[bytes, None, None]:
    """The output of each chunk: what an earlier run wrote, then what is new."""
    kept = 0
    for first in chunks:
        if (data := out.recall(_digest(first), _is_answered)) is None:
            break
        kept += len(first)
        yield data
    else:
        return
    if out.had_chunks:
        note = f"resuming after {kept} tasks" if kept else "nothing can be kept; starting over"
        if out.has_earlier:
            note += "; the lines that an earlier version wrote are kept as they are"
        warnings.warn(f"{out.path}: {note}", stacklevel=1)

    keys: deque[bytes] = deque()

    def remaining() -> Iterator[Chunk]:
        for chunk in chain([first], chunks):
            keys.append(_digest(chunk))
            yield chunk

    with closing(summarize(remaining())) as results:
        for data in results:
            out.append(keys.popleft(), data)
            yield data


def _is_answered(data: bytes) -> bool:
    return not any(Tally.of_line(line).unanswered for line in data.splitlines())


def _digest(chunk: Chunk) -> bytes:
    digest = hashlib.sha256()
    for item in chunk:
        digest.update(f"{item.where} {item.format} {len(item.data)}\n".encode())
        digest.update(item.data)
    return digest.digest()
