"""Score methods, or summaries written earlier, against the tasks' references."""

import json
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import SummarizerError
from ..readers.output import replacing
from ..readers.tasks import read_tasks
from .messages import progress, say
from .options import add_input_options, add_summary_options, positive, reading_options
from .outputs import protect_inputs


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "To compare methods in one table, separate them by commas: --method lead,lsa"
    add = parser.add_argument
    add("tasks", metavar="TASKS", help="tasks with 'references', 'answers' or 'points', or a table")
    add("--summaries", metavar="OUT", help="score these: lines with 'id', 'summary', any 'system'")
    add("--measures", default="", metavar="A,B", help="more measures, such as redundancy")
    add("--references", default="references", metavar="FIELD", help="a field with one summary")
    add("--whole-references", action="store_true", help="do not cut references at the budget")
    add("--reference-length", action="store_true", help="each reference's length is the budget")
    add("--by-prefix", action="store_true", help="score each id prefix, such as 'acl:', apart")
    add("--clusters", type=positive, metavar="K", help="compare k-means on documents and summaries")
    add("--format", choices=["text", "json"], default="text")
    add("--output", type=Path, metavar="FILE", help="also write the scores there, as JSON")
    add_summary_options(parser)
    add_input_options(parser)


def run(args: Namespace) -> int:
    protect_inputs(args, [args.tasks, args.summaries], [args.output])

    from ..evaluation.clustering import clustering_table, compare_clusterings
    from ..evaluation.results import compare, table
    from .scoring import Scorer

    scorer = Scorer(args)
    column = None if args.references == "references" else args.references
    tasks = read_tasks(args.tasks, replace(reading_options(args, "jsonl"), reference_column=column))
    usable = [task for task in tasks if not column or task.get(column)]
    usable = [task for task in usable if not args.summaries or str(task["id"]) in scorer.written]
    lacking = f"a summary in {args.summaries}" if args.summaries else repr(args.references)
    if not usable:
        raise SummarizerError(f"No task in {args.tasks} has {lacking}. Check the files.")
    if len(usable) < len(tasks):
        say(f"left out {len(tasks) - len(usable)} without {lacking}")

    groups: dict[str, dict[str, dict]] = defaultdict(lambda: defaultdict(dict))
    for number, task in enumerate(progress(usable)):
        if column:  # it holds one summary, perhaps as a list of its sentences
            one = task[column]
            task["references"] = [" ".join(map(str, one)) if isinstance(one, list) else one]
        prefix, colon, _ = str(task["id"]).partition(":")
        try:
            for system, scores in scorer.score(number, task).items():
                groups[prefix if args.by_prefix and colon else ""][system][number] = scores
        except SummarizerError as error:
            named = repr(task["id"]) in str(error)
            raise error if named else SummarizerError(f"Task {task['id']!r}: {error}") from None
    results: dict[str, Any] = {group: compare(systems) for group, systems in groups.items()}

    rows = [{"prefix": group or None, **row} for group in results for row in results[group]]
    report: dict[str, Any] = {"version": 1, "results": rows}
    tables = [(f"{group}:\n" if group else "") + table(rows) for group, rows in results.items()]
    if args.clusters:
        clusterings = compare_clusterings(scorer.documents, scorer.summaries, args.clusters)
        report["clustering"] = clusterings
        tables.append(clustering_table(clusterings))
    as_json = json.dumps(report, ensure_ascii=False, indent=1)
    if args.output:
        with replacing(args.output) as file:
            file.write(as_json + "\n")
    print(as_json if args.format == "json" else "\n\n".join(tables))
    return 0
