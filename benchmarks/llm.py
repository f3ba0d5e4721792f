"""Score a language model's choices from files, so that any model can answer the real prompts.

The first run writes FOLDER/N.prompt for each task. Put each reply in FOLDER/N.reply, and run again.
"""

import argparse
import json
import random
import re
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from spacy_summ import summarize
from spacy_summ.evaluation.points import point_scores
from spacy_summ.evaluation.rouge import rouge
from spacy_summ.methods.building.numbering import estimate_tokens
from spacy_summ.readers.tasks import read_tasks

LINE = re.compile(r"^\[(\d+)\] (.*)", re.MULTILINE)
ANY_REPLY = '{"sentences": [1]}'


def drawn(path: str, count: int) -> list[dict]:
    """So many of each kind, which is an id's prefix, by a seeded choice."""
    kinds = defaultdict(list)
    for task in read_tasks(path):
        kinds[task["id"].partition(":")[0] if ":" in task["id"] else ""].append(task)
    return [task for kind in sorted(kinds) for task in random.Random(0).sample(kinds[kind], count)]


def prompt_of(task: dict, **options) -> str:
    seen = []
    documents, words = task["documents"], task["words"]
    summarize(documents, words=words, llm=lambda text: seen.append(text) or ANY_REPLY, **options)
    return "\n".join(seen)


def replayed(reply: str, answered: str, prompt: str) -> str:
    """The reply to `answered`, renumbered in case `prompt` splits or shortlists otherwise."""
    if prompt == answered:
        return reply
    texts = dict(LINE.findall(answered))
    numbers = {text: int(number) for number, text in reversed(LINE.findall(prompt))}
    fields = json.loads(reply).items()
    return json.dumps({key: [numbers.get(texts.get(str(n))) for n in old] for key, old in fields})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--each", type=int, default=4, help="tasks of each kind")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    values = defaultdict(list)
    for number, task in enumerate(drawn(options.tasks, options.each)):
        path, prompt = options.folder / f"{number}.prompt", prompt_of(task)
        if not path.with_suffix(".reply").exists():
            path.write_text(prompt, "utf-8")
            continue
        answered = path.read_text("utf-8")
        reply = replayed(path.with_suffix(".reply").read_text("utf-8"), answered, prompt)
        for name, llm in (("default", None), ("llm", lambda _, reply=reply: reply)):
            started = time.process_time()
            summary = summarize(task["documents"], words=task["words"], llm=llm)
            scores = {"CPU ms": 1000 * (time.process_time() - started)}
            scores |= point_scores(task, summary.sentences) | {"words": len(summary.text.split())}
            scores.pop("orphans", None)
            if task.get("references"):
                scores["rouge2_r"] = rouge(summary.text, task["references"])["rouge2_r"]
            for measure, value in scores.items():
                values[f"{name}: {measure}"].append(value)
        path.with_suffix(".summary").write_text(summary.text, "utf-8")
        values["prompts as answered, %"].append(100 * (prompt == answered))
        values["tokens sent"].append(estimate_tokens(prompt))
        values["tokens without a limit"].append(estimate_tokens(prompt_of(task, llm_tokens=10**9)))
    for name, each in sorted(values.items()):
        print(f"{name}: {fmean(each):.1f} (mean of {len(each)})")


if __name__ == "__main__":
    main()
