"""The `summ_topics` component."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from ..checks import check_choice
from .extensions import claim_extensions, mark_extensions
from .saving import SavedInFile
from .sentences import set_sentences

if TYPE_CHECKING:
    from ..analysis.topics.model import TopicModel

_DEFAULTS = {"topics": 10, "smoothing": "dominant"}
_EXTENSIONS = ["doc._.topics", "span._.topic"]


@Language.factory("summ_topics", default_config=_DEFAULTS, assigns=_EXTENSIONS)
def make_topics(nlp: Language, name: str, topics: int, smoothing: str) -> "TopicAssigner":
    claim_extensions(_EXTENSIONS)
    return TopicAssigner(topics, smoothing, name)


class TopicAssigner(SavedInFile, Pipe):
    """Sets `doc._.topics` and `span._.topic`. Until `initialize` has fitted it on a corpus, it
    fits each Doc's own paragraphs."""

    file_name = "topics.bin"

    def __init__(self, topics: int, smoothing: str, name: str = "summ_topics") -> None:
        from ..analysis.topics.assignment import SMOOTHINGS
        from ..analysis.topics.model import check_topic_count

        check_choice("smoothing", smoothing, SMOOTHINGS)
        self.count, self.smoothing = check_topic_count(topics), smoothing
        self.name = name
        self.fitted: TopicModel | None = None

    def __call__(self, doc: Doc) -> Doc:
        from ..analysis.topics.assignment import assign_topics, fitted_model, store_topics
        from ..text.arrays import text_arrays

        set_sentences(doc)
        model = self.fitted or fitted_model(text_arrays(doc), self.count)
        settings = {"topics": self.count, "smoothing": self.smoothing}
        is_configured = self.fitted is not None or settings != _DEFAULTS
        store_topics(doc, assign_topics(doc, model, self.smoothing), is_configured)
        mark_extensions(doc, _EXTENSIONS)
        return doc

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Fit the topics on the paragraphs of the examples' reference Docs."""
        from ..analysis.topics.model import bags, fit_topics, pooled
        from ..text.arrays import text_arrays

        corpus = pooled(bags(text_arrays(example.reference)) for example in get_examples())
        model = fit_topics(corpus, self.count)
        # Given no corpus, spaCy passes the text "x y z", which has no terms.
        self.fitted = model if model.terms else self.fitted

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.fitted.to_bytes() if self.fitted else b""

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "TopicAssigner":
        from ..analysis.topics.model import TopicModel

        self.fitted = TopicModel.from_bytes(data) if data else None
        return self
