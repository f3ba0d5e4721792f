"""Write one summary for each task, as JSON Lines."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import SummarizerError
from .options import add_summary_options
from .progress import progress

if TYPE_CHECKING:
    from .engine import Engine


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("tasks", metavar="TASKS", help="JSON Lines with 'id' and 'documents'")
    parser.add_argument("out", metavar="OUT", type=Path, help="the JSON Lines file to write")
    add_summary_options(parser)


def run(args: Namespace) -> int:
    from ..readers.output import replacing
    from ..readers.tasks import numbered_lines
    from .engine import Engine

    engine = Engine(args)
    lines = numbered_lines(args.tasks)
    if args.out.resolve() == Path(args.tasks).resolve():
        raise SummarizerError(f"{args.out} is the input. Give another name for the output.")
    errors = []
    with replacing(args.out) as out:
        for where, line in progress(lines):
            record = _process(engine, line, where)
            if "error" in record:
                errors.append(record["error"])
            out.write(json.dumps(record, ensure_ascii=False) + "\n")
    if errors:
        print(
            f"spacy-summ: {len(errors)} of {len(lines)} tasks failed, and have an 'error' line in "
            f"{args.out}. The first: {errors[0]}",
            file=sys.stderr,
        )
    return 1 if errors else 0


def _process(engine: "Engine", line: str, where: str) -> dict[str, Any]:
    from ..readers.tasks import check_task, parse_record

    task_id = None
    try:
        task = parse_record(line, where)
        task_id = task["id"]
        return {"id": task_id, **engine.summarize(check_task(task, where)).to_dict()}
    except Exception as error:  # a user's own component may raise anything
        message = " ".join(str(error).split()) or type(error).__name__
        return {"id": task_id, "error": message if where in message else f"{where}: {message}"}
