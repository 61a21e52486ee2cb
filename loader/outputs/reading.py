"""Reads the marts for publishing, exports and the report, and withholds their personal columns."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from loader.base import progress, sql
from loader.base.errors import LoaderError
from loader.base.settings import Settings
from loader.dbt_runner import builds
from loader.warehouse import database


@dataclass(frozen=True)
class Mart:
    # As `schema.name`.
    name: str
    # Each column's name and type.
    columns: dict[str, str]
    # The lower-case names of the personal columns to withhold, from any mart that has them
    # or, as `schema.name.column`, from that one.
    names_to_withhold: frozenset[str]

    @property
    def withheld(self) -> list[str]:
        return [
            column
            for column in self.columns
            if {column.lower(), f"{self.name}.{column}".lower()} & self.names_to_withhold
        ]

    @property
    def values(self) -> str:
        """A withheld column stays, as nulls, so that a report works with or without it."""
        nulls = {column: f"cast(null as {self.columns[column]}) as " for column in self.withheld}
        return ", ".join(nulls.get(column, "") + sql.name(column) for column in self.columns)

    @property
    def query(self) -> str:
        return f"select {self.values} from {relation(self.name)}"


def relation(name: str) -> str:
    return ".".join(map(sql.name, name.split(".", 1)))


@dataclass(frozen=True)
class OpenMarts:
    connection: database.Connection
    # The names of the personal columns. By default, the published copy holds nulls in them.
    personal_columns: frozenset[str]
    is_published_copy: bool


@contextmanager
def newest_marts(settings: Settings, folder: Path) -> Iterator[OpenMarts]:
    """Open the warehouse if it is free and its last build passed, or else the published copy."""
    published = settings.publish.file(folder)
    with ExitStack() as stack:
        try:
            wait = 0 if published.exists() else settings.warehouse.wait_seconds
            stack.enter_context(database.sole_writer(database.existing(folder), wait))
            connection = stack.enter_context(database.opened(folder, wait, read_only=True))
            build = builds.passed(connection)
        except LoaderError as error:
            if not published.exists():
                raise
            progress.say(f"{error.cause} Reading the published copy instead.")
        else:
            yield OpenMarts(connection, build.personal_columns, is_published_copy=False)
            return
    with database.connect(published, read_only=True) as connection:
        names = connection.execute("select column_name from meta.personal_columns").fetchall()
        yield OpenMarts(connection, frozenset(name for (name,) in names), is_published_copy=True)
