"""Applies erasure and retention to the lakes that this warehouse has exported to."""

from pathlib import Path

from loader.base.errors import LoaderError
from loader.base.failures import as_error
from loader.base.settings import Http
from loader.warehouse import blankings, known_lakes
from loader.warehouse.database import Connection


def follow(connection: Connection, folder: Path, http: Http) -> list[LoaderError]:
    """Export to each lake that lacks the latest blanking. Returns the exports' errors."""
    blanked, failures = blankings.latest(connection), []
    for location, had in known_lakes.of(connection).items():
        if not blanked or had == blanked:
            continue
        from loader.outputs.lake import export

        try:
            export.ship(connection, folder, location, http, must_exist=True)
        except (LoaderError, OSError) as problem:
            error = as_error(problem)
            cause = (
                f"Personal details were removed here, but a lake still holds them. {error.cause}"
            )
            advice = "Fix that, then run `loader export lake`. For a deleted lake, add --forget."
            failures.append(
                LoaderError(error.code, cause, advice=advice, status=error.status, lake=location)
            )
    return failures
