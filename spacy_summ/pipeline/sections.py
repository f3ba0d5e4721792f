from spacy.language import Language
from spacy.tokens import Doc

from ..errors import SummarizerError


@Language.factory("summ_sections", default_config={"titles": None}, assigns=["doc.spans"])
def make_sections(nlp: Language, name: str, titles: list[str] | None) -> "SectionFinder":
    return SectionFinder(titles)


class SectionFinder:
    """Sets `doc.spans["sections"]`. `titles` replaces the standard titles of annual reports."""

    def __init__(self, titles: list[str] | None = None) -> None:
        for title in titles or ():
            if not any(map(str.isalpha, title.split("|")[0])):
                raise SummarizerError(f"The section title {title!r} has no words. Remove it.")
        self.titles = titles

    def __call__(self, doc: Doc) -> Doc:
        from ..analysis.sections import SECTIONS_KEY, find_sections, sections
        from ..text.annotations import store_spans
        from ..text.arrays import text_arrays

        arrays = text_arrays(doc)
        found = sections(doc) if self.titles is None else find_sections(arrays, self.titles)
        bounds = arrays.tokens.start.searchsorted([(s.start, s.end) for s in found]).tolist()
        spans = [(start, end, section.label) for section, (start, end) in zip(found, bounds)]
        headings, levels = [s.heading for s in found], [s.level for s in found]
        store_spans(doc, SECTIONS_KEY, spans, version=2, headings=headings, levels=levels)
        return doc
