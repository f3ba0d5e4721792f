"""NIST's DUC clusters: a folder of SGML articles for each, and the assessors' summaries."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from spacy_summ.errors import SummarizerError
from spacy_summ.readers.files import read_text
from spacy_summ.readers.formats import Reading
from spacy_summ.readers.tasks import Task

_CLUSTER = re.compile(r"(d\d+)[a-z]{0,2}", re.IGNORECASE)
_SUMMARY = re.compile(r"(d\d+)\.m\.(\d+)\.", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>")
_TOPIC = re.compile(r"<num>\s*(d\d+).*?<title>(.*?)</title>.*?<narr>(.*?)</narr>", re.I | re.S)


def convert(folder: Path) -> Iterator[Task]:
    articles, summaries = defaultdict(list), defaultdict(list)
    queries = {}
    for file in sorted(folder.rglob("*")):
        if not file.is_file() or file.name.startswith("."):
            continue
        if summary := _SUMMARY.match(file.name):
            summaries[summary[1].lower(), int(summary[2])].append(_plain(_read(file)))
        elif cluster := _CLUSTER.fullmatch(file.parent.name):
            articles[cluster[1].lower()].append(_article(file))
        elif file.suffix.lower() == ".sgml":
            for name, *parts in _TOPIC.findall(_read(file)):
                queries[name.lower()] = " ".join(map(_plain, parts))
    for (name, words), references in summaries.items():
        if name in articles:
            task = {"id": name, "documents": articles[name], "references": references}
            yield {**task, "words": words, **({"query": queries[name]} if name in queries else {})}


def _read(file: Path) -> str:
    return read_text(file, Reading("text")).replace("\r\n", "\n")


def _plain(markup: str) -> str:
    return " ".join(html.unescape(_TAG.sub(" ", markup)).split())


def _article(file: Path) -> dict[str, str]:
    body = re.search(r"<TEXT>(.*)</TEXT>", _read(file), re.I | re.S)
    if body is None:
        raise SummarizerError(f"{file} has no <TEXT>, or is cut short.")
    # A paragraph is marked by <P>, or by an indented line.
    parts = re.split(r"(?i)</?P>|\n(?=\t| {2,}\S)", body[1])
    paragraphs = (html.unescape(_TAG.sub("", part)).strip() for part in parts)
    article = {"id": file.name, "text": "\n\n".join(filter(None, paragraphs))}
    if date := re.match(r"[A-Za-z]{3}(\d{4})(\d\d)(\d\d)", file.name):
        article["date"] = "-".join(date.groups())
    return article
