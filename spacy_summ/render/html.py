"""A summary above its sources, with the chosen sentences highlighted."""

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
    return (
        '<!DOCTYPE html>\n<html><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Summary</title></head><body>{fragment(summary)}</body></html>"
    )


def _highlight(text: str, offsets: list[tuple[int, int]]) -> str:
    parts, done = [], 0
    for start, end in offsets:
        parts.append(f"{escape(text[done:start])}<mark>{escape(text[start:end])}</mark>")
        done = end
    return "".join(parts) + escape(text[done:])
