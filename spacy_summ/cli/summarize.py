"""Write one summary of the files, or of standard input."""

import gc
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ..errors import SummarizerError
from ..readers.files import STDIN, read_collection
from ..readers.items import read_items
from ..readers.records import Item
from ..runtime.arguments import reading_options
from ..runtime.work import attempt, json_line
from .options import add_input_options, add_summary_options
from .progress import progress

if TYPE_CHECKING:
    from ..methods.summary import Extract


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="files or folders; - is standard input"
    )
    parser.add_argument(
        "--format",
        choices=["text", "json", "html"],
        default="text",
        help="json adds offsets; html shows the sources with the summary highlighted",
    )
    parser.add_argument("--each", action="store_true", help="summarize every file or row apart")
    add_input_options(parser)
    add_summary_options(parser)


def run(args: Namespace) -> int:
    if not args.files and sys.stdin.isatty():
        raise SummarizerError("Name a file to summarize, or pipe text in.")
    paths = args.files or [STDIN]
    if args.each:
        return _run_each(args, paths)
    # Reading comes first, so that a bad file is refused before spaCy is loaded.
    task = read_collection(paths, reading_options(args))
    with _without_collecting():
        from ..render.html import page
        from ..runtime.engine import Engine

        engine = Engine(args)
    summary = engine.summarize(task)
    if args.format == "json":
        print(json_line(task["id"], summary))
    else:
        print(page(summary) if args.format == "html" else summary.text)
    return 0


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Loading spaCy makes many objects and no garbage; looking for some takes a fifth of a run."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _run_each(args: Namespace, paths: list[str]) -> int:
    from ..render.html import page_parts
    from ..runtime.engine import Engine

    engine, options = Engine(args), reading_options(args)
    status = 0

    def items() -> Iterator[Item]:
        for path in paths:
            try:
                yield from read_items([path], options)
            except SummarizerError as error:
                yield Item.error(path, error)

    def summaries() -> Iterable[tuple[Any, "Extract"]]:
        nonlocal status
        # On one terminal, a bar and the summaries would overwrite each other.
        for item in items() if sys.stdout.isatty() else progress(items()):
            task_id, result = attempt(engine, item, options)
            if args.format == "json":
                print(json_line(task_id, result))
            if isinstance(result, str):
                print(f"spacy-summ: {result}", file=sys.stderr)
                status = 1
            else:
                yield task_id, result

    if args.format == "html":
        sys.stdout.writelines(page_parts(summary for _, summary in summaries()))
        return status
    for task_id, summary in summaries():
        if args.format == "text":
            print(f"==> {task_id} <==\n{summary.text}\n")
    return status
