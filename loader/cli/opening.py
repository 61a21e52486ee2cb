"""Opens the warehouse for a command that needs one to be there."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from loader.base import settings

if TYPE_CHECKING:
    from loader.warehouse.database import Connection


@contextmanager
def open_warehouse(read_only: bool = False) -> Iterator[tuple[Connection, Path]]:
    """Yields the connection and the data folder."""
    from loader.warehouse import database

    wait_seconds, data = settings.load().warehouse.wait_seconds, settings.data_dir()
    with database.opened(database.existing(data), wait_seconds, read_only) as connection:
        yield connection, data
