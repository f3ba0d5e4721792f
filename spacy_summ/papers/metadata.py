"""A collection's documents as scientific papers: how each is cited, and where its parts are."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ..errors import SummarizerError
from ..structure.cleaning import readable
from ..structure.document import Block
from ..text.arrays import text_arrays
from ..text.documents import Source, blocks_by_source, paper_fields
from .english.cues import PARTICLES, SUFFIXES
from .front_matter import FrontMatter, front_matter, references_start

NO_YEAR = "n.d."
TITLE_WORDS = 5  # of a paper that is cited by its title

_YEAR = re.compile(r"(?<!\d)\d{4}[a-z]?\b")
_YEAR_IN_NAME = re.compile(r"[a-zA-Z]{3}[\W_]{0,3}(19[4-9]\d|20[0-4]\d)(?!\.?\d)")  # lin-1998.pdf
_NOT_IN_KEYS = re.compile(r"[\s,{}%#~^$\\\x00-\x1f]+")  # they would break out of \citet{}
_CITED_YEAR = re.compile(r"[,\s(]*(\d{4}[a-z]?|n\.d\.|)\)?$")


class Citing(NamedTuple):
    """A sentence in which another paper cites this one, and that paper's own citation count."""

    text: str
    citation_count: float


@dataclass(frozen=True)
class Paper:
    """Offsets are characters of the paper's own text."""

    id: str | int
    key: str
    name: str
    """As in a citation: "Collins", "Och and Ney", "Brown et al.", or a short title in quotes."""
    year: str
    title: str
    authors: tuple[str, ...]
    venue: str
    abstract: str
    abstract_place: tuple[int, int] | None
    body: tuple[int, int]
    sections: tuple[tuple[str, int, int], ...]
    citations: tuple[Citing, ...]
    citation_count: float | None
    unsure: tuple[str, ...] = ()
    """Those of "title", "authors" and "year" that the user should supply or check."""
    duplicate_of: int | None = None

    @property
    def is_plural(self) -> bool:
        is_pair = (" and " in self.name or " & " in self.name) and len(self.authors) != 1
        return self.has_names and (is_pair or " et al" in self.name)

    @property
    def has_names(self) -> bool:
        return not self.name.startswith("“")

    @property
    def in_text(self) -> str:
        return f"{self.name} ({self.year})"

    @property
    def in_brackets(self) -> str:
        return f"({self.name}, {self.year})"


def read_collection(doc: Doc) -> list[Paper]:
    """A paper for each document of `doc`."""
    text = text_arrays(doc)
    texts = [text.tokens.text[source.start : source.end] for source in text.sources]
    blocks = blocks_by_source(text.blocks, text.sources)
    papers = list(map(_paper, text.sources, paper_fields(doc), texts, blocks))
    return _told_apart(_merged(papers, texts))


def surname(author: str) -> str:
    """The family name in "Ada van der Berg" or "van der Berg, Ada". Braces keep a name whole."""
    if author.startswith("{") and author.endswith("}"):
        return author[1:-1]
    family, _, given = (part.strip() for part in author.partition(","))
    if given and given.lower() not in SUFFIXES:
        return family
    words = [word for word in family.split() if word.lower() not in SUFFIXES] or [author]
    first = len(words) - 1
    while first > 0 and words[first - 1] in PARTICLES:
        first -= 1
    return " ".join(words[first:])


def _paper(source: Source, fields: Mapping[str, Any], text: str, blocks: list[Block]) -> Paper:
    def field(name: str, kind: Any = str, wanted: str = "a string") -> Any:
        value = fields.get(name)
        if value is not None and not isinstance(value, kind):
            raise SummarizerError(f"Document {source.id!r}: '{name}' must be {wanted}.")
        return value

    blocks = [block.moved(-source.start) for block in blocks]
    front, unsure = front_matter(text, blocks), set(field("unsure", list, "a list of fields") or ())
    if source.title and not front.abstract and bare_words(front.title) != bare_words(source.title):
        front = FrontMatter()  # the text is a body alone, and its first line is a heading
    if unsure:  # the type gave no answer, so the bare text would give only a guess
        front = front._replace(authors=(), year="")
    abstract, place = (field("abstract") or "").strip(), front.abstract
    if abstract and (start := text.find(abstract)) >= 0:
        place = (start, start + len(abstract))

    label = f"Paper {source.id + 1}" if isinstance(source.id, int) else PurePath(source.id).name
    cited_name, cited_year, *_ = _CITED_YEAR.split((field("cite_as") or "").strip(" ("), 1)
    given_authors = _authors(field("authors", list | str, "a list of names"), source.id)
    given_year = cited_year or "".join(_YEAR.findall(str(fields.get("year") or source.date))[:1])
    file_year = "".join(_YEAR_IN_NAME.findall(label)[:1])
    title, authors = " ".join((source.title or front.title).split()), given_authors or front.authors
    year = given_year or front.year or file_year or NO_YEAR
    name = " ".join(cited_name.split()) or _name(authors, title or label)

    # The lines of a printed page may be in any order, so what they gave needs checking too.
    trusted = FrontMatter() if blocks and blocks[0].page else front
    known = {
        "title": source.title or cited_name or trusted.title,
        "authors": given_authors or trusted.authors,
        "year": given_year or trusted.year,
    }
    unsure |= {part for part in known if not known[part]}
    confirmed = {"authors": cited_name, "year": year in (cited_year, file_year)}
    return Paper(
        id=source.id,
        key=_NOT_IN_KEYS.sub("-", field("key") or _key(source.id, name, year)) or "paper",
        name=name,
        year=year,
        title=title,
        authors=authors,
        venue=" ".join((field("venue") or "").split()),
        abstract=abstract or (readable(text[slice(*place)]) if place else ""),
        abstract_place=place,
        body=(front.body_start, references_start(text, blocks)),
        sections=tuple((s["title"], s["start"], s["end"]) for s in fields.get("sections", ())),
        citations=_citations(field("citations", list, "a list") or (), source.id),
        citation_count=_count(fields.get("citation_count"), source.id),
        unsure=tuple(part for part in known if part in unsure and not confirmed.get(part)),
    )


