"""The options of every command that summarizes."""

from argparse import ArgumentParser

# Nothing here imports spaCy, so that `--help` answers at once.


def add_summary_options(parser: ArgumentParser) -> None:
    budget = parser.add_argument_group("budget", "at most one; the default is 100 words")
    budget.add_argument("--words", type=int, metavar="N", help="at most N words")
    budget.add_argument("--sentences", type=int, metavar="N", help="exactly N sentences")
    budget.add_argument("--ratio", type=float, metavar="R", help="a share of the words, 0 to 1")
    budget.add_argument("--chars", type=int, metavar="N", help="at most N characters")
    budget.add_argument("--bytes", type=int, metavar="N", help="at most N bytes of UTF-8")
    how = parser.add_argument_group("how to summarize")
    how.add_argument("--method", help="coverage (the default) or lead")
    how.add_argument("--solver", help="auto (the default), search or ilp")
    how.add_argument("--query", help="what the summary should be about")
    how.add_argument("--lang", type=str.lower, help="the text's language code (default: en)")
    how.add_argument("--model", help="a spaCy pipeline's name or folder, to annotate the text")
    how.add_argument("--config", help="a spaCy config with a summarizer; flags override it")
