"""Write docs/api.md from the docstrings: `python -m scripts.api_reference`."""

import ast
import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import spacy_summ
from spacy_summ.engine.settings import OPTIONS
from spacy_summ.papers import draft, read_papers
from spacy_summ.text.summary import Extract, Sentence

PAGE = Path(__file__).parents[1] / "docs" / "api.md"
FUNCTIONS: list[Callable] = [
    spacy_summ.summarize,
    spacy_summ.compress,
    spacy_summ.read,
    spacy_summ.collect,
    read_papers,
    draft,
]
_ARGUMENT = re.compile(r"^(\*\*\w+|\w+)(?: \((.*?)\))?: ", re.MULTILINE)


def _line(text: str) -> str:
    return " ".join(text.split())


def _function(function: Callable) -> Iterator[str]:
    description, *arguments = _ARGUMENT.split(inspect.getdoc(function) or "")
    module = "spacy_summ.papers" if "papers" in function.__module__ else "spacy_summ"
    yield f"## `{module}.{function.__name__}`\n\n{_line(description)}\n"
    for name, kind, meaning in zip(*[iter(arguments)] * 3):
        name = "Returns" if name == "RETURNS" else f"`{name}`"
        types = f" (`{kind.replace(' | ', '|')}`)" if kind and name == "Returns" else ""
        yield f"- {name}{types}: {_line(meaning)}"
    yield ""


def _attributes(owner: Any) -> Iterator[str]:
    """The public fields of a dataclass, and its properties."""
    (node,) = ast.parse(inspect.getsource(owner)).body
    shown = {field.name for field in fields(owner) if field.repr}
    for field, after in pairwise(node.body):  # type: ignore[attr-defined]
        is_described = isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
        if is_described and field.target.id in shown:
            yield f"- `{field.target.id}`: {_line(after.value.value)}"
    for name, member in vars(owner).items():
        if isinstance(member, cached_property) or name == "to_dict":
            yield f"- `{name}{'()' * callable(member)}`: {_line(member.__doc__ or '')}"


def _options() -> Iterator[str]:
    for name, option in OPTIONS.items():
        value = f"={option.metadata['metavar']}" if option.metadata["metavar"] else ""
        default = f" (default `{option.default}`)" if option.default else ""
        yield f"- `{name}{value}`: {option.metadata['help']}{default}"


def reference() -> str:
    lines = ["# API reference\n", "Bad input raises `spacy_summ.SummarizerError`.\n"]
    lines += [line for function in FUNCTIONS for line in _function(function)]
    lines += ["## Options\n\nGive at most one budget; the default is 100 words.\n", *_options(), ""]
    lines += ["## `Summary`\n", *_attributes(Extract), *_attributes(spacy_summ.Summary), ""]
    lines += ["## `Sentence`\n", f"{Sentence.__doc__}\n", *_attributes(Sentence), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
