"""BibTeX entries as documents, with their LaTeX turned into plain text."""

import html
import logging
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from ..errors import SummarizerError
from .libraries import reading
from .streams import byte_limit, decode, opened, read_within

_BARE_SIGN = re.compile(r"(?<!\\)[%&#]")
_MATH = re.compile(r"(?<!\\)(\$(?=\S)[^$]*[^$\s\\]\$(?!\d))|(?<!\\)\$")
# Google Scholar escapes a title's own LaTeX a second time: "$\{$GPU$\}$", "\$$\backslash$pi\$".
_ESCAPED_AGAIN = re.compile(r"\$\\(?:([{}])|backslash)\$")
_ESCAPED_MATH = re.compile(r"\\\$([^$]*[\\^_][^$]*)\\\$")
_BRACED_WORDS = re.compile(r"\{([^{},]*[^\W\d][^{},]*)\}")
_TAG = re.compile(r"</?(?:i|b|em|sub|sup|scp|(?:jats|mml):\w+)>")  # as Crossref leaves them
_ENTITY = re.compile(r"\\?(&\\?#?\w+;)")
_CITED_BY = re.compile(r"cited by:? (\d+)", re.IGNORECASE)  # the note in an export from Scopus
_KEY = re.compile(r"@\w+\s*[{(]\s*([^\s,{}=]+)\s*,")


def read_bibtex(
    path: str, max_chars: int, on_error: Callable[[str], None], encoding: str | None = None
) -> Iterator[dict[str, Any]]:
    """Each entry that can be read. `on_error` is told of the others."""
    with opened(path) as file:
        text = decode(read_within(file, byte_limit(max_chars), path, max_chars), path, encoding)
    with reading(path, "BibTeX"):
        import bibtexparser

        logging.getLogger("bibtexparser").setLevel(logging.ERROR)  # it repeats `failed_blocks`
        library = bibtexparser.parse_string(text)
    if not library.entries and not library.failed_blocks:
        raise SummarizerError(f"{path} has no BibTeX entry.")
    for block in library.failed_blocks:
        key = _KEY.match(block.raw or "")
        is_repeat = key and key[1] in library.entries_dict
        fault = "has the key of an earlier one" if is_repeat else "is not valid BibTeX"
        name = f"entry {key[1]!r}" if key else "entry"
        on_error(f"{path}, line {(block.start_line or 0) + 1}: the {name} {fault}.")
    for entry in library.entries:
        try:
            with reading(f"{path}, entry {entry.key!r},", "BibTeX"):
                yield _document(entry)
        except SummarizerError as error:
            on_error(str(error))


def _document(entry: Any) -> dict[str, Any]:
    from bibtexparser.middlewares.names import split_multiple_persons_names

    fields = {field.key.lower(): str(field.value) for field in entry.fields}

    def plain(*names: str) -> str:
        return _plain(next((fields[name] for name in names if fields.get(name)), ""))

    people = " ".join((fields.get("author") or fields.get("editor", "")).split())
    cited_by = _CITED_BY.search(fields.get("note", ""))
    count = cited_by[1] if cited_by else fields.get("citation_count", "").strip()
    venue = plain("journal", "journaltitle", "booktitle", "school", "publisher")
    document = {
        "id": entry.key,
        "key": entry.key,
        "title": _BRACED_WORDS.sub(r"\1", plain("title")),
        "abstract": plain("abstract"),
        "authors": [_person(name) for name in split_multiple_persons_names(people)],
        "year": plain("year", "date"),
        "venue": _BRACED_WORDS.sub(r"\1", venue),
        "citation_count": int(count) if count.isdecimal() else None,
        "file": fields.get("file"),
        "eprint": fields.get("eprint"),
    }
    return {name: value for name, value in document.items() if value or value == 0}


def _person(name: str) -> str:
    """Braces around a whole name, as in {World Health Organization}, keep it in one piece."""
    is_whole = re.fullmatch(r"\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}", name)
    return f"{{{_plain(name)}}}" if is_whole else _plain(name)


def _plain(latex: str) -> str:
    latex = _ENTITY.sub(lambda match: html.unescape(match[1].replace("\\", "")), latex)
    once = _ESCAPED_AGAIN.sub(lambda match: match[1] or "\\", latex := _TAG.sub("", latex))
    latex = _ESCAPED_MATH.sub(r"$\1$", once) if once != latex else latex
    # Exported abstracts are seldom escaped, and "95% of" must not start a comment.
    latex = _MATH.sub(lambda match: match[1] or r"\$", _BARE_SIGN.sub(r"\\\g<0>", latex))
    return " ".join(_converter().latex_to_text(latex).split())


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    # A citation becomes a mark of a kind that the rewriting knows, and takes out.
    marks = [MacroTextSpec(name, "[1]") for name in ("cite", "citep", "citet")]
    context = get_default_latex_context_db()
    context.add_context_category("citations", macros=marks, prepend=True)
    return LatexNodes2Text(context)
