"""The Financial Narrative Summarisation task: `annual_reports/N.txt`, `gold_summaries/N_K.txt`."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from spacy_summ.readers.streams import decode
from spacy_summ.readers.tasks import Task

WORDS = 1000


def convert(folder: Path) -> Iterator[Task]:
    """The reports at any depth below `folder`. Those of the test split may have no references."""
    for reports in sorted({folder, *folder.rglob("annual_reports")}):
        if reports.name != "annual_reports":
            continue
        summaries = defaultdict(list)
        for file in _texts(reports.with_name("gold_summaries")):
            summaries[file.stem.rpartition("_")[0]].append(file)
        for file in _texts(reports):
            references = [text for text in map(_read, summaries[file.stem]) if text.strip()]
            yield {
                "id": f"fns-{file.stem}",
                "documents": [{"id": file.stem, "text": _read(file)}],
                "references": references,
                "words": WORDS,
            }


def _texts(folder: Path) -> list[Path]:
    found = (file for file in folder.glob("[!.]*") if file.suffix.lower() == ".txt")
    return sorted(found, key=lambda file: (len(file.name), file.name))


def _read(file: Path) -> str:
    return decode(file.read_bytes(), str(file))
