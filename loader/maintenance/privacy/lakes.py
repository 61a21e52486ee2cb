"""Carries erasure and retention to the lakes that this warehouse has exported to."""

from __future__ import annotations

from pathlib import Path

from loader.base.errors import LoaderError
from loader.base.failures import as_error
from loader.base.settings import Http
from loader.warehouse import blankings
from loader.warehouse.database import Connection


def follow(connection: Connection, folder: Path, http: Http) -> list[LoaderError]:
    """Export to each lake that is behind on a blanking. Returns why any still is."""
    blanked, failures = blankings.latest(connection), []
    for location, had in blankings.lakes(connection).items():
        if not blanked or had == blanked:
            continue
        from loader.outputs.lake import export

        try:
            export.ship(connection, folder, location, http, must_exist=True)
        except (LoaderError, OSError) as problem:
            error = as_error(problem)
            cause = f"Details are blanked here, but a lake still holds them. {error.cause}"
            advice = "Mend that, then `loader export lake` it. If it is deleted, add --forget."
            failures.append(
                LoaderError(error.code, cause, advice=advice, status=error.status, lake=location)
            )
    return failures
