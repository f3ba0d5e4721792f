"""Split a task file, with a fifth of its tasks held out."""

import argparse
import json
from pathlib import Path

from spacy_summ.readers.output import replacing
from spacy_summ.readers.tasks import read_tasks

SHARE = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("tasks", "train", "held_out"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    tasks = read_tasks(args.tasks)
    if len(tasks) < SHARE:
        parser.exit(1, f"{args.tasks} has only {len(tasks)} tasks. Give about 30 documents.\n")
    # `label` draws a task's fold from its text, so this order is not that of the files' names.
    tasks.sort(key=lambda task: task.get("fold", 0))
    count = len(tasks) // SHARE
    for path, part in ((args.held_out, tasks[:count]), (args.train, tasks[count:])):
        with replacing(path) as file:
            file.writelines(json.dumps(task, ensure_ascii=False) + "\n" for task in part)


if __name__ == "__main__":
    main()
