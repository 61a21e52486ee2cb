"""Builds a warehouse from a backup in a scratch folder, and swaps it in once it is complete."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import get_args

import duckdb

from loader.base import files, progress, scratch, settings
from loader.base.errors import Code, LoaderError
from loader.collect.receiver import outcomes
from loader.collect.receiver import store as receiver
from loader.imports.records import archive as originals
from loader.maintenance.backup import backup_file, carrying, encryption, project_files, schedule
from loader.maintenance.backup.backup_file import BackupManifest, SavedTable
from loader.maintenance.privacy import erasure, following, free_text, held_packages, retention
from loader.pull.held import store as held
from loader.warehouse import audit, database, rewrite
from loader.warehouse.database import Connection

_ERASURES = "select organization_id, customer_id, erased_at from ops.erasures"
_UNREADABLE = "The old warehouse could not be read. Repeat any `loader erase` since the backup."
_UNRELATED = (
    "The old warehouse did not carry on from this backup, so only its erasures were kept. Repeat "
    "any imports and closes since the backup."
)


@dataclass(frozen=True)
class Source:
    # A file, or its address on S3.
    location: str
    key_file: Path | None = None


@dataclass
class Restored:
    manifest: BackupManifest
    # None if nothing says what was done since the backup. Exports then stop.
    carried: carrying.Carried | None = None
    warnings: list[str] = field(default_factory=list)


def rehearse(source: Source, folder: Path) -> Restored:
    """Restore into a throwaway file: the only proof that a backup can be restored."""
    with _readable(source, folder) as (backup, _), scratch.throwaway(folder) as work:
        manifest = backup_file.manifest_of(backup)
        _build(backup, manifest, work)
    return Restored(manifest)


def restore(source: Source, folder: Path, replace: bool) -> Restored:
    wait_seconds = settings.load().warehouse.wait_seconds
    with _readable(source, folder) as (backup, sha256):
        done = Restored(backup_file.manifest_of(backup))
        with database.sole_writer(folder, wait_seconds), scratch.folder(folder) as work:
            _erasures_to_carry(folder, wait_seconds, replace)  # Refuse before the long part.
            _build(backup, done.manifest, work)
            erased = _erasures_to_carry(folder, wait_seconds, replace)
            with database.opened(work) as connection:
                if erased is not None and _has_packages(folder, wait_seconds):
                    done.carried = carrying.forward(connection, folder / database.FILE_NAME, sha256)
                    if not done.carried:
                        done.warnings.append(_UNRELATED)
                if erased is None:
                    done.warnings.append(_UNREADABLE)
                if not done.carried:
                    done.warnings += project_files.restore(work / project_files.FOLDER, Path())
                audit.record(
                    connection,
                    "restore",
                    file=Path(source.location).name,
                    sha256=sha256,
                    backed_up_at=done.manifest.created_at,
                    stops_exports=not done.carried,
                )
                _erase_again(connection, erased or [], folder)
                if done.carried and (days := settings.load().privacy.retention_days):
                    retention.apply(connection, days)
                done.warnings += held_packages.follow(connection, work)
                done.warnings += _restore_originals(connection, backup, done, folder, work)
                _restore_messages(connection, done.manifest, folder, work)
            _restore_held(folder, work)
            rewrite.swap(work / database.FILE_NAME, folder / database.FILE_NAME)
            following.finish_erasures(settings.load(), folder)
            with database.opened(folder, wait_seconds) as connection:
                originals.sweep(connection, originals.store(settings.load(), folder))
    return done


@contextmanager
def _readable(source: Source, folder: Path) -> Iterator[tuple[Path, str]]:
    """The backup as a plain ZIP on this machine, and its checksum as it was saved."""
    with scratch.throwaway(folder) as work:
        path = Path(source.location)
        if source.location.startswith("s3://"):
            schedule.fetch(settings.load(), source.location, path := work / "fetched")
        elif not path.is_file():
            advice = "Name a file that `loader backup` wrote."
            raise LoaderError(Code.USAGE_INVALID, "There is no such file.", advice=advice)
        sha256 = files.sha256(path)
        if encryption.is_encrypted(path):
            encryption.decrypt(path, path := work / "backup.zip", source.key_file)
        yield path, sha256


def _has_packages(folder: Path, wait_seconds: float) -> bool:
    """Whether the old warehouse has any. Opening it also migrates it to the current format."""
    if not (folder / database.FILE_NAME).exists():
        return False
    with database.opened(folder, wait_seconds) as connection:
        return bool(database.rows(connection, "from ops.packages limit 1"))


def _erase_again(
    connection: Connection, erased: list[tuple[str, str, datetime]], folder: Path
) -> None:
    known = {row[:2] for row in connection.execute(_ERASURES).fetchall()}
    for organization, customer, when in erased:
        if (organization, customer) not in known:
            erasure.apply(connection, folder, organization, customer, when)
    # The backup may have lines that were masked only later.
    connection.execute("update ops.erasures set followed_load_id = null")
    free_text.mask_listed(connection)


def _restore_originals(
    connection: Connection, backup: Path, done: Restored, folder: Path, work: Path
) -> list[str]:
    """Files that were archived since the backup are still where the old warehouse put them."""
    store, kept = originals.store(settings.load(), folder), set(originals.kept(connection))
    due = [file for file in done.manifest.files if file.location in kept]
    for location, path in backup_file.unpacked_files(backup, due, work):
        originals.put(store, location, path)
    originals.note_restored(connection, store)
    others = kept - {file.location for file in due}
    if lacking := sum(not originals.is_sound(store, location) for location in others):
        return [f"The backup lacks {progress.counted(lacking, 'archived file')}."]
    return []


def _restore_messages(
    connection: Connection, manifest: BackupManifest, folder: Path, work: Path
) -> None:
    """First forget the messages whose runs are lost, so that they are taken again if resent."""
    for name in get_args(receiver.Name):
        saved = [(x.message, work / x.location) for x in manifest.waiting if x.store == name]
        if saved or name in receiver.present(folder):
            with closing(receiver.MessageStore(folder, name)) as store:
                outcomes.refresh(connection, store, allows_resending=False)
                store.add(saved)


def _restore_held(folder: Path, work: Path) -> None:
    present = {package.record_path.name for package in held.packages(folder)}
    for package in held.packages(work):
        if package.record_path.name not in present and package.is_sound:
            held.keep(folder, package.record, package.path)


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
    advice = "Add --replace to replace it, or restore into another LOADER_DATA_DIR."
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
                if not location.startswith(f"{originals.FOLDER}/"):
                    (work / location).parent.mkdir(parents=True, exist_ok=True)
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
    try:
        columns = carrying.append(connection, table.schema, table.name, saved)
        expected = backup_file.fingerprint(connection, saved)
    except (duckdb.ProgrammingError, duckdb.DataError, duckdb.IntegrityError):
        return False
    held = backup_file.fingerprint(
        connection, f"(select {', '.join(columns)} from {table.relation})"
    )
    return held == expected and held[0] == table.row_count
