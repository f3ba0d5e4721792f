"""What a command checks before it writes."""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from ..errors import SummarizerError
from ..readers.formats import is_known
from ..readers.output import check_outputs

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


def settings_files(args: Namespace) -> list[Path]:
    names = (getattr(args, flag, None) for flag in ("config", "code", "tokenizer", "encoder"))
    files = [Path(name) for name in names if name]
    if args.model and Path(args.model).is_dir():  # scores are often kept beside a pipeline's files
        files += [p for p in Path(args.model).iterdir() if p.is_dir() or p.name in _PIPELINE_FILES]
    return files
