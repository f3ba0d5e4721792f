"""How one paper cites another: "(Lin, 1998)", "Lin (1998)" or "[3]"."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

import regex

from ...text.arrays import TextArrays
from ..metadata import Paper
from ..title_page.lines import letters

SHORTEST_TITLE = 12  # letters; a shorter one turns up inside other titles

_YEAR = r"(?:(?:19|20)\d\d[a-z]?\b|forthcoming|to appear|in press)"
_NUMBERS = r"\s*[1-9]\d{0,2}(?:\s*[,;–-]\s*\d{1,3})*\s*"

BRACKETED = re.compile(
    rf"[(\[](?=[^()\[\]]{{0,300}}?[^\W\d][^()\[\]]{{0,4}}?[\s,.]{_YEAR})[^()\[\]]{{1,400}}[)\]]"
    rf"|\[{_NUMBERS}\](?:\s*[,–-]?\s*\[{_NUMBERS}\])*"
    r"|\[[A-Z][A-Za-z+]{1,8} ?\d\d[a-z]?(?:, ?[A-Z][A-Za-z+]{1,8} ?\d\d[a-z]?)*\]"
    r"|\([A-Z][a-z]+(?: (?:and|&) [A-Z][a-z]+| et al\.)? [89]\d[a-z]?\)"
    r"|~?\\cite\w*\{[^{}]*\}"
)
"""A mark that stands outside the grammar of its sentence."""
IN_TEXT = re.compile(
    rf"[(\[]\s*{_YEAR}[^()\[\]]{{0,20}}[)\]]|\b(?i:et\.? al)\b"
    r"|[a-z], (?:19|20)\d\d[a-z]?\s*[;)]"
)
"""What shows that a sentence names other authors, once its bracketed marks are gone."""

AUTHORS_AND_YEAR = re.compile(
    r"\b[A-Z][\w'’-]+(?:,? (?:and|&) [A-Z][\w'’-]+| et\.? al\.?)?,? ?"
    rf"[(\[]\s*{_YEAR}[^()\[\]]{{0,20}}[)\]]"
)
_BY_NUMBER = re.compile(rf"\[({_NUMBERS})\]")
_BY_YEAR = re.compile(r"(?:19|20)\d\d(?![\d%])")
_NAMES = regex.compile(  # read backwards, from the year
    r"(?r)(?:(?P<first>[\w'’-]+),?\s+(?:and|&)\s+(?:[a-z]+\s+){0,2})?\b(?P<last>[\w'’-]+)"
    r"(?P<more>,?\s+et\.?\s+al\.?)?(?:['’]s)?[,\s]*[(\[]?\s*"
)
_ENTRY = re.compile(r"[\r\n\f]\s*\[?(\d{1,3})(?:\]|\.\s)")


def without_marks(sentence: str) -> str:
    """The words of a citing sentence, without the names and years of those whom it cites."""
    return AUTHORS_AND_YEAR.sub(" ", BRACKETED.sub(" ", sentence))


def citing_sentences(text: TextArrays, papers: Sequence[Paper]) -> list[list[int]]:
    """For each paper, the sentences of the other papers that cite it."""
    starts = [sentence.start for sentence in text.sentences]
    distinct = {index: paper for index, paper in enumerate(papers) if paper.duplicate_of is None}
    titles = {index: letters(paper.title) for index, paper in distinct.items()}
    by_name = defaultdict(list)
    for index, paper in distinct.items():
        names, et_al, _ = paper.name.lower().partition(" et al")
        surnames = (name.rpartition(" ")[2] for name in re.split(" and | & ", names))
        by_name[*surnames, bool(et_al), paper.year[:4]].append(index)
    cited_in: list[set[int]] = [set() for _ in papers]
    for citing, paper in distinct.items():
        source, (start, end) = text.sources[citing], paper.body
        whole = text.tokens.text[source.start : source.end]
        body, listed = whole[start:end], whole[end:]
        for cited, offset in [*_by_name(body, by_name), *_by_number(body, listed, titles)]:
            sentence = bisect_right(starts, source.start + start + offset) - 1
            if cited != citing:
                cited_in[cited].add(sentence)
    return [sorted(sentences) for sentences in cited_in]


def _by_name(body: str, by_name: dict[tuple, list[int]]) -> Iterator[tuple[int, int]]:
    """The paper and the offset of each citation that can mean only one."""
    for year in _BY_YEAR.finditer(body):
        if names := _NAMES.match(body, max(year.start() - 60, 0), year.start()):
            first, key = names["first"] or "", (names["last"].lower(), bool(names["more"]), year[0])
            # "Och and Ney" is not Ney alone, but "taggers and Brill" is Brill.
            alone = by_name.get(key, []) if first == first.lower() else []
            cited = by_name.get((first.lower(), *key), alone)
            if len(cited) == 1:
                yield cited[0], year.start()


def _by_number(body: str, listed: str, titles: dict[int, str]) -> Iterator[tuple[int, int]]:
    """The same, by the titles in the numbered reference list `listed`."""
    _, *entries = _ENTRY.split(listed)
    numbered = {}
    for label, entry in zip(entries[::2], (letters(entry[:600]) for entry in entries[1::2])):
        named = [(len(title), index) for index, title in titles.items() if title in entry]
        if named and max(named)[0] >= SHORTEST_TITLE:
            numbered[int(label)] = max(named)[1]
    for mark in _BY_NUMBER.finditer(body):
        for first, last in re.findall(r"(\d+)(?:\s*[–-]\s*(\d+))?", mark[1]):
            for number in numbered.keys() & range(int(first), int(last or first) + 1):
                yield numbered[number], mark.start()
