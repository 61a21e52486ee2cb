"""Carries erasure and retention to the lakes that this warehouse has exported to."""

from __future__ import annotations

from pathlib import Path

from loader.errors import LoaderError
from loader.failures import as_error
from loader.privacy import wipe
from loader.settings import Http
from loader.warehouse.database import Connection


def known(connection: Connection) -> dict[str, str | None]:
    """Each lake's location, with the last blanking that it has had."""
    found = connection.execute(
        """
        select details ->> 'location', arg_max_null(details ->> 'blanked', occurred_at)
        from ops.audit where action in ('lake', 'lake_forget')
        group by 1 having arg_max(action, occurred_at) = 'lake' order by 1
        """
    ).fetchall()
    return dict(found)


def follow(connection: Connection, folder: Path, http: Http) -> list[LoaderError]:
    """Export to each lake that is behind on a blanking. Returns why any still is."""
    blanked, failures = wipe.last_blanking(connection), []
    for location, had in known(connection).items():
        if not blanked or had == blanked:
            continue
        from loader.exports.lake import export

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
