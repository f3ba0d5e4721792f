"""Train the shipped sentence model from random weights, or score that recipe in folds."""

import argparse
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.linear_model import LogisticRegression
from spacy.tokens import Doc
from spacy.util import fix_random_seed, minibatch
from thinc.api import Adam, Model, warmup_linear

from spacy_summ.analysis.salience.batch import Batch
from spacy_summ.analysis.salience.network import Input
from spacy_summ.analysis.salience.prediction import predict
from spacy_summ.analysis.salience.scorers import LABELS, PHRASE_ROWS, sentence_scorer
from spacy_summ.analysis.salience.sentence_features import SentenceFeatures, sentence_features
from spacy_summ.analysis.salience.weights import (
    dump_weights,
    load_weights,
    shipped_network,
    shipped_weights,
)
from spacy_summ.engine.extract import extract
from spacy_summ.engine.routes import Coverage
from spacy_summ.engine.settings import Settings
from spacy_summ.errors import SummarizerError
from spacy_summ.evaluation.points import point_scores, query_scores
from spacy_summ.evaluation.results import compare, table
from spacy_summ.lang.profile import MAX_CHARS
from spacy_summ.readers.output import replacing
from spacy_summ.readers.tasks import Task, read_tasks
from spacy_summ.text.arrays import all_text_arrays
from spacy_summ.text.documents import join
from spacy_summ.text.tokenizing import tokenizing
from spacy_summ.training.salience import LABEL_WEIGHTS, Lesson, lesson_for, study

from .mix import read_set

FOLDS = 5
EPOCHS, RATE, DECAY = 9, 0.008, 0.3
TASKS_A_LESSON, LESSONS_A_STEP = 4, 2
# News, of which so many articles are read. They teach only the overlap, and what news is like.
NEWS_SETS = {"cnn-train": 1600, "news-writers": None}
NEWS_SHARE = 0.25  # lessons from those, for each with key points
# Only meetings and threads are labelled for roles. Other kinds are taken to have none, with little
# weight, but for those that do state decisions.
NO_ROLE_WEIGHT, DECIDING_KINDS = 0.1, ("court:", "official:")
# The linear model of phrases is fitted apart: trained with the network, it learns texts by heart.
PHRASE_LABELS = ("junk", "decision", "action")
PHRASE_STRENGTH, PHRASE_SHARE, NETWORK_SHARE = 3, 0.5, 0.7
# Few sources have decisions, or the junk of news and calls, so it learns from these sentences too.
WORDINGS = Path(__file__).parents[2] / "assets" / "wordings.txt"
WORDING_WEIGHT = 15

Pair = tuple[Task, Doc]


class FoldLesson(NamedTuple):
    fold: int
    has_points: bool
    lesson: Lesson


class LabelledPhrases(NamedTuple):
    counts: csr_array
    targets: np.ndarray
    weights: np.ndarray


def read_pairs(folder: Path) -> list[Pair]:
    tasks = read_tasks(folder / "points-train.jsonl.gz")
    for name, count in NEWS_SETS.items():
        usable = islice(read_set(folder, name), count)
        tasks += [{**task, "fold": task["number"] % FOLDS} for task in usable]
    return [(task, join(tokenizing("en", MAX_CHARS), task["documents"])) for task in tasks]


def lessons_of(pairs: Sequence[Pair]) -> Iterator[FoldLesson]:
    groups = defaultdict(list)
    for task, doc in random.Random(0).sample(pairs, len(pairs)):
        groups[task["fold"], "points" in task].append((task, doc))
    for key, group in sorted(groups.items()):
        for batch in minibatch(group, TASKS_A_LESSON):
            yield FoldLesson(*key, _lesson(batch))


