"""From a config to an installed package, by spaCy's own commands."""

import json
import os
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

import pytest
import spacy
from commands import ARTICLES, ROOT, TEXTS, run
from spacy.cli import app
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_summ.engine.registry import METHODS

CONFIGS = sorted((ROOT / "configs").glob("*.cfg"))

SUMMARIZE = """
import json, sys, spacy
names, texts = json.load(sys.stdin)
print(json.dumps({n: [d._.summary for d in spacy.load(n).pipe(texts)] for n in names}))
"""
BEAM_FILE = "from spacy_summ.selection import beam; print(beam.__file__)"


def spacy_command(*arguments):
    result = CliRunner().invoke(app, [str(argument) for argument in arguments])
    assert result.exit_code == 0, (result.output, result.exception)


def missing_for(config):
    text = config.read_text()
    needs = {
        "spacy_transformers": "spacy-transformers." in text,
        "en_core_web_sm": "source =" in text,
    }
    return [name for name, is_needed in needs.items() if is_needed and not find_spec(name)]


def needs_torch(config):
    return "spacy-transformers." in config.read_text()


def marks(config):
    return [pytest.mark.heavy] if needs_torch(config) or "source =" in config.read_text() else []


def summaries(nlp):
    return [doc._.summary for doc in nlp.pipe(TEXTS)]


@pytest.mark.parametrize("method", METHODS)
def test_every_method_has_a_config(method):
    assert ROOT / "configs" / f"{method}.cfg" in CONFIGS


@pytest.mark.parametrize(
    "config",
    [pytest.param(c, id=c.stem, marks=marks(c)) for c in CONFIGS],
)
def test_assemble_apply_and_our_own_commands_agree(config, tmp_path):
    if missing := missing_for(config):
        pytest.skip(f"needs {missing}")
    spacy.util.fix_random_seed(0)
    spacy_command("assemble", config, tmp_path / "model")
    wanted = summaries(spacy.load(tmp_path / "model"))
    assert all(wanted)
    for flags in (["--model", tmp_path / "model"], ["--config", config]):
        records = run("summarize", "--each", *ARTICLES, "--format", "json", *flags).records
        assert [record.get("summary", record) for record in records] == wanted, flags

    (tmp_path / "in.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in TEXTS))
    spacy_command("apply", tmp_path / "model", tmp_path / "in.jsonl", tmp_path / "out.spacy")
    docs = list(DocBin().from_disk(tmp_path / "out.spacy").get_docs(spacy.blank("en").vocab))
    assert [doc._.summary for doc in docs] == wanted
    assert all(doc.spans["summary"] for doc in docs)


def call(*command, env=(), **options):
    env = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"} | dict(env)
    done = subprocess.run(command, capture_output=True, text=True, env=env, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.heavy
def test_every_config_as_a_package_in_a_clean_environment(tmp_path):
    source, wheels, wanted = tmp_path / "source", tmp_path / "wheels", {}
    built = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(ROOT / "spacy_summ", source / "spacy_summ", ignore=built)
    for name in ("setup.py", "setup.cfg", "pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, source)
    projects = [source]
    for config in CONFIGS:
        if missing_for(config):
            continue
        name, model = config.stem.replace("-", "_"), tmp_path / config.stem
        spacy_command("assemble", config, model)
        spacy_command("package", model, tmp_path, "--name", name, "--build", "none")
        (project,) = tmp_path.glob(f"*_{name}-0.0.0")
        meta = json.loads((project / "meta.json").read_text())
        assert any(r.replace("_", "-").startswith("spacy-summ>=") for r in meta["requirements"])
        if not needs_torch(config):  # torch takes gigabytes to install again
            wanted[f"{meta['lang']}_{name}"] = summaries(spacy.load(model))
            projects.append(project)
    pip = [sys.executable, "-m", "pip"]
    call(*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", wheels, *projects)

    venv.create(tmp_path / "clean")
    python = tmp_path / "clean" / Path(sys.executable).parent.name / "python"
    call(*pip, "--python", python, "install", "--no-compile", *wheels.iterdir())
    found = call(python, "-c", SUMMARIZE, input=json.dumps([list(wanted), TEXTS]), cwd=tmp_path)
    assert json.loads(found) == wanted

    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    shutil.copy(ROOT / ".gitignore", source)
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Add"]):
        call(*git, *arguments, cwd=source)
    again = ["--force-reinstall", "--no-deps", f"git+{source.as_uri()}"]
    no_compiler = {"CC": "no-such-compiler", "SPACY_SUMM_COMPILE": ""}
    call(*pip, "--python", python, "install", "--no-compile", *again, env=no_compiler)
    assert call(python, "-c", BEAM_FILE, cwd=tmp_path).strip().endswith(".py")
    found = call(python, "-c", SUMMARIZE, input=json.dumps([list(wanted), TEXTS]), cwd=tmp_path)
    assert json.loads(found) == wanted

    # That is also the core install, without any extra.
    (tmp_path / "A.MD").write_bytes("A *naïve* “café”.\r\n".encode("cp1252"))
    (tmp_path / "a.docx").write_bytes(b"PK")
    command = [python, "-m", "spacy_summ"]
    assert call(*command, "summarize", "A.MD", cwd=tmp_path) == "A naïve “café”.\n"
    for arguments, extra in [
        (["summarize", "a.docx"], "files"),
        (["serve"], "serve"),
        (["batch", "A.MD", "out", "--ray"], "ray"),
    ]:
        done = subprocess.run([*command, *arguments], capture_output=True, text=True, cwd=tmp_path)
        assert f".[{extra}]" in done.stderr
