"""What dbt's hooks recorded of its last build. See macros/builds/."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import dataclass, field

import duckdb

from loader.base.errors import Code, LoaderError
from loader.warehouse import database


@dataclass(frozen=True)
class Build:
    is_publishable: bool = False
    has_failed: bool = False
    passed_load_id: int = 0
    # Each model, snapshot and seed as `schema.name`, with what it reads.
    relations: dict[str, list[str]] = field(default_factory=dict)
    personal_columns: frozenset[str] = frozenset()


def last(connection: database.Connection) -> Build:
    try:
        [row] = database.rows(connection, "select * from dbt_state.builds")
    except duckdb.CatalogException:
        return Build()
    row["relations"] = json.loads(row["relations"])
    row["personal_columns"] = frozenset(row["personal_columns"].split(","))
    return Build(**row)


def is_behind(connection: database.Connection, build: Build) -> bool:
    later = "from ops.loads where load_id > ? limit 1"
    return bool(database.rows(connection, later, build.passed_load_id))


def passed_for_accounting(connection: database.Connection) -> Build:
    """The last build, if all of Bridgehead's models are built and tested. The user's may not be."""
    build = last(connection)
    if not build.is_publishable:
        state = "failed" if build.has_failed else "was partial, interrupted or never run"
        raise LoaderError(Code.BUILD_REQUIRED, f"The last build {state}.")
    return build


def passed(connection: database.Connection) -> Build:
    """The last build, if the user's own models are up to date and tested too."""
    build = passed_for_accounting(connection)
    query = "select name from dbt_state.nodes where is_due and not is_ours order by name"
    due = []
    with suppress(duckdb.CatalogException):  # Earlier releases did not record each node.
        due = [row["name"] for row in database.rows(connection, query)]
    if due:
        listed = ", ".join(due[:5]) + (f" and {len(due) - 5} more" if due[5:] else "")
        state = "failed" if build.has_failed else "was partial"
        cause = f"The last build {state}. These have yet to be built or to pass: {listed}."
        raise LoaderError(Code.BUILD_REQUIRED, cause)
    return build
