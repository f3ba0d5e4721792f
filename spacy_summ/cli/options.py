"""The options of every command that summarizes."""

import glob
import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from dataclasses import replace

from ..engine.settings import BUDGETS, OPTIONS
from ..papers import describe_pdf
from ..readers.files import read_text
from ..readers.formats import SUFFIXES, Reading
from ..readers.streams import MAX_CHARS
from ..runtime.setup import PipelineSource, Setup

# Nothing here imports spaCy, so that `--help` answers at once.

_OVERRIDE = re.compile(r"--[\w-]+\.[^\s=]+(=.*)?", re.DOTALL)
_VALUE_TYPES = {"N": int, "R": float}


def add_summary_options(
    parser: ArgumentParser,
    default_method: str = "coverage",
    default_words: int = 100,
    only: Sequence[str] = (),
) -> None:
    """A flag for each of the settings, or for `only` some; and those that name the pipeline."""
    budget = parser.add_argument_group(
        "budget", None if only else f"at most one; the default is {default_words:,} words"
    )
    how = parser.add_argument_group(
        "how to summarize",
        f"The default method is {default_method}. Override a value of the config or model as "
        "spaCy does: --components.summarizer.words 50",
    )
    for name, option in OPTIONS.items():
        if (only and name not in only) or name == "keyphrases":  # only some commands print them
            continue
        flag, group = "--" + name.replace("_", "-"), budget if name in BUDGETS else how
        if value := option.metadata["metavar"]:
            group.add_argument(flag, type=_VALUE_TYPES.get(value, str), **option.metadata)
        else:
            group.add_argument(flag, action="store_const", const=True, help=option.metadata["help"])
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
    parser.add_argument("--keyphrases", type=positive, **OPTIONS["keyphrases"].metadata)


def add_text_options(parser: ArgumentParser) -> None:
    """For a command that prints with `print_summary`."""
    parser.add_argument(
        "--cite",
        action="store_true",
        help="follow each sentence with its document, section, page, speaker and time",
    )
    add_keyphrases_option(parser)


def reading_options(args: Namespace, default_format: str = "text") -> Reading:
    """From the flags of `add_summary_options` and, if the command has them, `add_input_options`."""
    basic = Reading(
        max_chars=args.max_chars, default_format=default_format, describe_pdf=describe_pdf
    )
    if not hasattr(args, "input_format"):
        return basic
    return replace(
        basic,
        format=args.input_format,
        text_column=args.text_column,
        id_column=args.id_column,
        encoding=args.encoding,
        group_by=getattr(args, "group_by", None),
    )


def setup_of(args: Namespace, default_format: str = "text") -> Setup:
    """What the flags mean to the code that does the work."""
    config_text = read_text(args.config) if args.config else ""
    return Setup(
        PipelineSource(args.model, args.config, config_text, args.code, tuple(args.overrides)),
        reading_options(args, default_format),
        {name: value for name in OPTIONS if (value := getattr(args, name, None)) is not None},
        args.lang,
    )


def parse_arguments(parser: ArgumentParser, argv: Sequence[str]) -> Namespace:
    """Parse, with dotted overrides set aside first: argparse would take their values for files."""
    flags, overrides = [], []
    rest = iter(argv)
    for argument in rest:
        if argument == "--":
            flags += [argument, *rest]
        elif match := _OVERRIDE.fullmatch(argument):
            value = match[1][1:] if match[1] else next(rest, None)
            if value is None:
                parser.error(f"{argument} needs a value")
            overrides.append((argument[2:].partition("=")[0], value))
        else:
            flags.append(argument)
    args = parser.parse_args(flags)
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
