"""What the published file says of its own marts: descriptions, keys and how their rows change.

PostgreSQL and the nightly files are made from this file alone, so they always equal it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from loader.base import scratch, sql
from loader.base.errors import Code, LoaderError
from loader.outputs.publishing.marts import PublishedMart
from loader.outputs.reading import Mart, relation
from loader.warehouse import blankings, database
from loader.warehouse.database import Connection
from loader.warehouse.tables import has_table

_MARTS = """
    create or replace table draft.meta.marts (
        name text, primary_key text[], generation text, unique_key text[], load_id integer,
        blanked text
    )
"""
_TABLES = """
    with relations as (
        select schema_name, table_name, comment, false as is_view from duckdb_tables()
        union all
        select schema_name, view_name, comment, true from duckdb_views() where not internal
    )
    select
        schema_name || '.' || table_name as name,
        any_value(relations.comment) as description,
        any_value(is_view) as is_view,
        list([column_name, data_type, columns.comment] order by column_index) as columns
    from duckdb_columns() as columns join relations using (schema_name, table_name)
    where database_name = current_database() and not internal
    group by all having name != 'meta.marts'
"""


class Described(msgspec.Struct):
    """From dbt's YAML. The columns' names are in lower case."""

    description: str = ""
    columns: dict[str, str] = {}
    primary_key: list[str] | str = []


@dataclass(frozen=True)
class PublishedColumn:
    name: str
    type: str
    description: str | None = None
    is_personal: bool = False


@dataclass(frozen=True)
class PublishedTable:
    """A table or view of the published file."""

    # As `schema.name`.
    name: str
    description: str | None
    is_view: bool
    columns: list[PublishedColumn]
    primary_key: list[str]
    # As in `PublishedMart`, with the last load that the file holds.
    generation: str | None
    unique_key: list[str]
    load_id: int
    # None if it shows no personal data. Otherwise it changes with each erasure.
    blanked: str | None

    @property
    def relation(self) -> str:
        return relation(self.name)


def record(
    connection: Connection, marts: Sequence[PublishedMart], load_id: int, personal: frozenset[str]
) -> None:
    """Write the draft's `meta.marts`."""
    described, latest = descriptions(connection), blankings.latest(connection)
    rows = []
    for mart in marts:
        key = described.get(mart.name, Described()).primary_key
        rows.append(
            {
                "name": mart.name,
                "primary_key": [key] if isinstance(key, str) else key,
                "generation": mart.generation,
                "unique_key": mart.key,
                "load_id": load_id,
                "blanked": latest if _shows_personal_data(connection, mart, personal) else None,
            }
        )
    connection.execute(_MARTS)
    database.insert(connection, "draft.meta.marts", *rows)


def descriptions(connection: Connection) -> dict[str, Described]:
    """What the last whole build recorded in the warehouse. See macros/builds/facts.sql."""
    if not has_table(connection, "dbt_state.descriptions"):
        return {}
    [(text,)] = connection.execute("from dbt_state.descriptions").fetchall()
    try:
        return msgspec.json.decode(text, type=dict[str, Described])
    except msgspec.ValidationError:
        cause = "A model's `meta.primary_key` is not a column's name, or a list of them."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="Correct it, and build.") from None


def describe(draft: Connection, described: dict[str, Described]) -> None:
    """Set the comments that differ from dbt's descriptions."""
    statements = []
    for table in tables(draft):
        known = described.get(table.name, Described())
        kind = "view" if table.is_view else "table"
        wanted = [(f"{kind} {table.relation}", table.description, known.description)]
        for column in table.columns:
            subject = f"column {table.relation}.{sql.name(column.name)}"
            wanted.append((subject, column.description, known.columns.get(column.name.lower(), "")))
        statements += [
            f"comment on {subject} is {sql.text(text.strip())};"
            for subject, present, text in wanted
            if text.strip() != (present or "")
        ]
    with database.transaction(draft):
        draft.execute("\n".join(statements) or "select 1")


@contextmanager
def opened(file: Path, data: Path) -> Iterator[Connection]:
    """A large query spills into the data folder, since the file's own may be shared."""
    with scratch.throwaway(data) as spill, database.connect(file, read_only=True) as connection:
        connection.execute(f"set temp_directory = {sql.text(str(spill))}")
        if not has_table(connection, "meta.marts"):
            raise LoaderError(Code.BUILD_REQUIRED, "An earlier release wrote the published file.")
        yield connection


def tables(connection: Connection) -> list[PublishedTable]:
    marts = {row["name"]: row for row in database.rows(connection, "from meta.marts")}
    listed = connection.execute("from meta.personal_columns").fetchall()
    personal, found = frozenset(name for (name,) in listed), []
    plain: dict[str, Any] = {"primary_key": [], "unique_key": [], "load_id": 0}
    plain |= {"generation": None, "blanked": None}
    for row in database.rows(connection, f"{_TABLES} order by name"):
        types = {name: kind for name, kind, _ in row["columns"]}
        withheld = Mart(row["name"], types, personal).withheld
        row["columns"] = [
            PublishedColumn(name, kind, text, name in withheld)
            for name, kind, text in row["columns"]
        ]
        found.append(PublishedTable(**row | marts.get(row["name"], plain)))
    return found


def _shows_personal_data(
    connection: Connection, mart: PublishedMart, personal: frozenset[str]
) -> bool:
    """A view is not run to find out."""
    columns = set(replace(mart, names_to_withhold=personal).withheld) - set(mart.withheld)
    if not columns or mart.view_sql:
        return bool(columns)
    is_filled = " or ".join(f"{sql.name(name)} is not null" for name in columns)
    query = f"select 1 from draft.{mart.relation} where {is_filled} limit 1"
    return bool(connection.execute(query).fetchall())
