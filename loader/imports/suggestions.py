"""Turns the matches that the last build suggested into rows of the `matches` input."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

import duckdb

from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.imports import jobs
from loader.warehouse import database, organizations

# A decision that was imported since the build stands. Confirming the line would replace it.
_SUGGESTED = """
    select line_key, 'match' as action, record_key
    from finance.reconciliation_suggestions
    where organization_id = ? and line_key not in (
        select line_key from inputs.matches where _reversed_load_id is null
    )
    order by line_key, record_key
"""


def as_decisions(
    settings: Settings, folder: Path, organization: str | None, lines: Collection[str]
) -> list[dict[str, str]]:
    """The suggestions for these lines, or all of them if none is named."""
    with jobs.opened(settings, folder) as connection:
        chosen = organizations.chosen(connection, organization)
        try:
            rows = database.rows(connection, _SUGGESTED, chosen)
        except duckdb.CatalogException:
            raise LoaderError(Code.BUILD_REQUIRED, "The reconciliation is not built.") from None
    suggested = {row["line_key"] for row in rows}
    for number, line in enumerate(lines, start=1):
        if line not in suggested:
            cause = f"Key {number} of those given is not that of a line with a suggestion."
            advice = "Copy line_key from the Suggestions sheet of `loader export reconciliation`."
            raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
    return [row for row in rows if not lines or row["line_key"] in lines]
