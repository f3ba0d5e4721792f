"""A running `spacy-summ serve`, and requests to it."""

import http.client
import json
from contextlib import closing, contextmanager

from commands import COMMAND, has_ended, start, wait_until, workers_of

JSON = {"Content-Type": "application/json"}


class Service:
    def __init__(self, process):
        self.process = process
        line = process.stderr.readline()
        assert line.startswith("Serving on http://127.0.0.1:"), line
        self.url = line.split()[-1]
        self.port = int(self.url.rsplit(":")[-1])

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def request(self, path, body=None, headers=JSON):
        with closing(self.connect()) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def post(self, **fields):
        status, body = self.request("/summarize", json.dumps(fields))
        return status, json.loads(body)


@contextmanager
def serving(*flags, command=COMMAND):
    with start("serve", "--port", 0, *flags, command=command) as process:
        try:
            yield Service(process)
            workers = workers_of(process) if process.poll() is None else []
            process.terminate()
            assert "Traceback" not in process.communicate(timeout=60)[1]
            wait_until(lambda: all(map(has_ended, workers)))
        finally:
            process.kill()