def _lesson(pairs: Sequence[Pair]) -> Lesson:
    docs = [doc for _, doc in pairs]
    texts = all_text_arrays(docs)
    tasks = [{**task, "references": [], "weight": 1} for task, _ in pairs]
    is_assumed = [
        "points" in task and "decisions" not in task and not task["id"].startswith(DECIDING_KINDS)
        for task in tasks
    ]
    for task in (task for task, flag in zip(tasks, is_assumed) if flag):
        task.update(decisions=[], actions=[])
    lesson = lesson_for(Input((), texts, sentence_features=sentence_features(Batch(texts))), tasks)
    sizes = list(map(len, texts))
    is_news = ["points" not in task or task["id"].startswith("news:") for task in tasks]
    # The concept scorer has read far more references, and its answer has none of their noise.
    overlap = np.concatenate([each.sentences for each in predict(shipped_network(), docs, texts)])
    is_prose = np.concatenate([arrays.is_prose for arrays in texts])
    for label, values in (("overlap", overlap), ("news", np.repeat(is_news, sizes))):
        column = LABELS.index(label)
        lesson.targets.labels[:, column] = values
        lesson.weights.labels[:, column] = LABEL_WEIGHTS[column] * is_prose
    assumed = np.repeat(is_assumed, sizes)
    for role in ("decision", "action"):
        lesson.weights.labels[assumed, LABELS.index(role)] *= NO_ROLE_WEIGHT
    return lesson._replace(given=lesson.given._replace(texts=()))


