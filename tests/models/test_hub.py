"""Fetching and reading an encoder, against a mock of the hub on loopback. The models are toys."""

import hashlib
import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from os import environ

import numpy as np
import pytest

from spacy_summ import SummarizerError
from spacy_summ.models.encoder import Encoder, unit

pytest.importorskip("onnxruntime")

WORDS = ["?", "otters", "eat", "clams", "query", "passage"]
TABLE = np.random.default_rng(0).normal(size=(len(WORDS), 8)).astype("<f4")


def field(number, value):
    """One field of a protobuf message."""

    def varint(n):
        return bytes([n]) if n < 128 else bytes([n % 128 + 128]) + varint(n // 128)

    if isinstance(value, int):
        return varint(8 * number) + varint(value)
    value = value.encode() if isinstance(value, str) else value
    return varint(8 * number + 2) + varint(len(value)) + value


def onnx(table=TABLE, output="last_hidden_state", data_file=None):
    """A model that looks each token up in `table`."""
    data = field(9, table.tobytes())
    if data_file:
        data = field(13, field(1, "location") + field(2, data_file)) + field(14, 1)
    tensor = b"".join(field(1, n) for n in table.shape) + field(2, 1) + field(8, "table") + data
    node = field(1, "table") + field(1, "input_ids") + field(2, output) + field(4, "Gather")
    graph = field(1, node) + field(2, "toy") + field(5, tensor)
    for number, name, kind in ((11, "input_ids", 7), (12, output, 1)):
        graph += field(number, field(1, name) + field(2, field(1, field(1, kind))))
    return field(1, 8) + field(7, graph) + field(8, field(2, 13))


def files(model=None, **more):
    vocabulary = {word: i for i, word in enumerate(WORDS)}
    tokenizer = {
        **dict.fromkeys(["truncation", "padding", "normalizer", "post_processor", "decoder"]),
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {"type": "WordLevel", "vocab": vocabulary, "unk_token": "?"},
    }
    return {"onnx/model.onnx": model or onnx(), "tokenizer.json": json.dumps(tokenizer), **more}


def folder(path, contents):
    for name, data in contents.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return str(path)


REPOSITORIES = {
    ("plain", "main"): files(),
    ("plain", "v2"): files(onnx(-TABLE)),
    ("split", "main"): files(onnx(data_file="w.data"), **{"onnx/w.data": TABLE.tobytes()}),
    ("dropped", "main"): files(),
}


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        _, _, model, _, revision, name = (self.path + "////").split("/", 5)
        data = REPOSITORIES.get((model, revision), {}).get(name.rstrip("/"))
        data = data.encode() if isinstance(data, str) else data
        self.send_response(403 if model == "locked" else 404 if data is None else 200)
        if data is None and model != "locked":
            is_known = (model, revision) in REPOSITORIES
            self.send_header("X-Error-Code", "EntryNotFound" if is_known else "RevisionNotFound")
        self.send_header("X-Repo-Commit", hashlib.sha1(revision.encode()).hexdigest())
        self.send_header("ETag", hashlib.sha1(data or b"").hexdigest())
        self.send_header("Content-Length", str(len(data or b"")))
        self.end_headers()
        return b"" if model == "dropped" else data or b""

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


# The library reads its settings when it is imported, so it gets a process of its own.
LOAD = """
import json, sys, time
from spacy_summ import SummarizerError
from spacy_summ.models.encoder import Encoder
time.sleep = lambda seconds: None  # between the library's retries
for name in sys.stdin:
    try:
        print(json.dumps(Encoder(name.strip())("otters").tolist()), flush=True)
    except SummarizerError as error:
        print(json.dumps(str(error)), flush=True)
"""


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    """A model's vector for one word, or the error; and the requests that it took."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        env = {key: value for key, value in environ.items() if not key.startswith("HF_")}
        env |= {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "no_proxy": "127.0.0.1"}
        env |= {"HF_HOME": str(tmp_path_factory.mktemp("hub")), "HF_HUB_DISABLE_TELEMETRY": "1"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, "-c", LOAD], env=env, **pipes) as process:

            def ask(name):
                server.asked = []
                print(name, file=process.stdin, flush=True)
                return json.loads(process.stdout.readline()), server.asked

            yield ask
        server.shutdown()


def test_a_cached_model_needs_no_request_and_a_revision_is_its_own(load):
    for name, sign in (("toy/plain", 1), ("toy/plain@v2", -1)):
        vector, asked = load(name)
        assert asked and vector == pytest.approx(sign * unit(TABLE[1]))
        assert load(name) == (vector, [])


def test_external_data_is_fetched(load):
    assert load("toy/split")[0] == pytest.approx(unit(TABLE[1]))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("toy/locked", "refuses access"),
        ("toy/dropped", "broke off"),
        ("toy/plain@v9", "no such model or revision"),
        ("./no/such/folder", "is not a folder"),
    ],
)
def test_each_failure_has_its_message(load, name, message):
    assert message in load(name)[0]


@pytest.mark.parametrize(
    ("pooling", "expected"),
    [
        ({}, TABLE[1:4].mean(axis=0)),
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, TABLE[1]),
        ({"pooling_mode_max_tokens": True}, TABLE[1:4].max(axis=0)),
        ({"pooling_mode": "lasttoken"}, TABLE[3]),
    ],
)
def test_it_pools_as_the_model_says(tmp_path, pooling, expected):
    name = folder(tmp_path, files(**{"1_Pooling/config.json": json.dumps(pooling)}))
    assert Encoder(name)("otters eat clams") == pytest.approx(unit(expected))


def test_it_gives_queries_and_passages_their_prefixes(tmp_path, monkeypatch):
    from spacy_summ import summarize

    prompts = json.dumps({"prompts": {"query": "query ", "passage": "passage "}})
    name = folder(tmp_path, files(**{"config_sentence_transformers.json": prompts}))
    seen, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda *both: seen.append(both[1]) or encode(*both))
    summarize("Otters eat clams.", query="otters", encoder=name, method="evidence")
    assert {"query otters", "passage Otters eat clams."} <= set(seen)


@pytest.mark.parametrize("model", [onnx(output="logits"), onnx(TABLE[:, :1].copy())])
def test_a_model_that_gives_scores_is_refused(tmp_path, model):
    with pytest.raises(SummarizerError, match="no sentence vector"):
        Encoder(folder(tmp_path, files(model)))


def test_a_saved_pipeline_keeps_the_revision(tmp_path):
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer", config={"encoder": "toy/plain@v2"})
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path).get_pipe("summarizer").settings.encoder == "toy/plain@v2"
