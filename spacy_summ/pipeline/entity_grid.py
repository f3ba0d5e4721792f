"""The `summ_entity_grid` component."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc

from .extensions import claim_extensions, mark_extensions
from .sentences import set_sentences

_EXTENSIONS = ["doc._.entity_grid", "doc._.coherence"]


@Language.factory("summ_entity_grid", assigns=_EXTENSIONS)
def make_entity_grid(nlp: Language, name: str) -> Callable[[Doc], Doc]:
    claim_extensions(_EXTENSIONS)
    return set_entity_grid


def set_entity_grid(doc: Doc) -> Doc:
    from ..analysis.entities.coherence import coherence
    from ..analysis.entities.reading import read_grid, store_grid
    from ..text.arrays import text_arrays

    text = text_arrays(set_sentences(doc))
    grid = read_grid(doc, text, "'summ_entity_grid'")
    store_grid(doc, text, grid)
    mark_extensions(doc, _EXTENSIONS)
    doc._.coherence = coherence(grid)
    return doc
