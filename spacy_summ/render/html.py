"""A summary above its sources, with the chosen sentences highlighted."""

from collections.abc import Iterable, Iterator
from html import escape

from ..methods.summary import Extract

_STYLE = """
.spacy-summ { font: 16px/1.6 system-ui, sans-serif; max-width: 46em; margin: auto; padding: 1em }
.spacy-summ h2 { font-size: .85em; letter-spacing: .04em; opacity: .7; margin: 2em 0 .5em }
.spacy-summ .summary { border-left: 4px solid #f0b400; padding-left: 1em; white-space: pre-line }
.spacy-summ .source { white-space: pre-wrap; overflow-wrap: anywhere }
.spacy-summ mark { background: #ffe58a; color: #111; border-radius: 2px }
"""


def fragment(summary: Extract) -> str:
    """HTML to put inside a page, such as a notebook."""
    parts = [f'<h2>Summary</h2><p class="summary" dir="auto">{escape(summary.text)}</p>']
    marked: list[list[tuple[int, int]]] = [[] for _ in summary.documents]
    for sentence, (document, _, _) in zip(summary.sentences, summary.places):
        marked[document].append((sentence.start, sentence.end))
    for (name, text), offsets in zip(summary.documents, marked):
        title = f"Document {name}" if isinstance(name, int) else name
        body = _highlight(text, sorted(offsets))
        parts.append(f'<h2>{escape(title)}</h2><div class="source" dir="auto">{body}</div>')
    return f'<style>{_STYLE}</style><div class="spacy-summ">{"".join(parts)}</div>'


def page(summary: Extract) -> str:
    return "".join(page_parts([summary]))


def page_parts(summaries: Iterable[Extract]) -> Iterator[str]:
    """One page for any number of summaries, a piece at a time."""
    yield (
        '<!DOCTYPE html>\n<html><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<title>Summary</title><link rel="icon" href="data:,"></head><body>'
    )
    yield from map(fragment, summaries)
    yield "</body></html>"


def _highlight(text: str, offsets: list[tuple[int, int]]) -> str:
    parts, done = [], 0
    for start, end in offsets:
        start, end = max(start, done), max(end, done)  # two units may share a source sentence
        parts.append(f"{escape(text[done:start])}<mark>{escape(text[start:end])}</mark>")
        done = end
    return "".join(parts) + escape(text[done:])
