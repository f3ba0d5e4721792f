"""Check that task files are there and whole, and say where to get those that are not."""

import argparse
from pathlib import Path

from spacy_summ.errors import SummarizerError
from spacy_summ.readers.tasks import read_tasks

_FETCH = "Run `spacy project assets --extra`, or clone"
# By the start of a corpus's name.
SOURCES = {
    "duc": "Sign NIST's data agreement, and get it from https://duc.nist.gov/data.html",
    "gum": f"{_FETCH} https://github.com/amir-zeldes/gum",
    "scisumm": f"{_FETCH} https://github.com/WING-NUS/scisumm-corpus",
    "fns": "Ask the organizers of the Financial Narrative Summarisation shared task for it.",
}
_ELSEWHERE = (
    "Restore it, or point the project's variables at your own task files. docs/training.md says "
    "where each corpus comes from."
)


def where_to_get(name: str) -> str:
    return next((source for key, source in SOURCES.items() if name.startswith(key)), _ELSEWHERE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", help="task files; with --folder, without .jsonl.gz")
    parser.add_argument("--folder", type=Path)
    args = parser.parse_args()
    for name in args.names:
        path = args.folder / f"{name}.jsonl.gz" if args.folder else Path(name)
        try:
            if not read_tasks(path):
                raise SummarizerError(f"{path} holds no task.")
        except SummarizerError as error:
            parser.exit(1, f"{error} {where_to_get(path.name)}\n")


if __name__ == "__main__":
    main()
