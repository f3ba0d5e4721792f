"""The user's language model: a function, or a model on a server that speaks OpenAI's protocol."""

import os
from collections.abc import Callable
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from ..errors import LlmError, SummarizerError, missing_extra
from .llm_replies import CUT_OFF, Answer, AnswerLog, Prompt, parse_reply

TOKEN_COUNTS = ("prompt_tokens", "completion_tokens")
LONGEST_CAUSE = 300  # characters of a server's own message


def ask(llm: str | Callable, prompt: Prompt, url: str | None, log: AnswerLog | None) -> Answer:
    name = llm if isinstance(llm, str) else getattr(llm, "__qualname__", "")
    if log and (answer := log.get(name, prompt)):
        return answer
    reply, usage = server(llm, url).complete(prompt) if isinstance(llm, str) else _call(llm, prompt)
    answer = parse_reply(reply, prompt) | {"usage": usage}
    if log:
        log.add(name, prompt, answer)
    return answer


def server(model: str, url: str | None) -> "Server":
    # Given no address, the client would send the text to OpenAI.
    if not (url := url or os.environ.get("OPENAI_BASE_URL")):
        raise SummarizerError(
            f"No server was given for the model {model!r}. Give llm_url= or --llm-url, or set "
            "OPENAI_BASE_URL, as in http://localhost:11434/v1."
        )
    # A forked process must not use its parent's connections.
    return _server(model, url, os.environ.get("OPENAI_API_KEY", "").strip(), os.getpid())


def _call(function: Callable[[str], str], prompt: Prompt) -> tuple[str, dict[str, int]]:
    try:
        reply = function(prompt.text)
    except Exception as error:  # the user's own client may raise anything
        cause = _without_secrets(f"{type(error).__name__}: {error}")
        raise LlmError(f"failed with {cause}") from error
    if not isinstance(reply, str):
        raise LlmError(f"gave a {type(reply).__name__}. Make the function return the reply's text.")
    return reply, {}


class Server:
    def __init__(self, model: str, url: str, key: str) -> None:
        try:
            import openai
        except ImportError as error:
            raise missing_extra("A language model by name", "llm", error) from None
        self._model, self._refused = model, 0
        try:
            address = urlsplit(url)
            if address.scheme not in ("http", "https") or not address.hostname or address.port == 0:
                raise ValueError
            self._secrets = url, address.netloc, address.hostname, address.password
            # A redirect would send the text to an address that the user did not give.
            http = openai.DefaultHttpxClient(follow_redirects=False)
            self._client = openai.OpenAI(base_url=url, api_key=key or "none", http_client=http)
        except ValueError:
            raise SummarizerError(
                "The language model's address is not valid. Give one like http://localhost:11434/v1."
            ) from None

    def complete(self, prompt: Prompt) -> tuple[str, dict[str, int]]:
        """The reply, and those of its token counts that the server gives."""
        import openai

        try:
            completion = self._create(prompt)
            choice = completion.choices[0]
            reply, refusal = choice.message.content, choice.message.refusal
        except openai.APIStatusError as error:
            raise LlmError(self._cause(error.status_code, error.body)) from None
        except openai.APITimeoutError:
            raise LlmError("timed out. Lower llm_tokens, or use a faster server.") from None
        except openai.APIError:
            raise LlmError("cannot be reached. Check its address, and that it runs.") from None
        except (AttributeError, IndexError, TypeError, ValueError):
            raise LlmError("sent no chat completion. Check that its address ends in /v1.") from None
        if refusal or choice.finish_reason == "content_filter":
            raise LlmError("refused to answer. Use another model for this text.")
        if choice.finish_reason == "length" and '"sentences"' not in str(reply):
            raise LlmError(CUT_OFF)
        counts = {name: getattr(completion.usage, name, None) for name in TOKEN_COUNTS}
        return str(reply), {name: n for name, n in counts.items() if isinstance(n, int)}

    def _create(self, prompt: Prompt) -> Any:
        """The protocol has no way to ask what a server takes: some refuse a schema, and some models
        a temperature. Later calls start with what worked."""
        import openai

        schema = {"type": "object", "properties": prompt.properties, "additionalProperties": False}
        schema["required"] = list(prompt.properties)
        structured = {"name": "choice", "strict": True, "schema": schema}
        offers: list[dict[str, Any]] = [
            {
                "temperature": 0,
                "response_format": {"type": "json_schema", "json_schema": structured},
            },
            {"temperature": 0},
            {},
        ]
        messages: Any = [{"role": "user", "content": prompt.text}]
        for refused, offer in list(enumerate(offers))[self._refused :]:
            try:
                completion = self._client.chat.completions.create(
                    model=self._model, messages=messages, **offer
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError):
                if not offer:
                    raise
            else:
                self._refused = refused
                return completion

    def _cause(self, status: int, body: Any) -> str:
        if status in (401, 403):  # the server's own message may quote a part of the key
            return f"got HTTP {status} from its server. Check OPENAI_API_KEY."
        message = body.get("message", body) if isinstance(body, dict) else body or "no reason given"
        return (
            f"got HTTP {status} from its server: {_without_secrets(str(message), *self._secrets)}"
        )


@lru_cache(8)
def _server(model: str, url: str, key: str, process: int) -> Server:
    return Server(model, url, key)


def _without_secrets(message: str, *secrets: str | None) -> str:
    variables = (os.environ.get(name, "").strip() for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"))
    for secret in filter(None, (*variables, *secrets)):
        message = message.replace(secret, "…")
    return " ".join(message.split())[:LONGEST_CAUSE]
