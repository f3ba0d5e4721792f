"""Train the shipped discourse weights, or score that recipe on texts held out of training."""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import spacy
import srsly
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.training.loop import train

from spacy_summ.errors import SummarizerError
from spacy_summ.pipeline.discourse import DiscoursePipe
from spacy_summ.readers.output import partial_path
from spacy_summ.readers.tasks import Task, read_tasks
from spacy_summ.training.discourse import read_examples

from .mix import may_ship

HELD_OUT = 5  # one text in so many


def trained(config: Path, tasks: list[Task]) -> Language:
    """What `spacy train` does with `config`, but with the last weights rather than the best."""
    with TemporaryDirectory() as folder:
        srsly.write_jsonl(path := f"{folder}/tasks.jsonl", tasks)
        overrides = {"paths.train": path, "paths.dev": path, "corpora.dev.limit": 1}
        nlp = init_nlp(spacy.util.load_config(config, overrides))
        train(nlp)
    return nlp


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path)
    parser.add_argument("tasks", type=Path, help="gum-train.jsonl.gz")
    parser.add_argument("output", type=Path, help="the weights, or with --hold-out the scores")
    parser.add_argument("--hold-out", action="store_true")
    args = parser.parse_args()
    try:
        tasks = list(filter(may_ship, read_tasks(args.tasks)))
        held_out = tasks[::HELD_OUT] if args.hold_out else []
        partial = partial_path(args.output)
        nlp = trained(args.config, [task for task in tasks if task not in held_out])
    except SummarizerError as error:
        parser.exit(1, f"{error}\n")
    args.output.parent.mkdir(parents=True, exist_ok=True)
    pipe = cast(DiscoursePipe, nlp.get_pipe("summ_discourse"))
    if held_out:
        examples = read_examples(nlp, held_out)
        for example in examples:
            pipe(example.predicted)
        partial.write_text(json.dumps(pipe.score(examples), indent=1), "utf-8")
    else:
        partial.write_bytes(pipe.parser.to_bytes(precision="int8"))
    partial.replace(args.output)


if __name__ == "__main__":
    main()
