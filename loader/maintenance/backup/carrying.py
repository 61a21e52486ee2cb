"""Carries what was done since a backup from the replaced warehouse into the restored one.

Batches, closes and imports cannot be had from Zaui again, so their rows are copied. So are the
packages that came before the last of them, since their amounts refer to those loads by number.
Later packages are left for the next pull.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import duckdb

from loader.base import sql
from loader.base.failures import tells_of_a_full_disk
from loader.landing import raw_tables
from loader.landing.datasets import DATASETS
from loader.warehouse import database, rewrite
from loader.warehouse.database import Connection

# Rows of these tables never change. Each is copied if the restored table lacks its key.
_ADDED = {
    "load_id": ("package_files", "quarantine", "attempts", "packages"),
    "run_id": ("import_quarantine", "import_answers"),
    "batch_id": ("export_amounts", "export_rows"),
    "close_id": (
        *("period_closes", "frozen_closes", "frozen_lines", "closed_balances"),
        *("pack_sheets", "pack_rows"),
    ),
}
# Rows of these tables do change, so the later version takes the place of the backup's.
_REPLACED = {
    "import_runs": "run_id",
    "import_files": "run_id",
    "redacted_rows": "run_id",
    "export_batches": "batch_id",
    "export_choices": "target, organization_id",
    "deliveries": "batch_id",
    "contacts_to_blank": "target, organization_id, customer_id",
    "inbox_files": "inbox",
}
# These audit entries describe the replaced file. If copied, they would say that the restored file
# needs no such work.
_NOT_CARRIED = ("wipe", "retention", "compact", "measure")
_CONTINUES = """
    select
        exists (
            from old.ops.audit
            where action in ('backup', 'restore') and (details ->> 'sha256') = ?
        )
        and not exists (
            select load_id from (
                select load_id, sha256 from ops.packages
                union select load_id, sha256 from old.ops.packages
                union select load_id, 'run ' || run_id from ops.import_runs
                union select load_id, 'run ' || run_id from old.ops.import_runs
            )
            where load_id is not null group by load_id having count(*) > 1
        )
"""
_LAST_LOAD_IN_USE = """
    select coalesce(max(load_id), 0) from (
        select load_id from old.ops.import_runs
        union all select max(load_id) from old.ops.export_amounts
        union all select customers_through_load_id from old.ops.export_batches
        union all select start_load_id from old.ops.export_choices
        union all select after_load_id from old.ops.period_closes
    )
"""
_COUNTS = """
    select
        (select count(*) from ops.export_batches),
        (select count(*) from ops.period_closes),
        (select count(*) from ops.import_runs where status != 'rejected'),
        (select count(*) from ops.packages)
"""


@dataclass(frozen=True)
class Carried:
    batches: int
    # Reopenings count too.
    closes: int
    imports: int
    packages: int


def forward(connection: Connection, old: Path, backup_sha256: str) -> Carried | None:
    """None if the old warehouse did not carry on from this backup, or cannot be read whole."""
    [before] = connection.execute(_COUNTS).fetchall()
    try:
        with rewrite.attached(connection, old, "old"):
            if not connection.execute(_CONTINUES, [backup_sha256]).fetchall()[0][0]:
                return None
            with database.transaction(connection):
                _copy(connection)
    except (duckdb.IOException, duckdb.CatalogException) as problem:
        if tells_of_a_full_disk(problem):
            raise
        return None
    [after] = connection.execute(_COUNTS).fetchall()
    return Carried(*(now - then for now, then in zip(after, before, strict=True)))


def _copy(connection: Connection) -> None:
    [(last_load,)] = connection.execute(_LAST_LOAD_IN_USE).fetchall()
    connection.execute(
        f"""
        create temp table new_loads as
        select load_id from old.ops.packages anti join ops.packages using (load_id)
        where load_id <= {last_load};
        create temp table new_runs as
        select run_id from old.ops.import_runs anti join ops.import_runs using (run_id)
        """
    )
    _copy_raw(connection)
    for schema, name in snapshots(connection, "old"):
        table = f"{sql.name(schema)}.{sql.name(name)}"
        connection.execute(f"drop table if exists {table}")
        append(connection, schema, name, f"old.{table}")
    for key, names in _ADDED.items():
        for name in names:
            is_due = "load_id in (from new_loads)" if key == "load_id" else "true"
            connection.execute(
                f"insert into ops.{name} by name "
                f"from old.ops.{name} anti join ops.{name} using ({key}) where {is_due}"
            )
    for name, key in _REPLACED.items():
        connection.execute(
            f"delete from ops.{name} where ({key}) in (select {key} from old.ops.{name});"
            f"insert into ops.{name} by name from old.ops.{name}"
        )
    connection.execute(
        "insert into ops.audit from old.ops.audit anti join ops.audit using (occurred_at, action) "
        f"where action not in {_NOT_CARRIED}"
    )


def _copy_raw(connection: Connection) -> None:
    for name, columns in connection.execute(
        "select table_name, list(column_name order by column_index) from duckdb_columns() "
        "where database_name = 'old' and schema_name = 'raw' group by 1"
    ).fetchall():
        new = (
            "_run_id in (from new_runs)" if "_run_id" in columns else "_load_id in (from new_loads)"
        )
        rows = f"(from old.raw.{sql.name(name)} where {new})"
        if {"_run_id", "_load_id"} & {*columns} and database.rows(connection, f"{rows} limit 1"):
            append(connection, "raw", name, rows)


def snapshots(connection: Connection, catalog: str | None = None) -> list[tuple[str, str]]:
    """The user's dbt snapshots, whose history no build can make again."""
    return connection.execute(
        """
        select schema_name, table_name
        from duckdb_columns() semi join duckdb_tables() using (database_name, table_oid)
        where database_name = coalesce(?, current_database()) and column_name = 'dbt_scd_id'
            and schema_name not in ('raw', 'ops')
        order by all
        """,
        [catalog],
    ).fetchall()


def append(connection: Connection, schema: str, name: str, rows: str) -> list[str]:
    """Add the rows, with any table or column that they need. Returns their columns, quoted."""
    table = f"{sql.name(schema)}.{sql.name(name)}"
    connection.execute(f"create schema if not exists {sql.name(schema)}")
    if schema == "raw" and name in DATASETS:
        raw_tables.create_table(connection, DATASETS[name])
    connection.execute(f"create table if not exists {table} as from {rows} limit 0")
    described = connection.execute(f"describe from {rows}").fetchall()
    for column, kind, *_ in described:
        connection.execute(f"alter table {table} add if not exists {sql.name(column)} {kind}")
    connection.execute(f"insert into {table} by name from {rows}")
    return [sql.name(column) for column, *_ in described]
