"""`loader report`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from loader.cli.common import AsJson, print_json


def report(
    period: Annotated[
        str | None,
        typer.Option(
            metavar="WHEN",
            help="A year, a month or a span, such as 2026, 2026-08 or 2026-05-15..2026-09. "
            "[default: the last 12 months]",
        ),
    ] = None,
    offering: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only this offering, by name or ID. Can be repeated."),
    ] = None,
    organization: Annotated[
        str | None, typer.Option(metavar="ORG", help="Only this organization, by ID or name.")
    ] = None,
    personal_data: Annotated[
        bool, typer.Option("--personal-data", help="Name the customers, and show the lines' text.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH",
            help="An .html file or a folder. [default: report.html in the data folder]",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write sales, booking pace, debts and open bank lines as one HTML page that works offline.

    Example: loader report --period 2026-08 --output shared/august.html
    """
    from loader.base import settings
    from loader.nightly import troubles
    from loader.outputs.report import page, request

    config, folder = settings.load(), settings.data_dir()
    days = request.days_of(period) if period is not None else None
    wanted = request.ReportRequest(days, tuple(offering or ()), organization, personal_data)
    written = page.write(config, folder, wanted, troubles.found(config, folder), output)
    if as_json:
        print_json({"ok": True, **asdict(written)})
    else:
        print(written.path)
