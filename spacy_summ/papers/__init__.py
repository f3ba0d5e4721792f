"""Related-work sections from Python: what the `related-work` command does."""

import warnings
from collections.abc import Iterable
from copy import copy
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..api import collect, summarize
from ..lang.profile import MAX_CHARS
from ..readers.formats import Reading
from ..selection.budget import UNITS
from ..text.documents import Document, sources
from ..text.inputs import as_doc, as_list
from ..text.pieces import process
from .drafts import Draft
from .reading import read_paper_task
from .related_work import default_words

__all__ = ["Draft", "draft", "read_papers"]

_Paths = str | Path | Iterable[str | Path]


def read_papers(files: _Paths = (), bib: _Paths = (), *, only_files: bool = False) -> list[dict]:
    """Files, folders and BibTeX as documents. A warning names each that cannot be read.

    With `only_files`, an entry that matches no file is not a paper of its own.
    """
    files, bib = ([paths] if isinstance(paths, str | Path) else paths for paths in (files, bib))
    return read_paper_task(files, bib, Reading(), warnings.warn, only_files)["documents"]


def draft(
    papers: Document | Iterable[Document], nlp: Language | None = None, **options: Any
) -> Draft:
    """A related-work section. `options` are those of `summarize`; `nlp` annotates the papers."""
    max_chars = options.get("max_chars", MAX_CHARS)
    if nlp is None:
        doc = as_doc(as_list(papers), options.get("lang"), max_chars)
    else:
        nlp = copy(nlp)  # shallow: only the limit is its own
        nlp.max_length = max_chars
        doc = process(nlp, collect(nlp, papers))
    if all(options.get(unit) is None for unit in (*UNITS, "tokens")):
        options["words"] = default_words(len(sources(doc)))
    options.setdefault("method", "related-work")
    return Draft(doc, summarize(doc, **options))
