"""Have a language model label documents, as tasks to train on."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from ..errors import SummarizerError
from ..readers.items import read_items
from ..readers.output import answers_path, replacing
from ..runtime.work import BatchWorker, chunks_of
from .messages import progress, say
from .options import add_input_options, add_summary_options, setup_of
from .outputs import batch_output, protect_inputs


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("tasks", metavar="IN", help="a folder of files; or tasks, or a table")
    parser.add_argument("out", metavar="OUT", help="a JSON Lines file. Run again to resume")
    add_input_options(parser)
    add_summary_options(parser, only=("llm", "llm_url", "llm_tokens"))


def run(args: Namespace) -> int:
    out = batch_output(args)
    protect_inputs(args, [args.tasks], [out])
    setup = replace(setup_of(args, "jsonl"), answers=str(answers_path(out)))

    from ..training.labelling import label_all

    worker, labelled, failed = BatchWorker(setup, label_all), 0, 0
    if not worker.summarizer.settings.llm:
        raise SummarizerError("Name the language model that labels, with --llm.")
    with replacing(out) as file:
        for chunk in chunks_of(progress(read_items([args.tasks], setup.reading)), setup):
            for task_id, task in worker.results(chunk):
                if isinstance(task, str):
                    say(task)
                    failed += 1
                else:
                    print(json.dumps({"id": task_id, **task}, ensure_ascii=False), file=file)
                    labelled += 1
        if not labelled:
            raise SummarizerError(f"No document was labelled, so {out} was not written.")
    if failed:
        say(f"{failed} of {labelled + failed} tasks failed, and are not in {out}. Run it again.")
    return 1 if failed else 0
