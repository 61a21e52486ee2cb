"""Opens the newest marts that passed their tests, for a report or an export."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from loader.base import progress
from loader.base.errors import LoaderError
from loader.base.settings import Settings
from loader.dbt_runner import builds
from loader.warehouse import database


@dataclass(frozen=True)
class OpenMarts:
    connection: database.Connection
    # The names of the personal columns. By default, the published copy holds nulls in them.
    personal_columns: frozenset[str]
    is_published_copy: bool


@contextmanager
def opened(settings: Settings, folder: Path) -> Iterator[OpenMarts]:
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
