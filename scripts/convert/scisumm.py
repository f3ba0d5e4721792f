"""CL-SciSumm and ScisummNet: papers as XML, with the sentences that cite them and summaries."""

import html
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy_summ.errors import SummarizerError
from spacy_summ.readers.tasks import Task

# The files are not well-formed XML: tags are cut short, and some text is escaped twice.
_SENTENCE = re.compile(r"<S\b[^<>]*>(.*?)(?=</S|<S\b|\Z)", re.DOTALL)
_PART = re.compile(r'<(?:ABSTRACT|SECTION\b(?:[^<>]*?title\s*=\s*"([^"]*)")?[^<>]*)>')
_CITANCE = re.compile(
    r"Citing Article:\s*([^\s|]+?)(?:\.\w{3})?\s*\|.*?Citation Text:(.*?)\| Reference Offset"
)
_AUTHORS = r"([A-Z][\w'-]+(?: and [A-Z][\w'-]+)?)( et\.? al\.?)?[,\s(]+"


def convert(folder: Path) -> Iterator[Task]:
    """A task for each paper that has a summary. Those with a community summary are "cl:"."""
    homes = defaultdict(list)  # the corpus keeps a paper's citations and summaries apart
    for xml in sorted(folder.rglob("Reference_XML/*.xml")):
        homes[xml.stem].append(xml)
    for name, copies in sorted(homes.items()):
        if task := _task(name, copies):
            yield task


def _task(name: str, copies: Sequence[Path]) -> Task | None:
    def files(pattern: str) -> list[Path]:
        return [file for xml in copies for file in sorted(xml.parent.parent.glob(pattern))]

    human = files("summary/*.human.txt")
    references = [" ".join(_read(file).split()) for file in human]
    if not human:  # the first line of these is the title
        found = files("summary/*scisummnet_human.txt")
        references = [" ".join(_read(file).partition("\n")[2].split()) for file in found]
    if not any(references):
        return None
    paper = {"id": name, **_paper(copies[0])}
    community = files("summary/*.community.txt")
    listed, annotated = files("citing_sentences.json"), files("annotation/*.ann*.txt")
    if listed and not community:
        paper["citations"] = _listed(listed[0])
    elif annotated:
        citances = _CITANCE.findall(_read(annotated[0]))
        texts = ((citing, " ".join(_sentences(markup))) for citing, markup in citances)
        paper["citations"] = [{"citing_id": citing, "text": text} for citing, text in texts if text]
    if year := re.match(r"[A-Z](\d\d)-", name):  # as in the ACL Anthology
        paper["year"] = (1900 if year[1] > "50" else 2000) + int(year[1])
        paper |= _cited_as(paper.get("citations", ()), paper["year"])
    task = {"documents": [paper], "references": list(dict.fromkeys(filter(None, references)))}
    if not community:
        return {"id": f"net:{name}", **task}
    spans = list(dict.fromkeys(_sentences(_read(community[0]))))
    return {"id": f"cl:{name}", **task, "cited_spans": spans}


def _paper(file: Path) -> dict[str, Any]:
    markup = _read(file)
    if "</PAPER>" not in markup:
        raise SummarizerError(f"{file} is not a paper, or is cut short.")
    top, *parts = _PART.split(markup)
    found = [(title, " ".join(_sentences(body))) for title, body in zip(parts[::2], parts[1::2])]
    abstract = found.pop(0)[1] if "<ABSTRACT>" in markup else ""
    sections = [{"title": _plain(title or ""), "text": text} for title, text in found if text]
    return {
        "title": " ".join(_sentences(top)),
        "abstract": abstract,
        "text": "\n\n".join(section["text"] for section in sections),
        "sections": sections,
    }


def _listed(file: Path) -> list[dict[str, Any]]:
    try:
        return [
            {
                "citing_id": item["citing_paper_id"],
                "text": item["clean_text"],
                "citation_count": item["citing_paper_authority"],
            }
            for item in json.loads(_read(file))
            if item["clean_text"]
        ]
    except (ValueError, TypeError, KeyError):
        raise SummarizerError(f"{file} is not a list of citing sentences.") from None


def _cited_as(citations: Sequence[dict[str, Any]], year: int) -> dict[str, str]:
    """The corpus names no authors, but the citing sentences do."""
    marks = re.findall(f"{_AUTHORS}{year}", " ".join(citing["text"] for citing in citations))
    names = Counter(name + " et al." * bool(more) for name, more in marks)
    return {"cite_as": f"{max(names, key=names.__getitem__)}, {year}"} if names else {}


def _read(file: Path) -> str:
    return file.read_text("utf-8", errors="replace")


def _sentences(markup: str) -> list[str]:
    return [text for found in _SENTENCE.findall(markup) if (text := _plain(found))]


def _plain(markup: str) -> str:
    return " ".join(html.unescape(html.unescape(markup)).split())
