"""Which rows go to the lake, and in which file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from loader.base import sql
from loader.base.writers import queries
from loader.outputs.lake.commits import LoaderState
from loader.warehouse.database import Connection

# Rows of these `ops` tables never change, so each is exported once, with its load.
_APPEND_ONLY = ("packages", "package_files", "quarantine", "import_runs")
# These are small, and most are updated in place. When one changes, all go out as a new edition.
MUTABLE = (
    "attempts", "erasures", "period_closes", "frozen_closes", "closed_balances", "export_choices",
    "export_batches",
)  # fmt: skip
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
        """SQL for each committed value of the key, with its organization and its load or batch."""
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
    # The number of its load or batch.
    number: int = 0
    row_count: int = 0
    # The number of values that are not null. Only erasure and retention lower it.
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
    logs = [LakeTable("ops", name, "load_id") for name in _APPEND_ONLY]
    return [*raw, *logs, LakeTable("ops", "export_amounts", "batch_id")]


def after(
    connection: Connection, table: LakeTable, state: LoaderState, last: int
) -> Iterator[LakeFile]:
    """The table's file for each load or batch after `last` that has rows in it."""
    owners = connection.execute(
        f"from ({table.owners}) as owners(own, organization_id, number) where number > ?", [last]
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
            # This is only for users' own queries. A build finds a row's organization from its load.
            shown = re.sub(r"[^A-Za-z0-9_-]", "_", organization)[:60]
            partitions = f"lake_organization={shown}/{level}={number}"
            name = f"{loader_folder(table, state)}/{partitions}/rows.parquet"
            query = f"from {table.rows} where {table.key} = {own}"
            yield LakeFile(table, name, query, number, row_count, sum(filled))


def masked_loads(connection: Connection) -> set[int]:
    """The imports in whose text a person or a card may have been masked since they landed."""
    query = """
        select distinct load_id from ops.import_runs
        where run_id in (select run_id from ops.redacted_rows)
            or load_id <= (select max((details ->> 'masked_through_load_id')::int) from ops.audit)
    """
    return {load_id for (load_id,) in connection.execute(query).fetchall()}


def of_edition(state: LoaderState) -> Iterator[LakeFile]:
    for table in (LakeTable("ops", name, "") for name in MUTABLE):
        name = f"{loader_folder(table, state)}/lake_edition={state.edition}/rows.parquet"
        yield LakeFile(table, name, f"from {table.rows}")


def close_digests(connection: Connection) -> dict[int, str]:
    """A close's lines never change, but a close in a restored backup may be frozen again."""
    found = connection.execute(
        """
        select close_id, md5(concat(
            count(posting_date),
            sum(hash(account_code, debit_amount, home_debit_amount, description))
        ))[:12]
        from ops.frozen_closes left join ops.frozen_lines using (close_id)
        group by close_id order by close_id
        """
    )
    return dict(found.fetchall())


def of_close(state: LoaderState, close_id: int) -> LakeFile:
    table = LakeTable("ops", "frozen_lines", "close_id")
    name = f"{loader_folder(table, state)}/lake_close={close_id}/rows.parquet"
    return LakeFile(table, name, f"from {table.rows} where close_id = {close_id}")


def loader_folder(table: LakeTable, state: LoaderState) -> str:
    return f"{table.folder}/lake_loader={state.number}"


def last_exported(table: LakeTable, state: LoaderState) -> int:
    return state.batch_id if table.key == "batch_id" else state.load_id


def ops_columns(connection: Connection) -> dict[str, dict[str, str]]:
    return {
        name: {
            column: _SPARK_TYPES.get(kind, kind.lower())
            for column, kind in queries.columns(connection, f"from ops.{name}").items()
        }
        for name in (*_APPEND_ONLY, "export_amounts", "frozen_lines", *MUTABLE)
    }
