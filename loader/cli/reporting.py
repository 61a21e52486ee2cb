"""`loader report`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from loader.cli.common import AsJson, print_json


def report(
    output: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH",
            help="An .html file or a folder. [default: report.html in the data folder]",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write sales, booking pace and pipeline health as one HTML page that works offline.

    Example: loader report --output shared/bookings.html
    """
    from loader.base import settings
    from loader.outputs.report import page

    written = page.write(settings.load(), settings.data_dir(), output)
    if as_json:
        print_json({"ok": True, **asdict(written)})
    else:
        print(written.path)
