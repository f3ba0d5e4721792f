"""The corpus that the shipped salience weights learn from."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy_summ.readers.tasks import Task, read_tasks, references

# Each set's share of the training steps. Small sets get more than their size, and less than would
# let the model learn them by heart.
TRAINING_SETS = {
    "cnn-train": 0.46,
    "xsum-train": 0.02,
    "news-writers": 0.03,
    "gum-train": 0.08,
    "duc2003": 0.12,
    "duc2006": 0.03,
    "reviews-train": 0.06,
    "meetings-train": 0.12,
    "scisumm-train": 0.06,
    "fns-train": 0.02,
}
MOST_TASKS = {"scisumm-train": 400, "fns-train": 120}  # long to read, and few steps are theirs
WORDS = {"scisumm-train": 150, "fns-train": 150}
USUAL_WORDS = 50
# A report's references are its highlights and statements, whose openings sum up the year.
REPORT_WORDS = 6000  # nearly all of them start before this


def may_ship(task: Task) -> bool:
    """Whether shipped weights may learn from it: a text with terms of its own needs open ones."""
    licence = task.get("licence", "stated for the whole set")
    return bool(licence) and "NC" not in licence


def read_set(folder: Path, name: str) -> Iterator[Task]:
    """Its tasks, each with its "number" in the set, and whether it "may_ship"."""
    for number, task in enumerate(read_tasks(folder / f"{name}.jsonl.gz")[: MOST_TASKS.get(name)]):
        if name.startswith("scisumm"):
            task["documents"] = [_paper(task["documents"][0], with_abstract=number % 3 == 0)]
        elif name.startswith("fns"):
            task["documents"] = [{"text": _first_words(task["documents"][0]["text"], REPORT_WORDS)}]
        words = task.get("words") or WORDS.get(name, USUAL_WORDS)
        yield {
            "id": task["id"],
            "documents": task["documents"],
            # What a writer put past the budget would not have been in a summary of that length.
            "references": [_first_words(summary, words) for summary in references(task)],
            "words": words,
            "query": task.get("query"),
            "number": number,
            "may_ship": may_ship(task),
        }


def _paper(paper: dict, with_abstract: bool) -> dict:
    """Most go without their abstract, which the references copy: the model should know the
    sentences that state an aim or a finding wherever they stand."""
    sections = [(part.get("title"), part["text"]) for part in paper.get("sections", ())]
    sections = sections or [("Introduction", paper["text"])]
    if with_abstract and 40 < len((paper.get("abstract") or "").split()) < 300:
        sections.insert(0, ("Abstract", paper["abstract"]))
    text = "\n\n".join(part for section in sections for part in section if part)
    return {"title": paper.get("title"), "text": text}


def _first_words(text: str, count: int) -> str:
    found = re.match(rf"(?:\s*+\S++){{0,{count}}}", text)
    return found.group() if found else ""
