"""Copies marts from the warehouse into a draft of the published file, attached as `draft`."""

import hashlib
import re
from collections.abc import Collection
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any

from loader.base import sql
from loader.dbt_runner.builds import Build
from loader.outputs.reading import Mart, relation
from loader.warehouse import database
from loader.warehouse.database import Connection

# The published file's storage version cannot hold these types, so they are published as JSON.
_NEWER_TYPE = re.compile(r"\b(VARIANT|TUPLE)\b")


@dataclass(frozen=True)
class PublishedMart(Mart):
    # Set for a view that reads only other marts, and so can stay a view.
    view_sql: str | None
    # Set for an incremental model, and changes when it is rebuilt. Until then, a row can change
    # only by getting a newer `_load_id`.
    generation: str | None
    key: list[str]
    # For a view that reads other views: its query, changed to read the draft's copies of those.
    shorter_query: str | None = None

    @property
    def relation(self) -> str:
        return relation(self.name)

    @property
    def version(self) -> str | None:
        """While this stays the same, what the published file has of the mart can be kept."""
        return (
            hashlib.sha256(self.view_sql.encode()).hexdigest() if self.view_sql else self.generation
        )


def in_schemas(
    connection: Connection, build: Build, schemas: Collection[str], withheld: frozenset[str]
) -> list[PublishedMart]:
    """The last build's models, snapshots and seeds in these schemas, each after its parents."""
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
    marts: list[PublishedMart] = []
    for name in filter(chosen.__contains__, TopologicalSorter(chosen).static_order()):
        stays_a_view = name in views and chosen[name] and set(chosen[name]) <= set(chosen)
        mark = marks.get(name) if "_load_id" in columns[name] and name not in views else None
        marts.append(
            PublishedMart(
                name,
                columns[name],
                withheld,
                own_catalog.sub("", views[name]) if stays_a_view else None,
                mark["generation"] if mark else None,
                list(filter(None, mark["unique_key"].split(","))) if mark else [],
                _reading_draft(views[name], [m for m in marts if m.name in views])
                if name in views
                else None,
            )
        )
    return marts


def _reading_draft(view_sql: str, earlier_views: list[PublishedMart]) -> str | None:
    """Point a view's query at the views already copied, so that each is computed only once."""
    query = before = re.sub(r"^CREATE VIEW [\w.]+ AS |;\s*$", "", view_sql)
    for view in earlier_views:
        if not (view.view_sql or view.withheld or _NEWER_TYPE.search(str(view.columns.values()))):
            query = re.sub(rf"\b(FROM|JOIN) (?={re.escape(view.name)}\b)", r"\1 draft.", query)
    return None if query == before or query.startswith("CREATE") else query


def copy(connection: Connection, mart: PublishedMart) -> None:
    connection.execute(f"create or replace table draft.{mart.relation} as {_rows(mart)}")


def copy_changes(connection: Connection, marts: list[PublishedMart], since: int) -> None:
    """Update these tables of the draft with what changed after load `since`."""
    for key in {sql.names(mart.key) for mart in marts}:
        related = [mart for mart in marts if sql.names(mart.key) == key]
        if key:
            # A booking that lost all its child rows has no new row in the child table. So take the
            # changed keys from every mart with the same key, which includes the bookings.
            changed = (f"select {key} from {m.relation} where _load_id > {since}" for m in related)
            connection.execute(f"create or replace temp table changed as {' union '.join(changed)}")
        for mart in related:
            _copy_changes(connection, mart, since)


def _copy_changes(connection: Connection, mart: PublishedMart, since: int) -> None:
    draft = f"draft.{mart.relation}"
    insert = f"insert into {draft} {_rows(mart)} as held where _load_id"
    same = " and ".join(f"changed.{name} = held.{name}" for name in map(sql.name, mart.key))
    has_changed = f"exists (from temp.changed where {same})"
    if mart.key:
        connection.execute(f"delete from {draft} as held where {has_changed}")
    connection.execute(f"{insert} > {since}")
    if not _differs(connection, mart):
        return
    # A booking keeps its older children if its package left their dataset out. That is rare, and
    # finding them reads the whole table.
    if mart.key:
        connection.execute(f"{insert} <= {since} and {has_changed}")
    if _differs(connection, mart):
        copy(connection, mart)


def _differs(connection: Connection, mart: PublishedMart) -> bool:
    tally = "(select (count(*), sum(_load_id)) from {})"
    ours, theirs = tally.format(mart.relation), tally.format(f"draft.{mart.relation}")
    return bool(connection.execute(f"select {ours} is distinct from {theirs}").fetchall()[0][0])


def _rows(mart: PublishedMart) -> str:
    values = ", ".join(
        f"cast({name} as json) as {name}" if _NEWER_TYPE.search(kind) else name
        for name, kind in zip(map(sql.name, mart.columns), mart.columns.values(), strict=True)
    )
    rows = f"({mart.shorter_query})" if mart.shorter_query else mart.relation
    return f"select {values} from (select {mart.values} from {rows})"


def _by_relation(connection: Connection, value: str, name: str, catalog: str) -> dict[str, Any]:
    return dict(
        connection.execute(
            f"select schema_name || '.' || {name}, {value} from {catalog} "
            "where database_name = current_database() and not internal group by 1"
        ).fetchall()
    )
