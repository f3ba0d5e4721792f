"""Every error as JSON that names its cause."""

import asyncio
import json
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...errors import LlmError, SummarizerError
from ...readers.columns import NoColumn
from ...readers.streams import MAX_DEPTH, TooLarge
from ..workers import Fault, one_line
from .schemas import Refusal

STATUSES: dict[type[Exception], int] = {
    TooLarge: 413,
    Fault: 500,
    LlmError: 502,
    SummarizerError: 422,
    ClientDisconnect: 499,  # nobody reads it
}
DOCUMENTED: dict[int | str, dict[str, Any]] = {
    status: {"description": description, "model": Refusal}
    for status, description in {
        413: "The body or its text is past the limit",
        422: "A bad request",
        500: "A component of the pipeline failed, or the service itself",
        502: "The language model gave no usable answer",
        503: "The workers are too busy, cannot load or have died; or the service is stopping",
        504: "The work took longer than the service's --timeout, and was ended",
    }.items()
}


def add_refusals(app: FastAPI, max_body: int, max_chars: int) -> None:
    async def known(_: Request, error: Exception) -> Response:
        status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
        fields = {"columns": error.columns} if isinstance(error, NoColumn) else {}
        return refusal(status, str(error), **fields)

    for kind in STATUSES:
        app.add_exception_handler(kind, known)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        # FastAPI's own answer repeats the input, which may be megabytes, or not JSON at all.
        return refusal(422, "; ".join(map(_cause, error.errors()[:3])))

    @app.exception_handler(400)
    async def unreadable(_: Request, error: Exception) -> Response:
        return refusal(
            422,
            f"The body is not JSON in UTF-8, is nested deeper than the limit of {MAX_DEPTH} "
            "levels, or has a number of thousands of digits.",
        )

    @app.exception_handler(Exception)
    async def unforeseen(_: Request, error: Exception) -> Response:
        return refusal(500, one_line(error))

    too_long = (
        f"The body is past the limit of {max_body:,} bytes (--max-body), and a text may have "
        f"{max_chars:,} characters (--max-chars). Send less at a time."
    )
    app.add_middleware(_Limits, max_body=max_body, too_long=too_long)


def refusal(status: int, detail: str, **fields: Any) -> Response:
    return Response(json.dumps({"detail": detail, **fields}), status, media_type="application/json")


def _cause(error: dict[str, Any]) -> str:
    if error["type"] == "json_invalid":
        return f"The body is not valid JSON: {error['ctx']['error']} at offset {error['loc'][-1]}"
    if len(error["loc"]) == 1:
        return "The body must be a JSON object, sent with Content-Type: application/json"
    name = ".".join(str(part)[:50] for part in error["loc"][1:])
    if error["type"].startswith(("greater_than", "less_than")):
        return error["msg"].replace("Input should", f"{name} must")
    return f"{name}: {error['msg']}"


class _Limits:
    """Stops reading a body at its limit, and answers a request that a shutdown cuts short."""

    def __init__(self, app: ASGIApp, max_body: int, too_long: str) -> None:
        self._app, self._max_body, self._too_long = app, max_body, too_long

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        declared, read = int(Headers(scope=scope).get("content-length", 0)), 0
        is_answered = False

        async def receive_within_limit() -> Message:
            nonlocal read
            if declared <= self._max_body:
                message = await receive()
                read += len(message.get("body", b""))
                if read <= self._max_body:
                    return message
            raise HTTPException(413, self._too_long)

        async def send_and_note(message: Message) -> None:
            nonlocal is_answered
            is_answered = True
            await send(message)

        try:
            await self._app(scope, receive_within_limit, send_and_note)
        except asyncio.CancelledError:  # uvicorn would answer 500, in plain text
            if not is_answered:
                await refusal(503, "The service is stopping. Try again.")(scope, receive, send)
