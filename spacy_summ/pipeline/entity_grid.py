from collections.abc import Callable
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc

from .extensions import ensure_extension
from .sentences import set_sentences

if TYPE_CHECKING:
    from ..analysis.entities.grid import EntityGrid

_KEY = "spacy_summ.entity_grid"


@Language.factory("summ_entity_grid", assigns=["doc._.entity_grid", "doc._.coherence"])
def make_entity_grid(nlp: Language, name: str) -> Callable[[Doc], Doc]:
    return set_entity_grid


def set_entity_grid(doc: Doc) -> Doc:
    from ..analysis.entities.coherence import coherence
    from ..analysis.entities.reading import entity_grid
    from ..text.arrays import text_arrays

    grid = entity_grid(set_sentences(doc), text_arrays(doc), "'summ_entity_grid'")
    doc.user_data[_KEY] = {"version": 1, **grid.to_dict()}
    doc._.coherence = coherence(grid)
    return doc


def get_entity_grid(doc: Doc) -> "EntityGrid | None":
    from ..analysis.entities.grid import EntityGrid

    return EntityGrid.from_dict(doc.user_data[_KEY]) if _KEY in doc.user_data else None


Doc.set_extension("entity_grid", getter=get_entity_grid, force=True)
ensure_extension(Doc, "coherence")
