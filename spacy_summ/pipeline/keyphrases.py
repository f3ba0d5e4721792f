"""The `summ_keyphrases` component."""

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..errors import SummarizerError


@Language.factory(
    "summ_keyphrases",
    default_config={"count": 10, "spans_key": "keyphrases"},
    assigns=["doc.spans"],
)
def make_keyphrases(nlp: Language, name: str, count: int, spans_key: str) -> "KeyphraseFinder":
    return KeyphraseFinder(count, spans_key, name)


class KeyphraseFinder(Pipe):
    """Sets `doc.spans[spans_key]` to at most `count` phrases, best first."""

    def __init__(self, count: int, spans_key: str, name: str = "summ_keyphrases") -> None:
        if count < 1:
            raise SummarizerError(f"count must be at least 1, not {count!r}.")
        if spans_key in ("sentences", "documents", "blocks"):
            raise SummarizerError(f"The span group {spans_key!r} is taken. Use another spans_key.")
        self.count, self.spans_key, self.name = count, spans_key, name

    def __call__(self, doc: Doc) -> Doc:
        from ..analysis.keyphrases import keyphrases
        from ..text.annotations import store_spans
        from ..text.arrays import text_arrays

        phrases = keyphrases(doc, text_arrays(doc), self.count)
        store_spans(doc, self.spans_key, [(s.start, s.end, s.label_) for s in phrases], version=1)
        return doc
