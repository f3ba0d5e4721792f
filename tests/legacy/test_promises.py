"""Programs written against earlier releases keep working, and what they stored opens whole.

`fixtures/make_release.py` made each archive with its release. Never change them.
"""

import glob
import inspect
import json
import os
import pickle
import re
import shlex
import shutil
from importlib import import_module, metadata
from pathlib import Path

import pytest
import spacy
from commands import ROOT, output, read_lines, run
from releases import recorded, unpack
from spacy.tokens import Doc, DocBin

from spacy_summ import summarize
from spacy_summ.analysis.anaphora.features import analyze
from spacy_summ.analysis.anaphora.ranker import shipped_ranker

RELEASES = ["0.1.0", "0.2.0"]
METHODS = ["salience", "narrative", "citations"]
every_release = pytest.mark.parametrize("release", RELEASES)
since_0_2 = pytest.mark.parametrize("release", RELEASES[1:])


def each(part):
    """Each release with each entry of that part of its surface."""
    cases = [
        (release, entry) for release in RELEASES for entry in recorded(release, "surface")[part]
    ]
    return list(dict.fromkeys(cases))


@pytest.fixture(autouse=True)
def unpacked(release, tmp_path, monkeypatch):
    folder = unpack(release, tmp_path / "release")
    shutil.copytree(ROOT / "assets", folder / "assets", ignore=shutil.ignore_patterns("corpora"))
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def surface(release):
    return recorded(release, "surface")


@pytest.fixture
def results(release):
    return recorded(release, "results")


@pytest.mark.parametrize(("release", "page"), each("examples"))
def test_its_examples_run(surface, page, capsys, tmp_path):
    names = {}
    for number, (code, shown) in enumerate(surface["examples"][page]):
        # spaCy reads the source of a component that is registered a second time.
        (file := tmp_path / f"{number}.py").write_text(code, "utf-8")
        exec(compile(code, file, "exec"), names)
        assert capsys.readouterr().out or not shown  # what the default chooses may improve


# A command that both releases showed is run once.
COMMANDS = {line: release for release, line in each("commands")}


@pytest.mark.parametrize(("line", "release"), COMMANDS.items())
def test_its_commands_run(line, unpacked):
    # Other tests start workers and train a rewriter, which takes seconds.
    line = line.replace("--jobs 2", "--jobs 1").replace("--rewriter rewriter --top 3", "")
    words = [path for word in shlex.split(line) for path in sorted(glob.glob(word)) or [word]]
    printed = output(*words)
    if words[0] == "batch":
        assert read_lines(unpacked / "out.jsonl")
    else:
        assert printed or (unpacked / words[words.index("--html") + 1]).read_bytes()


@every_release
def test_its_flags_are_there(surface):
    for command, flags in surface["flags"].items():
        assert set(flags) <= set(re.findall("--[a-z-]+", run(command, "-h").out)), command


@every_release
def test_its_modules_can_be_run_where_the_changelog_says(surface):
    changelog = (ROOT / "CHANGELOG.md").read_text("utf-8")
    moved = dict(re.findall(r"\| `(spacy_summ[\w.]+)` \| `(scripts[\w.]+)` \|", changelog))
    for name in surface["modules"]:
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


@every_release
def test_what_its_docs_import_takes_the_same_arguments(surface):
    for name, arguments in surface["arguments"].items():
        module, attribute = name.split(":")
        # Users are given a Request, and the docs showed only the first fields of a Plan.
        shown = arguments[: {"Request": 2, "Plan": 3}.get(attribute)]
        assert keeps(getattr(import_module(module), attribute), shown), name


@every_release
def test_its_registered_functions_and_factories_take_the_same_settings(surface):
    nlp = spacy.blank("en")
    for name, released in surface["registered"].items():
        now = inspect.signature(spacy.registry.get(*name.split(":"))).parameters
        assert set(released) <= set(now), name
    for name, defaults in surface["factories"].items():
        assert nlp.add_pipe(name, config=defaults)


@every_release
def test_its_configs_load(unpacked):
    for path in sorted(unpacked.glob("configs/*.cfg")):
        config = spacy.util.load_config(path)
        # These two need a transformer or a parser of their own.
        if path.stem not in ("transformer", "discourse") and "source" not in str(config):
            nlp = spacy.util.load_model_from_config(config, auto_fill=True)
            assert nlp.pipe_names == config["nlp"]["pipeline"]


@every_release
@pytest.mark.parametrize("kind", METHODS)
def test_its_trained_weights_count_from_a_file_a_pipeline_and_a_new_copy(kind, results, tmp_path):
    def chosen(nlp):
        doc = nlp(results[kind]["text"])
        return {span.text for span in doc.spans["summary"]}

    own, shipped = set(results[kind]["own"]), set(results[kind]["shipped"])
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer", config={"method": results[kind]["method"], "sentences": 3})
    now = chosen(nlp)
    assert len(now & own) >= 2 and now & (own - shipped)
    saved = spacy.load(f"pipelines/{kind}")
    saved.to_disk(tmp_path / "again")
    assert chosen(saved) == chosen(spacy.load(tmp_path / "again")) == now


def chains_of(doc):
    return [[mention.text for mention in chain] for chain in doc._.anaphora_chains]


