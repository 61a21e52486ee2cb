"""Builds a warehouse from a backup in a scratch folder, and swaps it in once it is complete."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path

import duckdb

from loader.base import progress, scratch, sql
from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.imports.records import archive as originals
from loader.landing import raw_tables
from loader.landing.datasets import DATASETS
from loader.maintenance.backup import backup_file, lost_changes
from loader.maintenance.backup.backup_file import BackupManifest, SavedTable
from loader.maintenance.privacy import erasure, held_packages, wipe
from loader.pull.held import store as held
from loader.warehouse import audit, blankings, database, rewrite
from loader.warehouse.database import Connection

_ERASURES = "select organization_id, customer_id, erased_at from ops.erasures"
_UNREADABLE = "The old warehouse could not be read. Repeat any `loader erase` since the backup."


def rehearse(backup: Path, folder: Path) -> BackupManifest:
    """Restore into a throwaway file: the only proof that a backup can be restored."""
    manifest = backup_file.manifest_of(backup)
    with scratch.throwaway(folder) as work:
        _build(backup, manifest, work)
    return manifest


def restore(
    backup: Path, settings: Settings, folder: Path, replace: bool
) -> tuple[BackupManifest, list[str]]:
    """Returns the backup's manifest, and any warnings."""
    manifest, wait_seconds = backup_file.manifest_of(backup), settings.warehouse.wait_seconds
    store = originals.store(settings, folder)
    with database.sole_writer(folder, wait_seconds), scratch.folder(folder) as work:
        _erasures_to_carry(folder, wait_seconds, replace)  # Refuse before the long part.
        _build(backup, manifest, work)
        erased = _erasures_to_carry(folder, wait_seconds, replace)
        warnings = [_UNREADABLE] if erased is None else lost_changes.warnings(store, work, manifest)
        with database.opened(work) as connection:
            audit.record(connection, "restore", file=backup.name, backed_up_at=manifest.created_at)
            originals.note_restored(connection, originals.Store(work))
            known = {row[:2] for row in connection.execute(_ERASURES).fetchall()}
            for organization, customer, when in erased or []:
                if (organization, customer) not in known:
                    erasure.apply(connection, organization, customer, when)
            warnings += held_packages.follow(connection, work)
            is_owed, kept = blankings.is_wipe_owed(connection), set(originals.kept(connection))
        if is_owed:
            wipe.finish(originals.Store(work), settings.publish.file(folder), wait_seconds)
        due = [file for file in manifest.files if file.location in kept]
        for location, path in backup_file.unpacked_files(backup, due, work):
            originals.put(store, location, path)
        if store.bucket:
            with database.opened(work) as connection:
                originals.note_restored(connection, store)
        present = {package.record_path.name for package in held.packages(folder)}
        for package in held.packages(work):
            if package.record_path.name not in present and package.is_sound:
                held.keep(folder, package.record, package.path)
        rewrite.swap(work / database.FILE_NAME, folder / database.FILE_NAME)
        with database.opened(folder, wait_seconds) as connection:
            originals.sweep(connection, store)
        if lacking := len(kept) - len(due):
            warnings.append(f"The backup lacks {progress.counted(lacking, 'archived file')}.")
    return manifest, warnings


def _erasures_to_carry(
    folder: Path, wait_seconds: float, replace: bool
) -> list[tuple[str, str, datetime]] | None:
    """The current warehouse's erasures, to apply again, or None if it cannot be read."""
    if not (path := folder / database.FILE_NAME).exists():
        return []
    try:
        with database.connect(path, wait_seconds) as connection:
            if not connection.execute("from duckdb_tables()").fetchall():
                return []
            erased = connection.execute(_ERASURES).fetchall()
            if replace or not connection.execute("from ops.packages limit 1").fetchall():
                return erased
        cause = "The warehouse already has packages."
    except (LoaderError, duckdb.Error) as problem:
        if isinstance(problem, LoaderError) and problem.code is not Code.WAREHOUSE_UNREADABLE:
            raise
        if replace:
            return None
        cause = "A warehouse is already there, and cannot be read."
    advice = "Add --replace to discard it, or restore into another LOADER_DATA_DIR."
    raise LoaderError(Code.USAGE_INVALID, cause, advice=advice, file=str(path))


def _build(backup: Path, manifest: BackupManifest, work: Path) -> None:
    with database.connect(work / database.FILE_NAME) as connection:
        database.migrate(connection, manifest.warehouse_format)
        due = connection.execute("select schema_name || '.' || table_name from duckdb_tables()")
        if absent := {name for (name,) in due.fetchall()} - {t.label for t in manifest.tables}:
            raise backup_file.invalid(f"The backup lacks {min(absent)}.", backup)
        size = sum(t.size_bytes for t in manifest.tables)
        size += sum(f.size_bytes for f in manifest.all_files)
        with progress.step("Restoring", size) as advance:
            for location, path in backup_file.unpacked_files(backup, manifest.all_files, work):
                advance(path.stat().st_size)
                if location.startswith(f"{held.FOLDER}/"):
                    (work / held.FOLDER).mkdir(exist_ok=True)
                    path.rename(work / location)
            for table in manifest.tables:
                with backup_file.unpacked(backup, table, work) as saved:
                    if table.label != "ops.format" and not _fill(connection, table, saved):
                        cause = f"The copy of {table.label} is not what the manifest says."
                        raise backup_file.invalid(cause, backup)
                advance(table.size_bytes)
        database.migrate(connection)
        connection.execute("checkpoint")


def _fill(connection: Connection, table: SavedTable, saved: str) -> bool:
    """Load one table, and tell whether it now holds exactly what was saved."""
    if table.schema == "raw" and table.name in DATASETS:
        raw_tables.create_table(connection, DATASETS[table.name])
    try:
        connection.execute(f"create table if not exists {table.relation} as from {saved} limit 0")
        described = connection.execute(f"describe from {saved}").fetchall()
        columns = {sql.name(name): kind for name, kind, *_ in described}
        for name, kind in columns.items():
            connection.execute(f"alter table {table.relation} add if not exists {name} {kind}")
        connection.execute(f"insert into {table.relation} by name from {saved}")
        expected = backup_file.fingerprint(connection, saved)
    except (duckdb.ProgrammingError, duckdb.DataError, duckdb.IntegrityError):
        return False
    held = backup_file.fingerprint(
        connection, f"(select {', '.join(columns)} from {table.relation})"
    )
    return held == expected and held[0] == table.row_count
