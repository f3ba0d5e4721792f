"""Slow requests, clients that leave, workers that die and a service that is told to stop."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from commands import has_ended, refusal, wait_until, workers_of
from serving import JSON, serving

pytest.importorskip("fastapi")

LIGHT = [sys.executable, str(Path(__file__).parents[1] / "light_service.py")]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("light")


@pytest.fixture(scope="module")
def service(folder):
    with serving("--query", folder, "--timeout", 0, command=LIGHT) as running:
        yield running


@pytest.fixture
def clients():
    with ThreadPoolExecutor(8) as threads:
        yield threads


def worker_on(folder, text):
    wait_until((folder / text).exists)
    return psutil.Process(int((folder / text).read_text()))


def test_a_timeout_ends_that_work_alone(folder, clients):
    with serving("--query", folder, "--timeout", 1, "--workers", 2, command=LIGHT) as service:
        before = {worker.pid for worker in workers_of(service.process)}
        slow = clients.submit(service.post, text="WAIT for ever")
        worker = worker_on(folder, "WAIT for ever")
        status, answer = slow.result()
        assert status == 504 and "1 seconds" in answer["detail"] and "--timeout" in answer["detail"]
        wait_until(lambda: has_ended(worker))
        assert before - {worker.pid} <= {w.pid for w in workers_of(service.process)}
        assert service.post(text="Fine.")[0] == 200


def test_sigterm_lets_a_request_finish_and_then_ends_the_other(folder, clients):
    with serving("--query", folder, "--workers", 2, command=LIGHT) as service:
        short, long = (clients.submit(service.post, text=f"WAIT {n}") for n in ("short", "long"))
        workers = [worker_on(folder, f"WAIT {n}") for n in ("short", "long")]
        service.process.terminate()
        wait_until(lambda: not _listens(service))
        (folder / "end WAIT short").touch()
        assert short.result()[0] == 200
        assert long.result() == (503, {"detail": "The service is stopping. Try again."})
        service.process.wait(60)
        assert all(map(has_ended, workers))


def _listens(service):
    sockets = psutil.Process(service.process.pid).net_connections()
    return any(s.status == psutil.CONN_LISTEN for s in sockets)


def test_the_work_ends_when_its_client_leaves(service, folder):
    with closing(service.connect()) as connection:
        connection.request("POST", "/summarize", json.dumps({"text": "WAIT alone"}), JSON)
        worker = worker_on(folder, "WAIT alone")
        with closing(service.connect()) as behind:
            behind.request("POST", "/summarize", json.dumps({"text": "WAIT behind"}), JSON)
            assert json.loads(service.request("/health")[1])["status"] == "ok"
    wait_until(lambda: has_ended(worker))
    assert service.post(text="Fine.")[0] == 200
    assert not (folder / "WAIT behind").exists()


def test_requests_keep_their_turn_when_work_is_ended(service, folder):
    def waiting(text):
        connection = service.connect()
        connection.request("POST", "/summarize", json.dumps({"text": text}), JSON)
        service.request("/health")  # by its answer, the request has joined the queue
        return closing(connection)

    with waiting("WAIT ended") as ended, waiting("WAIT second"), waiting("WAIT third"):
        worker_on(folder, "WAIT ended")
        ended.close()
        wait_until(lambda: (folder / "WAIT second").exists() or (folder / "WAIT third").exists())
        assert not (folder / "WAIT third").exists()
    assert service.post(text="Fine.")[0] == 200


def test_a_full_queue_gets_503_and_a_killed_worker_loses_nobody(service, folder, clients):
    first = clients.submit(service.post, text="WAIT first")
    worker = worker_on(folder, "WAIT first")
    behind = [clients.submit(service.post, text="Behind.") for _ in range(3)]
    assert "Too many" in next(as_completed(behind)).result()[1]["detail"]
    worker.kill()
    (folder / "end WAIT first").touch()
    assert first.result()[1]["summary"] == "WAIT first"
    assert sorted(answer.result()[0] for answer in behind) == [200, 200, 503]


def test_a_request_that_kills_workers_or_a_component_that_raises(service):
    status, answer = service.post(text="CRASH")
    assert status == 503 and "died" in answer["detail"]
    assert service.post(text="RAISE") == (500, {"detail": "KeyError: 'mine'"})
    assert service.post(text="Fine.")[0] == 200


def test_an_error_in_the_pool_replaces_the_worker(service):
    before = service.post(text="Who?")[1]["pid"]
    status, answer = service.post(text="GARBLE")
    assert status == 500 and "not a number" in answer["detail"]
    assert service.post(text="Who?")[1]["pid"] != before
    assert service.request("/health")[0] == 200


def test_a_deep_request_is_refused_before_any_worker_sees_it(service):
    def nested(depth):
        return '{"documents": [{"text": "Hi.", "blocks": %s}]}' % ("[" * depth + "]" * depth)  # noqa: UP031

    before = service.post(text="Who?")[1]["pid"]
    assert service.request("/summarize", nested(97))[0] == 200
    for depth in (98, 250, 500, 900, 5000):
        status, answer = service.request("/summarize", nested(depth))
        assert status == 422 and "limit of 100 levels" in answer
    assert service.post(text="Who?")[1]["pid"] == before


def test_health_fails_for_as_long_as_no_worker_can_load(service, folder):
    (folder / "broken").touch()
    psutil.Process(service.post(text="Who?")[1]["pid"]).kill()
    wait_until(lambda: service.request("/health")[0] == 503)
    assert "The model is gone." in service.request("/health")[1]
    assert service.post(text="Fine.")[0] == 503
    (folder / "broken").unlink()
    wait_until(lambda: service.request("/health")[0] == 200)
    assert service.post(text="Fine.")[0] == 200


def test_waiting_requests_are_refused_once_no_worker_can_load(service, folder, clients):
    requests = [clients.submit(service.post, text="WAIT doomed")]
    worker = worker_on(folder, "WAIT doomed")
    requests += [clients.submit(service.post, text="Behind.") for _ in range(3)]
    requests.remove(next(as_completed(requests)))  # the queue is full, so the others are waiting
    (folder / "broken").touch()
    worker.kill()
    assert all("The model is gone." in request.result()[1]["detail"] for request in requests)
    (folder / "broken").unlink()
    wait_until(lambda: service.request("/health")[0] == 200)


@pytest.mark.parametrize("seconds", ["-1", "nan", "soon"])
def test_a_bad_timeout(seconds):
    assert "number of seconds" in refusal("serve", "--timeout", seconds)
