"""The `summ_entity_grid` component."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from .extensions import claim_extensions, mark_extensions
from .saving import SavedInFile
from .sentences import set_sentences

if TYPE_CHECKING:
    from ..analysis.entities.model import EntityModel

_EXTENSIONS = ["doc._.entity_grid", "doc._.coherence"]


@Language.factory("summ_entity_grid", assigns=_EXTENSIONS)
def make_entity_grid(nlp: Language, name: str) -> "GridReader":
    claim_extensions(_EXTENSIONS)
    return GridReader(name)


class GridReader(SavedInFile, Pipe):
    """Sets `doc._.entity_grid` and `doc._.coherence`. Until loaded, it has the shipped weights."""

    file_name = "entities.bin"

    def __init__(self, name: str = "summ_entity_grid") -> None:
        self.name = name
        self.model: EntityModel | None = None

    def __call__(self, doc: Doc) -> Doc:
        from ..analysis.entities.coherence import coherence
        from ..analysis.entities.reading import read_grid, store_grid
        from ..text.arrays import text_arrays

        arrays = text_arrays(set_sentences(doc))
        grid = read_grid(doc, arrays, "'summ_entity_grid'")
        store_grid(doc, arrays, grid)
        mark_extensions(doc, _EXTENSIONS)
        doc._.coherence = coherence(grid, self.model)
        return doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        from ..analysis.entities.model import shipped_model

        return (self.model or shipped_model()).to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "GridReader":
        from ..analysis.entities.model import EntityModel

        self.model = EntityModel.from_bytes(data)
        return self

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "GridReader":
        file = Path(path) / self.file_name  # 0.1 saved none
        return self.from_bytes(file.read_bytes()) if file.exists() else self