def _authors(given: list | str | None, name: str | int) -> tuple[str, ...]:
    if isinstance(given, str):
        parts = re.split(r"\s+and\s+|;|\s&\s", given)
        # "Ada Berg, Li Wei" is two people, and "Berg, Ada" is one.
        given = []
        for part in parts:
            pieces = [piece for piece in part.split(",") if piece.strip()]
            given += pieces if all(len(piece.split()) > 1 for piece in pieces) else [part]
    if not all(isinstance(author, str) for author in given or ()):
        raise SummarizerError(f"Document {name!r}: 'authors' must be a list of names, as strings.")
    return tuple(" ".join(author.split()) for author in given or () if author.strip())


def _citations(given: Sequence[Any], name: str | int) -> tuple[Citing, ...]:
    citations = []
    for item in given:
        entry = item if isinstance(item, Mapping) else {"text": item}
        if not isinstance(entry.get("text"), str):
            raise SummarizerError(f"Document {name!r}: 'citations' must be strings or have 'text'.")
        citations.append(Citing(entry["text"], _count(entry.get("citation_count"), name) or 0))
    return tuple(citing for citing in citations if citing.text.strip())


def _count(value: Any, name: str | int) -> float | None:
    if value is None or value == "":
        return None
    with suppress(TypeError, ValueError):
        if 0 <= (count := float(value)) < math.inf:
            return count
    raise SummarizerError(f"Document {name!r}: 'citation_count' must be 0 or more, not {value!r}.")


def _name(authors: Sequence[str], title: str) -> str:
    if len(authors) > 2 or (len(authors) == 2 and authors[1] == "others"):
        return f"{surname(authors[0])} et al."
    if authors:
        return " and ".join(map(surname, authors))
    words = title.partition(": ")[0].split()
    return f"“{' '.join(words[:TITLE_WORDS])}{'…' * (len(words) > TITLE_WORDS)}”"


def _key(paper_id: str | int, name: str, year: str) -> str:
    """The id, without a file's folder and extension; else a key in the usual style."""
    if isinstance(paper_id, int):
        first = next(iter(re.findall(r"\w+", name)), "paper")
        return first.lower() + (year if year != NO_YEAR else "")
    return re.sub(r"(?i)^.*[/\\](?=.*\.[a-z]{2,4}$)|\.(pdf|txt|md|html?|docx)$", "", paper_id)


def bare_words(text: str) -> str:
    """For comparing texts, whatever their case and punctuation."""
    return " ".join(re.findall(r"\w+", text.casefold()))


def _merged(papers: list[Paper], texts: Sequence[str]) -> list[Paper]:
    """Mark the copies of a paper. The longest copy stays, with what the others know of it."""
    kept: dict[Any, int] = {}
    for index in sorted(range(len(papers)), key=lambda i: -len(texts[i])):
        paper, title = papers[index], bare_words(papers[index].title)
        marks: list[Any] = [" ".join(texts[index][:50_000].split())] if texts[index] else []
        if title and (paper.has_names or len(title) > 20):
            marks.append((title, paper.name))
        first = next((kept[mark] for mark in marks if mark in kept), index)
        if first != index and paper.has_names and papers[first].has_names:
            first = first if paper.name == papers[first].name else index
        kept.update((mark, first) for mark in marks if mark not in kept)
        if first == index:
            continue
        original = papers[first]
        named = paper if paper.has_names and not original.has_names else original
        papers[first] = replace(
            original,
            **{part: getattr(named, part) for part in ("key", "name", "year", "authors", "unsure")},
            venue=original.venue or paper.venue,
            citations=tuple(dict.fromkeys(original.citations + paper.citations)),
            citation_count=original.citation_count or paper.citation_count,
        )
        papers[index] = replace(paper, duplicate_of=first)
    return papers


def _told_apart(papers: list[Paper]) -> list[Paper]:
    """Papers that would be cited alike become 1996a and 1996b, and get keys of their own."""
    alike = defaultdict(list)
    keys: set[str] = set()
    for index, paper in enumerate(papers):
        if paper.duplicate_of is None:
            alike[paper.name, paper.year].append(index)
            key = paper.key if paper.key not in keys else f"{paper.key}-{index + 1}"
            keys.add(key)
            papers[index] = replace(paper, key=key)
    for indices in (group for group in alike.values() if len(group) > 1):
        for place, index in enumerate(sorted(indices, key=lambda i: papers[i].title.casefold())):
            year, letter = papers[index].year, chr(ord("a") + place % 26) * (1 + place // 26)
            papers[index] = replace(papers[index], year=year + "-" * (year == NO_YEAR) + letter)
    return papers
