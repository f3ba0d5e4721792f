"""A mock of an OpenAI-compatible server, on loopback."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def numbered(prompt):
    return {int(n): text for n, text in re.findall(r"(?m)^\[(\d+)\] (.*)", prompt)}


def choosing(*phrases, **roles):
    """A model that chooses the sentences with these phrases, in this order."""

    def model(prompt):
        model.prompts.append(prompt)
        lines = numbered(prompt).items()
        fields = {"sentences": phrases, **roles}.items()
        return json.dumps({k: [n for p in v for n, text in lines if p in text] for k, v in fields})

    model.prompts = []
    return model


def completion(content='{"sentences": [2]}', finish_reason="stop", **message):
    choice = {"finish_reason": finish_reason, "message": {"content": content, **message}}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 70, "completion_tokens": 9}}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(
            {**body, "path": self.path, "key": self.headers["Authorization"]}
        )
        status, reply = self.server.answer(body)
        with suppress(OSError):  # the client has timed out
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@contextmanager
def mock_server():
    """Set its `answer`, a function from a request's body to a status and a reply."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.answer = [], lambda body: completion()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.flags = ["--llm", "mock", "--llm-url", server.url]
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
