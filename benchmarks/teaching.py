"""What training on 30 labelled documents of one source gains on its other documents.

WEIGHTS is a folder with fold-K.bin, trained without the tasks of fold K. Further flags go to
`spacy train`, which runs as in the workflow `teach`.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

import srsly

from spacy_summ import summarize
from spacy_summ.engine.routes import make_coverage
from spacy_summ.evaluation.points import point_scores
from spacy_summ.readers.tasks import read_tasks

ROOT = Path(__file__).parent.parent
TAUGHT, LEAST_OTHERS = 30, 15


def drawn_sources(path: str) -> list[list[dict]]:
    """The large sources, each with its tasks, in a seeded order."""
    sources = defaultdict(list)
    for task in read_tasks(path):
        sources[task["source"], task["fold"]].append(task)
    large = [tasks for _, tasks in sorted(sources.items()) if len(tasks) >= TAUGHT + LEAST_OTHERS]
    rng = random.Random(0)
    drawn = [rng.sample(tasks, len(tasks)) for tasks in rng.sample(large, len(large))]
    folds = Counter(name for name, _ in sources)  # any weights have seen a source of two folds
    return [tasks for tasks in drawn if folds[tasks[0]["source"]] == 1]


def key_points(tasks: list[dict], weights: Path) -> float:
    method = make_coverage(path=str(weights))
    summaries = (summarize(task["documents"], method=method) for task in tasks)
    return fmean(point_scores(t, s.sentences)["key_points"] for t, s in zip(tasks, summaries))


def train(tasks: list[dict], start: Path, folder: Path, flags: list[str]) -> float:
    """Returns the CPU seconds."""
    (data := folder / "tasks.jsonl").write_text("\n".join(map(json.dumps, tasks)))
    steps = srsly.read_yaml(ROOT / "project.yml")["vars"]["steps"]
    command = [sys.executable, "-m", "spacy", "train", ROOT / "configs/salience.cfg", "-o", folder]
    command += ["--paths.train", data, "--paths.dev", data]
    command += ["--initialize.components.summ_salience.path", start]
    command += flags or [f"--training.{name}={steps}" for name in ("max_steps", "eval_frequency")]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks")
    parser.add_argument("weights", type=Path)
    parser.add_argument("--first", type=int, default=0, help="5 or more, to tune on other sources")
    options, flags = parser.parse_known_args()
    gains = []
    for tasks in drawn_sources(options.tasks)[options.first :][:5]:
        start, others = options.weights / f"fold-{tasks[0]['fold']}.bin", tasks[TAUGHT:]
        with tempfile.TemporaryDirectory() as folder:
            seconds = train(tasks[:TAUGHT], start, Path(folder), flags)
            before, after = (
                key_points(others, start),
                key_points(others, Path(folder, "model-best")),
            )
        gains.append(after - before)
        print(
            f"{tasks[0]['source']}: {before:.1f} to {after:.1f} on {len(others)}; {seconds:.0f} s"
        )
    print(f"mean gain: {fmean(gains):.1f}")


if __name__ == "__main__":
    main()
