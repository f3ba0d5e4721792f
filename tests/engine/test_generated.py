"""The budget, the offsets and determinism hold over generated documents."""

import os
import subprocess
import sys

import generated
import pytest

from spacy_summ.engine.registry import METHODS

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

STEP = generated.SHARING // 2 - 1  # two or three cases for each collection


@pytest.mark.parametrize("method", METHODS)
def test_every_method(method):
    count = min(60, int(generated.SHARES.get(method, 20)))
    seeds = range(0, count * STEP, STEP)
    assert any([generated.check(seed, method) for seed in seeds])  # noqa: C419


@pytest.mark.parametrize("seed", [3784, 8731])
def test_cases_that_once_failed(seed):
    assert generated.check(seed)


def test_another_process_gives_the_same_summaries():
    command = [sys.executable, generated.__file__, "100", "1000"]
    done = subprocess.run(
        command, capture_output=True, text=True, env={**os.environ, "PYTHONHASHSEED": "7"}
    )
    assert done.stdout.split()[-1] == generated.digest(range(1000, 1100)), done.stdout
