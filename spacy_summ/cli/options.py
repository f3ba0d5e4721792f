"""The options of every command that summarizes."""

import glob
import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence

from ..readers.formats import SUFFIXES
from ..readers.streams import MAX_CHARS

# Nothing here imports spaCy, so that `--help` answers at once.

_OVERRIDE = re.compile(r"--[\w-]+\.[^\s=]+(=.*)?", re.DOTALL)


def add_summary_options(
    parser: ArgumentParser, default_method: str = "coverage", default_words: int = 100
) -> None:
    budget = parser.add_argument_group(
        "budget", f"at most one; the default is {default_words:,} words"
    )
    budget.add_argument("--words", type=int, metavar="N", help="at most N words")
    budget.add_argument("--sentences", type=int, metavar="N", help="exactly N sentences")
    budget.add_argument("--ratio", type=float, metavar="R", help="a share of the words, 0 to 1")
    budget.add_argument("--chars", type=int, metavar="N", help="at most N characters")
    budget.add_argument("--bytes", type=int, metavar="N", help="at most N bytes of UTF-8")
    budget.add_argument("--tokens", type=int, metavar="N", help="at most N tokens of --tokenizer")
    budget.add_argument(
        "--tokenizer", metavar="NAME", help="a Hugging Face tokenizer's name or file"
    )
    how = parser.add_argument_group(
        "how to summarize",
        "Override a value of the config or model as spaCy does: --components.summarizer.words 50",
    )
    how.add_argument(
        "--method", help=f"such as coverage, lsa, lexrank or lead (default: {default_method})"
    )
    how.add_argument("--solver", help="auto (the default), search or ilp")
    how.add_argument("--query", help="what the summary should be about")
    how.add_argument(
        "--replace-pronouns",
        action="store_true",
        help="write names for pronouns that would be unclear; needs an English --model",
    )
    how.add_argument("--trim", action="store_true", help="shorten sentences, by deletion only")
    how.add_argument(
        "--encoder", metavar="NAME", help="match by meaning: a Hugging Face model's name or folder"
    )
    how.add_argument(
        "--lang",
        type=str.lower,
        help="a code such as fr or pt-BR, or auto to detect it (the default)",
    )
    how.add_argument("--model", help="a spaCy pipeline's name or folder, to annotate the text")
    how.add_argument("--config", help="a spaCy config with a summarizer; flags override it")
    how.add_argument("--code", metavar="FILE", help="a Python file that registers your own parts")
    how.add_argument(
        "--max-chars",
        type=positive,
        default=MAX_CHARS,
        metavar="N",
        help=f"refuse a task of more characters (default: {MAX_CHARS:,})",
    )
    parser.set_defaults(overrides=[])


def add_input_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("how to read")
    group.add_argument(
        "--input-format", type=str.lower, choices=list(SUFFIXES), help="default: by the suffix"
    )
    group.add_argument(
        "--text-column", default="text", metavar="NAME", help="in rows of data (default: text)"
    )
    group.add_argument(
        "--id-column", default="id", metavar="NAME", help="in rows of data (default: id)"
    )
    group.add_argument(
        "--encoding", metavar="NAME", help="of text that is not Unicode, such as windows-1254"
    )


def add_group_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--group-by", metavar="COLUMN", help="one summary for the rows that share a value there"
    )


def add_keyphrases_option(parser: ArgumentParser) -> None:
    parser.add_argument("--keyphrases", type=positive, metavar="N", help="add the N best phrases")


def add_text_options(parser: ArgumentParser) -> None:
    """For a command that prints with `print_summary`."""
    parser.add_argument(
        "--cite",
        action="store_true",
        help="follow each sentence with its document, section, page, speaker and time",
    )
    add_keyphrases_option(parser)


def parse_arguments(parser: ArgumentParser, argv: Sequence[str]) -> Namespace:
    """Parse, with dotted overrides set aside first: argparse would take their values for files."""
    own, overrides = [], []
    rest = iter(argv)
    for argument in rest:
        if argument == "--":
            own += [argument, *rest]
        elif match := _OVERRIDE.fullmatch(argument):
            value = match[1][1:] if match[1] else next(rest, None)
            if value is None:
                parser.error(f"{argument} needs a value")
            overrides.append((argument[2:].partition("=")[0], value))
        else:
            own.append(argument)
    args = parser.parse_args(own)
    args.overrides = overrides
    if sys.platform == "win32" and hasattr(args, "files"):  # its shells leave *.txt as it is
        args.files = [path for name in args.files for path in _matches(name)]
    return args


def _matches(name: str) -> list[str]:
    return [name] if os.path.exists(name) else sorted(glob.glob(name)) or [name]


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"must be a whole number above 0, not {text!r}")
    return int(text)
