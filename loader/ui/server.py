"""The web application, with the guards that every request passes."""

import logging
import secrets
import webbrowser
from datetime import timedelta
from importlib import resources
from pathlib import Path
from urllib.parse import urlsplit

import waitress
from flask import Flask, Response, request
from flask_wtf import CSRFProtect
from werkzeug.exceptions import SecurityError
from werkzeug.middleware.shared_data import SharedDataMiddleware

from loader.base import files, listening, progress, scratch, settings, web
from loader.base.errors import Code, LoaderError
from loader.landing import kinds
from loader.ui import frame, signing_in
from loader.ui import settings as ui_settings
from loader.ui.screens import batches, close, history, imports, look_up, reconcile, set_up, today
from loader.ui.worker import Worker

SCREENS = (today, imports, history, reconcile, set_up, close, batches, look_up)
_COLOURS = resources.files("loader.outputs.report") / "assets/colours.css"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def serve(folder: Path, host: str, port: int, opens_browser: bool) -> None:
    sign_in, place = ui_settings.of(settings.load()).sign_in, f"[{host}]" if ":" in host else host
    if not web.is_loopback(f"http://{place}") and not (sign_in and "https:" in sign_in.address):
        cause = "The workbench listens beyond this computer only if people sign in, over HTTPS."
        advice = "Leave out --host, or set up [ui.sign_in]. See docs/workbench.md."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
    files.make_private(folder)
    with (
        files.writing_in(folder),
        scratch.folder(folder) as work,
        listening.on(host, port) as listener,
        Worker(folder, work) as worker,
    ):
        address = sign_in.address if sign_in else f"http://{place}:{listener.getsockname()[1]}"
        app, link = application(worker, address.rstrip("/"))
        print(f"Open the workbench at {link}", flush=True)
        progress.say(("" if sign_in else "The link works once. ") + "To stop, press Ctrl-C.")
        if opens_browser and not sign_in:
            webbrowser.open(link)
        # Its log would record whatever is in a URL.
        logging.getLogger("waitress").setLevel(logging.CRITICAL)
        waitress.serve(
            app,
            sockets=[listener],
            threads=8,
            ident="",
            url_scheme=urlsplit(address).scheme,
            max_request_body_size=app.config["MAX_CONTENT_LENGTH"],
        )


def application(worker: Worker, address: str) -> tuple[Flask, str]:
    """Returns the application, and the link that opens it."""
    config, place = settings.load(), urlsplit(address)
    inputs = kinds.every().values()
    limits_mb = [kind.size_limit_mb for kind in inputs]
    app = Flask("loader.ui")
    app.config.update(
        # A restart signs everyone out.
        SECRET_KEY=secrets.token_bytes(32),
        # Browsers send a cookie to every port of its host, so each port needs a name of its own.
        SESSION_COOKIE_NAME=f"bridgehead-{place.port or place.scheme}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=place.scheme == "https",
        PERMANENT_SESSION_LIFETIME=timedelta(days=30),
        TRUSTED_HOSTS=[place.netloc],
        MAX_CONTENT_LENGTH=int(max([*limits_mb, *config.imports.size_limits_mb.values()]) * 1.1e6),
        MAX_FORM_MEMORY_SIZE=5_000_000,
        WTF_CSRF_TIME_LIMIT=None,
        COLUMN_NAMES={column for kind in inputs for column in kind.columns},
    )
    app.extensions["worker"] = worker
    # In this order, nothing reads the body of a request from a stranger.
    app.before_request(_check_host)
    link = signing_in.install(app, address, ui_settings.of(config).sign_in)
    CSRFProtect(app)
    frame.install(app)
    for screen in SCREENS:
        app.register_blueprint(screen.routes)
    app.after_request(_add_headers)
    shared = {"/static/colours.css": str(_COLOURS)}
    app.wsgi_app = SharedDataMiddleware(app.wsgi_app, shared, cache=False)  # type: ignore[method-assign]
    return app, link


def _check_host() -> Response | None:
    """Another site can point a name of its own at this address, and so read these pages."""
    if isinstance(request.routing_exception, SecurityError):
        return Response("The workbench is not served under that name.", 400, mimetype="text/plain")
    return None


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    return response
