"""Related-work sections from Python: what the `related-work` command does."""

import warnings
from collections.abc import Iterable
from copy import copy
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..engine.extract import extract
from ..engine.settings import Settings
from ..lang.profile import MAX_CHARS
from ..readers.formats import Reading
from ..text.documents import Document, join, sources
from ..text.inputs import as_doc, as_list
from ..text.pieces import process
from .drafts import Draft
from .reading import read_paper_task
from .related_work import default_words

__all__ = ["Draft", "draft", "read_papers"]

_Paths = str | Path | Iterable[str | Path]


def read_papers(files: _Paths = (), bib: _Paths = (), *, only_files: bool = False) -> list[dict]:
    """Files, folders and BibTeX as documents. A warning names each that cannot be read.

    files (str | Path | Iterable): Papers, or folders of them.
    bib (str | Path | Iterable): BibTeX files, whose entries name the papers.
    only_files (bool): Whether an entry that matches no file is left out.
    RETURNS (list[dict]): One document for each paper.
    """
    files, bib = ([paths] if isinstance(paths, str | Path) else paths for paths in (files, bib))
    return read_paper_task(files, bib, Reading(), warnings.warn, only_files)["documents"]


def draft(
    papers: Document | Iterable[Document], nlp: Language | None = None, **options: Any
) -> Draft:
    """Write a related-work section.

    papers (Iterable): Documents, as `read_papers` gives them.
    nlp (Language | None): A pipeline to annotate them with.
    **options: Those of `summarize`.
    RETURNS (Draft): The section, as text, Markdown or LaTeX.
    """
    lang, max_chars = options.pop("lang", None), options.pop("max_chars", MAX_CHARS)
    settings = Settings(**{"method": "related-work", **options})
    if nlp is None:
        doc = as_doc(as_list(papers), lang, max_chars)
    else:
        nlp = copy(nlp)  # shallow: only the limit is its own
        nlp.max_length = max_chars
        doc = process(nlp, join(nlp, as_list(papers)))
    return Draft(doc, extract(doc, settings.with_default_words(default_words(len(sources(doc))))))
