"""What a command's flags mean to the code that does its work."""

from argparse import Namespace

from ..papers import describe_pdf
from ..readers.files import read_text
from ..readers.formats import Reading

PATH_FLAGS = ("model", "code", "tokenizer", "encoder")
"""These may name a file or a folder that a worker loads."""


def reading_options(args: Namespace, default_format: str = "text") -> Reading:
    """From the flags of `add_summary_options` and, if the command has them, `add_input_options`."""
    if not hasattr(args, "input_format"):
        return Reading(
            max_chars=args.max_chars, default_format=default_format, describe_pdf=describe_pdf
        )
    return Reading(
        format=args.input_format,
        text_column=args.text_column,
        id_column=args.id_column,
        max_chars=args.max_chars,
        default_format=default_format,
        encoding=args.encoding,
        group_by=getattr(args, "group_by", None),
        describe_pdf=describe_pdf,
    )


def with_config_text(args: Namespace) -> Namespace:
    """Read the config once, so that a worker that starts later or elsewhere gets the same."""
    return Namespace(**vars(args), config_text=read_text(args.config) if args.config else None)
