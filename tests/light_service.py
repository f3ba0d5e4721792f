"""`spacy-summ serve` with workers that load no spaCy, for tests that end many of them.

A request's text says what its worker does. Files in the folder named by --query steer the rest.
"""

import json
import os
import sys
import time
from pathlib import Path

from spacy_summ.errors import SummarizerError
from spacy_summ.runtime.service.jobs import Description


class Garbled:
    """A reply that raises in the service's own process, as it is unpickled."""

    def __reduce__(self):
        return int, ("not a number",)


class LightWorker:
    def __init__(self, setup):
        self.folder = Path(setup.options["query"])
        if (self.folder / "broken").exists():
            raise SummarizerError("The model is gone.")

    def __call__(self, task):
        if task is None:
            return Description(["coverage"], ["auto"], ["en"], None, "words", 100, False, False)
        text = task["documents"][0]["text"]
        if text == "CRASH":
            os._exit(1)
        if text == "RAISE":
            raise KeyError("mine")
        if text == "GARBLE":
            return Garbled()
        if text.startswith("WAIT"):
            (self.folder / f"pid{text}").write_text(str(os.getpid()))
            (self.folder / f"pid{text}").replace(self.folder / text)
            while not (self.folder / f"end {text}").exists():
                time.sleep(0.02)
        return json.dumps({"summary": text, "pid": os.getpid()}).encode()


if __name__ == "__main__":
    from spacy_summ.cli import main
    from spacy_summ.runtime.service import pool

    pool.ServiceWorker, pool.WAITING_A_WORKER = LightWorker, 3
    sys.exit(main())
