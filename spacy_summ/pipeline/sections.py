"""The `summ_sections` component."""

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..errors import SummarizerError


@Language.factory("summ_sections", default_config={"titles": None}, assigns=["doc.spans"])
def make_sections(nlp: Language, name: str, titles: list[str] | None) -> "SectionFinder":
    return SectionFinder(titles, name)


class SectionFinder(Pipe):
    """Sets `doc.spans["sections"]`. `titles` replaces the standard titles of annual reports."""

    def __init__(self, titles: list[str] | None = None, name: str = "summ_sections") -> None:
        for title in titles or ():
            if not any(map(str.isalpha, title.split("|")[0])):
                raise SummarizerError(f"The section title {title!r} has no words. Remove it.")
        self.titles, self.name = titles, name

    def __call__(self, doc: Doc) -> Doc:
        from ..analysis.sections import SECTIONS_KEY, find_sections, sections
        from ..text.annotations import store_spans
        from ..text.arrays import text_arrays

        arrays = text_arrays(doc)
        outline = sections(doc) if self.titles is None else find_sections(arrays, self.titles)
        bounds = arrays.tokens.start.searchsorted([(s.start, s.end) for s in outline]).tolist()
        spans = [(start, end, section.label) for section, (start, end) in zip(outline, bounds)]
        headings, levels = [s.heading for s in outline], [s.level for s in outline]
        store_spans(doc, SECTIONS_KEY, spans, version=2, headings=headings, levels=levels)
        return doc
