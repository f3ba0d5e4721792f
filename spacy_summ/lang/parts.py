"""What the parts of a document that are not its prose are called."""

import re


def _titles(titles: str) -> frozenset[str]:
    return frozenset(" ".join(title.split()) for title in titles.split(","))


REFERENCES = _titles(
    """references, reference list, bibliography, works cited, literature cited, sources,
    citations, further reading, external links, see also, notes and references,
    references and notes, literatur, literaturverzeichnis, quellen, einzelnachweise, weblinks,
    références, bibliographie, referencias, bibliografía, referências, bibliografia,
    литература, список литературы, примечания, 参考文献"""
)
FOOTNOTES = _titles("footnotes, endnotes, fußnoten, anmerkungen")
CONTENTS = _titles(
    """contents, table of contents, in this article, on this page, index, inhalt,
    inhaltsverzeichnis, sommaire, table des matières, índice, indice, sumário, содержание, 目录"""
)
CAPTION = re.compile(
    r"(?:Fig(?:ure|ura|\.)|FIG(?:URE|\.)|Table(?:au)?|TABLE|Tab(?:elle|la)|Chart|Exhibit|Abb(?:ildung|\.))"
    r" ?[A-Z]?\d{1,3}(?:[.-]\d{1,2})?[a-z]?(?::|\.| [–—|-])\s"
)
