import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest
import spacy
from commands import ARTICLES, COMMAND, TEXTS, output, refusal, run, write_lines

import spacy_summ
from spacy_summ.cli import COMMANDS

CONFIG = """
[nlp]
lang = "en"
pipeline = ["summarizer"]

[components]

[components.summarizer]
factory = "summarizer"
words = 40

[components.summarizer.method]
@misc = "spacy_summ.Lead.v1"
"""


@pytest.fixture
def config(tmp_path):
    (tmp_path / "a.cfg").write_text(CONFIG)
    return tmp_path / "a.cfg"


def expected(documents=TEXTS[0], **settings):
    return spacy_summ.summarize(documents, **settings).text + "\n"


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"words": 30},
        {"sentences": 2},
        {"ratio": 0.1},
        {"chars": 200},
        {"bytes": 200},
        {"method": "lead"},
        {"solver": "ilp", "words": 40},
        {"query": "insurance", "words": 40},
        {"lang": "de"},
        {"lang": "pt_BR"},
        {"lang": "auto"},
        {"trim": True, "words": 40},
    ],
    ids=str,
)
def test_flags_mean_what_the_function_s_arguments_do(settings):
    flags = [part for name, value in settings.items() for part in (f"--{name}", value)]
    flags = [part for part in flags if part is not True]
    assert output("summarize", *ARTICLES, *flags) == expected(TEXTS, **settings)


def test_as_a_program_with_standard_input():
    text = "Ça va très bien, 你好."
    done = subprocess.run([*COMMAND, "summarize"], input=text.encode(), capture_output=True)
    assert (done.returncode, done.stdout.decode().strip(), done.stderr) == (0, text, b"")


def test_empty_input_has_an_empty_summary():
    assert output("summarize") == "\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_help(command):
    assert ("--llm" if command == "label" else "--words") in output(command, "--help")


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "spacy_summ", *arguments]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    return {line.split("|")[-1].strip().split(".")[0] for line in lines}


def test_only_what_is_needed_is_imported():
    assert not imported_by("--help") & {"spacy", "numpy"}
    unused = {"trafilatura", "docx", "pyarrow", "pypdfium2", "ray", "fastapi", "sklearn"}
    assert not imported_by("summarize", str(ARTICLES[0])) & unused


def test_json_offsets_point_into_each_file():
    (record,) = run("summarize", *ARTICLES, "--format", "json").records
    assert list(record)[:4] == ["id", "summary", "objective", "optimal"]
    texts = dict(zip(map(str, ARTICLES), TEXTS))
    slices = [texts[s["document"]][s["start"] : s["end"]] for s in record["sentences"]]
    assert " ".join(slices) == record["summary"] == expected(TEXTS).strip()


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.marked, self.links, self.ids = [], [], [], []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name == "href" and value[0] == "#"]
        self.ids += [f"#{value}" for name, value in attributes if name == "id"]
        self.marked += [None] * (tag == "mark")

    def handle_data(self, data):
        if self.marked[-1:] == [None]:
            self.marked[-1] = data


def test_html_marks_the_summary_and_keeps_markup_as_text(tmp_path):
    path = tmp_path / "<img src=x>.txt"
    path.write_text(TEXTS[0].replace("barrier", "<script>a & b</script>"))
    page = Page(output("summarize", path, "--format", "html"))
    assert " ".join(page.marked) + "\n" == output("summarize", path)
    assert "img" not in page.tags and page.tags.count("script") == 1  # the Copy button's


def test_each():
    blocks = [f"==> {path} <==\n{expected(text)}\n" for path, text in zip(ARTICLES, TEXTS)]
    assert output("summarize", "--each", *ARTICLES) == "".join(blocks)
    source = output("summarize", "--each", *ARTICLES, "--format", "html")
    assert re.findall("<h1[^>]*>(.*?)</h1>", source) == list(map(str, ARTICLES))
    page = Page(source)
    assert sorted(page.links) == sorted(set(page.ids)) and len(page.ids) == 2 * len(page.marked)
    assert page.tags.count("html") == 1
    assert " ".join(page.marked) == " ".join(expected(text).strip() for text in TEXTS)


def test_each_goes_on_after_a_bad_file():
    result = run("summarize", "--each", "absent.txt", ARTICLES[0], "--format", "json")
    bad, good = result.records
    assert result.status == 1 and "absent.txt" in result.err
    assert bad["id"] == "absent.txt" and "No such file" in bad["error"]
    assert good["summary"] == expected().strip()


