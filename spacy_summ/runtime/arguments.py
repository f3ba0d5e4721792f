"""What a command's flags mean to the code that does its work."""

from argparse import Namespace

from ..readers.formats import Reading


def reading_options(args: Namespace, default_format: str = "text") -> Reading:
    """From the flags of `add_summary_options` and, if the command has them, `add_input_options`."""
    if not hasattr(args, "input_format"):
        return Reading(max_chars=args.max_chars, default_format=default_format)
    return Reading(
        args.input_format, args.text_column, args.id_column, args.max_chars, default_format
    )
