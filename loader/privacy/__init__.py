"""Removes customers' details, on request or by age, down to the bytes of the files."""

from __future__ import annotations

from pathlib import Path

from loader.imports import archive
from loader.privacy import retention, wipe
from loader.settings import Settings
from loader.warehouse import database


def upkeep(settings: Settings, folder: Path) -> None:
    """Apply retention, and finish whatever a kill cut short. The warehouse must be closed."""
    if not (folder / database.FILE_NAME).exists():
        return
    wait_seconds = settings.warehouse.wait_seconds
    with database.sole_writer(folder, wait_seconds):
        with database.opened(folder, wait_seconds) as connection:
            if settings.privacy.retention_days:
                retention.apply(connection, settings.privacy.retention_days)
            archive.sweep(connection, folder)
            is_owed = wipe.is_owed(connection)
        if is_owed:
            wipe.finish(folder, settings.publish.file(folder), wait_seconds)
