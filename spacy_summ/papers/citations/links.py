"""Find the sentences in which the papers of a collection cite each other."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ...text.arrays import TextArrays
from ..metadata import Paper
from .marks import NUMBERED, YEAR

_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_NAMES_BEFORE_YEAR = re.compile(
    r"(?:(?P<first>[\w'’-]+),? (?:and|&) (?:[a-z]+ ){0,2})?(?P<last>[\w'’-]+)"
    r"(?P<more>,? et\.? al\.?)?(?:['’]s)?[,\s]*[(\[]?\s*$"
)
_ENTRY = re.compile(r"[\r\n\f]\s*(?:\[(\d{1,3})\]|(\d{1,3})\.\s)")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
SHORTEST_TITLE = 12  # letters; a shorter one turns up inside other titles


def citing_sentences(text: TextArrays, papers: Sequence[Paper]) -> list[list[int]]:
    """For each paper, the sentences of the other papers that cite it."""
    starts = np.array([sentence.start for sentence in text.sentences], dtype=int)
    by_year: dict[str, dict[tuple, list[int]]] = defaultdict(lambda: defaultdict(list))
    titles = {}
    for index, paper in enumerate(papers):
        if paper.duplicate_of is None:
            by_year[paper.year[:4]][_names(paper.name)].append(index)
            if len(title := _letters(paper.title)) >= SHORTEST_TITLE:
                titles[index] = title
    cited_in: list[set[int]] = [set() for _ in papers]
    for citing, (paper, source) in enumerate(zip(papers, text.sources)):
        if paper.duplicate_of is not None:
            continue
        whole = text.tokens.text[source.start : source.end]
        body, listed = whole[: paper.body[1]], whole[paper.body[1] :]
        for cited, offset in [*_by_name(body, by_year), *_by_number(body, listed, titles)]:
            if cited != citing and offset >= paper.body[0]:
                sentence = int(np.searchsorted(starts, source.start + offset, "right")) - 1
                cited_in[cited].add(sentence)
    return [sorted(sentences) for sentences in cited_in]


def _names(name: str) -> tuple:
    """The last word of each surname, and whether "et al." follows."""
    people = re.split(r" and | & ", name.partition(" et al")[0])
    return (*(person.split()[-1].casefold() for person in people if person), " et al" in name)


def _by_name(body: str, by_year: dict[str, dict[tuple, list[int]]]) -> Iterator[tuple[int, int]]:
    for year in YEAR.finditer(body):
        if known := by_year.get(year[0]):
            written = body[max(0, year.start() - 60) : year.start()]
            before = " ".join(written.split()).casefold()
            if not any(word in before for names in known for word in names[:1]):
                continue
            if match := _NAMES_BEFORE_YEAR.search(before):
                last = re.sub("['’]s$", "", match["last"])
                more = bool(match["more"])
                cited = known.get((match["first"], last, more))
                # "Och and Ney" is not Ney alone, but "taggers and Brill" is Brill.
                if not cited and (not match["first"] or match["first"] in _WORD.findall(written)):
                    cited = known.get((last, more))
                if cited and len(cited) == 1:
                    yield cited[0], year.start()


def _by_number(body: str, listed: str, titles: dict[int, str]) -> Iterator[tuple[int, int]]:
    entries = list(_ENTRY.finditer(listed))
    numbered = {}
    for entry, following in zip(entries, [*entries[1:], None]):
        letters = _letters(listed[entry.end() : following.start() if following else None][:600])
        holding = [index for index, title in titles.items() if title in letters]
        if holding:
            numbered[int(entry[1] or entry[2])] = max(holding, key=lambda i: len(titles[i]))
    for mark in NUMBERED.finditer(body) if numbered else ():
        for part in re.split("[,;]", mark[1]):
            ends = [int(number) for number in re.findall(r"\d+", part)]
            for number in range(ends[0], ends[-1] + 1):
                if number in numbered:
                    yield numbered[number], mark.start()


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text.casefold())
