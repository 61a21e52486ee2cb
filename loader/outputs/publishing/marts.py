"""Copies marts from the warehouse into a draft of the published file, attached as `draft`."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any

from loader.base import sql
from loader.dbt_runner.builds import Build
from loader.warehouse import database
from loader.warehouse.database import Connection

# The published file's storage version cannot hold these types, so they are published as JSON.
_NEWER_TYPE = re.compile(r"\b(VARIANT|TUPLE)\b")


@dataclass(frozen=True)
class PublishedMart:
    name: str
    columns: dict[str, str]
    # Set for a view that reads only other marts, and so can stay a view.
    view_sql: str | None
    # Set for an incremental model. While it stays the same, a row with an old `_load_id` does too.
    generation: str | None
    key: list[str]

    @property
    def relation(self) -> str:
        return ".".join(map(sql.name, self.name.split(".", 1)))


def in_schemas(
    connection: Connection, build: Build, schemas: Collection[str]
) -> list[PublishedMart]:
    """The models of the last build that are in these schemas, each after those that it reads."""
    columns = _by_relation(
        connection,
        "map(list(column_name order by column_index), list(data_type order by column_index))",
        "table_name",
        "duckdb_columns()",
    )
    views = _by_relation(connection, "any_value(sql)", "view_name", "duckdb_views()")
    marks = {row["relation"]: row for row in database.rows(connection, "from dbt_state.progress")}
    chosen = {
        name: parents
        for name, parents in build.relations.items()
        if name.partition(".")[0] in schemas and name in columns
    }
    own_catalog = re.compile(rf"\bwarehouse\.(?=\"?({'|'.join(map(re.escape, schemas))})\"?\.)")
    marts = []
    for name in filter(chosen.__contains__, TopologicalSorter(chosen).static_order()):
        stays_a_view = name in views and chosen[name] and set(chosen[name]) <= set(chosen)
        mark = marks.get(name) if "_load_id" in columns[name] and name not in views else None
        marts.append(
            PublishedMart(
                name,
                columns[name],
                own_catalog.sub("", views[name]) if stays_a_view else None,
                mark["generation"] if mark else None,
                list(filter(None, mark["unique_key"].split(","))) if mark else [],
            )
        )
    return marts


def copy(connection: Connection, mart: PublishedMart, withheld: Collection[str]) -> None:
    connection.execute(f"create or replace table draft.{mart.relation} as {_rows(mart, withheld)}")


def copy_changes(
    connection: Connection,
    mart: PublishedMart,
    among: list[PublishedMart],
    withheld: Collection[str],
    since: int,
) -> None:
    """Bring forward a table that the draft holds as it stood at load `since`."""
    if key := sql.names(mart.key):
        # A set that was emptied has no new row to name its key, but its booking has one.
        changed = " union ".join(
            f"select {key} from {other.relation} where _load_id > {since}"
            for other in among
            if other.key == mart.key
        )
        same = " and ".join(f"gone.{name} = held.{name}" for name in map(sql.name, mart.key))
        connection.execute(
            f"""
            create or replace temp table gone as
            with changed as ({changed})
            from changed except
            select {key} from {mart.relation} semi join changed using ({key})
            where _load_id <= {since};
            delete from draft.{mart.relation} as held where exists (from temp.gone where {same})
            """
        )
    connection.execute(
        f"insert into draft.{mart.relation} {_rows(mart, withheld)} where _load_id > {since}"
    )
    tally = "(select (count(*), sum(_load_id)) from {})"
    ours, theirs = tally.format(mart.relation), tally.format(f"draft.{mart.relation}")
    if connection.execute(f"select {ours} is distinct from {theirs}").fetchall()[0][0]:
        copy(connection, mart, withheld)


def _rows(mart: PublishedMart, withheld: Collection[str]) -> str:
    """A withheld column stays, as nulls, so that a report works with or without it."""
    columns = []
    for name, kind in mart.columns.items():
        value = f"cast(null as {kind})" if name.lower() in withheld else sql.name(name)
        if _NEWER_TYPE.search(kind):
            value = f"cast({value} as json)"
        columns.append(f"{value} as {sql.name(name)}")
    return f"select {', '.join(columns)} from {mart.relation}"


def _by_relation(connection: Connection, value: str, name: str, catalog: str) -> dict[str, Any]:
    return dict(
        connection.execute(
            f"select schema_name || '.' || {name}, {value} from {catalog} "
            "where database_name = current_database() and not internal group by 1"
        ).fetchall()
    )
