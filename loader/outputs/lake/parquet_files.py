"""Which rows go to the lake, and in which file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from loader.base import sql
from loader.outputs.lake.commits import LoaderState
from loader.warehouse.database import Connection

# Their rows never change, so each is shipped once: with its load, or with its batch.
_LEDGER = ("packages", "package_files", "quarantine", "import_runs")
# Small, and changed in place: shipped whole whenever one has changed.
CHANGING = ("attempts", "erasures", "period_closes", "export_choices", "export_batches")
_SPARK_TYPES = {
    "VARCHAR": "string",
    "JSON": "string",
    "VARCHAR[]": "array<string>",
    "TIMESTAMP WITH TIME ZONE": "timestamp",
}


@dataclass(frozen=True)
class LakeTable:
    schema: str
    name: str
    # The column that says which file a row is in.
    key: str

    @property
    def label(self) -> str:
        return f"{self.schema}.{self.name}"

    @property
    def folder(self) -> str:
        return f"{self.schema}/{quote(self.name, safe='')}"

    @property
    def rows(self) -> str:
        relation = f"{self.schema}.{sql.name(self.name)}"
        if self.key == "_run_id":
            return f"(select * exclude (_cells) from {relation} where _is_accepted)"
        return relation

    @property
    def owners(self) -> str:
        """SQL for each value of the key that is committed, with its organization and number."""
        return {
            "_run_id": "select run_id, organization_id, load_id from ops.import_runs",
            "batch_id": "select batch_id, organization_id, batch_id from ops.export_batches",
        }.get(self.key, "select load_id, organization_id, load_id from ops.loads")


@dataclass(frozen=True)
class LakeFile:
    """One Parquet file."""

    table: LakeTable
    name: str
    query: str
    # The load or batch.
    number: int = 0
    row_count: int = 0
    # How many values are not null. Only blanking lowers it.
    filled: int = 0


def tables(connection: Connection) -> list[LakeTable]:
    found = connection.execute(
        """
        select table_name, max(column_name) from duckdb_columns()
        where database_name = current_database() and schema_name = 'raw'
            and column_name in ('_load_id', '_run_id')
        group by 1 order by 1
        """
    ).fetchall()
    raw = [LakeTable("raw", name, key) for name, key in found]
    ledger = [LakeTable("ops", name, "load_id") for name in _LEDGER]
    return [*raw, *ledger, LakeTable("ops", "export_amounts", "batch_id")]


def of(
    connection: Connection, table: LakeTable, feeder: LoaderState, after: int
) -> Iterator[LakeFile]:
    """The files of the loads, or batches, after that one. None is empty."""
    owners = connection.execute(
        f"from ({table.owners}) as owners(own, organization_id, number) where number > ?", [after]
    ).fetchall()
    if not owners:
        return
    places = {own: (organization, number) for own, organization, number in owners}
    counted = connection.execute(
        f"select {table.key}, count(*), count(columns(*)) from {table.rows} "
        f"where {table.key} >= {min(places)} group by 1 order by 1"
    ).fetchall()
    level = "lake_batch" if table.key == "batch_id" else "lake_load"
    for own, row_count, *filled in counted:
        if own in places:
            organization, number = places[own]
            # Only for people and their own queries: a build finds a row's organization by its load.
            shown = re.sub(r"[^A-Za-z0-9_-]", "_", organization)[:60]
            name = f"{home(table, feeder)}/lake_organization={shown}/{level}={number}/rows.parquet"
            query = f"from {table.rows} where {table.key} = {own}"
            yield LakeFile(table, name, query, number, row_count, sum(filled))


def changing(feeder: LoaderState) -> Iterator[LakeFile]:
    for table in (LakeTable("ops", name, "") for name in CHANGING):
        name = f"{home(table, feeder)}/lake_edition={feeder.edition}/rows.parquet"
        yield LakeFile(table, name, f"from {table.rows}")


def home(table: LakeTable, feeder: LoaderState) -> str:
    return f"{table.folder}/lake_loader={feeder.number}"


def shipped(table: LakeTable, feeder: LoaderState) -> int:
    return feeder.batch_id if table.key == "batch_id" else feeder.load_id


def ops_columns(connection: Connection) -> dict[str, dict[str, str]]:
    return {
        name: {
            column: _SPARK_TYPES.get(kind, kind.lower())
            for column, kind, *_ in connection.execute(f"describe ops.{name}").fetchall()
        }
        for name in (*_LEDGER, "export_amounts", *CHANGING)
    }
