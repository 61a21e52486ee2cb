"""Moves a table's changed rows: DuckDB writes them as CSV, and the server's COPY reads that."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from psycopg.sql import Literal

from loader.base import sql
from loader.outputs.publishing.contents import PublishedTable
from loader.outputs.publishing.postgres import changes, column_types
from loader.outputs.publishing.postgres.schemas import Database
from loader.warehouse.database import Connection

_BLOCK_BYTES = 1 << 20


@dataclass(frozen=True)
class Delivery:
    table: PublishedTable
    change: changes.Change
    csv: Path
    row_count: int


def write(file: Connection, table: PublishedTable, change: changes.Change, csv: Path) -> Delivery:
    values = ", ".join(map(column_types.as_sent, table.columns))
    # Unquoted and alone on its line, the text `\.` would end the data.
    quoting = ", force_quote *" if len(table.columns) == 1 else ""
    [(count,)] = file.execute(
        f"copy (select {values} from {change.rows}) to {sql.text(str(csv))} "
        f"(format csv, header false, new_line '\\n'{quoting})"
    ).fetchall()
    return Delivery(table, change, csv, count)


def delete(target: Database, delivery: Delivery) -> None:
    """TRUNCATE would be quicker, but a reader in mid-transaction would then see no rows."""
    statement = f"delete from {target.relation(delivery.table.name)}"
    if (groups := delivery.change.groups) is None:
        target.server.execute(statement)
    elif groups and (column := changes.group_column(delivery.table)):
        name, values = sql.name(column.name), Literal(groups).as_string()
        statement += f" where {name} = any({values}::{column_types.of(column)}[])"
        target.server.execute(statement + (f" or {name} is null" if None in groups else ""))


def insert(target: Database, delivery: Delivery, is_new: bool) -> None:
    """A new table's rows are frozen at once, which saves the server from rewriting them later."""
    if delivery.row_count:
        names = sql.names(column.name for column in delivery.table.columns)
        statement = (
            f"copy {target.relation(delivery.table.name)} ({names}) from stdin "
            f"(format csv, freeze {is_new})"
        )
        with target.server.cursor().copy(statement) as copy, delivery.csv.open("rb") as text:
            while block := text.read(_BLOCK_BYTES):
                copy.write(block)
    delivery.csv.unlink()
