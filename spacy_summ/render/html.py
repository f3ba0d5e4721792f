"""A summary above its sources. Each of its sentences links to its highlight there."""

import zlib
from collections.abc import Iterable, Iterator
from html import escape

from ..text.summary import Extract
from .text import NOTHING_MATCHED, place, source_name

_STYLE = """
.spacy-summ { font: 16px/1.6 system-ui, sans-serif; max-width: 46em; margin: auto; padding: 1em;
  overflow-wrap: anywhere }
.spacy-summ h1 { font-size: 1.3em; margin: 1em 0 0 }
.spacy-summ h2 { font-size: .85em; letter-spacing: .04em; opacity: .7; margin: 2em 0 .5em }
.spacy-summ .summary { border-left: 4px solid #f0b400; padding-left: 1em; white-space: pre-line }
.spacy-summ .summary a { color: inherit; text-decoration: none }
.spacy-summ .summary a:is(:hover, :focus) { text-decoration: underline #f0b400 2px }
.spacy-summ cite, .spacy-summ .note { font-size: .85em; font-style: normal; opacity: .7 }
.spacy-summ .source { white-space: pre-wrap }
.spacy-summ mark { background: #ffe58a; color: #111; border-radius: 2px; scroll-margin-top: 30vh }
.spacy-summ mark:target { outline: 2px solid #f0b400 }
"""


def fragment(summary: Extract) -> str:
    """HTML to put inside a page, such as a notebook."""
    # A notebook holds many, whose links must not lead into one another.
    key = zlib.crc32(summary.text.encode("utf-8", "replace"))
    return f"<style>{_STYLE}</style>{_section(summary, f'summ-{key:x}')}"


def page(summary: Extract, cite: bool = False) -> str:
    return "".join(page_parts([(None, summary)], cite))


def page_parts(
    results: Iterable[tuple[object, Extract | str]], cite: bool = False
) -> Iterator[str]:
    """One page, a piece at a time, from each task's name and its summary or its error."""
    yield (
        '<!DOCTYPE html>\n<html><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>Summary</title><link rel="icon" href="data:,"><style>{_STYLE}</style></head><body>'
    )
    for number, (name, result) in enumerate(results, 1):
        title = "" if name is None else f'<h1 dir="auto">{escape(str(name))}</h1>'
        if isinstance(result, str):
            yield f'<div class="spacy-summ">{title}{_note(result)}</div>'
        else:
            yield _section(result, f"task-{number}", title, cite)
    yield "</body></html>"


def _section(summary: Extract, anchor: str, title: str = "", cite: bool = False) -> str:
    parts = [title, "<h2>Summary</h2>"]
    if summary.matched is False:
        parts.append(_note(NOTHING_MATCHED))
    parts.append(f'<p class="summary" dir="auto">{_linked(summary, anchor, cite)}</p>')
    if summary.phrases:
        parts.append(_note(f"Keyphrases: {', '.join(summary.phrases)}"))
    marked: list[list[tuple[int, int, str]]] = [[] for _ in summary.documents]
    for number, (sentence, (document, _, _)) in enumerate(zip(summary.sentences, summary.places)):
        for part, (start, end) in enumerate(sentence.parts or [(sentence.start, sentence.end)]):
            marked[document].append((start, end, "" if part else f' id="{anchor}-{number}"'))
    for (name, text), marks in zip(summary.documents, marked):
        body = _highlighted(text, sorted(marks))
        parts.append(
            f'<h2>{escape(source_name(name))}</h2><div class="source" dir="auto">{body}</div>'
        )
    return f'<div class="spacy-summ">{"".join(parts)}</div>'


def _linked(summary: Extract, anchor: str, cite: bool) -> str:
    """The summary's own text, with its paragraphs and speakers, around a link for each sentence."""
    parts, done = [], 0
    for number, sentence in enumerate(summary.sentences):
        start = summary.text.find(sentence.text, done)
        if start < 0:
            continue
        where = escape(place(sentence, len(summary.documents) > 1))
        parts.append(escape(summary.text[done:start]))
        parts.append(f'<a href="#{anchor}-{number}" title="{where}">{escape(sentence.text)}</a>')
        parts.append(f" <cite>[{where}]</cite>" if cite and where else "")
        done = start + len(sentence.text)
    return "".join(parts) + escape(summary.text[done:])


def _highlighted(text: str, marks: list[tuple[int, int, str]]) -> str:
    parts, done = [], 0
    for start, end, attribute in marks:
        start, end = max(start, done), max(end, done)  # two units may share a source sentence
        parts.append(f"{escape(text[done:start])}<mark{attribute}>{escape(text[start:end])}</mark>")
        done = end
    return "".join(parts) + escape(text[done:])


def _note(text: str) -> str:
    return f'<p class="note" dir="auto">{escape(text)}</p>'
