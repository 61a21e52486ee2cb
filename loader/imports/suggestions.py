"""Turns the matches that the last build suggested into rows of the `matches` input."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import Any

import duckdb

from loader.base import progress
from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.imports import jobs
from loader.warehouse import database, organizations


def ranked(connection: database.Connection, organization: str, choice: int) -> list[dict[str, Any]]:
    """The records of each line's suggestion of this rank, and whether it is safe to confirm."""
    query = Path(__file__).with_suffix(".sql").read_text("utf-8")
    return database.rows(connection, query, organization, choice)


def as_decisions(
    settings: Settings, folder: Path, organization: str | None, lines: Collection[str], choice: int
) -> list[dict[str, str]]:
    """One suggestion of each of these lines. If none is named, of each line where that is safe."""
    with jobs.opened(settings, folder) as connection:
        chosen = organizations.chosen(connection, organization)
        try:
            rows = ranked(connection, chosen, choice)
        except (duckdb.CatalogException, duckdb.BinderException):
            raise LoaderError(Code.BUILD_REQUIRED, "The reconciliation is not built.") from None
    suggested = {row["line_key"] for row in rows}
    for number, line in enumerate(lines, start=1):
        if line not in suggested:
            cause = f"Key {number} of those given is not that of a line with suggestion {choice}."
            advice = "Copy line_key from the Suggestions sheet of `loader export reconciliation`."
            raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
    taken = set(lines) or {row["line_key"] for row in rows if row["is_safe"]}
    if not lines and (left := len(suggested - taken)):
        progress.say(
            f"Lines left for you to decide one by one: {left:,}. Their amounts differ, another "
            "line has the same suggestion, or there is a decision already."
        )
    return [
        {"line_key": row["line_key"], "action": "match", "record_key": row["record_key"]}
        for row in rows
        if row["line_key"] in taken
    ]
