"""The compiled modules and their Python source give the same summaries."""

import json
import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import spacy_summ

ROOT = Path(__file__).parents[2]
PACKAGE = Path(spacy_summ.__file__).parent
TYPED = [
    path.relative_to(ROOT).with_suffix("") for path in sorted(ROOT.glob("spacy_summ/**/*.pxd"))
]
FILES = {name: Path(import_module(".".join(name.parts)).__file__) for name in TYPED}
IS_REQUIRED = os.environ.get("SPACY_SUMM_COMPILE") == "always"

pytestmark = pytest.mark.skipif(
    not IS_REQUIRED and all(file.suffix == ".py" for file in FILES.values()),
    reason="installed without a compiler",
)

SUMMARIES = """
import json, sys, spacy_summ
texts = json.load(sys.stdin)
found = [
    spacy_summ.summarize(source, method=method, **budget).to_dict()
    for source in [*texts, texts]
    for method in ("coverage", "pairwise", "lead")
    for budget in ({"words": 30}, {"words": 120}, {"sentences": 2}, {"chars": 300})
]
print(json.dumps([spacy_summ.selection.beam.__file__, found]))
"""


@pytest.mark.parametrize("name", TYPED, ids=str)
def test_each_is_compiled_from_the_present_source(name):
    built = FILES[name]
    assert built.suffix != ".py"
    if PACKAGE.parent == ROOT:
        edited = max((ROOT / name).with_suffix(end).stat().st_mtime for end in (".py", ".pxd"))
        assert built.stat().st_mtime >= edited, "Run `pip install -e .` again."


def test_plain_python_gives_the_same_summaries(tmp_path):
    built = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    shutil.copytree(PACKAGE, tmp_path / "spacy_summ", ignore=built)
    texts = [path.read_text("utf-8") for path in sorted(ROOT.glob("assets/articles/*.txt"))]
    texts.append('Dr. Ng asked: “Why?” Few knew.Then 東京で雨。Ça va… 𝒜 b. \'Tis "so".\n\n- end')
    (fast_file, fast), (plain_file, plain) = (
        json.loads(
            subprocess.check_output(
                [sys.executable, "-c", SUMMARIES], input=json.dumps(texts), text=True, cwd=folder
            )
        )
        for folder in (PACKAGE.parent, tmp_path)
    )
    assert plain_file.endswith(".py") and not fast_file.endswith(".py")
    assert fast == plain
