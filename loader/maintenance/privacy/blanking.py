"""Nulls the details of chosen customers in every table. The old bytes stay until `wipe`."""

import duckdb

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.landing.customer_tables import Table
from loader.warehouse.database import Connection

CHOSEN = "temp.chosen_customers"
_EXPORTED = f"""
    from ops.export_rows as held where exists (
        from {CHOSEN} as chosen
        where chosen.organization_id = held.organization_id
            and chosen.customer_id = held.customer_id
    )
"""


def choose(connection: Connection, query: str, *parameters: object) -> int:
    """Choose the customers for `blank`, by a query of organization_id, customer_id."""
    [(chosen,)] = connection.execute(
        f"create or replace temp table {CHOSEN} as {query}", parameters
    ).fetchall()
    return int(chosen)


def blank(connection: Connection, among: list[Table]) -> dict[str, int]:
    # Screening matches are not counted: the audit log would show that the customer had one.
    for table in (t for t in among if t.is_screening):
        connection.execute(f"delete from {table.held} where {_is_due(table)}")
    return _per_table(connection, {t.label: _blanking(t) for t in among if t.personal})


def delete_exported(connection: Connection) -> dict[str, int]:
    """An export batch's rows are stored as formatted text, so they are deleted, not blanked."""
    connection.execute(
        f"""
        insert into ops.contacts_to_blank
        select target, organization_id, customer_id
        from (select batch_id, customer_id {_EXPORTED}) join ops.export_batches using (batch_id)
        where contents ->> 'is_delivery' = 'true'
        except from ops.contacts_to_blank
        """
    )
    return _per_table(connection, {"ops.export_rows": f"delete {_EXPORTED}"})


def _blanking(table: Table) -> str:
    nulls = ", ".join(f"{sql.name(name)} = null" for name in table.personal)
    return f"update {table.held} set {nulls} where {_is_due(table)}"


def _is_due(table: Table) -> str:
    return f"{table.has_details} and {table.belongs_to(CHOSEN)}"


def _per_table(connection: Connection, statements: dict[str, str]) -> dict[str, int]:
    counts = {}
    for label, statement in statements.items():
        try:
            [(counts[label],)] = connection.execute(statement).fetchall()
        except duckdb.ConstraintException:
            cause = "A constraint forbids emptying a personal column."
            advice = "Remove the constraint, or drop the table, then run it again."
            raise LoaderError(Code.USAGE_INVALID, cause, advice=advice, table=label) from None
    return {label: rows for label, rows in counts.items() if rows}
