"""Stores the journal lines of closed months, so that nothing can change them later."""

from __future__ import annotations

from loader.base import dbt_sql
from loader.warehouse import database
from loader.warehouse.database import Connection


def freeze(connection: Connection, close_id: int) -> None:
    """Store the lines up to this close's last day that no earlier close holds.

    The journal must be up to date, and the caller must have begun a transaction.
    """
    connection.execute(
        f"""
        insert into ops.frozen_lines by name
        select closes.close_id, lines.* rename (_load_id as load_id)
        from finance.journal_lines as lines
        inner join ops.period_closes as closes using (organization_id)
        left join (
            select organization_id, max(frozen_through) as frozen_through
            from {dbt_sql.model("int_frozen_closes")} group by organization_id
        ) using (organization_id)
        where closes.close_id = ? and lines.posting_date <= closes.closed_through
            and coalesce(lines.posting_date > frozen_through, true)
        """,
        [close_id],
    )
    connection.execute(
        "insert into ops.frozen_closes select close_id, organization_id from ops.period_closes "
        "where close_id = ?",
        [close_id],
    )


def freeze_restored_closes(connection: Connection, built_load_id: int) -> None:
    """A backup in format 1 or 2 has closes and no journal. Freeze them once it has been built."""
    unfrozen = connection.execute(
        """
        select max(close_id) from ops.period_closes
        anti join ops.frozen_closes using (organization_id)
        group by organization_id having max(after_load_id) <= ?
        """,
        [built_load_id],
    ).fetchall()
    with database.transaction(connection):
        for (close_id,) in unfrozen:
            freeze(connection, close_id)
