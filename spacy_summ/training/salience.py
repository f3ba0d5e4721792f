"""Train and score the salience model."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from spacy.training import Example
from thinc.api import Model

from ..analysis.salience import network
from ..analysis.salience.released_features import Features, features
from ..analysis.salience.weights import load_weights, shipped_weights
from ..errors import SummarizerError
from ..evaluation.rouge import rouge
from ..lang.profile import blank
from ..methods.coverage import Coverage
from ..methods.extract import extract
from ..methods.settings import Settings
from ..selection.budget import Budget
from ..text.arrays import text_arrays
from .corpus import task_of
from .targets import salience_targets

ROWS_A_STEP = 1500  # concepts of one task; a cluster has ten times as many
ROWS_KEPT = 3000  # of the version without frequencies, which is seldom used
WITHOUT_FREQUENCY = 0.1  # the share of steps that practise for languages with no word list
SAMPLE_TASKS = 400  # for the features' means


class _Lesson(NamedTuple):
    features: Features
    concepts: np.ndarray
    sentences: np.ndarray
    concept_count: int


def initialize(model: Model, examples: Iterable[Example], from_shipped: bool) -> None:
    usable = (eg for eg in examples if task_of(eg))
    sample = list(islice(usable, 1 if from_shipped else SAMPLE_TASKS))
    if sample:
        inputs = [_input(eg, _sample(_lesson(eg, True), 300).features) for eg in sample]
    else:  # `spacy assemble` has nothing to learn from
        doc = blank("en")("A sample sentence.")
        inputs = [network.Example(doc, text_arrays(doc), features(text_arrays(doc)))]
    model.initialize(X=inputs)
    if from_shipped or not sample:
        load_weights(shipped_weights(), model)


def learn(model: Model, examples: Sequence[Example]) -> float:
    """Add the gradient of the cross-entropy to the model, and return the loss.

    Each task counts by its weight, whatever its size, so that clusters do not drown articles.
    """
    if not examples:
        return 0.0
    lessons, concept_weights, sentence_weights = [], [], []
    for example in examples:
        task = _task(example)
        # spaCy seeds numpy's global generator from the config.
        lesson = _sample(_lesson(example, np.random.random() >= WITHOUT_FREQUENCY), ROWS_A_STEP)
        rows, share = len(lesson.concepts), task["weight"] / len(examples)
        lessons.append(lesson)
        each = share * lesson.concept_count / max(rows, 1) / task["words"]
        concept_weights.append(np.full(rows, each))
        prose = text_arrays(example.reference).is_prose
        sentence_weights.append(10 * share * prose / max(prose.sum(), 1))
    inputs = [_input(eg, lesson.features) for eg, lesson in zip(examples, lessons)]
    logits, backprop = model.begin_update(inputs)
    targets = [lesson.concepts for lesson in lessons], [lesson.sentences for lesson in lessons]
    loss, gradients = 0.0, []
    for guess, truths, weights in zip(logits, targets, (concept_weights, sentence_weights)):
        truth, weight = np.concatenate(truths), np.concatenate(weights)
        loss += float(weight @ (np.logaddexp(0, guess) - truth * guess))
        gradients.append((weight * (network.sigmoid(guess) - truth)).astype("float32"))
    backprop(tuple(gradients))
    return loss


def rouge_scores(examples: Iterable[Example]) -> dict[str, Any]:
    """ROUGE, from 0 to 1, of the default method's summaries with the predicted salience."""
    scores, has_spans = [], False
    for example in examples:
        task = _task(example)
        budget = Budget("words", task["words"])
        summary = extract(example.predicted, Settings(Coverage(), budget, query=task["query"]))
        scores.append(rouge(summary.text, task["references"], budget, example.predicted.lang_))
        has_spans |= "sc" in example.reference.spans
    if not scores:
        return {}
    means: dict[str, Any] = {
        key: sum(s[key] for s in scores) / len(scores) / 100 for key in scores[0]
    }
    if not has_spans:  # `spacy evaluate` prints only its own keys, so borrow this free one
        means["spans_sc_per_type"] = {
            f"ROUGE-{kind}": {part: means[f"rouge{kind}_{part}"] for part in "prf"}
            for kind in ("1", "2", "L", "SU4")
        }
    return means


def _task(example: Example) -> dict[str, Any]:
    if (task := task_of(example)) is None:
        raise SummarizerError(
            "An example has no reference summaries. Read task files with 'spacy_summ.Tasks.v1', "
            "or make a .spacy file with: python -m spacy_summ.training.convert tasks"
        )
    return task


def _input(example: Example, table: Features) -> network.Example:
    return network.Example(example.predicted, text_arrays(example.reference), table)


def _lesson(example: Example, use_frequency: bool) -> _Lesson:
    text = text_arrays(example.reference)

    def prepare() -> _Lesson:
        nlp = blank(example.reference.lang_)
        summaries = [text_arrays(nlp(summary)) for summary in _task(example)["references"]]
        concepts, sentences = salience_targets(text, summaries)
        tables = Features(*map(np.ascontiguousarray, features(text, use_frequency)))
        lesson = _Lesson(tables, concepts, sentences, len(concepts))
        return _sample(lesson, ROWS_KEPT) if not use_frequency else lesson

    return text.derived(("lesson", use_frequency), prepare)


def _sample(lesson: _Lesson, count: int) -> _Lesson:
    if len(lesson.concepts) <= count:
        return lesson
    rows = np.random.randint(len(lesson.concepts), size=count)
    table = lesson.features._replace(concepts=lesson.features.concepts[rows])
    return lesson._replace(features=table, concepts=lesson.concepts[rows])
