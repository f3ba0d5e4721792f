"""Write one summary of the files, or of standard input."""

import json
import sys
from argparse import ArgumentParser, Namespace

from ..errors import SummarizerError
from .options import add_summary_options
from .progress import progress


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="text files; - is standard input")
    parser.add_argument(
        "--format",
        choices=["text", "json", "html"],
        default="text",
        help="json adds offsets; html shows the sources with the summary highlighted",
    )
    add_summary_options(parser)


def run(args: Namespace) -> int:
    from ..readers.files import STDIN, read_text
    from ..render.html import page
    from .engine import Engine

    if not args.files and sys.stdin.isatty():
        raise SummarizerError("Name a file to summarize, or pipe text in.")
    engine = Engine(args)
    paths = args.files or [STDIN]
    documents = [{"id": path, "text": read_text(path)} for path in progress(paths, "file")]
    summary = engine.summarize({"documents": documents})
    if args.format == "json":
        print(json.dumps({"id": paths[0], **summary.to_dict()}, ensure_ascii=False))
    else:
        print(page(summary) if args.format == "html" else summary.text)
    return 0
