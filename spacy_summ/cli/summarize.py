"""Write one summary of the files, or of standard input."""

import gc
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from ..errors import SummarizerError
from ..readers.files import STDIN, read_collection
from ..readers.items import each_item, read_items
from ..runtime.work import BatchWorker, chunks_of, json_line
from .messages import progress, say
from .options import (
    add_group_option,
    add_input_options,
    add_summary_options,
    add_text_options,
    reading_options,
    setup_of,
)
from .outputs import print_summary, say_if_unmatched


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
    add_group_option(parser)
    add_text_options(parser)
    add_input_options(parser)
    add_summary_options(parser)


def run(args: Namespace) -> int:
    if not args.files and sys.stdin.isatty():
        raise SummarizerError("Name a file to summarize, or pipe text in.")
    paths = args.files or [STDIN]
    if args.each or args.group_by:
        return _run_each(args, paths)
    # Reading comes first, so that a bad file is refused before spaCy is loaded.
    task = read_collection(paths, reading_options(args))
    with _without_collecting():
        # First, because it looks through all the modules that are loaded.
        import wordfreq  # noqa: F401

        from ..render.html import page
        from ..runtime.summarizer import TaskSummarizer

        summarizer = TaskSummarizer(setup_of(args))
    summary = summarizer.summarize(task)
    if args.format == "html":
        print(page(summary))
        say_if_unmatched(summary)
    else:
        print_summary(args, task["id"], summary)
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

    setup = setup_of(args)
    worker, options = BatchWorker(setup), setup.reading
    items = read_items(paths, options) if args.group_by else each_item(paths, options)
    # On one terminal, a bar and the summaries would overwrite each other.
    shown = items if sys.stdout.isatty() else progress(items)
    # What comes through a pipe is answered as it comes.
    chunks = ([item] for item in shown) if STDIN in paths else chunks_of(shown, setup)
    status = 0

    def results() -> Iterator[tuple]:
        nonlocal status
        for task_id, result in chain.from_iterable(map(worker.results, chunks)):
            if isinstance(result, str):
                say(result)
                status = 1
            elif args.format == "html":
                say_if_unmatched(result, task_id)
            yield task_id, result

    if args.format == "html":
        sys.stdout.writelines(page_parts(results()))
        return status
    for task_id, result in results():
        if not isinstance(result, str):
            print_summary(args, task_id, result, named=True)
        elif args.format == "json":
            print(json_line(task_id, result))
    return status
