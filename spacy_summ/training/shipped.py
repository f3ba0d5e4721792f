"""Train the shipped salience weights from random ones, or cross-validate that recipe."""

import argparse
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.training import Example
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import registry

from ..errors import SummarizerError
from ..evaluation.published import beside_first_words, markdown
from ..readers.output import replacing
from ..readers.tasks import Task
from .corpus import reference_doc
from .mix import mixed_tasks

Pair = tuple[Task, Example]


def trained(config: Path, pairs: Sequence[Pair]) -> Language:
    """What `spacy train` does with `config`, on examples whose features are already known."""
    examples = [example for task, example in pairs if task["weight"]]
    first = examples[0].reference
    corpora = {"train": examples, "dev": [Example(first.copy(), first)]}  # spaCy needs both
    registry.readers.register("spacy_summ.given", func=lambda name: lambda _: corpora[name])
    settings = spacy.util.load_config(config)
    settings["corpora"] = {name: {"@readers": "spacy_summ.given", "name": name} for name in corpora}
    settings["initialize"]["components"]["summ_salience"]["from_shipped"] = False
    settings["training"]["logger"] = {
        "@loggers": "spacy.ConsoleLogger.v3",
        "console_output": False,
        "progress_bar": None,
    }
    nlp = init_nlp(settings)
    train(nlp)
    return nlp


def cross_validate(config: Path, pairs: Sequence[Pair], folds: int) -> dict[str, list]:
    """Each set's scores, with salience from weights that have not seen the task."""
    held_out = defaultdict(list)
    for fold in range(folds):
        nlp = trained(config, [pair for pair in pairs if pair[0]["number"] % folds != fold])
        for task, example in pairs:
            if task["number"] % folds == fold:
                doc = nlp.get_pipe("summ_salience")(example.reference.copy())
                held_out[task["set"]].append((task, doc))
    return {name: beside_first_words(own) for name, own in held_out.items()}


def read_pairs(corpora: Path) -> list[Pair]:
    nlp = spacy.blank("en")
    docs = [(task, reference_doc(nlp, task)) for task in mixed_tasks(corpora)]
    # spaCy copies the predicted Doc at every step, and these weights read only the reference.
    return [(task, Example(nlp("Unused."), doc)) for task, doc in docs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path)
    parser.add_argument("corpora", type=Path, help="the folder with the training sets")
    parser.add_argument("output", type=Path, help="the weights, or with --folds the scores")
    parser.add_argument("--folds", type=int)
    args = parser.parse_args()
    try:
        pairs = read_pairs(args.corpora)
    except SummarizerError as error:
        parser.exit(1, f"{error}\n")
    args.output.parent.mkdir(parents=True, exist_ok=True)
    if args.folds:
        results = cross_validate(args.config, pairs, args.folds)
        with replacing(args.output) as file:
            json.dump(results, file, indent=1)
        print(markdown(results))
    else:
        component: Any = trained(args.config, pairs).get_pipe("summ_salience")
        args.output.write_bytes(component.to_bytes())


if __name__ == "__main__":
    main()
