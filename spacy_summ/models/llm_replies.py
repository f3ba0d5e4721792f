"""What a language model is asked, and the numbers in its reply."""

import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import LlmError

CUT_OFF = "was cut off in its reply. Lower llm_tokens, or raise the server's limits."
LONGEST_LIST = 500  # servers refuse a schema with a far higher bound

_OBJECT = re.compile(r'\{\s*"')

Answer = dict[str, Any]
"""The fields of a reply, and its "usage"."""


class Prompt(NamedTuple):
    text: str
    properties: dict[str, Any]
    """The JSON schema of each key of the reply."""
    sentences: list[int]
    """The sentence behind each of its numbers, which start at 1."""
    may_choose_none: bool = False
    needs_whole_reply: bool = False

    def chosen(self, numbers: Any) -> list[int]:
        """The sentences that a list names, each once, and without what is none of the numbers."""
        named = {str(number): i for number, i in enumerate(self.sentences, 1)}
        listed = map(str, numbers if isinstance(numbers, list) else ())
        return list(dict.fromkeys(named[number] for number in listed if number in named))


def list_schema(items: dict[str, Any], most: int, least: int = 0) -> dict[str, Any]:
    """Held to these bounds, even a tiny model gives a usable reply, and ends it."""
    return {"type": "array", "items": items, "minItems": least, "maxItems": min(most, LONGEST_LIST)}


def numbers_schema(count: int, least: int = 0) -> dict[str, Any]:
    return list_schema({"type": "integer", "minimum": 1, "maximum": count}, count, least)


def parse_reply(reply: str, prompt: Prompt) -> Answer:
    """The last JSON object that has "sentences", since reasoning may hold drafts of it."""
    reply = reply.rpartition("</think>")[2].partition("<think>")[0]
    answer, is_whole = None, True
    for opening in _OBJECT.finditer(reply):
        # The number that a cut-off reply ends in may be only the start of one.
        rest = reply[opening.start() :]
        start = rest.rpartition(",")[0]
        for attempt in (rest, rest + "}", start + "]}", start + "}"):
            with suppress(ValueError, RecursionError):
                fields = json.JSONDecoder().raw_decode(attempt)[0]
                if isinstance(fields.get("sentences"), list):
                    answer, is_whole = fields, attempt is rest
                break
    if answer is None:
        raise LlmError(
            'did not reply with {"sentences": [...]}. It may have refused, or been cut off.'
        )
    if not is_whole and prompt.needs_whole_reply:
        raise LlmError(CUT_OFF)
    chose_none = prompt.may_choose_none and not answer["sentences"]
    if not chose_none and not prompt.chosen(answer["sentences"]):
        raise LlmError(
            f"chose none of the numbers 1 to {len(prompt.sentences)}. Try another model."
        )
    return {key: answer[key] for key in prompt.properties if key in answer}


class AnswerLog:
    """Answers in a file, a line each, so that no later run pays for them again. Several processes
    may append to it. Of a prompt, it holds only a digest."""

    def __init__(self, path: str | Path) -> None:
        self._path = Path(path)
        self._answers: dict[str, Answer] = {}
        for line in self._path.read_bytes().splitlines() if self._path.exists() else ():
            with suppress(ValueError):  # torn when a run was killed
                if (entry := json.loads(line))["version"] == 1:
                    self._answers[entry["digest"]] = entry["answer"]

    def get(self, model: str, prompt: Prompt) -> Answer | None:
        return self._answers.get(_digest(model, prompt))

    def add(self, model: str, prompt: Prompt, answer: Answer) -> None:
        entry = {"version": 1, "digest": _digest(model, prompt), "answer": answer}
        with self._path.open("ab", buffering=0) as file:
            file.write(b"\n" + json.dumps(entry).encode())  # it ends a torn line too


def _digest(model: str, prompt: Prompt) -> str:
    return hashlib.sha256(json.dumps([model, prompt.text]).encode()).hexdigest()
