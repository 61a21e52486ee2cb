"""Warns of changes since a backup that a restore loses, and that no pull will bring back."""

from __future__ import annotations

from pathlib import Path

from loader.imports.records import archive as originals
from loader.maintenance.backup.backup_file import BackupManifest
from loader.warehouse import database

_RUNS = "select run_id, created_at, status from ops.import_runs where status != 'rejected'"
_SHOWN = 20


def warnings(store: originals.Store, restored: Path, manifest: BackupManifest) -> list[str]:
    folder = store.folder
    if not (folder / database.FILE_NAME).exists():
        return []
    with database.opened(restored) as connection:
        saved = set(connection.execute(_RUNS).fetchall())
    with database.opened(folder) as connection:
        # Finish any interrupted deletion now: the restored warehouse has no record of it.
        originals.sweep(connection, store)
        runs = sorted(run[0] for run in connection.execute(_RUNS).fetchall() if run not in saved)
        [(periods, batches)] = connection.execute(
            """
            select
                (select count(*) from ops.audit where action like 'period%' and occurred_at > $1),
                (select count(*) from ops.export_batches where greatest(created_at, voided_at) > $1)
            """,
            [manifest.created_at],
        ).fetchall()
    listed = ", ".join(map(str, runs[:_SHOWN])) + (" and more" if runs[_SHOWN:] else "")
    lost = {
        "Periods closed or reopened since the backup are not restored. Repeat that.": periods,
        "Batches made or voided since the backup are not restored. Compare `loader batch list` "
        "with your books before the next export.": batches,
        "Imports made, approved, declined or reversed since the backup are not restored "
        f"(runs: {listed}). Repeat those steps.": runs,
    }
    return [warning for warning, found in lost.items() if found]
