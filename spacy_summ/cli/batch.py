"""Write one summary for each task, as JSON Lines."""

import os
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from importlib.util import find_spec

from ..errors import missing_extra
from ..readers.output import answers_path, check_outputs
from ..runtime.batches import FINISHED, Tally, Workers, file_jobs, to_file, to_folder
from ..runtime.workers import use_one_thread
from .messages import progress, say
from .options import (
    add_group_option,
    add_input_options,
    add_keyphrases_option,
    add_summary_options,
    positive,
    setup_of,
)
from .outputs import batch_output, protect_inputs, settings_files


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("tasks", metavar="IN", help="JSON Lines of tasks; or a table, or a folder of files")
    add(
        "out",
        metavar="OUT",
        help="a JSON Lines file; or a folder, as in out/, with one for each file of IN. "
        "Run again to resume",
    )
    add("--jobs", type=positive, metavar="N", help="processes (default: 1; with --ray, all CPUs)")
    add("--ray", action="store_true", help="run on Ray: here, or on the cluster in RAY_ADDRESS")
    add_keyphrases_option(parser)
    add_group_option(parser)
    add_input_options(parser)
    add_summary_options(parser)


def run(args: Namespace) -> int:
    out = batch_output(args)
    if args.ray and not find_spec("ray"):
        raise missing_extra("--ray", "ray")
    use_one_thread()
    workers = Workers(args.jobs, args.ray)
    if args.out.endswith(("/", os.sep)) or out.is_dir():
        setup = replace(setup_of(args), answers=str(answers_path(out / FINISHED)))
        jobs = file_jobs(args.tasks, args.out, setup)
        inputs = [*(job.source for job in jobs), *map(str, settings_files(args))]
        check_outputs([out / FINISHED, *(job.out for job in jobs)], inputs)
        tallies, bar = to_folder(jobs, out, setup, workers), ("file", len(jobs))
    else:
        protect_inputs(args, [args.tasks], [out])
        setup = replace(setup_of(args, "jsonl"), answers=str(answers_path(out)))
        tallies, bar = to_file(args.tasks, out, setup, workers), ("task", 0)
    with closing(tallies):
        total = Tally.total(progress(tallies, *bar))

    if total.unmatched:
        say(f"nothing matched the query in {total.unmatched} of {total.tasks} tasks")
    if total.failed:
        say(
            f"{total.failed} of {total.tasks} tasks failed, and have an 'error' line in {out}. "
            f"The first: {total.first_error}"
        )
    return 1 if total.failed else 0
