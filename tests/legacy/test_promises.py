"""Programs written against 0.1.0 keep working, and what they stored opens whole.

`fixtures/make_release.py` made the archive with that release. Never change it.
"""

import glob
import inspect
import json
import re
import shlex
import shutil
import tarfile
from importlib import import_module

import pytest
import spacy
from commands import ROOT, output, read_lines, run
from spacy.tokens import Doc, DocBin

ARCHIVE = ROOT / "tests" / "fixtures" / "0.1.0" / "release.tar.xz"
with tarfile.open(ARCHIVE) as archive:
    SURFACE = json.load(archive.extractfile("./surface.json"))
    RESULTS = json.load(archive.extractfile("./results.json"))
METHODS = ["salience", "narrative", "citations"]


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(folder, filter="data")
    shutil.copytree(ROOT / "assets", folder / "assets", ignore=shutil.ignore_patterns("corpora"))
    return folder


@pytest.fixture(autouse=True)
def inside(unpacked, monkeypatch):
    monkeypatch.chdir(unpacked)


@pytest.mark.parametrize("page", SURFACE["examples"])
def test_its_examples_run(page, capsys):
    names = {}
    for code, shown in SURFACE["examples"][page]:
        exec(code, names)
        printed = " ".join(capsys.readouterr().out.split())
        if page == "README":  # what the default chooses may improve
            assert printed
        else:
            assert " ".join(shown.split()) in printed


@pytest.mark.parametrize("line", sorted(set(SURFACE["commands"])))
def test_its_commands_run(line, unpacked):
    # Other tests start workers and train a rewriter, which takes seconds.
    line = line.replace("--jobs 2", "--jobs 1").replace("--rewriter rewriter --top 3", "")
    words = [found for word in shlex.split(line) for found in sorted(glob.glob(word)) or [word]]
    printed = output(*words)
    assert read_lines(unpacked / "out.jsonl") if words[0] == "batch" else printed


@pytest.mark.parametrize("command", SURFACE["flags"])
def test_its_flags_are_there(command):
    assert set(SURFACE["flags"][command]) <= set(re.findall("--[a-z-]+", run(command, "-h").out))


def test_its_modules_can_be_run_where_the_changelog_says():
    changelog = (ROOT / "CHANGELOG.md").read_text("utf-8")
    moved = dict(re.findall(r"\| `(spacy_summ[\w.]+)` \| `(scripts[\w.]+)` \|", changelog))
    for name in SURFACE["modules"]:
        module = import_module(name := moved.get(name, name))
        assert callable(
            (import_module(f"{name}.__main__") if hasattr(module, "__path__") else module).main
        )


def keeps(function, released):
    """The arguments are all there, and those that could be given by position have not moved."""
    now = inspect.signature(function).parameters
    positional = [name for name, p in now.items() if p.kind == p.POSITIONAL_OR_KEYWORD]
    shared = min(len(positional), len(released))
    return set(released) <= set(now) and positional[:shared] == released[:shared]


@pytest.mark.parametrize("name", SURFACE["arguments"])
def test_what_its_docs_import_takes_the_same_arguments(name):
    module, attribute = name.split(":")
    # Users are given a Request, and the docs showed only the first fields of a Plan.
    shown = SURFACE["arguments"][name][: {"Request": 2, "Plan": 3}.get(attribute)]
    assert keeps(getattr(import_module(module), attribute), shown)


def test_its_registered_functions_and_factories_take_the_same_settings():
    nlp = spacy.blank("en")
    for name, released in SURFACE["registered"].items():
        now = inspect.signature(spacy.registry.get(*name.split(":"))).parameters
        assert set(released) <= set(now), name
    for name, defaults in SURFACE["factories"].items():
        assert nlp.add_pipe(name, config=defaults)


def test_its_configs_load(unpacked):
    for path in sorted(unpacked.glob("configs/*.cfg")):
        config = spacy.util.load_config(path)
        # These two need a transformer or a parser of their own.
        if path.stem not in ("transformer", "discourse") and "source" not in str(config):
            nlp = spacy.util.load_model_from_config(config, auto_fill=True)
            assert nlp.pipe_names == config["nlp"]["pipeline"]


def chosen(nlp, kind):
    doc = nlp(RESULTS[kind]["text"])
    return {span.text for span in doc.spans["summary"]}


@pytest.mark.parametrize("kind", METHODS)
def test_its_trained_weights_count_from_a_file_a_pipeline_and_a_new_copy(kind, tmp_path):
    own, shipped = set(RESULTS[kind]["own"]), set(RESULTS[kind]["shipped"])
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer", config={"method": RESULTS[kind]["method"], "sentences": 3})
    found = chosen(nlp, kind)
    assert len(found & own) >= 2 and found & (own - shipped)
    saved = spacy.load(f"pipelines/{kind}")
    saved.to_disk(tmp_path / "again")
    assert chosen(saved, kind) == chosen(spacy.load(tmp_path / "again"), kind) == found


def chains_of(doc):
    return [[mention.text for mention in chain] for chain in doc._.anaphora_chains]


def test_its_anaphora_weights_and_chains_open(tmp_path, unpacked):
    expected, nlp = RESULTS["anaphora"], spacy.blank("en")
    resolver = {"@misc": "spacy_summ.BuiltinResolver.v1", "path": "weights/anaphora.npz"}
    nlp.add_pipe("summ_anaphora", config={"resolver": resolver})
    doc = Doc(nlp.vocab).from_bytes((unpacked / "pipelines" / "anaphora.doc").read_bytes())
    assert chains_of(doc) == expected["own"]
    assert chains_of(spacy.load("pipelines/anaphora-shipped")(doc)) == expected["shipped"]
    spacy.load("pipelines/anaphora").to_disk(tmp_path / "again")
    for pipeline in (nlp, spacy.load("pipelines/anaphora"), spacy.load(tmp_path / "again")):
        doc.user_data.clear()
        assert chains_of(pipeline(doc)) == expected["own"]


def test_its_batch_output_scores_as_it_did(unpacked):
    printed = output("evaluate", "tasks.jsonl", "--summaries", "batch.jsonl", "--format", "json")
    (now,) = json.loads(printed)["results"]
    (then,) = json.loads((unpacked / "scores.json").read_text())["results"]
    for name, score in then["scores"].items():
        assert now["scores"][name]["mean"] == pytest.approx(score["mean"])


def test_batch_output_keeps_its_fields(unpacked):
    output("batch", "tasks.jsonl", "new.jsonl")
    for now, then in zip(
        read_lines(unpacked / "new.jsonl"), read_lines(unpacked / "batch.jsonl"), strict=True
    ):
        assert set(then) <= set(now) and set(then["sentences"][0]) <= set(now["sentences"][0])


def test_its_training_docs_are_scored():
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_salience"), nlp.add_pipe("summarizer")
    examples = list(spacy.training.Corpus("training.spacy")(nlp))
    assert len(examples) == len(DocBin().from_disk("training.spacy"))
    assert nlp.evaluate(examples)["rouge1_r"] > 0
