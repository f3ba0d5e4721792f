"""The service's routes."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from ... import __version__
from ...errors import SummarizerError
from ...readers.streams import TooLarge
from .schemas import Refusal, SummaryAnswer, SummaryRequest
from .workers import Unavailable, Workers

_REFUSALS: dict[int | str, dict[str, Any]] = {
    413: {"description": "The body or its text is past the limit"},
    422: {"description": "A bad request; `detail` names the cause", "model": Refusal},
    503: {"description": "Too many requests are waiting, or a worker died", "model": Refusal},
}


def make_app(workers: Workers, max_body: int) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        workers.stop()  # uvicorn raises SIGTERM again, so no later clean-up would run

    app = FastAPI(title="spacy-summ", version=__version__, lifespan=lifespan, redoc_url=None)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=max_body)
    page = files(__package__).joinpath("service.html").read_text("utf-8")

    @app.post("/summarize", response_model=SummaryAnswer, responses=_REFUSALS)
    async def summarize(body: SummaryRequest) -> Response:
        """One summary of a text or of a collection."""
        try:
            return Response(await workers.summarize(body.task()), media_type="application/json")
        except SummarizerError as error:
            return _refusal(413 if isinstance(error, TooLarge) else 422, str(error))
        except Unavailable as error:
            return _refusal(503, str(error))

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers at once, however busy the workers are."""
        return {"status": "ok", "version": __version__}

    @app.get("/", include_in_schema=False)
    async def index() -> HTMLResponse:
        return HTMLResponse(page)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        # FastAPI's own answer repeats the input, which may be megabytes, or not JSON at all.
        return _refusal(422, "; ".join(map(_cause, error.errors()[:3])))

    @app.exception_handler(400)
    async def unreadable(_: Request, error: Exception) -> Response:
        return _refusal(422, "The body is not JSON in UTF-8, or is nested too deeply.")

    return app


def _cause(error: dict[str, Any]) -> str:
    if error["type"] == "json_invalid":
        return f"The body is not valid JSON: {error['ctx']['error']} at offset {error['loc'][-1]}"
    if len(error["loc"]) == 1:
        return "The body must be a JSON object, sent with Content-Type: application/json"
    return f"{'.'.join(str(part)[:50] for part in error['loc'][1:])}: {error['msg']}"


def _refusal(status: int, detail: str) -> Response:
    return Response(json.dumps({"detail": detail}), status, media_type="application/json")
