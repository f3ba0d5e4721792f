"""Have a training run scored to its end, and its result keep the tasks' budget."""

import warnings
from collections.abc import Callable

from spacy.language import Language
from spacy.util import registry

from ..engine.registry import METHODS
from ..pipeline.salience import SaliencePipe

FEWEST_STEPS = 100
ADVICE = f"Train for at least {FEWEST_STEPS}, and better 1,000 (vars.steps or training.max_steps)."


@registry.callbacks("spacy_summ.PrepareRun.v1")
def make_preparation() -> Callable[[Language], Language]:
    return prepare


def prepare(nlp: Language) -> Language:
    """For `[initialize.after_init]`, after which spaCy reads the `[training]` block."""
    training = nlp.config["training"]
    values = nlp.config.interpolate()["training"]
    steps, wanted = values["max_steps"], values["eval_frequency"]
    if steps > 0:
        # spaCy scores only the steps that this divides, and keeps only a scored one as the best.
        divisors = [n for n in range(max(min(wanted, steps) // 2, 1), steps + 1) if not steps % n]
        training["eval_frequency"] = min(divisors, key=lambda n: abs(n - wanted))
        schedule = training["optimizer"]["learn_rate"]
        if isinstance(schedule, dict) and "total_steps" in schedule:
            schedule["total_steps"] = steps
    if 0 < steps < FEWEST_STEPS:
        warnings.warn(too_few(steps), stacklevel=2)
    _keep_budget(nlp)
    return nlp


def too_few(steps: int) -> str:
    return f"{steps} steps are too few to learn much. {ADVICE}"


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