@every_release
def test_its_anaphora_weights_and_chains_open(tmp_path, unpacked, results):
    expected, nlp = results["anaphora"], spacy.blank("en")
    (path,) = glob.glob("weights/anaphora.*")
    resolver = {"@misc": "spacy_summ.BuiltinResolver.v1", "path": path}
    nlp.add_pipe("summ_anaphora", config={"resolver": resolver})
    doc = Doc(nlp.vocab).from_bytes((unpacked / "pipelines" / "anaphora.doc").read_bytes())
    assert chains_of(doc) == expected["own"]
    assert chains_of(spacy.load("pipelines/anaphora-shipped")(doc)) == expected["shipped"]
    spacy.load("pipelines/anaphora").to_disk(tmp_path / "again")
    for pipeline in (nlp, spacy.load("pipelines/anaphora"), spacy.load(tmp_path / "again")):
        doc.user_data.clear()
        assert chains_of(pipeline(doc)) == expected["own"]


@since_0_2
def test_its_anaphora_weights_give_no_chance_to_candidates_that_they_never_saw(parser):
    analysis = analyze(parser("He grew up in a village. In 1950, the town honoured Peter Hale."))
    is_later = analysis.pairs.antecedent > analysis.pairs.anaphor
    ranker = spacy.load("pipelines/anaphora-shipped").get_pipe("summ_anaphora").resolver.ranker
    assert ranker.probabilities(analysis)[is_later].max() < 1e-9
    assert shipped_ranker().probabilities(analysis)[is_later].max() > 0.01


@every_release
def test_its_batch_output_scores_as_it_did(unpacked):
    printed = output("evaluate", "tasks.jsonl", "--summaries", "batch.jsonl", "--format", "json")
    (now,) = json.loads(printed)["results"]
    (then,) = json.loads((unpacked / "scores.json").read_text())["results"]
    for name, score in then["scores"].items():
        assert now["scores"][name]["mean"] == pytest.approx(score["mean"])


@every_release
def test_batch_output_keeps_its_fields(unpacked):
    output("batch", "tasks.jsonl", "new.jsonl")
    for now, then in zip(
        read_lines(unpacked / "new.jsonl"), read_lines(unpacked / "batch.jsonl"), strict=True
    ):
        assert set(then) <= set(now) and set(then["sentences"][0]) <= set(now["sentences"][0])


@every_release
def test_its_training_docs_are_scored():
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_salience"), nlp.add_pipe("summarizer")
    examples = list(spacy.training.Corpus("training.spacy")(nlp))
    assert len(examples) == len(DocBin().from_disk("training.spacy"))
    assert nlp.evaluate(examples)["rouge1_r"] > 0


@since_0_2
def test_its_trained_pipeline_gives_the_scores_that_it_gave(results):
    doc = spacy.load("pipelines/trained")(results["salience"]["text"])
    scores = {span.text: span._.summ_score for span in doc.spans["sentences"]}
    assert scores == pytest.approx(results["scores"], abs=1e-3)


@since_0_2
def test_its_pipeline_for_questions_answers_them(results):
    doc = spacy.load("pipelines/question")(results["salience"]["text"])
    assert doc.spans["summary"].attrs["matched"] and "barrier" in doc._.summary
    assert len(doc.spans["keyphrases"]) == 10


@since_0_2
@pytest.mark.parametrize("storage", ["spacy", "pickle"])
def test_its_docs_keep_their_blocks_keyphrases_and_summaries(results, storage):
    data = Path(f"structured.{storage}").read_bytes()
    if storage == "pickle":
        docs = pickle.loads(data)
    else:
        docs = DocBin().from_bytes(data).get_docs(spacy.blank("en").vocab)
    for doc, then in zip(docs, results["docs"], strict=True):
        spans = {key: [[s.start, s.end, s.label_] for s in doc.spans[key]] for key in doc.spans}
        assert spans == then["spans"] and spans["blocks"] and spans["keyphrases"]
        assert doc._.summary == then["summary"]
        assert json.loads(json.dumps(doc.spans["summary"].attrs)) == then["attrs"]
        places = [[s.start, s.end, s.section, s.speaker, s.time] for s in summarize(doc).scores]
        assert places == then["places"]


@since_0_2
def test_the_documents_that_it_read_keep_their_places():
    meeting, report = json.loads(Path("read.json").read_text("utf-8"))
    assert all(s.speaker and s.time is not None for s in summarize(meeting).sentences)
    assert all(s.page and s.section for s in summarize(report).sentences)


@pytest.fixture
def batches(results, monkeypatch):
    """A ledger holds a digest of spaCy's version and of its files' times, so restore those."""

    def version(package):
        is_spacy = package.name == "spacy"
        return results["batches"]["spacy"] if is_spacy else package.metadata["Version"]

    monkeypatch.setattr(metadata.Distribution, "version", property(version))
    monkeypatch.chdir("batches")
    for path, time in results["batches"]["times"].items():
        os.utime(path, ns=(time, time))


@since_0_2
def test_its_half_done_batch_runs_to_its_end(batches):
    done = Path("out.jsonl.partial").read_bytes()
    result = run("batch", "tasks.jsonl", "out.jsonl", "--sentences=1", "--keyphrases=2")
    assert result.status == 0 and "resuming after 64 tasks" in result.err
    assert Path("out.jsonl").read_bytes().startswith(done)
    assert [record["id"] for record in read_lines(Path("out.jsonl"))] == list(range(70))


@since_0_2
def test_its_half_done_folder_runs_to_its_end(batches):
    finished = Path("out/a.jsonl").stat().st_mtime_ns
    output("batch", "in", "out/", "--sentences=1", "--keyphrases=2")
    assert Path("out/a.jsonl").stat().st_mtime_ns == finished
    assert [record["id"] for record in read_lines(Path("out/b.jsonl"))] == list(range(64, 70))
