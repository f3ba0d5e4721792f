"""The `spacy-summ` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from .. import __version__
from ..errors import SummarizerError
from . import batch, evaluate, label, related_work, report, serve, summarize
from .messages import say, saying_warnings
from .options import parse_arguments

COMMANDS = {
    "summarize": summarize,
    "batch": batch,
    "evaluate": evaluate,
    "label": label,
    "related-work": related_work,
    "report": report,
    "serve": serve,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    parser = _Parser(prog="spacy-summ", description="Extractive summarization for spaCy.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in COMMANDS.items():
        module.add_arguments(
            commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        )
    args = parse_arguments(parser, sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would write its own code page, and line ends that no budget has counted.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    try:
        with saying_warnings():
            status = COMMANDS[args.command].run(args)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # the reader has left, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (SummarizerError, OSError) as error:
        say(error)
        return 1
    except KeyboardInterrupt:
        return 130
