"""The HTTP server. It never opens the warehouse."""

import logging
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from loader.base import files, listening, progress
from loader.base.errors import Code, Exit, LoaderError
from loader.base.failures import as_error
from loader.base.settings import Settings
from loader.collect.receiver import uploads, webhooks
from loader.collect.receiver.guards import HttpRefusal, RateLimits
from loader.collect.receiver.store import MessageStore


def serve(settings: Settings, folder: Path, host: str, port: int) -> None:
    with (
        files.writing_in(folder),
        closing(MessageStore(folder, "webhooks")) as messages,
        closing(MessageStore(folder, "uploads")) as uploaded,
    ):
        app = application(settings, folder, messages, uploaded)
        with listening.on(host, port) as listener:
            place = f"[{host}]" if ":" in host else host
            progress.say(f"Listening on http://{place}:{listener.getsockname()[1]}")
            progress.say(f"Endpoints: {', '.join(app.openapi()['paths'])}, /openapi.json")
            # No access log: it would record whatever a sender puts in a URL.
            config = uvicorn.Config(
                app,
                access_log=False,
                log_level="error",
                server_header=False,
                ws="none",
                timeout_graceful_shutdown=10,
            )
            # No tracebacks either. `refuse` has already logged what failed.
            logging.getLogger("uvicorn.error").addFilter(lambda record: not record.exc_info)
            uvicorn.Server(config).run([listener])


def application(
    settings: Settings, folder: Path, messages: MessageStore, uploaded: MessageStore
) -> FastAPI:
    # FastAPI's own pages of documentation load their scripts from another site.
    app = FastAPI(
        title="Bridgehead",
        version=version("bridgehead"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    rates = RateLimits()
    app.include_router(webhooks.router(settings.receiver, folder, messages, rates))
    app.include_router(uploads.router(settings, folder, uploaded, rates))

    @app.get("/health")
    async def health() -> dict[str, bool]:
        messages.check()
        return {"ok": True}

    async def refuse(request: Request, problem: Exception) -> Response:
        refusal = _refusal(problem)
        if route := request.scope.get("route"):
            rates.log(route.path, refusal.status, refusal.cause)
        return refusal.response()

    known = (HttpRefusal, LoaderError, RequestValidationError, HTTPException, ClientDisconnect)
    for kind in (*known, Exception):
        app.add_exception_handler(kind, refuse)
    return app


def _refusal(problem: Exception) -> HttpRefusal:
    if isinstance(problem, HttpRefusal):
        return problem
    if isinstance(problem, HTTPException):
        return HttpRefusal(problem.status_code, problem.detail)
    if isinstance(problem, ClientDisconnect):
        return HttpRefusal(400, "The body was cut short.")
    if isinstance(problem, RequestValidationError):
        names = sorted({str(each["loc"][1]) for each in problem.errors()})
        return HttpRefusal(422, f"Missing or malformed: {', '.join(names)}. See /openapi.json.")
    error = as_error(problem)
    cause = f"{error.code.name}: {error.cause}"
    if error.status is Exit.RETRY:
        return HttpRefusal(503, cause, {"Retry-After": "60"})
    if error.code is Code.INTERNAL_ERROR:
        return HttpRefusal(500, cause)
    return HttpRefusal(422, f"{cause} {error.advice}")
