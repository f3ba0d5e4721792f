"""Train the salience model."""

from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import median_high
from typing import Any, NamedTuple

import numpy as np
from spacy.training import Example
from thinc.api import Model

from ..analysis.salience.cues import CUE_COUNT, FIRST_ENGLISH, WORD
from ..analysis.salience.features import IN_PARAGRAPH, IN_SECTION, MANNER, Features
from ..analysis.salience.network import CURRENT, Input, read, scorer, sigmoid, version_of
from ..analysis.salience.weights import load_weights, shipped_weights
from ..errors import SummarizerError
from ..lang.profile import MAX_CHARS, blank
from ..text.arrays import all_text_arrays, text_arrays
from ..text.tokenizing import make_doc, tokenizing
from .corpus import task_of
from .targets import salience_targets

ABSENT_A_STEP = 700  # of a lesson's concepts that no reference has; a meeting has many more
CUE_DROPOUT = 0.5  # the model must not know a training text by its words
FLATTENED = 0.5  # of the lessons lose their paragraphs, as many texts in tables have
MANNER_NOISE = 0.08  # another outlet's articles must not pass for another kind of text
SHORTEST = 5  # words added to a reference's length, so that a tiny one does not take over
SAMPLE_TASKS = 200  # for the features' means
BUDGET_TASKS = 2000  # a corpus may be an endless stream


class Lesson(NamedTuple):
    given: Input
    targets: np.ndarray
    """For each of the rows."""
    weights: np.ndarray
    """Of each row's loss. As in ROUGE recall, a concept counts for more in a shorter reference."""


def initialize(model: Model, examples: Iterable[Example], from_shipped: bool) -> int | None:
    """Returns the median budget of the tasks, in words."""
    usable = [eg for eg in islice(examples, BUDGET_TASKS) if task_of(eg)]
    sample = [eg.reference for eg in usable[: 1 if from_shipped else SAMPLE_TASKS]]
    docs = sample or [blank("en")("A sample sentence.")]  # `spacy assemble` has no examples
    model.layers[0] = scorer(CURRENT, model.layers[0].attrs["width"])
    model.initialize(X=read(CURRENT, docs, list(map(text_arrays, docs))))
    if from_shipped or not sample:
        load_weights(shipped_weights(), model)
    return median_high(_task(eg)["words"] for eg in usable) if usable else None


def learn(model: Model, examples: Sequence[Example]) -> float:
    """Add the gradient of the cross-entropy to the model, and return the loss."""
    version, loss = version_of(model), 0.0
    if len(model.layers) > 1:  # a listener must be given the whole batch at once
        lessons = [_joint_lesson(examples, version)] if examples else []
    else:
        lessons = [_own_lesson(example, version) for example in examples]
    for lesson in lessons:
        loss += study(model, lesson, 1 / len(examples))
    return loss


def study(model: Model, lesson: Lesson, share: float) -> float:
    given, targets, weights = lesson
    if not len(targets):
        return 0.0
    if version_of(model) == CURRENT:
        given, targets, weights = _sampled(lesson)
    logits, backprop = model.begin_update(given)
    backprop((share * weights * (sigmoid(logits) - targets)).astype("float32"))
    return float(share * np.sum(weights * (np.logaddexp(0, logits) - targets * logits)))


def _sampled(lesson: Lesson) -> Lesson:
    """All concepts that a reference has, and a sample of the others that stands for them all."""
    given, targets, weights = lesson
    is_absent = targets == 0
    chance = np.where(is_absent, min(1, ABSENT_A_STEP / max(is_absent.sum(), 1)), 1)
    # spaCy seeds numpy's global generator from the config.
    (rows,) = (np.random.random(len(targets)) < chance).nonzero()
    features = _in_another_manner(_without_some_cues(given.features.of_concepts(rows)))
    given = given._replace(features=features, rows=given.rows[rows])
    return Lesson(given, targets[rows], (weights / chance)[rows])


def _without_some_cues(features: Features) -> Features:
    is_kept = np.random.random(CUE_COUNT) >= CUE_DROPOUT
    is_kept[:FIRST_ENGLISH] = True
    cue = np.arange(CUE_COUNT, dtype=np.int32)
    parts = CUE_COUNT * np.arange(5, dtype=np.int32)[:, None]
    as_word = (np.where(is_kept, cue, WORD) + parts).ravel()
    return features._replace(
        sentence_cues=as_word[features.sentence_cues], concept_cues=as_word[features.concept_cues]
    )


def _in_another_manner(features: Features) -> Features:
    sentences = features.sentences.copy(order="K")
    if np.random.random() < FLATTENED:
        sentences[:, IN_PARAGRAPH] = sentences[:, IN_SECTION]
    manner = sentences[:, MANNER]
    manner += np.random.normal(0, MANNER_NOISE, manner.shape[1:]).astype(np.float32)
    return features._replace(sentences=sentences)


def _task(example: Example) -> dict[str, Any]:
    if (task := task_of(example)) is None:
        raise SummarizerError(
            "An example has no reference summaries. Read task files with 'spacy_summ.Tasks.v1', "
            "or make a .spacy file with: python -m spacy_summ.training.convert tasks"
        )
    return task


def _own_lesson(example: Example, version: int) -> Lesson:
    def prepare() -> Lesson:
        lesson = _joint_lesson([example], version)
        # The arrays would hold themselves and their Doc, and never be freed.
        return lesson._replace(given=lesson.given._replace(docs=(), texts=()))

    return text_arrays(example.reference).derived(("lesson", version), prepare)


def _joint_lesson(examples: Sequence[Example], version: int) -> Lesson:
    texts = [text_arrays(example.reference) for example in examples]
    tasks = list(map(_task, examples))
    given = read(version, [example.predicted for example in examples], texts)
    return lesson_for(given, tasks)


def lesson_for(given: Input, tasks: Sequence[dict[str, Any]]) -> Lesson:
    targets, weights = [], []
    docs = [
        make_doc(tokenizing(text.language.lang, MAX_CHARS), summary)
        for text, task in zip(given.texts, tasks)
        for summary in task["references"]
    ]
    references = iter(all_text_arrays(docs))
    for text, task in zip(given.texts, tasks):
        own = salience_targets(text, list(islice(references, len(task["references"]))))
        targets.append(own)
        length = np.mean([len(summary.split()) for summary in task["references"]]) + SHORTEST
        weights.append([np.full(len(part), task["weight"] / length) for part in own])

    def by_row(values: Sequence[Sequence[np.ndarray]]) -> np.ndarray:
        by_concept, by_sentence = zip(*values)
        return np.concatenate(by_concept + by_sentence, dtype=np.float32)[given.rows]

    return Lesson(given, by_row(targets), by_row(weights))
