"""Fine-tune a sequence-to-sequence model to write a paper's citation sentence.

python -m scripts.train.rewriting scisumm-train.jsonl.gz training/rewriter
"""

import argparse
import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from spacy_summ.errors import SummarizerError
from spacy_summ.lang.profile import blank
from spacy_summ.models.pretrained import fresh_pretrained
from spacy_summ.papers.citations.links import AUTHORS_AND_YEAR
from spacy_summ.papers.metadata import Paper, read_collection
from spacy_summ.papers.rewriting.screening import GOOD, screen, without_signpost
from spacy_summ.papers.rewriting.seq2seq import (
    MOST_INPUT_TOKENS,
    MOST_OUTPUT_TOKENS,
    PROMPT,
    SUBJECT,
    is_faithful,
)
from spacy_summ.papers.rewriting.verbs import agree
from spacy_summ.readers.tasks import read_tasks
from spacy_summ.text.documents import join

BASE_MODEL = "google-t5/t5-small"
STEPS = 200
BATCH = 8
LEARNING_RATE = 5e-4
HELD_OUT = 20  # one paper in this many


class Pair(NamedTuple):
    source: str
    target: str


def pairs(paper: Paper) -> list[Pair]:
    """The title and abstract, with each citing sentence whose subject is the paper's authors.

    Sentences with a name or a number that the source lacks would teach the model to invent them.
    """
    source = f"{paper.title.rstrip('.')}. {paper.abstract}"
    targets = (_target(citing.text, paper) for citing in paper.citations)
    return [
        Pair(PROMPT + source, target)
        for target in dict.fromkeys(targets)
        if paper.abstract and target and is_faithful(target, source)
    ]


def _target(sentence: str, paper: Paper) -> str | None:
    sentence = without_signpost(sentence)
    mark = AUTHORS_AND_YEAR.match(sentence)
    if not mark or paper.name.split()[0] not in mark[0] or paper.year[:4] not in mark[0]:
        return None
    clause = sentence[mark.end() :]
    screened = screen("We" + (agree(clause, to_singular=False) or clause))
    if not screened or screened.grade != GOOD or not clause[:2].strip().isalpha():
        return None
    is_coordinated = clause.startswith((" and ", " or "))
    return None if is_coordinated else SUBJECT + screened.text.removeprefix("We")


def papers_in(paths: Iterable[str], left_out: Iterable[str] = ()) -> Iterator[Paper]:
    """Each paper of the task files once, but none that is in the task files `left_out`."""

    def documents(paths: Iterable[str]) -> Iterator[dict[str, Any]]:
        found = (d for path in paths for task in read_tasks(path) for d in task["documents"])
        return (document for document in found if isinstance(document, dict))

    seen = {document.get("id") for document in documents(left_out)}
    for document in documents(paths):
        if document.get("abstract") and document.get("id") not in seen - {None}:
            seen.add(document.get("id"))
            doc = join(blank("en"), [{**document, "text": document["abstract"]}])
            yield from read_collection(doc)


def train(
    data: Sequence[Sequence[Pair]], output: Path, base: str = BASE_MODEL, steps: int = STEPS
) -> tuple[float, float]:
    """Learn from each paper's pairs. Returns the loss on held-out papers, before and after."""
    tokenizer, model = fresh_pretrained(base, "AutoModelForSeq2SeqLM")
    import torch

    def loss(batch: Sequence[Pair]) -> Any:
        options = {"padding": True, "truncation": True, "return_tensors": "pt"}
        sources, targets = map(list, zip(*batch))
        labels = tokenizer(targets, max_length=MOST_OUTPUT_TOKENS, **options).input_ids
        labels[labels == tokenizer.pad_token_id] = -100
        inputs = tokenizer(sources, max_length=MOST_INPUT_TOKENS, **options)
        return model(**inputs, labels=labels).loss

    def held_out_loss() -> float:
        model.eval()
        with torch.no_grad():
            losses = [float(loss(held[i : i + BATCH])) for i in range(0, len(held), BATCH)]
        return sum(losses) / len(losses)

    held = [pair for own in data[::HELD_OUT] for pair in own]
    learned = [pair for i, own in enumerate(data) if i % HELD_OUT for pair in own]
    torch.manual_seed(0)
    rng = random.Random(0)
    before = held_out_loss()
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps)
    model.train()
    waiting: list[Pair] = []
    for _ in range(steps):
        waiting = waiting or rng.sample(learned, len(learned))
        batch, waiting = waiting[:BATCH], waiting[BATCH:]
        loss(batch).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    model.save_pretrained(output)
    tokenizer.save_pretrained(output)
    return before, held_out_loss()


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("tasks", nargs="+", help="papers with 'abstract', 'cite_as' or 'authors', and 'citations'")
    add("output", type=Path, help="the model's folder")
    add("--exclude", action="append", default=[], metavar="TASKS", help="keep these papers out")
    add("--base", default=BASE_MODEL, help=f"default: {BASE_MODEL}")
    add("--steps", type=int, default=STEPS, help=f"of {BATCH} pairs each (default: {STEPS})")
    args = parser.parse_args(argv)
    try:
        data = [own for paper in papers_in(args.tasks, args.exclude) if (own := pairs(paper))]
        if len(data) < 2:
            raise SummarizerError(
                "Training needs at least two papers with an abstract, and a citing sentence that "
                'opens with their names, as in "Lin (1998) proposes".'
            )
        before, after = train(data, args.output, args.base, args.steps)
    except SummarizerError as error:
        parser.exit(1, f"{error}\n")
    print(
        f"{sum(map(len, data))} pairs from {len(data)} papers. Loss on held-out papers: "
        f"{before:.2f} before, {after:.2f} after. Wrote {args.output}."
    )


if __name__ == "__main__":
    main()
