"""project.yml and the converters, on a fresh copy of the project."""

import json
import os
import random
import shutil
import subprocess
import sys

import pytest
import spacy
from commands import ROOT, TEXTS
from llm_server import completion, numbered

from scripts.convert import duc, gum
from spacy_summ import SummarizerError, summarize
from spacy_summ.readers.tasks import read_tasks

CONLLU = """# meta::title = Gates
# meta::summary1 = (human1) A gate fell.
# meta::summary2 = (a-model) Not by a person.
# newpar
1\tGates\t_\t_\t_\t_\t_\t_\t_\tEntity=(1)
2\tfell\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No
3\t.\t_\t_\t_\t_\t_\t_\t_\t_

1\tThey\t_\t_\t_\t_\t_\t_\t_\tEntity=(1)
2\trusted\t_\t_\t_\t_\t_\t_\t_\t_
"""
TREE = """( Root (span 1 2)
( Nucleus (leaf 1) (rel2par span) (text _!Gates fell ._!) )
( Satellite (leaf 2) (rel2par causal-cause) (text _!They rusted_!) )
)"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def gum_layout(folder):
    files = {"splits.md": "## dev\n  * GUM_news_b\n\n## train\n  * GUM_news_a\n"}
    for name in ("GUM_news_a", "GUM_news_b"):
        files[f"coref/ontogum/conllu/{name}.conllu"] = CONLLU
        files[f"rst/lisp_binary/{name}.dis"] = TREE
    return write(folder, files)


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    for part in ("configs", "assets/sample", "scripts"):
        shutil.copytree(ROOT / part, folder / part)
    shutil.copy(ROOT / "project.yml", folder)
    return folder


def spacy_project(folder, *arguments):
    command = [sys.executable, "-m", "spacy", "project", *map(str, arguments)]
    offline = {**os.environ, "PIP_NO_INDEX": "1"}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run(command, cwd=folder, env=offline, **options)


def test_run_all_offline(project):
    done = spacy_project(project, "run", "all")
    assert done.returncode == 0, done.stdout
    assert "ROUGE-2" in done.stdout
    assert json.loads((project / "metrics" / "dev.json").read_text())["rouge2_r"] > 0.15
    assert list(project.glob("packages/*/dist/*.tar.gz"))
    # The best checkpoint may be the first, which still has the shipped weights.
    doc = spacy.load(project / "training" / "model-last")(TEXTS[0])
    scores = [sentence["score"] for sentence in doc.spans["summary"].attrs["sentences"]]
    assert scores and scores != [sentence.score for sentence in summarize(TEXTS[0]).sentences]


@pytest.mark.parametrize(
    ("step", "hint"),
    [("all", "docs/training.md"), ("convert-duc", "duc.nist.gov"), ("shipped", "duc.nist.gov")],
)
def test_a_missing_or_damaged_asset_stops_the_run(project, step, hint):
    (project / "assets" / "sample" / "dev.jsonl").write_text('{"id": "cut", "docum')
    done = spacy_project(project, "run", step)
    assert done.returncode and hint in done.stdout and "Traceback" not in done.stdout
    assert not list((project / "corpus").iterdir())


def test_from_a_folder_of_documents_to_a_package(project, llm_server, monkeypatch):
    lines = [line for text in TEXTS for line in text.splitlines() if len(line) > 80]
    texts = {f"{n}.txt": "\n\n".join(random.Random(n).sample(lines, 8)) for n in range(10)}
    write(project / "documents", texts)
    llm_server.answer = lambda body: completion(
        json.dumps({"sentences": [max(numbered(body["messages"][0]["content"]))]})
    )
    monkeypatch.setenv("OPENAI_BASE_URL", llm_server.url)
    done = spacy_project(project, "run", "teach", ".", "--vars.llm", "mock", "--vars.steps", 100)
    assert done.returncode == 0, done.stdout
    assert len(llm_server.requests) == 10 and list(project.glob("packages/*/dist/*.tar.gz"))
    shipped, taught = (
        json.loads((project / "metrics" / name).read_text())["results"][0]["scores"]["key_points"]
        for name in ("shipped.json", "taught.json")
    )
    assert taught["mean"] > shipped["mean"]


def test_git_assets(project, tmp_path):
    repository = gum_layout(tmp_path / "gum")
    author = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init", "-b", "master"], ["add", "."], [*author, "commit", "-m", "Add"]):
        subprocess.run(["git", *command], cwd=repository, check=True, capture_output=True)
    local = [f"--vars.{name}_repo={repository.as_uri()}" for name in ("gum", "scisumm")]
    for arguments in (["assets", ".", "--extra", *local], ["run", "convert-gum"]):
        done = spacy_project(project, *arguments)
        assert done.returncode == 0, done.stdout
    assert [task["id"] for task in read_tasks(project / "corpus/gum-dev.jsonl.gz")] == [
        "GUM_news_b"
    ]


def test_the_gum_converter(tmp_path):
    (task,) = gum.convert(gum_layout(tmp_path))
    assert task["documents"] == [
        {"id": "GUM_news_a", "title": "Gates", "text": "Gates fell. They rusted"}
    ]
    assert task["references"] == ["A gate fell."]
    assert task["sentences"] == task["edus"] == [[0, 11], [12, 23]]
    assert task["chains"] == [[[0, 5], [12, 16]]]
    assert task["tree"] == {"nuclearity": "NS", "relation": "causal-cause", "children": [0, 1]}
    write(tmp_path, {"rst/lisp_binary/GUM_news_a.dis": TREE[:70]})
    with pytest.raises(SummarizerError, match="GUM_news_a .* damaged"):
        list(gum.convert(tmp_path))


def test_the_duc_converter(tmp_path):
    files = {
        "docs/d01a/APW19981017.0001": "<TEXT><P>Rain &amp; wind.</P><P>Floods.</P></TEXT>",
        "models/D01.M.100.A.B": "It rained.\n",
        "topics.sgml": "<num> D01A </num><title> Weather </title><narr> What fell? </narr>",
    }
    article = {"id": "APW19981017.0001", "text": "Rain & wind.\n\nFloods.", "date": "1998-10-17"}
    (task,) = duc.convert(write(tmp_path, files))
    assert (task["id"], task["documents"], task["references"]) == ("d01", [article], ["It rained."])
    assert (task["words"], task["query"]) == (100, "Weather What fell?")
    write(tmp_path, {"docs/d01a/APW19981017.0001": "<DOC><TEXT><P>Rain"})
    with pytest.raises(SummarizerError, match="cut short"):
        list(duc.convert(tmp_path))
