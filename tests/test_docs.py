"""Every Python example in the README and in docs/ runs, and prints what the page says."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from commands import ROOT

from scripts import api_reference

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A `text` block straight after an example is its output.
EXAMPLE = re.compile(r"(<!-- heavy -->\n)?```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", re.DOTALL)


def cases():
    for page in PAGES:
        examples = EXAMPLE.findall(page.read_text("utf-8"))
        if light := [example for example in examples if not example[0]]:
            yield pytest.param(light, id=page.stem)
        if len(light) < len(examples):
            yield pytest.param(examples, id=f"{page.stem}-heavy", marks=pytest.mark.heavy)


@pytest.mark.parametrize("examples", list(cases()))
def test_examples(examples, tmp_path):
    for folder in ("assets", "configs"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("corpora"))
    (tmp_path / "page.py").write_text("\n".join(code for _, code, _ in examples), "utf-8")
    options = {"cwd": tmp_path, "capture_output": True, "env": {**os.environ, "PYTHONUTF8": "1"}}
    done = subprocess.run([sys.executable, "page.py"], encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    for _, _, shown in examples:
        assert " ".join(shown.split()) in " ".join(done.stdout.split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_reference_is_that_of_the_docstrings():
    assert api_reference.PAGE.read_text("utf-8") == api_reference.reference()
