"""How many papers' PDFs give the title, authors and year of their labels.

python benchmarks/title_pages.py CORPORA/papers
"""

import argparse
import json
from pathlib import Path

from spacy_summ import read
from spacy_summ.papers.title_page.lines import letters


def faults(paper: dict, label: dict) -> list[str]:
    """A null label is not scored, but a year that the page does not give must be marked."""
    last_names = [letters(name.split()[-1]) for name in paper.get("authors", ())]
    is_right = {
        "title": letters(paper.get("title", "")) == letters(label["title"]),
        "authors": not label["authors"] or last_names == list(map(letters, label["authors"])),
        "year": paper.get("year") == str(label["year"])
        if label["year"]
        else "year" in paper.get("unsure", ()),
    }
    return [name for name in is_right if not is_right[name]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="PDFs, with a labels.json")
    folder = parser.parse_args().folder
    labels = json.loads((folder / "labels.json").read_text("utf-8"))
    found = {name: faults(read(folder / name), label) for name, label in labels.items()}
    for name in filter(found.get, found):
        print(f"{name}: wrong {', '.join(found[name])}")
    print(f"All right in {sum(not wrong for wrong in found.values())} of {len(found)}.")


if __name__ == "__main__":
    main()
