"""The summary on a report's page, with the parts and pages that it is from."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from html import escape
from itertools import chain

from ..analysis.sections import Section
from .xml import Pages

FEW_PARTS = 3  # a summary from no more, such as "Part I" and "Part II", is described a level down
MOST_NAMED = 8  # parts, in the line that says what the summary drew on

Passage = tuple[int, int, str]
Paragraphs = list[list[Passage]]


def summary_html(paragraphs: Paragraphs, headings: list[str], pages: Pages) -> Iterator[str]:
    for passages, heading, previous in zip(paragraphs, headings, ["", *headings]):
        if heading != previous:
            where = f" <span>{_where(passages, pages)}</span>" if pages.count else ""
            yield f"<h3>{escape(heading)}{where}</h3>" if heading else "<hr>"
        # A label that only repeats the heading above it is left out.
        shown = ((a, b, words.removeprefix(f"{heading}: ")) for a, b, words in passages)
        links = (f'<a class="s" href="#at-{a}-{b}">{escape(words)}</a>' for a, b, words in shown)
        yield f'<p dir="auto">{" ".join(links)}</p>'


def drawn_on(paragraphs: Paragraphs, sections: list[Section], pages: Pages) -> str:
    """Which of the main parts the summary's sentences are from."""
    parts = _main_parts(paragraphs, sections)
    drawn = _by_section(chain(*paragraphs), parts)
    if len(parts) < 2 or not drawn:
        return ""
    named = []
    for number in sorted(sorted(drawn, key=lambda n: -len(drawn[n]))[:MOST_NAMED]):
        start, end, _ = drawn[number][0]
        link = f'<a href="#at-{start}-{end}">{escape(title_of(parts[number]))}</a>'
        named.append(link + f" ({_where(drawn[number], pages)})" * bool(pages.count))
    more = f"; and {len(drawn) - len(named)} more" * (len(drawn) > len(named))
    opening = f"Drawn from {len(drawn)} of the report’s {len(parts):,} main parts"
    return f'<p class="drawn-on">{opening}: {"; ".join(named)}{more}.</p>'


def title_of(section: Section) -> str:
    return section.heading or section.label.capitalize()


def _main_parts(paragraphs: Paragraphs, sections: list[Section]) -> list[Section]:
    top = [section for section in sections if section.level == 1]
    if len(_by_section(chain(*paragraphs), top)) > FEW_PARTS:
        return top
    return [section for section in sections if section.level <= 2] or sections


def _by_section(passages: Iterable[Passage], sections: list[Section]) -> dict[int, list[Passage]]:
    """By the section's number, in the order of the source."""
    grouped: dict[int, list[Passage]] = {}
    for passage in sorted(passages):
        number = bisect_left(sections, passage[1], key=lambda section: section.start) - 1
        grouped.setdefault(max(number, 0), []).append(passage)
    return grouped


def _where(passages: list[Passage], pages: Pages) -> str:
    first, last = pages.at(min(passages)[0]), pages.at(max(passages)[0])
    return f"page {first}" if first == last else f"pages {first}–{last}"
