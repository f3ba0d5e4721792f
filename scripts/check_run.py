"""Check that a trained pipeline has learned something, before it is packaged."""

import argparse
import sys
from pathlib import Path

import numpy as np
from spacy.util import load_config

from spacy_summ.analysis.salience.weights import FILE_NAME, FORMAT
from spacy_summ.errors import SummarizerError
from spacy_summ.training.run import ADVICE, FEWEST_STEPS, too_few


def check(folder: Path) -> str | None:
    """A warning if the run was short or the pipeline has the shipped weights; an error if both."""
    files = sorted(folder.glob(f"*/{FILE_NAME}"))
    if not files:
        raise SummarizerError(f"{folder} has no trained 'summ_salience'. Run the step 'train'.")
    ours, shipped = (FORMAT.load(FORMAT.read(f), lambda w: w.arrays) for f in (files[0], None))
    steps = load_config(folder / "config.cfg", interpolate=True)["training"]["max_steps"]
    is_short = 0 < steps < FEWEST_STEPS
    if ours.keys() != shipped.keys() or not all(np.array_equal(ours[k], shipped[k]) for k in ours):
        return too_few(steps) if is_short else None
    problem = f"In {steps} steps, training did not beat the shipped weights on the dev set"
    if is_short:
        raise SummarizerError(f"{problem}, so there is nothing to package. {ADVICE}")
    return f"{problem}, so {folder} holds those. Give it more tasks, or more steps."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", type=Path)
    try:
        if warning := check(parser.parse_args().pipeline):
            print(f"Warning: {warning}", file=sys.stderr)
    except SummarizerError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
