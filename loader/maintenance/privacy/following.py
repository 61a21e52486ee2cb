"""Carries earlier erasures on to the lines that later builds have matched."""

from pathlib import Path

from loader.base.settings import Settings
from loader.dbt_runner import builds
from loader.maintenance.privacy import archived_files, free_text, wipe
from loader.warehouse import audit, blankings, database
from loader.warehouse.database import Connection


def finish_erasures(settings: Settings, folder: Path) -> None:
    """Follow the last build's matches, and finish any erasure. This comes before a copy is made."""
    with database.opened(folder, settings.warehouse.wait_seconds) as connection:
        follow_matches(connection)
        is_wipe_owed = blankings.is_wipe_owed(connection)
    if is_wipe_owed:
        wipe.finish(settings, folder)


def follow_matches(connection: Connection) -> None:
    """Mask the lines that are newly matched to erased customers' bookings. `wipe` must follow."""
    built = builds.last(connection).passed_load_id
    behind = "from ops.erasures where followed_load_id is distinct from ? limit 1"
    if not built or not database.rows(connection, behind, built):
        return
    if (matched := free_text.newly_matched(connection, "ops.erasures")) is None:
        return
    with database.transaction(connection):
        if matched:
            rows = free_text.mask_matched(connection, matched)
            due = archived_files.of_runs(connection, {row["run_id"] for row in matched})
            files = archived_files.retire(connection, due)
            audit.record(connection, "withhold", rows=rows, files=files)
        connection.execute("update ops.erasures set followed_load_id = ?", [built])
