"""Closes and reopens months. The journal decides what that means for a late change."""

from datetime import date, timedelta
from typing import Any

import msgspec

from loader.base import dbt_sql
from loader.base.errors import Code, LoaderError
from loader.base.progress import counted
from loader.maintenance.periods import building, findings, packs, sheets
from loader.maintenance.periods.findings import Finding
from loader.maintenance.periods.month import HISTORY, Month, named
from loader.warehouse import audit, database, freezing
from loader.warehouse.database import Connection


def standing(connection: Connection) -> list[dict[str, Any]]:
    """Each organization's last closed day, the day of its cursor, and its closes and reopenings."""
    return database.rows(
        connection,
        f"""
        with cursors as (
            select organization_id, max(cursor_date) as as_of_date
            from {dbt_sql.model("int_loads")} group by organization_id
        )
        select organization_id, max_by(closed_through, close_id) as closed_through, as_of_date,
            coalesce(
                list(struct_pack(close_id, closed_through, is_reopening) order by close_id)
                filter (close_id is not null), []
            ) as closes
        from cursors left join {HISTORY} using (organization_id)
        group by organization_id, as_of_date order by organization_id
        """,
    )


def next_month(books: dict[str, Any]) -> date | None:
    """For a row of `standing`: the month after the last close, or else the last that is over."""
    last_over = (books["as_of_date"].replace(day=1) - timedelta(1)).replace(day=1)
    first: date = books["closed_through"] + timedelta(1) if books["closed_through"] else last_over
    return first if first <= last_over else None


def close(
    connection: Connection,
    month: Month,
    found: list[Finding],
    accept: str | None,
    reason: str | None,
) -> int:
    """Freeze an open month and all before it, and store its pack. Returns the close's ID."""
    problems = [finding for finding in found if finding.stops_the_close]
    _refuse_blockers(month, found)
    if problems and not accept:
        cause = f"{month} is not closed, because of {counted(len(problems), 'problem')}."
        advice = "Put that right, or close it with --accept REASON. The pack then lists each one."
        raise LoaderError(Code.PERIOD_INVALID, cause, advice=advice)
    with database.transaction(connection):
        close_id = database.next_number(connection, "close_id", "ops.period_closes")
        # These two read the marts while they still show the month as open.
        signature = sheets.Signature.now(close_id, reason, accept)
        packs.store(connection, month, close_id, sheets.of(connection, month, signature, found))
        connection.execute(
            """
            insert into ops.closed_balances by name
            select ? as close_id, balances.* from finance.trial_balance as balances
            join finance.periods using (organization_id, posting_month)
            where organization_id = ? and posting_month <= ? and periods.close_id is null
            """,
            [close_id, month.organization_id, month.first],
        )
        _record(connection, month, close_id, month.last)
        freezing.freeze(connection, close_id)
        audit.record(
            connection,
            "period_close",
            month.organization_id,
            closed_through=month.last,
            close_id=close_id,
            reason=reason,
            accept_reason=accept,
            accepted=msgspec.to_builtins(problems),
        )
    return close_id


def require_closed(month: Month) -> None:
    if not month.close_id:
        raise LoaderError(Code.PERIOD_INVALID, f"{month} is not closed.")


def reopen(connection: Connection, month: Month, reason: str) -> None:
    """Reopen a month, and every month after it."""
    require_closed(month)
    # A close of release 0.2.0 has no stored pack, and none can be made once it is reopened.
    for (day,) in connection.execute(
        "select distinct closed_through from ops.period_closes "
        "where organization_id = ? and closed_through >= ?",
        [month.organization_id, month.last],
    ).fetchall():
        if (closed := named(connection, month.organization_id, f"{day:%Y-%m}")).close_id:
            packs.store_if_missing(connection, closed, closed.close_id)
    through = month.first - timedelta(1)
    with database.transaction(connection):
        close_id = database.next_number(connection, "close_id", "ops.period_closes")
        _record(connection, month, close_id, through)
        details = {"closed_through": through, "close_id": close_id, "reason": reason}
        audit.record(connection, "period_reopen", month.organization_id, **details)


def _refuse_blockers(month: Month, found: list[Finding]) -> None:
    if blockers := [finding for finding in found if finding.severity == "blocker"]:
        causes = dict.fromkeys(f"{finding.subject}: {finding.finding}" for finding in blockers)
        cause = f"{month} cannot be closed, even with --accept. {' '.join(causes)}"
        steps = dict.fromkeys(f.advice or "" for f in blockers if f.check_name != "no_account")
        if lines := findings.accounts_to_add(found):
            steps[f"Add these lines to seeds/accounts.csv: {' and '.join(lines)}"] = None
        raise LoaderError(Code.PERIOD_INVALID, cause[:2000], advice=" ".join(steps))


def _record(connection: Connection, month: Month, close_id: int, through: date) -> None:
    row = {
        "close_id": close_id,
        "organization_id": month.organization_id,
        "closed_through": through,
        "after_load_id": building.last_load(connection),
    }
    database.insert(connection, "ops.period_closes", row)
