"""Reads the package log: every attempt to load a package, and when it was published."""

from __future__ import annotations

from typing import Any

from loader.warehouse import database

_ATTEMPTS = """
    select
        attempts.*,
        (
            select min(published_at) from ops.publications
            where publications.load_id >= attempts.load_id
        ) as published_at
    from ops.attempts
    where
        source_name = coalesce($1, source_name)
        and ($2 is null or package_id = $2)
        and (processing_result != 'nothing_new' or warnings is not null)
    order by attempt_id desc
    limit $3
"""


def attempts(
    connection: database.Connection, name: str | None, package_id: str | None, limit: int
) -> list[dict[str, Any]]:
    """The latest attempts, oldest first."""
    if not database.format_version(connection):
        return []
    return database.rows(connection, _ATTEMPTS, name, package_id, limit)[::-1]
