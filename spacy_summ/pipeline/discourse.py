"""The trainable `summ_discourse` component."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..errors import SummarizerError
from .extensions import claim_extensions, mark_extensions
from .saving import SavedInFile

if TYPE_CHECKING:
    from ..analysis.discourse import Discourse
    from ..analysis.discourse.parser import DiscourseParser

_EXTENSIONS = ["doc._.discourse_tree"]


@registry.architectures("spacy_summ.Discourse.v1")
def make_network(width: int = 32, hidden: int = 64, rows: int = 16384) -> Model:
    from ..analysis.discourse.network import build_network
    from ..checks import check_range

    for name, size in {"width": width, "hidden": hidden, "rows": rows}.items():
        check_range(name, size, 4)
    return build_network(width, hidden, rows)


@Language.factory(
    "summ_discourse",
    default_config={"model": {"@architectures": "spacy_summ.Discourse.v1"}},
    requires=["token.tag", "token.dep", "token.head"],
    assigns=["doc.spans", *_EXTENSIONS],
    default_score_weights={
        "edu_f": 0.3,
        "rst_span_f": 0.3,
        "rst_nuclearity_f": 0.2,
        "rst_relation_f": 0.2,
    },
)
def make_discourse(nlp: Language, name: str, model: Model) -> "DiscoursePipe":
    claim_extensions(_EXTENSIONS)
    return DiscoursePipe(nlp.vocab, model, name)


class DiscoursePipe(SavedInFile, TrainablePipe):
    """Sets `doc.spans["edus"]` and `doc._.discourse_tree`.

    Until it is trained or loaded, it has the shipped weights.
    """

    file_name = "discourse.bin"

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        labels: Sequence[str] = (),
        is_shipped: bool = False,
    ) -> None:
        self.vocab, self.model, self.name = vocab, model, name
        self.cfg: dict[str, Any] = {"labels": list(labels), "is_shipped": is_shipped}

    def __reduce__(self) -> tuple:
        return DiscoursePipe, (self.vocab, self.model, self.name, *self.cfg.values())

    @property
    def labels(self) -> tuple[str, ...]:
        """A nuclearity and a relation each, as in "NS:elaboration"; none until weights load."""
        return tuple(self.cfg["labels"])

    @property
    def parser(self) -> "DiscourseParser":
        from ..analysis.discourse.parser import FORMAT, DiscourseParser

        if not self.cfg["labels"]:
            if self.vocab.lang != "en":
                raise SummarizerError(
                    f"The shipped discourse weights are for English, not {self.vocab.lang!r}. "
                    "Train 'summ_discourse' on that language, as configs/discourse.cfg does."
                )
            self.from_bytes(FORMAT.read())
        return DiscourseParser(self.model, self.cfg["labels"])

    def predict(self, docs: Iterable[Doc]) -> list["Discourse"]:
        from ..analysis.discourse import section_starts
        from ..analysis.discourse.syntax import Syntax
        from ..analysis.parsing import require_parse
        from ..text.arrays import text_arrays

        predictions = []
        for doc in docs:
            require_parse(doc, "'summ_discourse'")
            syntax = Syntax(doc, text_arrays(doc), section_starts(doc, only_given=True))
            predictions.append(self.parser.parse(syntax))
        return predictions

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence["Discourse"]) -> None:
        from ..analysis.discourse import EDUS_KEY, section_starts, store_discourse

        for doc, discourse in zip(docs, predictions):
            starts = section_starts(doc, only_given=True)
            basis = {"sections": starts} if self.cfg["is_shipped"] else {}
            store_discourse(doc, discourse, **basis)
            mark_extensions(doc, _EXTENSIONS, EDUS_KEY)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Start from random weights, with the examples' labels. Without trees, nothing changes."""
        from ..analysis.discourse.parser import DiscourseParser
        from ..training.discourse import labels_in

        validate_get_examples(get_examples, "DiscoursePipe.initialize")
        if labels := sorted(labels_in(get_examples())):
            self.model = DiscourseParser.untrained(self.model.attrs["sizes"], labels).model
            self.cfg.update(labels=labels, is_shipped=False)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        from ..training.discourse import learn

        examples, parser = list(examples), self.parser
        validate_examples(examples, "DiscoursePipe.update")
        self.cfg["is_shipped"] = False
        set_dropout_rate(parser.model, drop)
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + learn(parser, examples)
        if sgd is not None:
            self.finish_update(sgd)
        return losses

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        from ..evaluation.discourse import scores

        return scores(self.parser, examples)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        from ..analysis.discourse.parser import FORMAT

        parser = self.parser
        return FORMAT.read() if self.cfg["is_shipped"] else parser.to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "DiscoursePipe":
        from ..analysis.discourse.parser import FORMAT, DiscourseParser

        parser = DiscourseParser.from_bytes(data)
        self.model = parser.model
        self.cfg.update(labels=list(parser.labels), is_shipped=data == FORMAT.read())
        return self
