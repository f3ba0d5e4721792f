"""Related-work sections from Python: what the `related-work` command does.

Commands read files before they load spaCy, so the functions here import what they need.
"""

import warnings
from collections.abc import Iterable
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..checks import check_range
from ..readers.formats import Reading
from ..structure.typeset import FirstPages

if TYPE_CHECKING:
    from spacy.language import Language

    from ..text.documents import Document
    from .drafts import Draft

__all__ = ["describe_pdf", "draft", "read_papers"]

_Paths = str | Path | Iterable[str | Path]


def describe_pdf(first: FirstPages) -> dict[str, Any]:
    """The `title`, `authors`, `year` and `unsure` of a PDF that opens as a paper does."""
    from .title_page import title_fields

    return title_fields(first)


def read_papers(files: _Paths = (), bib: _Paths = (), *, only_files: bool = False) -> list[dict]:
    """Files, folders and BibTeX as documents. A warning names each that cannot be read.

    files (str | Path | Iterable): Papers, or folders of them.
    bib (str | Path | Iterable): BibTeX files, whose entries name the papers.
    only_files (bool): Whether an entry that matches no file is left out.
    RETURNS (list[dict]): One document for each paper.
    """
    from .reading import read_paper_task

    options = Reading(describe_pdf=describe_pdf)
    files, bib = ([paths] if isinstance(paths, str | Path) else paths for paths in (files, bib))
    return read_paper_task(files, bib, options, warnings.warn, only_files)["documents"]


def draft(
    papers: "Document | Iterable[Document]", nlp: "Language | None" = None, **options: Any
) -> "Draft":
    """Write a related-work section.

    papers (Iterable): Documents, as `read_papers` gives them.
    nlp (Language | None): A pipeline to annotate them with.
    **options: Those of `summarize`.
    RETURNS (Draft): The section, as text, Markdown or LaTeX.
    """
    from ..engine.extract import extract
    from ..engine.settings import Settings
    from ..lang.profile import MAX_CHARS
    from ..text.documents import join, sources
    from ..text.inputs import as_doc, as_list
    from ..text.pieces import process
    from .drafts import Draft
    from .related_work import default_words

    lang, max_chars = options.pop("lang", None), options.pop("max_chars", MAX_CHARS)
    check_range("max_chars", max_chars, 1)
    settings = Settings(**{"method": "related-work", **options})
    if nlp is None:
        doc = as_doc(as_list(papers), lang, max_chars)
    else:
        nlp = copy(nlp)  # shallow: only the limit is its own
        nlp.max_length = max_chars
        doc = process(nlp, join(nlp, as_list(papers)))
    return Draft(doc, extract(doc, settings.with_default_words(default_words(len(sources(doc))))))
