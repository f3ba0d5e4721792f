"""The trainable `summ_salience` component."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from .saving import SavedInFile
from .sentences import set_scores, set_sentences

if TYPE_CHECKING:
    from ..analysis.salience import Salience
    from ..analysis.salience.labels import Labels


@registry.architectures("spacy_summ.Salience.v1")
def make_network(width: int = 32, tok2vec: Model | None = None) -> Model:
    from ..analysis.salience.network import build_network

    return build_network(width, tok2vec)


@registry.scorers("spacy_summ.Rouge.v1")
def make_scorer() -> Callable:
    return score_summaries


def score_summaries(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    from ..engine.settings import Settings
    from ..evaluation.examples import example_scores

    return example_scores(examples, Settings())


@Language.factory(
    "summ_salience",
    default_config={
        "model": {"@architectures": "spacy_summ.Salience.v1"},
        "scorer": {"@scorers": "spacy_summ.Rouge.v1"},
    },
    assigns=["span._.summ_score", "doc.spans"],
    default_score_weights={"rouge1_r": 0.2, "rouge2_r": 0.8, "key_points": 0.8, "main_point": 0.2},
)
def make_salience(nlp: Language, name: str, model: Model, scorer: Callable) -> "SaliencePipe":
    return SaliencePipe(nlp.vocab, model, name, scorer)


class SaliencePipe(SavedInFile, TrainablePipe):
    """Weighs concepts and sentences for a `summarizer` or `summ_selector` later in the pipeline.

    Until it is trained or loaded, it has the shipped weights.
    """

    file_name = "salience.bin"

    def __init__(self, vocab: Vocab, model: Model, name: str, scorer: Callable | None) -> None:
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.cfg: dict[str, Any] = {}
        self.usual_words: int | None = None
        """The budget of the tasks that it was initialized with."""

    def __reduce__(self) -> tuple:
        return SaliencePipe, (self.vocab, self.model, self.name, self.scorer)

    def predict(self, docs: Iterable[Doc]) -> list[tuple["Salience", "Labels | None"]]:
        from ..analysis.salience.labels import predict_labels
        from ..analysis.salience.prediction import predict
        from ..text.arrays import all_text_arrays

        docs = list(docs)
        given = self._network(), docs, all_text_arrays(docs)
        return list(zip(predict(*given), predict_labels(*given)))

    def set_annotations(
        self, docs: Iterable[Doc], predictions: Sequence[tuple["Salience", "Labels | None"]]
    ) -> None:
        from ..analysis.salience.prediction import store
        from ..analysis.salience.weights import is_custom
        from ..text.arrays import text_arrays

        for doc, (salience, labels) in zip(docs, predictions):
            store(set_sentences(doc), text_arrays(doc), salience, labels, is_custom(self.model))
            scores = (
                labels.key_point if labels and "points" in labels.trained_on else salience.sentences
            )
            set_scores(doc, scores, "summ_score")

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        from_shipped: bool = True,
        path: str | None = None,
    ) -> None:
        """Set the weights that training starts from.

        get_examples (Callable): Gives the training examples.
        from_shipped (bool): Whether to start from trained weights, or from random ones.
        path (str | None): A `salience.bin` to start from, in place of the shipped one.
        """
        from ..training.salience import initialize

        validate_get_examples(get_examples, "SaliencePipe.initialize")
        self.usual_words = initialize(self.model, get_examples(), from_shipped, path)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        from ..training.salience import learn

        examples = list(examples)
        validate_examples(examples, "SaliencePipe.update")
        set_dropout_rate(self.model, drop)
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + learn(self._network(), examples)
        if sgd is not None:
            self.finish_update(sgd)
        return losses

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        from ..training.corpus import copy_documents

        examples = list(examples)
        for example in examples:
            if copy_documents(example):  # `spacy evaluate` predicts from the bare text
                self(example.predicted)
        return self.scorer(examples, **kwargs) if self.scorer else {}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        from ..analysis.salience.weights import dump_weights

        return dump_weights(self._network())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "SaliencePipe":
        from ..analysis.salience.weights import load_weights

        load_weights(data, self.model)
        return self

    def _network(self) -> Model:
        from ..analysis.salience.weights import has_weights, load_weights, shipped_weights

        if not has_weights(self.model.layers[0]):
            load_weights(shipped_weights(), self.model)
        return self.model
