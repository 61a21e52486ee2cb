"""What follows every pull: retention, and finishing any erasure that a kill cut short.

Most pulls have none of this to do, so each step is imported only when it is due.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from loader.base import files, progress
from loader.base.settings import Settings
from loader.warehouse import blankings, database


@contextmanager
def kept_up(settings: Settings, folder: Path) -> Iterator[database.Connection]:
    """Open the warehouse for the caller's work, and do the upkeep afterwards."""
    wait_seconds = settings.warehouse.wait_seconds
    with database.sole_writer(folder, wait_seconds):
        with database.opened(folder, wait_seconds) as connection:
            yield connection
            for warning in _steps(connection, settings, folder):
                progress.say(f"Warning: {warning}")
            is_wipe_owed = blankings.is_wipe_owed(connection)
        if is_wipe_owed:
            from loader.maintenance.privacy import wipe

            wipe.finish(settings, folder)


def _steps(connection: database.Connection, settings: Settings, folder: Path) -> Iterator[str]:
    """Yields warnings."""
    if database.rows(connection, "from ops.runs_to_mask limit 1"):
        from loader.maintenance.privacy import old_cards

        yield from old_cards.mask(connection, settings, folder)
    if settings.privacy.retention_days:
        from loader.maintenance.privacy import retention

        retention.apply(connection, settings.privacy.retention_days)
    if blankings.latest(connection):
        from loader.maintenance.privacy import following, held_packages, lakes

        following.follow_matches(connection)
        # A lake that is out of reach must not stop the night. Each pull tries it again.
        for failure in lakes.follow(connection, folder, settings.http):
            yield f"{failure.where['lake']}: {failure.cause} {failure.advice}"
        yield from held_packages.follow(connection, folder)
    if (folder / files.ARCHIVE_FOLDER).exists():
        from loader.imports.records import archive

        archive.sweep(connection, archive.store(settings, folder))
