import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from commands import ROOT, TEXTS, refusal
from serving import serving

import spacy_summ
from spacy_summ.engine.settings import BUDGETS, OPTIONS

pytest.importorskip("fastapi")

MAX_CHARS = 50_000
FRENCH = (
    "La digue a cédé lundi soir après trois jours de pluie. Les habitants du quartier bas ont été "
    "évacués dans la nuit. Personne n'a été blessé, selon la préfecture."
)


@pytest.fixture(scope="module")
def service():
    flags = ["--words", 40, "--max-chars", MAX_CHARS]
    with serving(*flags) as running:
        yield running


def test_it_listens_on_loopback_only(service):
    sockets = psutil.Process(service.process.pid).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_flags_are_defaults_for_a_request(service):
    wanted = spacy_summ.summarize(TEXTS[0], words=40).to_dict()
    assert service.post(text=TEXTS[0]) == (200, {"id": None, **wanted})
    documents = [
        {"id": f"d{n}", "text": t, "date": f"202{5 - n}-01-01"} for n, t in enumerate(TEXTS)
    ]
    for own in (
        {"sentences": 3, "query": "inquiry"},
        {"ratio": 1},
        {"chars": 300, "method": "lead"},
        {"words": 30, "trim": True, "keyphrases": 3, "lang": "en-GB"},
        {"words": 30, "query": "zebras"},
    ):
        wanted = spacy_summ.summarize(documents, **own).to_dict()
        assert service.post(id="a", documents=documents, **own) == (200, {"id": "a", **wanted})


def test_openapi(service):
    schema = json.loads(service.request("/openapi.json")[1])
    assert {"200", "413", "422", "504"} <= set(schema["paths"]["/summarize"]["post"]["responses"])
    models = {name: s.get("properties") for name, s in schema["components"]["schemas"].items()}
    request = {name: field["anyOf"][0] for name, field in models["SummaryRequest"].items()}
    assert request["words"]["minimum"] == request["tokens"]["minimum"] == 1
    assert "lexrank" in request["method"]["enum"] and "ilp" in request["solver"]["enum"]
    answer = service.post(text=TEXTS[0])[1]
    assert set(models["SummaryAnswer"]) == {*answer, "warnings", "html"}
    assert "From 1" in models["Sentence"]["page"]["description"]
    assert set(models["Sentence"]) == set(answer["sentences"][0])


def test_a_line_of_a_task_file(service):
    line = {"id": "a", "documents": [{"text": TEXTS[0]}], "answers": ["x"], "weight": 2}
    wanted = service.post(id="a", text=TEXTS[0])
    assert service.post(**line, references=["x"], sentences=[[0, 5]], tokens=["A"]) == wanted
    ignored = ["These fields were ignored: licence."]
    assert service.post(**line, licence="MIT") == (200, {**wanted[1], "warnings": ignored})
    assert "Did you mean 'words'" in service.post(**line, wrods=5)[1]["detail"]


def test_every_client_gets_its_warnings(service):
    for _ in range(3):
        status, answer = service.post(documents=[{"id": "a", "text": t} for t in TEXTS])
        assert status == 200 and "'a'" in answer["warnings"][0]
        assert service.post(text=FRENCH)[1]["lang"] == "fr"
    answer = service.post(text=FRENCH, lang="auto")[1]
    assert answer["lang"] == "fr" and "warnings" not in answer


def test_a_file_is_read_as_the_commands_read_it(service):
    path = ROOT / "assets" / "reports" / "tarnwick-2024.pdf"
    status, body = service.request("/read?name=report.pdf", path.read_bytes(), {})
    (document,) = json.loads(body)["documents"]
    assert status == 200 and document["text"] == spacy_summ.read(path)["text"]
    wanted = spacy_summ.summarize({**spacy_summ.read(path), "id": "report.pdf"}, words=40)
    assert service.post(documents=[document])[1] == {"id": None, **wanted.to_dict()}
    status, body = service.request("/read?name=a.docx", b"PK\x03\x04 damaged", {})
    assert status == 422 and "a.docx" in json.loads(body)["detail"]


