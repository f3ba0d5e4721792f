"""Install en_core_web_sm: by `spacy download`, or from conda-forge where GitHub is out of reach."""

import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.util import find_spec
from pathlib import Path

MODEL = "en_core_web_sm"


def from_github():
    command = [sys.executable, "-m", "spacy", "download", MODEL]
    try:
        return subprocess.run(command, capture_output=True, timeout=180).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def from_conda_forge():
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda is None:
        sys.exit(f"`spacy download {MODEL}` failed. Connect to GitHub, or install micromamba.")
    with tempfile.TemporaryDirectory() as folder:
        prefix = Path(folder) / "model"
        flags = ["-y", "-q", "-p", prefix, "-c", "conda-forge", "--no-deps"]
        subprocess.run([conda, "create", *flags, f"spacy-model-{MODEL}"], check=True)
        package = min(prefix.rglob(MODEL), key=lambda path: len(path.parts))
        for part in package.parent.glob(f"{MODEL}*"):
            shutil.copytree(part, Path(sysconfig.get_path("purelib")) / part.name)


if __name__ == "__main__" and not find_spec(MODEL) and not from_github():
    from_conda_forge()
