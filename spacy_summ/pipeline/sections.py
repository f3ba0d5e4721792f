from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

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
        from ..analysis.sections import SECTIONS_KEY, TITLES, find_sections
        from ..text.arrays import text_arrays

        text = text_arrays(doc)
        found = find_sections(text, TITLES if self.titles is None else self.titles)
        bounds = text.tokens.start.searchsorted([(s.start, s.end) for s in found]).tolist()
        spans = [Span(doc, start, end, label=s.label) for s, (start, end) in zip(found, bounds)]
        attrs = {"version": 1, "headings": [section.heading for section in found]}
        doc.spans[SECTIONS_KEY] = SpanGroup(doc, name=SECTIONS_KEY, spans=spans, attrs=attrs)
        return doc