@pytest.mark.parametrize(
    "body, named",
    [
        (b"", "JSON object"),
        (b"{broken", "not valid JSON"),
        (b"[]", "JSON object"),
        (b'{"text": "caf\xe9"}', "UTF-8"),
        (b"[" * 50_000, "nested"),
        (b"{}", "either 'text'"),
        (b'{"text": "a", "documents": []}', "either 'text'"),
        (b'{"text": 5}', "text: "),
        (b'{"documents": [{"id": "a"}]}', "text: Field required"),
        (b'{"text": "a", "wrods": 5}', "wrods"),
        (b'{"text": "a", "words": true}', "words"),
        (b'{"text": "a", "words": 0}', "words must be"),
        (b'{"text": "a", "ratio": NaN}', "ratio"),
        (b'{"text": "a", "words": 5, "chars": 5}', "only one budget"),
        (b'{"text": "a", "lang": "qq"}', "'qq'"),
        (b'{"text": "a", "method": "spacy.LookupsDataLoader.v1"}', "Unknown method"),
        (b'{"text": "a", "tokens": 5}', "start it with --tokenizer"),
        (b'{"text": "a", "tokens": 5, "tokenizer": "nonesuch"}', "own --tokenizer"),
        (b'{"id": 1, "documents": ["a"], "encoder": "nonesuch"}', "own --encoder"),
        (b'{"text": "a", "ratio": 1%s}' % (b"0" * 400), "ratio"),
        (b'{"text": "a", "words": 1%s}' % (b"0" * 5000), "digits"),
        (b'{"text": "a", "solver": "nonesuch"}', "Unknown solver"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_body_gets_422_with_the_cause(service, body, named):
    status, answer = service.request("/summarize", body)
    assert status == 422 and named in json.loads(answer)["detail"]


def test_half_an_emoji_and_a_huge_budget(service):
    status, answer = service.post(text="Half \ud83d here.", words=10**400)
    assert (status, answer["summary"]) == (200, "Half \ufffd here.")


@pytest.mark.parametrize(
    "ending",
    [
        b"Content-Length: 1000000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\na3000\r\n" + b" " * 0xA3000 + b"\r\n",
    ],
    ids=["declared", "chunked"],
)
def test_413_comes_before_the_body_has_been_sent(service, ending):
    head = b"POST /summarize HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    with socket.create_connection(("127.0.0.1", service.port), timeout=60) as connection:
        connection.sendall(head + ending)
        response = http.client.HTTPResponse(connection)
        response.begin()
        assert response.status == 413 and "665,536 bytes" in json.load(response)["detail"]


def test_the_limit_counts_characters(service):
    assert service.post(text="😀" * MAX_CHARS)[0] == 200
    status, answer = service.post(text="a" * (MAX_CHARS + 1))
    assert status == 413 and "50,000 characters" in answer["detail"]


def test_sixteen_clients_get_the_answers_of_one(service):
    bodies = [{"text": TEXTS[n % 3], "words": 15 + n, "id": n} for n in range(32)]
    alone = [service.post(**body) for body in bodies]
    assert {status for status, _ in alone} == {200}
    with ThreadPoolExecutor(16) as clients:
        assert list(clients.map(lambda body: service.post(**body), bodies)) == alone


def test_a_bad_setting_or_a_taken_port_stops_the_start(service):
    assert "nonesuch" in refusal("serve", "--port", 0, "--method", "nonesuch")
    assert "--port" in refusal("serve", "--port", service.port)


def test_a_request_sets_no_option_that_names_a_model_or_an_address(service):
    fields = json.loads(service.request("/openapi.json")[1])["components"]["schemas"]
    allowed = OPTIONS.keys() & fields["SummaryRequest"]["properties"].keys()
    assert allowed == {*BUDGETS, "method", "solver", "query", "trim", "keyphrases"}
    for name in {*OPTIONS, "model", "llm_url"} - allowed:
        status, answer = service.post(id=1, documents=["a"], **{name: "nonesuch"})
        assert status == 422 and "the service's own --" in answer["detail"]
