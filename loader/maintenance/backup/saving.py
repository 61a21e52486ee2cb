"""Writes a draft backup, compares it with the warehouse, and only then gives it its name."""

from __future__ import annotations

import hashlib
import itertools
import os
import shutil
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from loader.base import files, progress, scratch, sql
from loader.base.errors import Code, LoaderError
from loader.imports.records import archive as originals
from loader.imports.records.archive import Store
from loader.landing import import_tables
from loader.maintenance.backup import backup_file
from loader.maintenance.backup.backup_file import ArchivedFile, BackupManifest, HeldFile, SavedTable
from loader.pull.held import store as held
from loader.warehouse import audit, database
from loader.warehouse.database import Connection


def save(
    store: Store, destination: str, wait_seconds: float
) -> tuple[Path, BackupManifest, list[str]]:
    """Returns the file, its manifest, and any warnings."""
    folder = store.folder
    with database.opened(database.existing(folder), wait_seconds) as connection:
        now = datetime.now(UTC).replace(microsecond=0)
        target = _target(destination, now)
        with files.writing_in(target):
            target.parent.mkdir(parents=True, exist_ok=True)
        # A missing or damaged original must not prevent the backup of everything else.
        sound = {place: _is_sound(store, place) for place in originals.kept(connection)}
        with scratch.folder(folder) as work, scratch.folder(target.parent) as beside:
            draft = beside / "backup.zip"
            manifest = write(connection, draft, work, now, store, list(filter(sound.get, sound)))
            _verify(connection, draft, work)
            digest = files.sha256(draft)
            _name(draft, target)
        audit.record(connection, "backup", file=target.name, sha256=digest, rows=manifest.row_count)
    lost = (place for place, is_sound in sound.items() if not is_sound)
    return target, manifest, [f"{name} is missing or damaged, so it is left out." for name in lost]


def _is_sound(store: Store, location: str) -> bool:
    try:
        with originals.read(store, location) as file:
            return location.endswith(hashlib.file_digest(file, "sha256").hexdigest())
    except FileNotFoundError:
        return False


def _target(destination: str, now: datetime) -> Path:
    path = Path(destination).expanduser()
    if path.is_dir() or destination.endswith(("/", os.sep)):
        endings = itertools.chain([""], (f"_{number}" for number in itertools.count(2)))
        names = (path / f"bridgehead-{now:%Y%m%dT%H%M%SZ}{ending}.zip" for ending in endings)
        return next(name for name in names if not name.exists())
    _refuse_existing(path)
    return path


def write(
    connection: Connection, draft: Path, work: Path, now: datetime, store: Store, kept: list[str]
) -> BackupManifest:
    found = connection.execute(
        """
        select schema_name, table_name from duckdb_tables()
        where database_name = current_database() and schema_name in ('raw', 'ops')
            and not (schema_name = 'raw' and list_contains(?::varchar[], table_name))
        order by all
        """,
        [list(import_tables.empty(connection))],
    ).fetchall()
    tables, part = [], work / "table.parquet"
    draft.touch()
    files.restrict(draft)
    with draft.open("wb") as file:
        with zipfile.ZipFile(file, "w") as zipped, progress.step("Saving", len(found)) as advance:
            for schema, name in found:
                [(count,)] = connection.execute(
                    f"copy {schema}.{sql.name(name)} to {sql.text(str(part))} "
                    "(format parquet, compression zstd, row_group_size 30720)"
                ).fetchall()
                size = part.stat().st_size
                tables.append(SavedTable(schema, name, count, size, files.sha256(part)))
                zipped.write(part, tables[-1].member)
                part.unlink()
                advance(1)
            archived = [_add(zipped, store, location) for location in kept]
            waiting = _add_held(zipped, store.folder)
            version = database.format_version(connection)
            manifest = BackupManifest(version, now, tables, archived, waiting)
            text = msgspec.json.format(msgspec.json.encode(manifest))
            zipped.writestr(backup_file.MANIFEST, text)
        file.flush()
        os.fsync(file.fileno())
    return manifest


def _add(zipped: zipfile.ZipFile, store: Store, location: str) -> ArchivedFile:
    with (
        originals.read(store, location) as source,
        zipped.open(location, "w", force_zip64=True) as target,
    ):
        shutil.copyfileobj(source, target, 1 << 20)
    return ArchivedFile(location, zipped.getinfo(location).file_size)


def _add_held(zipped: zipfile.ZipFile, folder: Path) -> list[HeldFile]:
    saved = {}
    for package in held.packages(folder):
        for path in filter(Path.exists, (package.path, package.record_path)):
            if (location := f"{held.FOLDER}/{path.name}") not in saved:
                zipped.write(path, location)
                saved[location] = HeldFile(location, path.stat().st_size, files.sha256(path))
    return list(saved.values())


def _verify(connection: Connection, draft: Path, work: Path) -> None:
    manifest = backup_file.manifest_of(draft)
    with progress.step("Verifying", len(manifest.tables) + len(manifest.all_files)) as advance:
        for _ in backup_file.unpacked_files(draft, manifest.all_files, work):
            advance(1)
        for table in manifest.tables:
            with backup_file.unpacked(draft, table, work) as saved:
                read_back = backup_file.fingerprint(connection, saved)
            if read_back != backup_file.fingerprint(connection, table.relation):
                cause = f"{table.label} did not read back as it was written. No backup was made."
                raise LoaderError(Code.BACKUP_INVALID, cause, advice="Check the disk; try again.")
            advance(1)


def _name(draft: Path, target: Path) -> None:
    try:
        target.hardlink_to(draft)  # Unlike a rename, this never replaces a file.
    except OSError:
        _refuse_existing(target)
        draft.rename(target)  # Not every file system has links.


def _refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        advice = "Name a new file, or a folder."
        cause = "That file already exists, and a backup never replaces a file."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice, file=str(path))
