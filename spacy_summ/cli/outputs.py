"""What a command checks before it writes, and how it prints a summary."""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import SummarizerError
from ..readers.formats import is_known
from ..readers.output import check_outputs
from ..runtime.work import json_line
from .messages import say

if TYPE_CHECKING:
    from ..text.summary import Extract

_PIPELINE_FILES = ("config.cfg", "meta.json", "tokenizer")


def protect_inputs(
    args: Namespace, inputs: Iterable[str | Path | None], outputs: Iterable[Path | None]
) -> None:
    """Refuse outputs that have no folder, or that are `inputs` or files that the flags name."""
    paths = [path for path in outputs if path]
    for path in paths:
        if not path.parent.is_dir():
            raise SummarizerError(f"Cannot write {path}: its folder does not exist. Create it.")

    def is_read(name: str) -> bool:
        return bool(args.input_format) or is_known(name) or name.lower().endswith(".bib")

    check_outputs(paths, filter(None, inputs), is_read)
    check_outputs(paths, settings_files(args))


def batch_output(args: Namespace) -> Path:
    """OUT, for a command that takes IN and OUT."""
    if args.out == "-":
        raise SummarizerError("OUT must be a file. To print, use: summarize --each --format json")
    if Path(args.out).resolve().is_relative_to(Path(args.tasks).resolve()):
        raise SummarizerError(f"{args.out} is the input, or in it. Give another name for OUT.")
    return Path(args.out)


def print_summary(args: Namespace, task_id: Any, summary: "Extract", named: bool = False) -> None:
    """As `--format` and the flags of `add_text_options` say. Text may be `named` by its id."""
    from ..render.text import cited

    if args.format == "json":
        print(json_line(task_id, summary))
    else:
        text = cited(summary) if args.cite else summary.text
        if summary.phrases:
            text += f"\n\nKeyphrases: {', '.join(summary.phrases)}"
        print(f"==> {task_id} <==\n{text}\n" if named else text)
    say_if_unmatched(summary, task_id if named else None)


def say_if_unmatched(summary: "Extract", task_id: Any = None) -> None:
    from ..render.text import NOTHING_MATCHED

    if summary.matched is False:
        say(NOTHING_MATCHED if task_id is None else f"{task_id}: {NOTHING_MATCHED}")


def settings_files(args: Namespace) -> list[Path]:
    names = (getattr(args, flag, None) for flag in ("config", "code", "tokenizer", "encoder"))
    files = [Path(name) for name in names if name]
    if args.model and Path(args.model).is_dir():  # scores are often kept beside a pipeline's files
        files += [p for p in Path(args.model).iterdir() if p.is_dir() or p.name in _PIPELINE_FILES]
    return files
