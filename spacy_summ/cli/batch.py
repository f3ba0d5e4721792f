"""Write one summary for each task, as JSON Lines."""

import hashlib
import json
import sys
from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from importlib import metadata
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from .. import __version__
from ..errors import SummarizerError
from ..readers.items import read_items
from ..readers.records import Item
from ..runtime.arguments import reading_options
from ..runtime.work import BatchWorker
from .options import add_input_options, add_summary_options, positive
from .outputs import protect_inputs
from .progress import progress

if TYPE_CHECKING:
    from ..runtime.resumable import Resumable

CHUNK_TASKS = 64
CHUNK_BYTES = 1 << 16

Chunk = list[Item]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "tasks",
        metavar="TASKS",
        help="JSON Lines with 'id' and 'documents'; or a table, or a folder of files",
    )
    parser.add_argument(
        "out", metavar="OUT", type=Path, help="the JSON Lines file to write; run again to resume"
    )
    parser.add_argument(
        "--jobs", type=positive, metavar="N", help="processes (default: 1; with --ray, all CPUs)"
    )
    parser.add_argument(
        "--ray", action="store_true", help="run on Ray Data: here, or on the cluster in RAY_ADDRESS"
    )
    add_input_options(parser)
    add_summary_options(parser)


def run(args: Namespace) -> int:
    from ..runtime.processes import use_one_thread, with_config_text
    from ..runtime.resumable import resuming

    if str(args.out) == "-":
        raise SummarizerError("OUT must be a file. To print, use: summarize --each --format json")
    if args.out.resolve().is_relative_to(Path(args.tasks).resolve()):
        raise SummarizerError(
            f"{args.out} is the input, or in it. Give another name for the output."
        )
    protect_inputs(args, [args.tasks], [args.out])
    if args.ray:
        from ..runtime.cluster import check_installed

        check_installed()
    use_one_thread()
    args = with_config_text(args)
    chunks = _chunks(read_items([args.tasks], reading_options(args, "jsonl")))
    total = failed = 0
    first_error = None
    with resuming(args.out, _fingerprint(args)) as out, closing(_lines(args, chunks, out)) as lines:
        for line in progress(lines):
            total += 1
            # Inside a JSON string the quotes would be escaped, so this can only be the key.
            if b', "error": "' in line:
                failed += 1
                first_error = first_error or json.loads(line)["error"]
    if failed:
        print(
            f"spacy-summ: {failed} of {total} tasks failed, and have an 'error' line in "
            f"{args.out}. The first: {first_error}",
            file=sys.stderr,
        )
    return 1 if failed else 0


def _lines(
    args: Namespace, chunks: Iterator[Chunk], out: "Resumable"
) -> Generator[bytes, None, None]:
    """Every line of the output, once it is on disk: those of an earlier run, then new ones."""
    kept = 0
    for first in chunks:
        if (data := out.recall(_digest(first))) is None:
            break
        kept += len(first)
        yield from data.splitlines()
    else:
        return
    if out.had_chunks:
        note = f"resuming after {kept} tasks" if kept else "input or settings differ; starting over"
        print(f"spacy-summ: {note}", file=sys.stderr)

    keys: deque[bytes] = deque()

    def remaining() -> Iterator[Chunk]:
        for chunk in chain([first], chunks):
            keys.append(_digest(chunk))
            yield chunk

    with closing(_summarize(args, remaining())) as results:
        for data in results:
            out.append(keys.popleft(), data)
            yield from data.splitlines()


def _summarize(args: Namespace, chunks: Iterable[Chunk]) -> Generator[bytes, None, None]:
    from ..runtime.cluster import map_on_ray
    from ..runtime.processes import map_in_order

    if args.ray:
        yield from map_on_ray(args, chunks)
    elif (args.jobs or 1) > 1:
        yield from map_in_order(BatchWorker, args, args.jobs, chunks)
    else:
        yield from map(BatchWorker(args), chunks)


def _chunks(items: Iterable[Item]) -> Iterator[Chunk]:
    chunk, size = [], 0
    for item in items:
        chunk.append(item)
        size += len(item.data)
        if len(chunk) == CHUNK_TASKS or size >= CHUNK_BYTES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _digest(chunk: Chunk) -> bytes:
    digest = hashlib.sha256()
    for item in chunk:
        digest.update(f"{item.where} {item.format} {len(item.data)}\n".encode())
        digest.update(item.data)
    return digest.digest()


def _fingerprint(args: Namespace) -> str:
    """All that the output depends on, but for the input. Where the work runs is no part of it."""
    flags = {k: v for k, v in vars(args).items() if k not in ("tasks", "out", "jobs", "ray")}
    paths = [Path(name) for name in (args.model, args.code) if name]
    files = sorted(f for path in paths for f in (path, *path.rglob("*")) if f.is_file())
    stamps = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    packages = ["spacy", args.model] if args.model and not stamps else ["spacy"]
    versions = [found.version for name in packages for found in metadata.distributions(name=name)]
    return json.dumps([__version__, versions, flags, stamps], sort_keys=True)
