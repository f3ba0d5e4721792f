"""A related-work section as text, Markdown, LaTeX or data."""

import re
from collections.abc import Callable
from dataclasses import asdict
from itertools import accumulate
from typing import Any

from spacy.tokens import Doc

from ..structure.cleaning import readable
from ..text.summary import Extract
from ..text.written import written
from .metadata import Paper, read_collection

_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|^[#+=-]")


class Draft:
    """`summary`, with the papers of the collection `doc` that it was made from."""

    def __init__(self, doc: Doc, summary: Extract) -> None:
        self.summary, self.text = summary, summary.text
        self._papers = read_collection(doc)
        # Each sentence, with the numbers of its paper and of its paragraph.
        papers = [index for index, _, _ in summary.places]
        paragraphs = accumulate(int("\n" in piece.gap) for piece in written(summary))
        self._sentences = list(zip(summary.sentences, papers, paragraphs))
        self._cited = {
            index
            for sentence, index, _ in self._sentences
            if any(mark in sentence.text for mark in _commands(self._papers[index]))
        }
        cited = (self._papers[index] for index in sorted(self._cited))
        self._references = sorted(cited, key=lambda p: (p.name.lstrip("“").casefold(), p.year))

    def __str__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.markdown()

    @property
    def left_out(self) -> list[str | int]:
        """The ids of the papers that are not cited. A copy of a paper is not among them."""
        others = (paper for index, paper in enumerate(self._papers) if index not in self._cited)
        return [paper.id for paper in others if paper.duplicate_of is None]

    @property
    def unsure(self) -> dict[str | int, list[str]]:
        """By the id of a cited paper, which of its title, authors and year need checking."""
        return {paper.id: list(paper.unsure) for paper in self._references if paper.unsure}

    def markdown(self) -> str:
        body = self._body(lambda text, _: _markdown(text))
        listed = "".join(f"\n- {_markdown(_marked(paper))}" for paper in self._references)
        return f"{body}\n\n## References\n{listed}"

    def latex(self) -> str:
        """For natbib, or biblatex with `natbib=true`. Comments say which paper each key means."""
        keys = "".join(f"\n% {paper.key}: {_marked(paper)}" for paper in self._references)
        return f"{self._body(_latex)}\n{keys}"

    def to_dict(self) -> dict[str, Any]:
        """A summary's usual fields, with each sentence's source and the reference list."""
        sentences = [
            {
                **asdict(sentence),
                "paragraph": paragraph,
                "key": self._papers[index].key,
                "source": readable(self.summary.documents[index][1][sentence.start : sentence.end]),
            }
            for sentence, index, paragraph in self._sentences
        ]
        papers = [
            {
                "document": paper.id,
                "key": paper.key,
                "citation": paper.in_text,
                "reference": _reference(paper),
                "title": paper.title or None,
                "authors": list(paper.authors),
                "year": paper.year[:4] if paper.year[0].isdigit() else None,
                "unsure": list(paper.unsure),
            }
            for paper in self._references
        ]
        extra = {"sentences": sentences, "papers": papers, "left_out": self.left_out}
        return {**self.summary.to_dict(), **extra}

    def _body(self, marked_up: Callable[[str, Paper], str]) -> str:
        paragraphs: dict[int, list[str]] = {}
        for sentence, index, number in self._sentences:
            paragraphs.setdefault(number, []).append(marked_up(sentence.text, self._papers[index]))
        return "\n\n".join(map(" ".join, paragraphs.values()))


def _reference(paper: Paper) -> str:
    names = [name.strip("{}") for name in paper.authors if name != "others"]
    # Some records name only the first of several authors.
    more = " et al." * ("others" in paper.authors or (len(names) == 1 and "et al" in paper.name))
    people = "; ".join(names) + more if names else paper.name
    if paper.has_names:
        parts = [f"{people} ({paper.year})", paper.title, paper.venue]
    else:
        parts = [f"{paper.title or paper.name} ({paper.year})", paper.venue]
    return " ".join(part + "." * (part[-1] not in ".?!") for part in parts if part)


def _marked(paper: Paper) -> str:
    return _reference(paper) + f" (Check: {', '.join(paper.unsure)}.)" * bool(paper.unsure)


def _markdown(text: str) -> str:
    """A number starts a list only at the start of a line."""
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", _MARKDOWN_SIGN.sub(r"\\\g<0>", text))


def _commands(paper: Paper) -> dict[str, str]:
    """The two ways to cite it, with their LaTeX commands."""
    return {paper.in_text: "citet", paper.in_brackets: "citep"}


def _latex(text: str, paper: Paper) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    commands = _commands(paper)
    parts = re.split(f"({'|'.join(map(re.escape, commands))})", text)
    return "".join(
        rf"\{commands[part]}{{{paper.key}}}"
        if part in commands
        else unicode_to_latex(part, unknown_char_warning=False).replace("|", r"\textbar{}")
        for part in parts
    )
