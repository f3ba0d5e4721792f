"""Turn a corpus in its own layout into a task file."""

import argparse
import json
from importlib import import_module
from pathlib import Path

from spacy_summ.errors import SummarizerError
from spacy_summ.readers.output import replacing

from ..assets import where_to_get

LAYOUTS = ("duc", "gum", "scisumm", "fns")


def convert(layout: str, source: Path, output: Path, split: str | None) -> int:
    """Write the file, and return its number of tasks."""
    if not source.exists():
        raise SummarizerError(f"{source} is missing.")
    module = import_module(f"{__package__}.{layout}")
    tasks = list(module.convert(source, split) if split else module.convert(source))
    if not tasks:
        raise SummarizerError(f"{source} holds no task in the layout {layout!r}.")
    output.parent.mkdir(parents=True, exist_ok=True)
    with replacing(output) as file:
        file.writelines(json.dumps(task, ensure_ascii=False) + "\n" for task in tasks)
    return len(tasks)


def main() -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("layout", choices=LAYOUTS)
    parser.add_argument("source", type=Path, help="the corpus's folder")
    parser.add_argument("output", type=Path, help="a .jsonl or .jsonl.gz file")
    parser.add_argument("--split", choices=["train", "dev", "test"], help="of GUM")
    args = parser.parse_args()
    if args.split and args.layout != "gum":
        parser.error("--split is for the layout 'gum'")
    try:
        count = convert(args.layout, args.source, args.output, args.split)
    except SummarizerError as error:
        parser.exit(1, f"{error} {where_to_get(args.layout)}\n")
    print(f"Wrote {count} tasks to {args.output}")


if __name__ == "__main__":
    main()