@pytest.mark.parametrize(
    "flags, named",
    [
        (["absent.txt"], "absent.txt"),
        (["--method", "nonesuch"], "'nonesuch'. Choose from: coverage"),
        (["--solver", "nonesuch"], "nonesuch"),
        (["--lang", "qq"], "qq"),
        (["--model", "nonesuch"], "spacy download nonesuch"),
        (["--config", "absent.cfg"], "absent.cfg"),
        (["--code", "absent.py"], "absent.py"),
        (["--words", 0], "words must be"),
        (["--words", "many"], "many"),
        (["--ratio", "nan"], "ratio must be"),
        (["--words", 5, "--chars", 9], "only one budget"),
        (["--tokens", 5], "--tokenizer"),
        (["--tokens", 5, "--tokenizer", "absent.json"], "absent.json"),
        (["--encoding", "nonesuch"], "nonesuch"),
        (["--max-chars", -1], "above 0"),
        (["--nonesuch"], "--nonesuch"),
        (["--components.summarizer.words", 5], "Give --config"),
        (["--components.summarizer.words"], "needs a value"),
    ],
    ids=str,
)
def test_a_mistake_gets_one_line_that_names_it(flags, named):
    assert named in refusal("summarize", ARTICLES[0], *flags)


def test_a_broken_json_line_is_named(tmp_path):
    path = write_lines(tmp_path / "a.jsonl", [{"text": "Fine."}, "", "{broken"])
    assert f"{path}, line 3 is not valid JSON" in refusal("summarize", path)


def test_a_flag_wins_over_a_task_and_that_over_the_config(config, tmp_path):
    task = write_lines(tmp_path / "a.jsonl", [{"id": 1, "documents": TEXTS[:1], "words": 70}])
    lead = {words: expected(method="lead", words=words) for words in (10, 40, 70)}
    assert len(set(lead.values())) == 3
    assert output("summarize", ARTICLES[0], "--config", config) == lead[40]
    assert output("summarize", task, "--config", config) == lead[70]
    assert output("summarize", task, "--config", config, "--words", 10) == lead[10]


def test_dotted_overrides(config, tmp_path):
    wanted = expected(method="lead", words=70)
    key = "--components.summarizer.words"
    assert output("summarize", "--config", config, key, 70, ARTICLES[0]) == wanted
    assert output("summarize", ARTICLES[0], f"{key}=70", "--config", config) == wanted
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer", config={"method": "lead"})
    nlp.to_disk(tmp_path / "saved")
    assert output("summarize", ARTICLES[0], "--model", tmp_path / "saved", key, 70) == wanted


@pytest.mark.parametrize(
    "key, value, named",
    [
        ("components.summarizer.wrods", 5, "wrods"),
        ("components.summariser.words", 5, "summariser"),
        ("components.summarizer.words", "many", "words"),
        ("components.summarizer.words", -1, "-1"),
        ("components.summarizer.solver", "nonesuch", "nonesuch"),
        ("components.summarizer.method.depth", 1, "depth"),
        ("components.summarizer.method.@misc", "spacy_summ.Nonesuch.v1", "Nonesuch"),
        ("nlp.langg", "fr", "langg"),
    ],
)
def test_a_wrong_key_or_value_is_named_at_load_time(config, key, value, named):
    assert named in refusal("summarize", "--config", config, f"--{key}", value)


def test_a_config_without_a_summarizer(config):
    config.write_text('[nlp]\nlang = "en"\npipeline = []\n[components]\n')
    assert "no 'summarizer'" in refusal("summarize", "--config", config)


def test_a_model_annotates_for_a_config_s_components(config):
    pytest.importorskip("en_core_web_sm")
    chains = CONFIG.replace('["summarizer"]', '["summ_anaphora", "summarizer"]')
    config.write_text(chains + '[components.summ_anaphora]\nfactory = "summ_anaphora"\n')
    flags = ["summarize", ARTICLES[0], "--config", config]
    assert "spacy download" in refusal(*flags)
    assert output(*flags, "--model", "en_core_web_sm") == expected(method="lead", words=40)
    assert "not the pipeline's" in refusal(*flags, "--model", "en_core_web_sm", "--lang", "fr")


def test_replace_pronouns():
    pytest.importorskip("en_core_web_sm")
    text = (
        b"Maria Lopez spoke to the council on Monday. "
        b"She said that the flood barrier had failed because its gates were rusted."
    )
    flags = ["summarize", "--sentences", 1, "--method", "centroid", "--replace-pronouns"]
    assert "spacy download" in refusal(*flags, stdin=text)
    summary = output(*flags, "--model", "en_core_web_sm", stdin=text)
    assert summary.startswith("Maria Lopez said that the flood barrier")
