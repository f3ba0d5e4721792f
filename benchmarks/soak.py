"""The service under 200 clients, with endless requests among them and a worker killed every 10 s.

Usage: python benchmarks/soak.py [SECONDS]
Fails unless every request gets its own answer, a 503 or a 504, and memory stays flat.
"""

import http.client
import json
import random
import statistics
import string
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import psutil

CLIENTS, WORKERS, TIMEOUT, KILL_EVERY = 200, 2, 2, 10
MEAN_PAUSE = 3  # seconds between a client's requests
ENDLESS_SHARE = 0.002
MOST_GROWTH = 0.1
MB = 1 << 20

ARTICLE = (Path(__file__).parent.parent / "assets" / "articles" / "flood-1.txt").read_text("utf-8")
METHOD = """
import spacy
from spacy_summ.engine.registry import find_method

@spacy.registry.misc("soak.Method.v1")
def make():
    default = find_method("coverage")

    def method(request):
        while request.query == "endless":
            pass
        return default(request)

    return method
"""


def client(port: int, seed: int, end: float) -> Counter:
    rng, outcomes = random.Random(seed), Counter()
    time.sleep(rng.uniform(0, MEAN_PAUSE))
    while time.monotonic() < end:
        word = "".join(rng.choices(string.ascii_lowercase, k=10))
        request = {"id": word, "text": ARTICLE.replace("barrier", word), "words": 60}
        if rng.random() < ENDLESS_SHARE:
            request["query"] = "endless"
        outcomes[outcome(port, request)] += 1
        time.sleep(rng.uniform(0, 2 * MEAN_PAUSE))
    return outcomes


def outcome(port: int, request: dict) -> int | str:
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=150)) as connection:
            headers = {"Content-Type": "application/json"}
            connection.request("POST", "/summarize", json.dumps(request), headers)
            response = connection.getresponse()
            answer = json.load(response)
    except (OSError, ValueError, http.client.HTTPException) as error:
        return repr(error)
    if response.status != 200:
        return response.status if answer.get("detail") else "no cause"
    quoted = [request["text"][s["start"] : s["end"]] == s["text"] for s in answer["sentences"]]
    return 200 if answer["id"] == request["id"] and quoted and all(quoted) else "wrong answer"


def workers_of(server: psutil.Process) -> dict[psutil.Process, float]:
    """With their memory."""
    found = {}
    for child in server.children():
        with suppress(psutil.NoSuchProcess):
            if "--multiprocessing-fork" in child.cmdline():
                found[child] = child.memory_info().rss / MB
    return found


def soak(server: psutil.Process, port: int, seconds: int) -> bool:
    rng, samples, kills = random.Random(0), [], 0
    end = time.monotonic() + seconds
    with ThreadPoolExecutor(CLIENTS) as threads:
        clients = [threads.submit(client, port, seed, end) for seed in range(CLIENTS)]
        for second in range(1, seconds + 1):
            time.sleep(max(0, end - seconds + second - time.monotonic()))
            workers = workers_of(server)
            samples.append((server.memory_info().rss / MB, max(workers.values(), default=0)))
            if second % KILL_EVERY == 0 and workers:
                with suppress(psutil.NoSuchProcess):
                    rng.choice(list(workers)).kill()
                    kills += 1
    outcomes = sum((one.result() for one in clients), Counter())
    print(f"{outcomes.total():,} requests in {seconds} s, {kills} workers killed: {dict(outcomes)}")
    is_flat, fifth = True, seconds // 5
    for name, sizes in zip(("the process that answers", "the largest worker"), zip(*samples)):
        early, late = map(statistics.median, (sizes[fifth : 2 * fifth], sizes[-fifth:]))
        print(f"{name}: {early:.0f} MB in the second fifth of the run, {late:.0f} MB in the last")
        is_flat &= late <= (1 + MOST_GROWTH) * early
    return is_flat and outcomes[200] > 0 and set(outcomes) <= {200, 503, 504}


def main(seconds: int) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "method.py").write_text(METHOD, "utf-8")
        flags = f"--port 0 --workers {WORKERS} --timeout {TIMEOUT} --method soak.Method.v1".split()
        command = [sys.executable, "-m", "spacy_summ", "serve", "--code", f"{folder}/method.py"]
        with subprocess.Popen([*command, *flags], stderr=subprocess.PIPE, text=True) as server:
            try:
                port = int(server.stderr.readline().rsplit(":")[-1])
                return soak(psutil.Process(server.pid), port, seconds)
            finally:
                server.terminate()
                print(server.communicate()[1], end="", file=sys.stderr)


if __name__ == "__main__":
    sys.exit(0 if main(int(sys.argv[1]) if sys.argv[1:] else 300) else "The service failed.")