def trained(lessons: Sequence[FoldLesson], epochs: int = EPOCHS) -> Model:
    """The shipped concept scorer, with a new sentence scorer."""
    fix_random_seed(0)
    points = [each.lesson for each in lessons if each.has_points]
    news = [each.lesson for each in lessons if not each.has_points]
    order: list[Lesson] = []
    for _ in range(epochs):
        epoch = points + random.sample(news, min(int(NEWS_SHARE * len(points)), len(news)))
        order += random.sample(epoch, len(epoch))

    scorer = sentence_scorer().initialize(X=_features(points[0]))
    spread = _features(points[0])._replace(
        sentences=np.vstack([_features(p).sentences for p in points])
    )
    next(node for node in scorer.walk() if node.name == "table").initialize(X=spread)
    network = load_weights(shipped_weights())
    network.layers[1] = deep = scorer.layers[0]
    rates: Any = warmup_linear(RATE, 50, len(order) // LESSONS_A_STEP + 1)
    optimizer = Adam(rates, L2=DECAY, grad_clip=0, eps=1e-6, use_averages=False)
    for step in minibatch(order, LESSONS_A_STEP):
        for lesson in step:
            study(network, lesson, 1 / TASKS_A_LESSON)
        deep.finish_update(optimizer)
        optimizer.step_schedules()
    _fit_phrases(scorer, points)
    network.layers[1] = scorer
    return network


def _features(lesson: Lesson) -> SentenceFeatures:
    assert lesson.given.sentence_features is not None
    return lesson.given.sentence_features


def _fit_phrases(scorer: Model, lessons: Sequence[Lesson]) -> None:
    """Logistic regression, weighed by rarity; then mix its logits with the network's."""
    parts = [_labelled_phrases(lesson) for lesson in lessons]
    for label, lines in re.findall(r"\[(\w+)\]\n([^[]+)", WORDINGS.read_text("utf-8")):
        parts.append(_written_phrases(lines.strip().splitlines(), label))
    counts = vstack([part.counts for part in parts], "csr")
    uses = np.bincount(counts.indices, minlength=PHRASE_ROWS)
    rarity = np.log((counts.shape[0] + 1) / (uses + 1)) / 8
    counts.data *= rarity[counts.indices]
    targets = np.vstack([part.targets for part in parts])
    weights = np.vstack([part.weights for part in parts])
    deep, linear = (part.layers[-1] for part in scorer.layers)
    mixing: Any = linear.get_param("W")
    rows: Any = next(
        node for node in scorer.layers[1].walk() if node.name == "feature_sum"
    ).get_param("E")
    mixing[:] = 0
    for number, column in enumerate(map(LABELS.index, PHRASE_LABELS)):
        (labelled,) = weights[:, column].nonzero()
        fitted = LogisticRegression(C=PHRASE_STRENGTH, solver="liblinear", dual=True, tol=0.1)
        fitted.fit(counts[labelled], targets[labelled, column], weights[labelled, column])
        rows[:, number] = fitted.coef_[0] * rarity
        mixing[column, number] = PHRASE_SHARE
        linear.get_param("b")[column] = PHRASE_SHARE * fitted.intercept_[0]
        for name in ("W", "b"):
            values: Any = deep.get_param(name)
            values[column] *= NETWORK_SHARE


def _labelled_phrases(lesson: Lesson) -> LabelledPhrases:
    """Not the labels that were only assumed."""
    is_labelled = lesson.weights.labels >= LABEL_WEIGHTS
    return LabelledPhrases(_phrase_counts(_features(lesson)), lesson.targets.labels, is_labelled)


def _written_phrases(texts: list[str], label: str) -> LabelledPhrases:
    """Each sentence has this label, and no other."""
    batch = Batch(all_text_arrays(list(tokenizing("en", MAX_CHARS).pipe(texts))))
    targets = np.tile(np.isin(LABELS, label), (len(batch), 1))
    weights = np.full(targets.shape, WORDING_WEIGHT)
    return LabelledPhrases(_phrase_counts(sentence_features(batch)), targets, weights)


def _phrase_counts(features: SentenceFeatures) -> csr_array:
    lengths, keys = features.sentence_tokens, features.token_keys
    sentence = np.arange(len(lengths), dtype="int32").repeat(lengths * keys.shape[1])
    row = (keys.astype("uint32").ravel() % PHRASE_ROWS).astype("int32")
    return csr_array((lengths[sentence] ** -0.5, (sentence, row)), (len(lengths), PHRASE_ROWS))


def scores(pairs: Sequence[Pair], weights: bytes) -> dict[str, dict]:
    """The measures of each task, by its id."""
    method = Coverage()
    method.from_bytes(weights)

    def summarize(doc: Doc, **options: Any) -> list:
        return extract(doc, Settings(method=method, **options)).sentences

    return {
        task["id"]: point_scores(task, summarize(doc, words=task["words"]))
        | query_scores({**task, "questions": []}, partial(summarize, doc))
        for task, doc in pairs
    }


def cross_validate(pairs: Sequence[Pair], folder: Path, epochs: int) -> None:
    """Writes each fold's weights, which have not seen that fold, and the scores."""
    lessons = list(lessons_of(pairs))
    by_task: dict[str, dict] = {}
    for fold in range(FOLDS):
        network = trained([each for each in lessons if each.fold != fold], epochs)
        (folder / f"fold-{fold}.bin").write_bytes(weights := dump_weights(network, "float16"))
        by_task |= scores([p for p in pairs if p[0]["fold"] == fold and "points" in p[0]], weights)
    kinds: dict[str, dict] = defaultdict(dict, all=by_task)
    for name, values in sorted(by_task.items()):
        kinds[name.partition(":")[0]][name] = values
    with replacing(folder / "points.json") as file:
        json.dump(rows := compare(kinds), file, indent=1)
    print(table(rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder with the training sets")
    parser.add_argument("output", type=Path, help="the weights, or a folder for those of the folds")
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    parser.add_argument("--folds", action="store_true", help="cross-validate")
    args = parser.parse_args()
    (args.output if args.folds else args.output.parent).mkdir(parents=True, exist_ok=True)
    try:
        pairs = read_pairs(args.corpora)
        if args.folds:
            cross_validate(pairs, args.output, args.epochs)
        else:
            network = trained(list(lessons_of(pairs)), args.epochs)
            args.output.write_bytes(dump_weights(network, "float16"))
    except SummarizerError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
