"""Removes customers' details, on request or by age, down to the bytes of the files."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from loader import progress
from loader.imports.records import archive
from loader.privacy import held_packages, lakes, retention, wipe
from loader.settings import Settings
from loader.warehouse import database


@contextmanager
def kept_up(settings: Settings, folder: Path) -> Iterator[database.Connection]:
    """Open the warehouse. After the work, apply retention and finish what a kill cut short."""
    wait_seconds, store = settings.warehouse.wait_seconds, archive.store(settings, folder)
    with database.sole_writer(folder, wait_seconds):
        with database.opened(folder, wait_seconds) as connection:
            yield connection
            if settings.privacy.retention_days:
                retention.apply(connection, settings.privacy.retention_days)
            # A lake that is out of reach must not stop the night. Each pull tries it again.
            for failure in lakes.follow(connection, folder, settings.http):
                progress.say(f"Warning: {failure.where['lake']}: {failure.cause} {failure.advice}")
            for warning in held_packages.follow(connection, folder):
                progress.say(f"Warning: {warning}")
            archive.sweep(connection, store)
            is_owed = wipe.is_owed(connection)
        if is_owed:
            wipe.finish(store, settings.publish.file(folder), wait_seconds)
