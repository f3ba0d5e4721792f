"""Make a training run's result what its user expects: scored to the end, with the tasks' budget,
and not packaged unless it has learned something."""

import argparse
import sys
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.util import load_config, registry

from ..analysis.salience.weights import FILE_NAME, FORMAT
from ..engine.registry import METHODS
from ..errors import SummarizerError
from ..pipeline.salience import SaliencePipe

FEWEST_STEPS = 100
_LONGER = f"Train for at least {FEWEST_STEPS}, and better 1,000 (vars.steps or training.max_steps)."


@registry.callbacks("spacy_summ.PrepareRun.v1")
def make_preparation() -> Callable[[Language], Language]:
    return prepare


def prepare(nlp: Language) -> Language:
    """For `[initialize.after_init]`, after which spaCy reads the `[training]` block."""
    training = nlp.config["training"]
    steps = nlp.config.interpolate()["training"]["max_steps"]
    if steps > 0:
        # spaCy scores only the steps that this divides, and keeps only a scored one as the best.
        wanted = nlp.config.interpolate()["training"]["eval_frequency"]
        divisors = [n for n in range(max(min(wanted, steps) // 2, 1), steps + 1) if not steps % n]
        training["eval_frequency"] = min(divisors, key=lambda n: abs(n - wanted))
        schedule = training["optimizer"]["learn_rate"]
        if isinstance(schedule, dict) and "total_steps" in schedule:
            schedule["total_steps"] = steps
    if 0 < steps < FEWEST_STEPS:
        warnings.warn(_too_few(steps), stacklevel=2)
    _keep_budget(nlp)
    return nlp


def _too_few(steps: int) -> str:
    return f"{steps} steps are too few to learn much. {_LONGER}"


def _keep_budget(nlp: Language) -> None:
    """As the method's default, so that a budget in any other unit can still be set."""
    words = None
    for name, component in list(nlp.pipeline):
        if isinstance(component, SaliencePipe):
            words = component.usual_words
        elif words and nlp.get_pipe_meta(name).factory == "summarizer":
            config = {k: v for k, v in nlp.get_pipe_config(name).items() if k != "factory"}
            if config["method"] == "coverage":
                method = {"@misc": METHODS["coverage"], "default_words": words}
                nlp.replace_pipe(name, "summarizer", config={**config, "method": method})


def check(folder: Path) -> str | None:
    """A warning if the run was short or the pipeline has the shipped weights; an error if both."""
    files = sorted(folder.glob(f"*/{FILE_NAME}"))
    if not files:
        raise SummarizerError(f"{folder} has no trained 'summ_salience'. Run the step 'train'.")
    ours, shipped = (FORMAT.load(FORMAT.read(f), lambda w: w.arrays) for f in (files[0], None))
    steps = load_config(folder / "config.cfg", interpolate=True)["training"]["max_steps"]
    is_short = 0 < steps < FEWEST_STEPS
    if ours.keys() != shipped.keys() or not all(np.array_equal(ours[k], shipped[k]) for k in ours):
        return _too_few(steps) if is_short else None
    problem = f"In {steps} steps, training did not beat the shipped weights on the dev set"
    if is_short:
        raise SummarizerError(f"{problem}, so there is nothing to package. {_LONGER}")
    return f"{problem}, so {folder} holds those. Give it more tasks, or more steps."


def main() -> None:
    parser = argparse.ArgumentParser(description="Check that a pipeline has learned something.")
    parser.add_argument("pipeline", type=Path)
    try:
        if warning := check(parser.parse_args().pipeline):
            print(f"Warning: {warning}", file=sys.stderr)
    except SummarizerError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
