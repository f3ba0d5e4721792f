"""The `summ_anaphora` component and its resolvers.

spaCy imports this module whenever a Language is made, so the analysis code is imported on use.
"""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import registry

from .extensions import claim_extensions, mark_extensions
from .saving import SavedInFile

if TYPE_CHECKING:
    from ..analysis.anaphora import Chains
    from ..analysis.anaphora.ranker import Ranker

Resolver = Callable[[Doc], Iterable[Iterable[tuple[int, int]]]]

_EXTENSIONS = ["doc._.anaphora_chains"]


class BuiltinResolver:
    """The resolver that needs only a parse, with the shipped weights or the user's own."""

    def __init__(self, path: str | None = None) -> None:
        self.path = path
        self._ranker: Ranker | None = None

    def __call__(self, doc: Doc) -> "Chains":
        from ..analysis.anaphora import resolve

        return resolve(doc, self.ranker)

    def to_bytes(self) -> bytes:
        return self.ranker.to_bytes()

    def from_bytes(self, data: bytes) -> None:
        from ..analysis.anaphora.ranker import Ranker

        self._ranker = Ranker.from_bytes(data)

    @property
    def ranker(self) -> "Ranker":
        from ..analysis.anaphora.ranker import FORMAT, Ranker, shipped_ranker

        # Not read in __init__: a saved pipeline has its own copy, and the file may be gone.
        if self._ranker is None and self.path is not None:
            self._ranker = Ranker.from_bytes(FORMAT.read(self.path))
        return self._ranker or shipped_ranker()


@registry.misc("spacy_summ.BuiltinResolver.v1")
def make_builtin_resolver(path: str | None = None) -> Resolver:
    return BuiltinResolver(path)


@registry.misc("spacy_summ.CorefereeResolver.v1")
def make_coreferee_resolver() -> Resolver:
    from ..analysis.anaphora.external import coreferee_chains

    return coreferee_chains


@registry.misc("spacy_summ.SpanGroupResolver.v1")
def make_span_group_resolver(prefix: str = "coref_clusters") -> Resolver:
    from ..analysis.anaphora.external import span_group_chains

    return partial(span_group_chains, prefix=prefix)


class Anaphora(SavedInFile, Pipe):
    """Sets `doc._.anaphora_chains`. A resolver with `to_bytes` and `from_bytes` is saved too."""

    file_name = "anaphora.bin"

    def __init__(self, resolver: Resolver, name: str = "summ_anaphora") -> None:
        self.resolver, self.name = resolver, name

    def __call__(self, doc: Doc) -> Doc:
        from ..analysis.anaphora.storage import store_chains, tidy_chains

        store_chains(doc, tidy_chains(self.resolver(doc)))
        mark_extensions(doc, _EXTENSIONS)
        return doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        from ..methods.plan import HasWeights

        return self.resolver.to_bytes() if isinstance(self.resolver, HasWeights) else b""

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Anaphora":
        from ..methods.plan import HasWeights

        if data and isinstance(self.resolver, HasWeights):
            self.resolver.from_bytes(data)
        return self

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Anaphora":
        for file in (Path(path) / self.file_name, Path(path) / "weights.npz"):  # 0.1's name
            if file.exists():
                return self.from_bytes(file.read_bytes())
        return self


@Language.factory(
    "summ_anaphora",
    default_config={"resolver": {"@misc": "spacy_summ.BuiltinResolver.v1"}},
    assigns=_EXTENSIONS,
)
def make_anaphora(nlp: Language, name: str, resolver: Resolver) -> Anaphora:
    claim_extensions(_EXTENSIONS)
    return Anaphora(resolver, name)
