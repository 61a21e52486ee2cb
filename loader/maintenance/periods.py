"""Records which months are closed. The journal decides what that means for a late change."""

from __future__ import annotations

from datetime import date, timedelta
from typing import Any

from loader.base import dbt_sql
from loader.base.errors import Code, LoaderError
from loader.base.months import days_of
from loader.dbt_runner import builds
from loader.maintenance import freezing
from loader.warehouse import audit, database, organizations
from loader.warehouse.database import Connection


def standing(connection: Connection) -> list[dict[str, Any]]:
    """Each organization's last closed day, and the day of its cursor in the last build."""
    builds.passed_for_accounting(connection)
    return database.rows(
        connection,
        f"""
        select organization_id, closed_through, as_of_date
        from bi.dim_organizations
        left join (from {dbt_sql.model("int_open_periods")} where load_id is null)
            using (organization_id)
        order by organization_id
        """,
    )


def close(connection: Connection, organization: str | None, month: str, reason: str | None) -> str:
    """Close a month, and every month before it. Returns the organization."""
    (first, last), found = days_of(month), _organization(connection, organization)
    if builds.passed_for_accounting(connection).passed_load_id != _last_load(connection):
        cause = "Rows have been loaded since the last build, and some may belong in this month."
        raise LoaderError(Code.BUILD_REQUIRED, cause)
    if last >= found["as_of_date"]:
        cause = f"{first:%Y-%m} is not over: the cursor is on {found['as_of_date']}."
        advice = "Close it after the package for its last day has been loaded and built."
        raise LoaderError(Code.PERIOD_INVALID, cause, advice=advice)
    unmapped = "from finance.export_blockers where organization_id = ? and problem like 'unmapped%'"
    if words := database.rows(connection, unmapped, found["organization_id"]):
        listed = ", ".join(sorted({f"{row['found_value']} ({row['seed']})" for row in words}))
        cause = f"Mapping these values after the close would change the month: {listed[:500]}."
        raise LoaderError(Code.PERIOD_INVALID, cause, advice="Add them to the seeds, and build.")
    if not found["closed_through"] or found["closed_through"] < last:
        _record(connection, found["organization_id"], last, "period_close", reason)
    return str(found["organization_id"])


def reopen(connection: Connection, organization: str | None, month: str, reason: str) -> str:
    """Reopen a month, and every month after it. Returns the organization."""
    (first, _), found = days_of(month), _organization(connection, organization)
    if not found["closed_through"] or found["closed_through"] < first:
        raise LoaderError(Code.PERIOD_INVALID, f"{first:%Y-%m} is not closed.")
    _record(connection, found["organization_id"], first - timedelta(1), "period_reopen", reason)
    return str(found["organization_id"])


def _organization(connection: Connection, wanted: str | None) -> dict[str, Any]:
    known = {row["organization_id"]: row for row in standing(connection)}
    if (organization := organizations.chosen(connection, wanted)) not in known:
        raise LoaderError(Code.BUILD_REQUIRED, "The organization has not been built yet.")
    return known[organization]


def _last_load(connection: Connection) -> int:
    return int(connection.execute("select max(load_id) from ops.loads").fetchall()[0][0])


def _record(
    connection: Connection, organization_id: str, through: date, action: str, reason: str | None
) -> None:
    with database.transaction(connection):
        connection.execute(
            "insert into ops.period_closes "
            "select coalesce(max(close_id), 0) + 1, ?, ?, ? from ops.period_closes",
            [organization_id, through, _last_load(connection)],
        )
        if action == "period_close":
            freezing.freeze(
                connection, database.next_number(connection, "close_id", "ops.period_closes") - 1
            )
        audit.record(connection, action, organization_id, closed_through=through, reason=reason)
