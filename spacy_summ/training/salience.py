"""Train the salience model."""

from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import median_high
from typing import Any, NamedTuple

import numpy as np
from spacy.training import Example
from thinc.api import Model

from ..analysis.salience.batch import Batch
from ..analysis.salience.columns import IN_PARAGRAPH, IN_SECTION, MANNER
from ..analysis.salience.cues import CUE_COUNT, FIRST_ENGLISH, WORD
from ..analysis.salience.features import Features
from ..analysis.salience.network import Input, Logits, has_vectors, read_concepts, sigmoid
from ..analysis.salience.scorers import LABELS, concept_scorer, sentence_scorer
from ..analysis.salience.sentence_features import SentenceFeatures, sentence_features
from ..analysis.salience.weights import FORMAT, has_weights, load_weights, shipped_weights
from ..errors import SummarizerError
from ..lang.profile import MAX_CHARS, blank
from ..text.arrays import all_text_arrays, text_arrays
from ..text.tokenizing import make_doc, tokenizing
from .corpus import task_of
from .targets import label_targets, salience_targets

ABSENT_A_STEP = 700  # of a lesson's concepts that no reference has; a meeting has many more
CUE_DROPOUT = 0.5  # the model must not know a training text by its words
FLATTENED = 0.5  # of the lessons lose their paragraphs, as many texts in tables have
MANNER_NOISE = 0.08  # another outlet's articles must not pass for another kind of text
WORD_DROPOUT = 0.2
REHEARSAL = 0.1  # the weight of what the model said before, where a task has no label
# How firmly the sentence model is held to the weights that it starts from. Its effect fades with
# the number of tasks; without it, a few dozen are learned by heart.
PRIOR = 1.0
SHORTEST = 5  # words added to a reference's length, so that a tiny one does not take over
SAMPLE_TASKS = 200  # for the features' means
BUDGET_TASKS = 2000  # a corpus may be an endless stream
# What each label's loss counts beside a key point's. Rare ones count for more.
LABEL_WEIGHTS = np.array([1, 1, 1.5, 2, 3, 3, 12, 0.1], "float32") / 4


class Lesson(NamedTuple):
    given: Input
    targets: Logits
    """As chances."""
    weights: Logits
    """Of each loss. As in ROUGE recall, a concept counts for more in a shorter reference."""


def initialize(
    model: Model, examples: Iterable[Example], from_shipped: bool, path: str | None = None
) -> int | None:
    """Returns the median budget of the tasks, in words."""
    usable = [eg for eg in islice(examples, BUDGET_TASKS) if task_of(eg)]
    sample = [eg.reference for eg in usable[: 1 if from_shipped else SAMPLE_TASKS]]
    docs = sample or [blank("en")("A sample sentence.")]  # `spacy assemble` has no examples
    texts = all_text_arrays(docs)
    model.layers[:2] = concept_scorer(model.layers[0].attrs["width"]), sentence_scorer()
    given = read_concepts(model, docs, texts)
    model.initialize(X=given._replace(sentence_features=sentence_features(Batch(texts))))
    if from_shipped or not sample:
        load_weights(FORMAT.read(path), model)
        start = [node.get_param(name).copy() for node, name in _learned(model.layers[1])]
        model.layers[1].attrs["prior"] = PRIOR / max(len(usable), 1), start
    return median_high(_task(eg)["words"] for eg in usable) if usable else None


def learn(model: Model, examples: Sequence[Example]) -> float:
    """Add the gradient of the cross-entropy to the model, and return the loss."""
    tasks = list(map(_task, examples))
    kinds = {kind for task in tasks for kind in ("points", "references") if task.get(kind)}
    if "points" in kinds and not has_weights(model.layers[1]):  # the weights are from before 0.3
        model.layers[1] = load_weights(shipped_weights()).layers[1]
    attrs = model.layers[1].attrs
    attrs["trained_on"] = tuple(sorted(kinds.union(attrs.get("trained_on", ()))))
    model.layers[0].attrs["custom"] = True
    strength, start = attrs.get("prior", (0, []))
    for (node, name), values in zip(_learned(model.layers[1]), start):
        node.inc_grad(name, np.float32(strength) * (node.get_param(name) - values))
    if has_vectors(model):  # a listener must be given the whole batch at once
        lessons = [_joint_lesson(model, examples)] if examples else []
    else:
        lessons = [_cached_lesson(model, example) for example in examples]
    return sum(study(model, lesson, 1 / len(examples)) for lesson in lessons)


def _learned(scorer: Model) -> list[tuple[Model, str]]:
    return [(node, name) for node in scorer.walk() for name in "WbE" if node.has_param(name)]


