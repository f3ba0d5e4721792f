"""Turn a task file into a .spacy file, for `spacy train` and `spacy evaluate`."""

import argparse
from pathlib import Path

import spacy

from ..errors import SummarizerError
from ..readers.tasks import read_tasks
from .corpus import write_docs


def main() -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    parser.add_argument("layout", choices=["tasks"])
    parser.add_argument("source", type=Path, help="a task file")
    parser.add_argument("output", type=Path, help="a .spacy file")
    parser.add_argument("--lang", default="en", help="the language to tokenize it as")
    args = parser.parse_args()
    try:
        if args.output.suffix != ".spacy":
            raise SummarizerError(f"{args.output} must end in .spacy.")
        if not (tasks := read_tasks(args.source)):
            raise SummarizerError(f"{args.source} holds no task.")
        args.output.parent.mkdir(parents=True, exist_ok=True)
        write_docs(spacy.blank(args.lang), tasks, args.output)
    except SummarizerError as error:
        parser.exit(1, f"{error}\n")
    print(f"Wrote {len(tasks)} tasks to {args.output}")


if __name__ == "__main__":
    main()
