"""BibTeX entries as documents, with their LaTeX turned into plain text."""

import html
import logging
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

import regex

from ..errors import SummarizerError
from ..readers.libraries import reading
from ..readers.streams import byte_limit, decode, opened, read_within

_BARE_SIGN = re.compile(r"(?<!\\)[%&#]")
_MATH = re.compile(r"(?<!\\)(\$(?=\S)[^$]*[^$\s\\]\$(?!\d))|(?<!\\)\$")
# Google Scholar escapes a title's own LaTeX a second time: "$\{$GPU$\}$", "\$$\backslash$pi\$".
_ESCAPED_AGAIN = re.compile(r"\$\\(?:([{}])\$|backslash\$(?:\\(?=[&%#_]))?)")
_ESCAPED_MATH = re.compile(r"\\\$([^$]*[\\^_][^$]*)\\\$")
# It also pads formulas, and escapes their indices: "CO $ \_2 $", "$ k $-means", "$ n\^{} 2$".
_PADDED_MATH = re.compile(r"(?<!\\)\$ ?([^$]{1,80}?)(?<!\\) ?\$")
_INDEX = re.compile(r" ?\\(?:(_)|(\^)\{\}) ?")
_BRACED_WORDS = re.compile(r"\{([^{},]*[^\W\d][^{},]*)\}")
_TAG = re.compile(r"</?(?:i|b|em|sub|sup|scp|(?:jats|mml):\w+)>")  # as Crossref leaves them
_ENTITY = re.compile(r"\\?(&\\?#?\w+;)")
_CITED_BY = re.compile(r"cited by:? (\d+)", re.IGNORECASE)  # the note in an export from Scopus
# A part of a value: in braces that may nest, in quotes, or bare.
_PART = regex.compile(
    r'(?s)\{((?:[^\\{}]++|\\.|\{(?1)\})*+)\}|"((?:[^"\\{]++|\\.|\{(?1)\})*+)"|([^\s#]+)'
)
_INHERITED = ("year", "date", "booktitle", "publisher")  # from the entry that `crossref` names
_TYPE_STYLES = ("texttt", "textsf", "textup", "textmd", "textnormal", "mbox", "hbox", "url")
_SIGNS = {"textless": "<", "textgreater": ">", "textbar": "|", "textunderscore": "_"}
_LOGOS = ("TeX", "LaTeX", "BibTeX")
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
        library = bibtexparser.parse_string(text, parse_stack=[])  # values as they are written
    if not library.entries and not library.failed_blocks:
        raise SummarizerError(f"{path} has no BibTeX entry.")
    for block in library.failed_blocks:
        key = _KEY.match(block.raw or "")
        is_repeat = key and key[1] in library.entries_dict
        fault = "has the key of an earlier one" if is_repeat else "is not valid BibTeX"
        name = f"entry {key[1]!r}" if key else "entry"
        on_error(f"{path}, line {(block.start_line or 0) + 1}: the {name} {fault}.")
    strings = {string.key.lower(): string.value for string in library.strings}
    by_key = {entry.key.lower(): _fields(entry, strings) for entry in library.entries}
    parents = {fields.get("crossref", "").lower() for fields in by_key.values()}
    for entry in library.entries:
        fields = _fields(entry, strings)
        if entry.key.lower() in parents and "author" not in fields:
            continue  # the proceedings that other entries are in
        parent = by_key.get(fields.get("crossref", "").lower(), {})
        fields = {name: parent[name] for name in _INHERITED if name in parent} | fields
        try:
            with reading(f"{path}, entry {entry.key!r},", "BibTeX"):
                yield _document(entry.key, fields)
        except SummarizerError as error:
            on_error(str(error))


def _fields(entry: Any, strings: Mapping[str, str]) -> dict[str, str]:
    return {field.key.lower(): _value(field.value, strings) for field in entry.fields}


def _value(written: str, strings: Mapping[str, str]) -> str:
    """Without its braces or quotes. bibtexparser does not join the parts of `proc # " 2020"`."""
    return "".join(
        _value(strings[bare.lower()], {}) if bare.lower() in strings else braced + quoted + bare
        for braced, quoted, bare in _PART.findall(written)
    )


def _document(key: str, fields: Mapping[str, str]) -> dict[str, Any]:
    from bibtexparser.middlewares.names import split_multiple_persons_names

    def plain(*names: str) -> str:
        return _plain(next((fields[name] for name in names if fields.get(name)), ""))

    people = " ".join((fields.get("author") or fields.get("editor", "")).split())
    cited_by = _CITED_BY.search(fields.get("note", ""))
    count = cited_by[1] if cited_by else fields.get("citation_count", "").strip()
    venue = plain("journal", "journaltitle", "booktitle", "school", "publisher")
    document = {
        "id": key,
        "key": key,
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
    latex = _PADDED_MATH.sub(_closed_up, latex).replace(r"\^{} ", "^").replace(" $_", "$_")
    # Exported abstracts are seldom escaped, and "95% of" must not start a comment.
    latex = _MATH.sub(lambda match: match[1] or r"\$", _BARE_SIGN.sub(r"\\\g<0>", latex))
    return " ".join(_converter().latex_to_text(latex).split())


def _closed_up(formula: re.Match) -> str:
    """Not what lies between two prices: that has words, or starts with a figure."""
    inside = formula[1]
    is_formula = re.search(r"\\[a-zA-Z]|[_^]", inside) or not re.match(r"\d|.*[a-z]{3}", inside)
    return "$" + _INDEX.sub(r"\1\2", inside) + "$" if is_formula else formula[0]


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    # A citation becomes a mark of a kind that the rewriting knows, and takes out.
    macros = [MacroTextSpec(name, "[1]") for name in ("cite", "citep", "citet")]
    # The library drops a command that it does not know, with its words.
    macros += [MacroTextSpec(name, discard=False) for name in _TYPE_STYLES]
    macros += [MacroTextSpec(name, _SIGNS.get(name, name)) for name in (*_SIGNS, *_LOGOS)]
    context = get_default_latex_context_db()
    context.add_context_category("entries", macros=macros, prepend=True)
    return LatexNodes2Text(context)
