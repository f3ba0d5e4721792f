"""The service's routes."""

import asyncio
import json
from html import escape
from string import Template
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from fastapi.responses import HTMLResponse
from fastapi_offline import FastAPIOffline
from starlette.requests import ClientDisconnect

from ... import __version__
from ...papers import describe_pdf
from ...readers.formats import SUFFIXES, Reading
from ...readers.rows import check_depth
from ...readers.streams import too_large
from ...readers.tasks import task_size
from ...render.html import asset
from .jobs import Upload
from .pool import Pool
from .refusals import DOCUMENTED, add_refusals
from .schemas import MAX_DOCUMENTS, FileAnswer, SummaryAnswer, SummaryRequest

_PAGE_PARTS = (".html", ".css", ".js", "-files.js")
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


def make_app(pool: Pool, max_chars: int, max_body: int) -> FastAPI:
    app = FastAPIOffline(
        title="spacy-summ", version=__version__, lifespan=lambda _: pool.running(), redoc_url=None
    )
    add_refusals(app, max_body, max_chars)
    page = _page({**pool.description._asdict(), "max_body": max_body, "max_chars": max_chars})

    async def answer(request: Request, job: Any) -> Response:
        """The job's result, unless the client leaves first."""
        # The body has been read, so the only message that can still come is that it has left.
        work, left = asyncio.create_task(pool.do(job)), asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([work, left], return_when=asyncio.FIRST_COMPLETED)
            if not work.done():
                raise ClientDisconnect
            return Response(work.result(), media_type="application/json")
        finally:
            work.cancel()
            left.cancel()

    @app.post("/summarize", response_model=SummaryAnswer, responses=DOCUMENTED)
    async def summarize(
        body: SummaryRequest,
        request: Request,
        html: Annotated[bool, Query(description="Add the summary above its sources")] = False,
    ) -> Response:
        """One summary of a text or of a collection."""
        check_depth(await request.json(), "The body")
        task = {**body.task(), "html": html}
        if task_size(task) > max_chars:
            raise too_large("The text", max_chars)
        return await answer(request, task)

    @app.post(
        "/read",
        response_model=FileAnswer,
        responses=DOCUMENTED,
        openapi_extra={"requestBody": {"required": True, "content": _FILE}},
    )
    async def read(
        request: Request,
        name: Annotated[str, Query(max_length=255, description="Its suffix gives the format")],
        encoding: Annotated[str | None, Query(max_length=40)] = None,
        text_column: Annotated[str, Query(max_length=255)] = "text",
    ) -> Response:
        """The documents in a file, which is the body, as the commands read them."""
        options = Reading(
            text_column=text_column,
            max_chars=max_chars,
            encoding=encoding,
            describe_pdf=describe_pdf,
        )
        return await answer(request, Upload(name, await request.body(), options))

    @app.get("/health", responses={503: DOCUMENTED[503]})
    async def health() -> dict[str, str]:
        """Answers at once, however busy the workers are. Fails while none can load."""
        pool.check_health()
        return {"status": "ok", "version": __version__}

    @app.get("/", include_in_schema=False)
    async def index() -> HTMLResponse:
        return HTMLResponse(page)

    app.openapi_schema = app.openapi()
    fields = app.openapi_schema["components"]["schemas"]["SummaryRequest"]["properties"]
    fields["method"]["anyOf"][0]["enum"] = pool.description.methods
    fields["solver"]["anyOf"][0]["enum"] = pool.description.solvers
    return app


def _page(settings: dict[str, Any]) -> str:
    """One file, so that it works under any path of a proxy."""
    suffixes = [suffix for of_format in SUFFIXES.values() for suffix in of_format if suffix]
    settings = {**settings, "max_documents": MAX_DOCUMENTS, "suffixes": suffixes}
    page, style, *scripts = (asset(f"runtime/service/service{part}") for part in _PAGE_PARTS)
    return Template(page).substitute(
        settings=escape(json.dumps(settings)),
        formats=", ".join(of_format[0] for of_format in SUFFIXES.values()),
        style=style + asset("render/summary.css"),
        script="\n".join([*scripts, asset("render/summary.js")]),
    )
