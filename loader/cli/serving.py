"""`loader serve` and `ui`."""

from __future__ import annotations

from importlib.util import find_spec
from typing import Annotated

import typer

from loader.base import settings
from loader.base.extras import missing_extra


def serve(
    port: Annotated[int, typer.Option(min=0, max=65_535, help="0 picks a free port.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
) -> None:
    """Receive signed webhooks and uploads. They are kept until `loader run` imports them.

    Example: LOADER_STRIPE_WEBHOOK_SECRET=whsec_... loader serve --port 8000
    """
    if not all(map(find_spec, ("fastapi", "uvicorn", "limits"))):
        raise missing_extra("serve")

    from loader.collect.receiver import server

    server.serve(settings.load(), settings.data_dir(), host, port)


def ui(
    port: Annotated[int, typer.Option(min=0, max=65_535, help="0 picks a free port.")] = 8765,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs [ui.sign_in].")
    ] = "127.0.0.1",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
) -> None:
    """Open the workbench: import, reconcile, close and look things up in a browser.

    Example: loader ui
    """
    if not all(map(find_spec, ("flask", "flask_wtf", "waitress", "authlib", "tomlkit"))):
        raise missing_extra("ui")
    from loader.ui import server

    server.serve(settings.data_dir(), host, port, opens_browser=not no_browser)
