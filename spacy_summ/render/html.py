"""A summary above its sources. Each sentence links to its highlight there, which links back."""

import zlib
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from ..text.summary import Extract
from ..text.written import written
from .text import NOTHING_MATCHED, annotations, source_name

_ACTIONS = """<p class="actions"><button class="copy" type="button">Copy with sources</button>
<a download="summary.txt" href="data:,">Save as text</a> <span role="status"></span></p>"""


def fragment(summary: Extract) -> str:
    """HTML to put inside a notebook, which runs no script of ours."""
    # A notebook holds many, whose links must not lead into one another.
    key = zlib.crc32(summary.text.encode("utf-8", "replace"))
    body = section(summary, f"summ-{key:x}", has_actions=False)
    return f"<style>{asset('render/summary.css')}</style>{body}"


def page(summary: Extract) -> str:
    return "".join(page_parts([(None, summary)]))


def page_parts(results: Iterable[tuple[object, Extract | str]]) -> Iterator[str]:
    """One page, a piece at a time, from each task's name and its summary or its error."""
    yield (
        '<!DOCTYPE html>\n<html><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<title>Summary</title><link rel="icon" href="data:,">'
        f"<style>{asset('render/summary.css')}</style>"
        f"<script>{asset('render/summary.js')}</script></head><body>"
    )
    for number, (name, result) in enumerate(results, 1):
        title = "" if name is None else f'<h1 dir="auto">{escape(str(name))}</h1>'
        if isinstance(result, str):
            yield f'<div class="spacy-summ">{title}{_note(result)}</div>'
        else:
            yield section(result, f"task-{number}", title)
    yield "</body></html>"


def section(summary: Extract, anchor: str, title: str = "", has_actions: bool = True) -> str:
    """For a page that has summary.css and summary.js. All its ids start with `anchor`."""
    parts = [title, "<h2>Summary</h2>"]
    if summary.matched is False:
        parts.append(_note(NOTHING_MATCHED))
    parts.append(f'<p class="summary" dir="auto">{"".join(_linked(summary, anchor))}</p>')
    if summary.phrases:
        parts.append(_note(f"Keyphrases: {', '.join(summary.phrases)}"))
    if has_actions and summary.sentences:
        parts.append(_ACTIONS)
    marked: list[list[tuple[int, int, int, int]]] = [[] for _ in summary.documents]
    for number, (sentence, (document, _, _)) in enumerate(zip(summary.sentences, summary.places)):
        for part, (start, end) in enumerate(sentence.parts or [(sentence.start, sentence.end)]):
            marked[document].append((start, end, number, part))
    for (name, text), marks in zip(summary.documents, marked):
        is_named = name != 0 or len(marked) > 1
        heading = f'<h2 class="document">{escape(source_name(name))}</h2>'
        body = _highlighted(text, sorted(marks), anchor)
        parts.append(heading if is_named else "<h2>In the text</h2>")
        parts.append(f'<div class="source" dir="auto">{body}</div>')
    return f'<div class="spacy-summ">{"".join(parts)}</div>'


def _linked(summary: Extract, anchor: str) -> Iterator[str]:
    """The link stands beside each sentence: text inside one cannot be selected with a mouse."""
    for number, (piece, where) in enumerate(zip(written(summary), annotations(summary))):
        yield escape(piece.gap)
        yield f'<span id="{anchor}-{number}-summary">{escape(piece.label + piece.words)}</span>'
        link = f'<a href="#{anchor}-{number}" dir="auto">{escape(where) or "source"}</a>'
        yield f" <cite>[{link}]</cite>"


def _highlighted(text: str, marks: list[tuple[int, int, int, int]], anchor: str) -> str:
    parts, done = [], 0
    for start, end, number, part in marks:
        start, end = max(start, done), max(end, done)  # two units may share a source sentence
        target = "" if part else f' id="{anchor}-{number}"'
        parts.append(
            f'{escape(text[done:start])}<a href="#{anchor}-{number}-summary" '
            f'title="Back to the summary"><mark{target}>{escape(text[start:end])}</mark></a>'
        )
        done = end
    return "".join(parts) + escape(text[done:])


def _note(text: str) -> str:
    return f'<p class="note" dir="auto">{escape(text)}</p>'


def asset(path: str) -> str:
    """A style sheet, script or template of the package."""
    return files("spacy_summ").joinpath(path).read_text("utf-8")
