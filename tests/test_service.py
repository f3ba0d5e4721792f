import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil
import pytest
from browser import browser, console_errors, resize  # noqa: F401
from commands import TEXTS, gate, has_ended, refusal, start, wait_until, workers_of

import spacy_summ

pytest.importorskip("fastapi")

MAX_CHARS = 50_000
JSON = {"Content-Type": "application/json"}


class Service:
    def __init__(self, process, folder):
        self.process, self.folder = process, folder
        line = process.stderr.readline()
        assert line.startswith("Serving on http://127.0.0.1:"), line
        self.url = line.split()[-1]
        self.port = int(self.url.rsplit(":")[-1])

    def request(self, path, body=None, headers=JSON):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def post(self, **fields):
        status, body = self.request("/summarize", json.dumps(fields))
        return status, json.loads(body)


@contextmanager
def serving(folder, *flags):
    with start("serve", "--port", 0, *flags) as process:
        try:
            yield Service(process, folder)
            workers = workers_of(process)
            process.terminate()
            assert "Traceback" not in process.communicate(timeout=60)[1]
            wait_until(lambda: all(map(has_ended, workers)))
        finally:
            process.kill()


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("service")
    flags = ["--words", 40, "--workers", 2, "--max-chars", MAX_CHARS, *gate(folder)]
    with serving(folder, *flags) as running:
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
    ):
        wanted = spacy_summ.summarize(documents, **own).to_dict()
        assert service.post(id="a", documents=documents, **own) == (200, {"id": "a", **wanted})


def test_openapi(service):
    schema = json.loads(service.request("/openapi.json")[1])
    assert {"200", "413", "422"} <= set(schema["paths"]["/summarize"]["post"]["responses"])
    assert "openapi.json" in service.request("/docs")[1]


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
        (b'{"documents": [{"text": "a", "date": "01/02/2024"}]}', "YYYY-MM-DD"),
        (b'{"text": "a", "wrods": 5}', "wrods"),
        (b'{"text": "a", "words": true}', "words"),
        (b'{"text": "a", "words": 0}', "words must be"),
        (b'{"text": "a", "ratio": NaN}', "ratio"),
        (b'{"text": "a", "words": 5, "chars": 5}', "only one budget"),
        (b'{"text": "a", "lang": "qq"}', "'qq'"),
        (b'{"text": "a", "method": "spacy.LookupsDataLoader.v1"}', "Unknown method"),
        (b'{"text": "a", "solver": "nonesuch"}', "Unknown solver"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_body_gets_422_with_the_cause(service, body, named):
    status, answer = service.request("/summarize", body)
    assert status == 422 and named in json.loads(answer)["detail"]


def test_half_an_emoji_and_a_huge_budget(service):
    status, answer = service.post(text="Half \ud83d here.", words=10**30)
    assert (status, answer["summary"]) == (200, "Half \ufffd here.")


@pytest.mark.parametrize(
    "ending",
    [
        b"Content-Length: 1000000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n1e000\r\n" + b" " * 0x1E000 + b"\r\n",
    ],
    ids=["declared", "chunked"],
)
def test_413_comes_before_the_body_has_been_sent(service, ending):
    head = b"POST /summarize HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    with socket.create_connection(("127.0.0.1", service.port), timeout=60) as connection:
        connection.sendall(head + ending)
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_text_past_the_limit_gets_413(service):
    status, answer = service.post(text="a" * (MAX_CHARS + 1))
    assert status == 413 and "50,000 characters" in answer["detail"]


def test_sixteen_clients_get_the_answers_of_one(service):
    bodies = [{"text": TEXTS[n % 3], "words": 15 + n, "id": n} for n in range(64)]
    alone = [service.post(**body) for body in bodies]
    assert {status for status, _ in alone} == {200}
    with ThreadPoolExecutor(16) as clients:
        assert list(clients.map(lambda body: service.post(**body), bodies)) == alone
    assert len(workers_of(service.process)) == 2


def test_health_answers_while_it_works_and_a_dead_worker_is_replaced(tmp_path):
    with serving(tmp_path, *gate(tmp_path)) as service, ThreadPoolExecutor(1) as client:
        answer = client.submit(service.post, text="WAIT")
        wait_until((tmp_path / "waiting").exists)
        assert json.loads(service.request("/health")[1])["status"] == "ok"
        (worker,) = workers_of(service.process)
        worker.kill()
        (tmp_path / "closed").unlink()
        assert answer.result()[1]["summary"] == "WAIT"
        assert service.post(text="CRASH")[0] == 503
        assert service.post(text="Fine.")[0] == 200


def test_a_bad_setting_or_a_taken_port_stops_the_start(service):
    assert "nonesuch" in refusal("serve", "--port", 0, "--method", "nonesuch")
    assert "--port" in refusal("serve", "--port", service.port)


def submit(page, text, amount):
    page.execute_script("document.getElementById('text').value = arguments[0]", text)
    page.find_element("id", "amount").clear()
    page.find_element("id", "amount").send_keys(amount)
    page.find_element("id", "submit").click()
    wait_until(page.find_element("id", "submit").is_enabled)


def contents(page, selector):
    return [e.get_property("textContent") for e in page.find_elements("css selector", selector)]


def test_the_page_highlights_the_summary_and_keeps_markup_as_text(service, browser):  # noqa: F811
    markup = "😀 <img src=x onerror=document.title=1> <b>&amp;</b></textarea>"
    text = TEXTS[0].replace("barrier", markup)
    wanted = spacy_summ.summarize(text, words=90)
    assert markup in wanted.text
    browser.get(service.url)
    submit(browser, text, 90)
    assert contents(browser, "#summary") == [wanted.text]
    assert contents(browser, "#source") == [text]
    assert contents(browser, "mark") == [text[s.start : s.end] for s in wanted.sentences]
    assert not contents(browser, "img, b") and browser.title == "spacy-summ"
    assert not console_errors(browser)

    resize(browser, 360, 700)
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
    submit(browser, "a " * MAX_CHARS, 90)
    assert contents(browser, "#error") == ["The text is too long for this service."]
    assert not browser.find_element("id", "result").is_displayed()
