"""Train the shipped concept scorer from random ones, or score that recipe on held-out tasks."""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.util import fix_random_seed, minibatch
from thinc.api import Adam, Model, warmup_linear

from spacy_summ.analysis.salience.batch import Batch
from spacy_summ.analysis.salience.features import features
from spacy_summ.analysis.salience.network import Input, build_network, read_concepts
from spacy_summ.analysis.salience.prediction import predict, store
from spacy_summ.analysis.salience.weights import WIDTH, dump_weights, shipped_network
from spacy_summ.errors import SummarizerError
from spacy_summ.lang.profile import MAX_CHARS
from spacy_summ.readers.output import replacing
from spacy_summ.readers.tasks import Task
from spacy_summ.text.arrays import TextArrays, all_text_arrays, text_arrays
from spacy_summ.text.documents import join
from spacy_summ.text.tokenizing import tokenizing
from spacy_summ.training.salience import Lesson, lesson_for, study

from ..figures.results import beside_first_words, markdown
from .mix import TRAINING_SETS, read_set

STEPS, LESSONS_A_STEP = 6000, 4
RATE, DECAY = 0.005, 0.15
WORDS_A_LESSON = 2000  # short texts are read together, for fewer numpy calls
FOREIGN_EVERY = 8  # lessons; these are read without cue words, as other languages are
READ_AT_ONCE = 16  # tasks
SMALL_SET = 100  # tasks
MOST_SCORED = 200  # tasks of a set, in one fold
SAMPLE = 8  # texts of each set, for the features' means


def lessons_of(pairs: Iterable[tuple[Task, TextArrays]], twice: bool) -> Iterator[Lesson]:
    """A small set is read `twice`, so that all of it serves English and other languages."""
    for number, group in enumerate(_groups(pairs)):
        tasks = [{**task, "weight": 1 / len(group)} for task, _ in group]
        texts = [text for _, text in group]
        for foreign in (False, True) if twice else (number % FOREIGN_EVERY == 0,):
            batch = Batch(texts, foreign)
            # The preferences come on top of these weights, which would learn to undo them.
            tables = features(batch)._replace(shift=np.zeros(len(batch.concept), np.float32))
            lesson = lesson_for(Input((), texts, tables, batch.concept), tasks)
            kept = lesson._replace(given=lesson.given._replace(texts=()))
            yield from [kept] * (FOREIGN_EVERY - 1 if twice and not foreign else 1)


def _groups(pairs: Iterable[tuple[Task, TextArrays]]) -> Iterator[list[tuple[Task, TextArrays]]]:
    group = []
    for pair in pairs:
        group.append(pair)
        if sum(len(text.words.term) for _, text in group) >= WORDS_A_LESSON:
            yield group
            group = []
    yield from [group] if group else ()


def trained(
    lessons: Mapping[str, Sequence[Lesson]], sample: Sequence[TextArrays], steps: int = STEPS
) -> Model:
    fix_random_seed(0)
    network = build_network(WIDTH)
    network.layers[0].initialize(X=read_concepts(network, (), sample).features)
    network.layers[1] = shipped_network().layers[1]
    rates: Any = warmup_linear(RATE, 50, steps)
    optimizer = Adam(rates, L2=DECAY, use_averages=False)
    turns = [cycle(np.random.permutation(len(own)).tolist()) for own in lessons.values()]
    shares = np.array([TRAINING_SETS[name] for name in lessons])
    by_set = list(lessons.values())
    for drawn in np.random.choice(len(by_set), (steps, LESSONS_A_STEP), p=shares / shares.sum()):
        for i in drawn:
            study(network, by_set[i][next(turns[i])], 1 / LESSONS_A_STEP)
        network.finish_update(optimizer)
        optimizer.step_schedules()
    return network


def trained_on(folder: Path, is_held_out: Callable[[str, Task], bool], steps: int) -> Model:
    lessons, sample = {}, []
    for name in TRAINING_SETS:
        tasks = [t for t in read_set(folder, name) if t["may_ship"] and not is_held_out(name, t)]
        if tasks:
            sample += [text_arrays(_doc(task)) for task in tasks[:SAMPLE]]
            pairs = zip(tasks, _texts(tasks))
            lessons[name] = list(lessons_of(pairs, twice=len(tasks) < SMALL_SET))
    return trained(lessons, sample, steps)


def held_out_scores(
    folder: Path, splits: Iterable[Callable[[str, Task], bool]], steps: int
) -> dict[str, list]:
    """Each set's scores, from weights that have not seen the task."""
    held_out = defaultdict(list)
    for is_held_out in splits:
        network = trained_on(folder, is_held_out, steps)
        for name in TRAINING_SETS:
            tasks = (task for task in read_set(folder, name) if is_held_out(name, task))
            for task in islice(tasks, MOST_SCORED):
                text = text_arrays(doc := _doc(task))
                store(doc, text, predict(network, [doc], [text])[0])
                held_out[name].append((task, doc))
    return {name: beside_first_words(own) for name, own in held_out.items()}


def _texts(tasks: Iterable[Task]) -> Iterator[TextArrays]:
    for batch in minibatch(tasks, READ_AT_ONCE):
        yield from all_text_arrays(list(map(_doc, batch)))


def _doc(task: Task) -> Doc:
    return join(tokenizing("en", MAX_CHARS), task["documents"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", nargs="?", help=argparse.SUPPRESS)  # 0.1 read its recipe there
    parser.add_argument("corpora", type=Path, help="the folder with the training sets")
    parser.add_argument("output", type=Path, help="the weights, or the held-out scores")
    parser.add_argument("--steps", type=int, default=STEPS)
    held = parser.add_mutually_exclusive_group()
    held.add_argument("--folds", type=int, help="cross-validate")
    held.add_argument("--without", choices=TRAINING_SETS, help="score a kind that was left out")
    args = parser.parse_args()

    def in_fold(fold: int, name: str, task: Task) -> bool:
        return name == args.without if args.without else task["number"] % args.folds == fold

    args.output.parent.mkdir(parents=True, exist_ok=True)
    try:
        if args.folds or args.without:
            splits = [partial(in_fold, fold) for fold in range(args.folds or 1)]
            results = held_out_scores(args.corpora, splits, args.steps)
            with replacing(args.output) as file:
                json.dump(results, file, indent=1)
            print(markdown(results))
        else:
            network = trained_on(args.corpora, lambda name, task: False, args.steps)
            args.output.write_bytes(dump_weights(network, "float16"))
    except SummarizerError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
