"""Papers from files and BibTeX. What cannot be read is named, and the rest go on."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PurePath
from typing import Any

from ..errors import SummarizerError
from ..readers.formats import Reading, suffix_of
from ..readers.items import each_item
from ..readers.streams import too_large
from ..readers.tasks import Task, as_task, parse_item, task_size
from .bibtex import read_bibtex
from .title_page.lines import letters

TOP_LINES = 25  # hold a paper's title
TITLE_LINES = 4

Document = dict[str, Any]

_ATTACHMENT = re.compile(r"[^/\\:;]+\.\w{2,4}(?=[:;]|$)")  # as Zotero and JabRef list them


def read_paper_task(
    paths: Iterable[str | Path],
    bibs: Iterable[str | Path],
    options: Reading,
    on_error: Callable[[str], None],
    only_files: bool = False,
) -> Task:
    """All of the papers as one task. A lone task keeps its own id and settings.

    An entry of `bibs` names the file that it matches. One that matches none is a paper too,
    unless `only_files` is set.
    """
    names = list(map(str, paths))
    files = [name for name in names if suffix_of(name) != ".bib"]
    bib_files = dict.fromkeys([*(name for name in names if name not in files), *map(str, bibs)])
    tasks, size = [], 0
    for item in each_item(files, options):
        try:
            task = as_task(parse_item(item, options), item.where, options)
        except SummarizerError as error:
            on_error(str(error))
            continue
        tasks.append(task)
        size += task_size(task) + 1
        if size > options.max_chars + 1:
            raise too_large(f"The text up to {task['id']}", options.max_chars)
    entries: list[Document] = []
    for path in bib_files:
        try:
            entries += read_bibtex(path, options.max_chars, on_error, options.encoding)
        except SummarizerError as error:
            on_error(str(error))
    given = [d if isinstance(d, Mapping) else {"text": d} for t in tasks for d in t["documents"]]
    documents, unmatched = _matched(given, entries)
    for entry in () if only_files else unmatched:
        if "title" in entry or "abstract" in entry:
            documents.append(entry)
        else:
            on_error(f"The entry {entry['key']!r} has no title, no abstract and no file.")
    if not documents:
        raise SummarizerError("There is no paper to read. Name PDF, text, task or BibTeX files.")
    task = tasks[0] if len(tasks) == 1 else {"id": [*files, *bib_files][0]}
    return {**task, "documents": documents}


def _matched(
    documents: Sequence[Mapping[str, Any]], entries: Sequence[Document]
) -> tuple[list[Document], list[Document]]:
    """The documents, each with the fields of its entry; and the entries that are left over."""
    by_name: dict[str, int] = {}
    by_title: dict[str, int] = {}
    for number, entry in enumerate(entries):
        attached = map(_stem, _ATTACHMENT.findall(entry.pop("file", "")))
        for name in (entry["key"], _stem(entry.pop("eprint", "")), *attached):
            by_name.setdefault(name.casefold(), number)
        by_title.setdefault(letters(entry.get("title", "")), number)
    named, used = [], set()
    for document in documents:
        name = str(document.get("key") or document.get("id") or "").casefold()
        matches = [by_name.get(known) for known in (name, _stem(name)) if known]
        matches += [by_title.get(title) for title in _possible_titles(document) if title]
        match = next((number for number in matches if number is not None), None)
        used.add(match)
        fields = {} if match is None else entries[match]
        merged = {**document, **fields, "id": document.get("id", fields.get("id"))}
        if fields and isinstance(merged.get("unsure"), list):
            merged["unsure"] = [name for name in merged["unsure"] if name not in fields]
        named.append(merged)
    return named, [entry for number, entry in enumerate(entries) if number not in used]


def _stem(name: str) -> str:
    """A file's name without its folder, its suffix, and the version that arXiv adds."""
    return re.sub(r"(?i)(?:(?<=\d)v\d+)?(?:\.[a-z]{2,4})?$", "", PurePath(name).name, count=1)


def _possible_titles(document: Mapping[str, Any]) -> Iterator[str]:
    """Runs of whole lines at the top. A title inside a sentence is another paper's."""
    yield letters(str(document.get("title") or ""))
    text = document.get("text")
    top = text[:4000].splitlines() if isinstance(text, str) else []
    lines = list(filter(None, map(letters, top)))[:TOP_LINES]
    for start in range(len(lines)):
        for count in range(TITLE_LINES, 0, -1):
            yield "".join(lines[start : start + count])
