"""Works out which organization a command applies to."""

from __future__ import annotations

from loader.base.errors import Code, LoaderError
from loader.warehouse.database import Connection


def known(connection: Connection) -> list[str]:
    found = connection.execute("select distinct organization_id from ops.packages order by 1")
    return [organization for (organization,) in found.fetchall()]


def chosen(connection: Connection, wanted: str | None, is_setting: bool = False) -> str:
    """The one that was named, or the only one. `is_setting` says that loader.toml names it."""
    among = known(connection)
    if wanted in among or (wanted is None and len(among) == 1):
        return wanted or among[0]
    if not among:
        cause = "The warehouse has no organization yet."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="Run `loader pull` first.")
    how = "Set `organization` to" if is_setting else "Pass --organization with"
    advice = f"{how} one of: {', '.join(among)}."
    cause = f"The warehouse has {'no such organization' if wanted else 'several organizations'}."
    raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