def study(model: Model, lesson: Lesson, share: float) -> float:
    given, targets, weights = (
        _sampled(lesson) if isinstance(lesson.given.features, Features) else lesson
    )
    if not any(map(len, targets)):
        return 0.0
    if given.sentence_features is not None:
        given = given._replace(sentence_features=_in_other_words(given.sentence_features))
    logits, backprop = model.begin_update(given)
    parts = list(zip(logits, targets, weights))
    backprop(Logits(*((share * w * (sigmoid(z) - y)).astype("float32") for z, y, w in parts)))
    return float(share * sum(np.sum(w * (np.logaddexp(0, z) - y * z)) for z, y, w in parts))


def _sampled(lesson: Lesson) -> Lesson:
    """All concepts that a reference has, and a sample of the others that stands for them all."""
    given, targets, weights = lesson
    is_absent = targets.concepts == 0
    chance = np.where(is_absent, min(1, ABSENT_A_STEP / max(is_absent.sum(), 1)), 1)
    # spaCy seeds numpy's global generator from the config.
    (rows,) = (np.random.random(len(is_absent)) < chance).nonzero()
    features = _in_another_manner(_without_some_cues(given.features.of_concepts(rows)))
    return Lesson(
        given._replace(features=features, rows=given.rows[rows]),
        targets._replace(concepts=targets.concepts[rows]),
        weights._replace(concepts=(weights.concepts / chance)[rows]),
    )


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


def _in_other_words(features: SentenceFeatures) -> SentenceFeatures:
    """With some words unknown, and each document in another manner."""
    sentences, sizes = features.sentences.copy(order="K"), features.document_sentences
    manner = sentences[:, MANNER]
    manner += np.random.normal(0, MANNER_NOISE, (len(sizes), manner.shape[1])).repeat(sizes, 0)
    is_known = np.random.random((len(features.word_vectors), 1)) >= WORD_DROPOUT
    return features._replace(sentences=sentences, word_vectors=features.word_vectors * is_known)


def _task(example: Example) -> dict[str, Any]:
    if (task := task_of(example)) is None:
        raise SummarizerError(
            "An example has no references or points. Read task files with 'spacy_summ.Tasks.v1', "
            "or make a .spacy file with: python -m spacy_summ.training.convert tasks"
        )
    return task


def _cached_lesson(model: Model, example: Example) -> Lesson:
    def prepare() -> Lesson:
        lesson = _joint_lesson(model, [example])
        # The arrays would hold themselves and their Doc, and never be freed.
        return lesson._replace(given=lesson.given._replace(docs=(), texts=()))

    key = "lesson", model.layers[0].id, model.layers[1].id
    return text_arrays(example.reference).derived(key, prepare)


def _joint_lesson(model: Model, examples: Sequence[Example]) -> Lesson:
    """Where a task has no label, the model keeps to what it said before, so as not to forget."""
    docs, tasks = [example.predicted for example in examples], list(map(_task, examples))
    texts = [text_arrays(example.reference) for example in examples]
    has_references = any(task["references"] for task in tasks)
    given = read_concepts(model, docs, texts) if has_references else Input(docs, texts)
    if not has_weights(model.layers[1]):
        return lesson_for(given, tasks)
    features = sentence_features(Batch(texts))
    given, targets, weights = lesson_for(given._replace(sentence_features=features), tasks)
    is_silent = weights.labels == 0
    targets.labels[is_silent] = sigmoid(model.layers[1].predict(features))[is_silent]
    weights.labels[is_silent] = REHEARSAL
    return Lesson(given, targets, weights)


def lesson_for(given: Input, tasks: Sequence[dict[str, Any]]) -> Lesson:
    docs = [
        make_doc(tokenizing(arrays.language.lang, MAX_CHARS), summary)
        for arrays, task in zip(given.texts, tasks)
        for summary in task["references"]
    ]
    references = iter(all_text_arrays(docs))
    shares, share_weights, labels, label_weights = [], [], [], []
    for arrays, task in zip(given.texts, tasks):
        lengths = [len(summary.split()) + SHORTEST for summary in task["references"]]
        shares.append(salience_targets(arrays, list(islice(references, len(lengths)))))
        weight = task["weight"] / np.mean(lengths) if lengths else 0
        share_weights.append([np.full(len(part), weight) for part in shares[-1]])
        labels.append(label_targets(arrays, task))
        labels[-1][:, LABELS.index("overlap")] = shares[-1][1] if lengths else np.nan
        is_labelled = ~np.isnan(labels[-1]) & arrays.is_prose[:, None]
        label_weights.append(task["weight"] * LABEL_WEIGHTS * is_labelled)

    def logits(by_concept: Sequence[Sequence[np.ndarray]], by_label: list[np.ndarray]) -> Logits:
        of_concepts, of_sentences = zip(*by_concept)
        rows = np.concatenate(of_concepts + of_sentences, dtype=np.float32)[given.rows]
        kept = 0 if given.sentence_features is None else None
        return Logits(rows, np.nan_to_num(np.vstack(by_label, dtype=np.float32)[:kept]))

    return Lesson(given, logits(shares, labels), logits(share_weights, label_weights))
