"""Draft a related-work section from papers."""

import json
import warnings
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import SummarizerError
from ..readers.output import replacing
from .messages import say
from .options import add_input_options, add_summary_options, positive, reading_options, setup_of
from .outputs import protect_inputs, say_if_unmatched

if TYPE_CHECKING:
    from ..methods.plan import Method


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = (
        "Without a budget, the draft gets 40 words a paper if that is more than 100. It stays "
        "close to the papers' own wording: edit it before you use it."
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="papers, folders of them, tasks or .bib files")
    add("--bib", action="append", default=[], metavar="FILE", help="keys, authors and abstracts")
    add("--only-files", action="store_true", help="leave out the entries that match no file")
    add("--format", choices=["text", "markdown", "latex", "json"], default="text")
    add("--output", type=Path, metavar="FILE", help="default: standard output")
    add("--scorer", metavar="NAME", help="cnn (the default), jaccard or embeddings")
    add("--no-topics", action="store_true", help="one paragraph, with the papers as given")
    add("--rewriter", metavar="MODEL", help="a fine-tuned sequence-to-sequence model's folder")
    add("--top", type=positive, metavar="N", help="sentences that it reads (default: 1)")
    add_input_options(parser)
    add_summary_options(parser, default_method="related-work")


def run(args: Namespace) -> int:
    protect_inputs(args, [*args.files, *args.bib], [args.output])
    if args.top and not args.rewriter:
        raise SummarizerError("--top is for a model. Give --rewriter too.")
    from ..papers.reading import read_paper_task

    task = read_paper_task(args.files, args.bib, reading_options(args), say, args.only_files)

    from ..engine.extract import extract
    from ..papers.drafts import Draft
    from ..papers.related_work import PapersLeftOut, default_words
    from ..runtime.summarizer import TaskSummarizer

    summarizer = TaskSummarizer(setup_of(args), "related-work")
    settings = summarizer.settings_for(task)
    settings = settings.with_default_words(default_words(len(task["documents"])))
    settings = replace(settings, method=_with_flags(settings.planner, args))
    doc = summarizer.annotate(task)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", PapersLeftOut)
        draft = Draft(doc, extract(doc, settings))
    for warning in caught:
        say(str(warning.message))
    if not draft.text:
        raise SummarizerError("The papers have no text. Give their full text or their abstracts.")
    for name, fields in draft.unsure.items():
        listed = " and ".join(", ".join(fields).rsplit(", ", 1))
        say(f"Check the {listed} of {name}, or give its BibTeX entry with --bib.")
    say_if_unmatched(draft.summary)
    if args.format == "json":
        written = json.dumps({"id": task["id"], **draft.to_dict()}, ensure_ascii=False)
    else:
        written = draft.text if args.format == "text" else getattr(draft, args.format)()
    if args.output:
        with replacing(args.output) as file:
            print(written, file=file)
    else:
        print(written)
    return 0


def _with_flags(method: "Method", args: Namespace) -> "Method":
    from ..papers.citations.scorers import find_scorer
    from ..papers.related_work import RelatedWork
    from ..papers.rewriting.seq2seq import make_seq2seq

    if not isinstance(method, RelatedWork):
        raise SummarizerError(
            "This command needs the method 'related-work'. For another, use `spacy-summ summarize`."
        )
    changes: dict[str, Any] = {"topics": False} if args.no_topics else {}
    if args.scorer:
        changes["scorer"] = find_scorer(args.scorer)
    if args.rewriter:
        changes["rewriter"] = make_seq2seq(args.rewriter, args.top or 1)
    return replace(method, **changes)
