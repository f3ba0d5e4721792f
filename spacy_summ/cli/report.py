"""Summarize a long report, and write a page for browsing it by section and topic."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import SummarizerError
from ..readers.files import STDIN, read_collection
from ..readers.output import replacing
from .messages import say
from .options import (
    add_input_options,
    add_summary_options,
    add_text_options,
    positive,
    reading_options,
    setup_of,
)
from .outputs import print_summary, protect_inputs


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a PDF, or any other document; - is standard input")
    add("--html", type=Path, metavar="OUT", help="write a page that works offline")
    add("--xml", type=Path, metavar="OUT", help="write the cleaned, sectioned text")
    add("--format", choices=["text", "json"], default="text", help="json adds offsets")
    add(
        "--section-words",
        type=positive,
        default=100,
        metavar="N",
        help="for each section and topic on the page (default: 100)",
    )
    add_text_options(parser)
    add_input_options(parser)
    add_summary_options(parser, default_method="report", default_words=1000)


def run(args: Namespace) -> int:
    protect_inputs(args, [args.file], [args.html, args.xml])
    # Reading comes first, so that a bad file is refused before spaCy is loaded.
    task = read_collection([args.file], reading_options(args))
    if len(task["documents"]) != 1:
        raise SummarizerError(
            f"{args.file} holds {len(task['documents'])} documents. Give one report, or use "
            "`spacy-summ batch --method report`."
        )

    from ..engine.extract import extract
    from ..reports.report import DEFAULT_WORDS
    from ..runtime.summarizer import TaskSummarizer

    summarizer = TaskSummarizer(setup_of(args), "coverage" if args.llm else "report")
    doc, settings = summarizer.annotate(task), summarizer.settings_for(task)
    summary = extract(doc, settings.with_default_words(DEFAULT_WORDS))
    if not summary.sentences:
        say(f"{args.file} has no text to summarize")
    name = "Standard input" if args.file == STDIN else Path(args.file).name
    if args.xml:
        from ..reports.xml import report_xml

        with replacing(args.xml) as file:
            file.write(report_xml(doc, summary, name))
    if args.html:
        from ..render.report_page import report_page

        with replacing(args.html) as file:
            file.write(report_page(doc, summary, name, args.section_words))
    print_summary(args, task["id"], summary)
    return 0
