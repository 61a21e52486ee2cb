"""The `raw` table of each input: the cells as sent, beside their values in one standard form."""

from collections.abc import Iterable

from loader.base import sql
from loader.landing.kinds import Kind
from loader.warehouse import database
from loader.warehouse.database import Connection

PROVENANCE = {
    "_run_id": "integer",
    "_row": "integer",
    "_line": "integer",
    "_is_accepted": "boolean",
    "_cells": "varchar[]",
}


def prepare(connection: Connection, kinds: Iterable[Kind]) -> None:
    """Add the tables and columns that are declared and not there yet. Nothing is ever removed."""
    present = dict(
        connection.execute(
            "select 'raw.' || table_name, list(column_name) from duckdb_columns() "
            "where database_name = current_database() and schema_name = 'raw' group by 1"
        ).fetchall()
    )
    provenance = ", ".join(f"{name} {type_}" for name, type_ in PROVENANCE.items())
    statements = []
    for kind in kinds:
        for part, columns in kind.tables.items():
            table = kind.raw_table(part)
            due = [f"{sql.name(c)} varchar" for c in columns if c not in present.get(table, [])]
            if table in present:
                statements += [f"alter table {table} add column {column}" for column in due]
            else:
                statements.append(f"create table {table} ({', '.join(due)}, {provenance})")
    if statements:
        with database.transaction(connection):
            connection.execute(";".join(statements))


def empty(connection: Connection) -> set[str]:
    """The names of the tables that nothing was ever imported into. `prepare` makes them again."""
    found = connection.execute(
        """
        select table_name from duckdb_columns()
        where database_name = current_database() and schema_name = 'raw'
            and starts_with(table_name, 'import_') and column_name = '_run_id'
        """
    ).fetchall()
    probes = [
        f"select {sql.text(name)} where not exists (from raw.{sql.name(name)})" for (name,) in found
    ]
    if not probes:
        return set()
    return {name for (name,) in connection.execute(" union all ".join(probes)).fetchall()}
