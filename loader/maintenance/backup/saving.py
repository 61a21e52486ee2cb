"""Writes a draft backup, compares it with the warehouse, and only then gives it its name."""

from __future__ import annotations

import hashlib
import itertools
import os
import shutil
import zipfile
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from loader.base import files, progress, scratch, sharing, sql
from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.collect.receiver import store as receiver
from loader.imports.records import archive as originals
from loader.imports.records.archive import Store
from loader.landing import import_tables
from loader.maintenance.backup import backup_file, carrying, encryption, project_files
from loader.maintenance.backup.backup_file import (
    ArchivedFile,
    BackupManifest,
    HeldFile,
    ProjectFile,
    SavedTable,
    WaitingFile,
)
from loader.maintenance.privacy import following
from loader.pull.held import store as held
from loader.warehouse import audit, database
from loader.warehouse.database import Connection


@dataclass(frozen=True)
class Saved:
    file: Path
    manifest: BackupManifest
    warnings: list[str]


def save(settings: Settings, folder: Path, destination: str) -> Saved:
    store, wait_seconds = originals.store(settings, folder), settings.warehouse.wait_seconds
    with database.sole_writer(database.existing(folder), wait_seconds):
        following.finish_erasures(settings, folder)
        with database.opened(folder, wait_seconds) as connection:
            return _save(connection, settings, store, destination)


def ending(settings: Settings) -> str:
    return ".zip" + encryption.ENDING * bool(settings.backup.encrypt_to)


def _save(connection: Connection, settings: Settings, store: Store, destination: str) -> Saved:
    now = datetime.now(UTC).replace(microsecond=0)
    target = _target(destination, now, ending(settings))
    with files.writing_in(target):
        target.parent.mkdir(parents=True, exist_ok=True)
    # A missing or damaged original must not prevent the backup of everything else.
    sound = {place: originals.is_sound(store, place) for place in originals.kept(connection)}
    with scratch.folder(store.folder) as work, scratch.folder(target.parent) as beside:
        # A backup that is to be encrypted never leaves the data folder as plain text.
        keys, draft = settings.backup.encrypt_to, beside / "backup.zip"
        plain = work / draft.name if keys else draft
        manifest = write(connection, plain, work, now, store, list(filter(sound.get, sound)))
        _verify(connection, plain, work)
        if keys:
            encryption.encrypt(plain, draft, keys)
            sharing.restrict(draft)
            files.flush(draft)
        digest = files.sha256(draft)
        _name(draft, target)
    audit.record(connection, "backup", file=target.name, sha256=digest, rows=manifest.row_count)
    lost = (place for place, is_sound in sound.items() if not is_sound)
    warnings = [f"{name} is missing or damaged, so it is left out." for name in lost]
    return Saved(target, manifest, warnings)


def _target(destination: str, now: datetime, suffix: str) -> Path:
    path = Path(destination).expanduser()
    if path.is_dir() or destination.endswith(("/", os.sep)):
        endings = itertools.chain([""], (f"_{number}" for number in itertools.count(2)))
        names = (path / f"bridgehead-{now:%Y%m%dT%H%M%SZ}{each}{suffix}" for each in endings)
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
    found += carrying.snapshots(connection)
    tables, part = [], work / "table.parquet"
    draft.touch()
    sharing.restrict(draft)
    with draft.open("wb") as file:
        with zipfile.ZipFile(file, "w") as zipped, progress.step("Saving", len(found)) as advance:
            for schema, name in found:
                [(count,)] = connection.execute(
                    f"copy {sql.name(schema)}.{sql.name(name)} to {sql.text(str(part))} "
                    "(format parquet, compression zstd, row_group_size 30720)"
                ).fetchall()
                size = part.stat().st_size
                tables.append(SavedTable(schema, name, count, size, files.sha256(part)))
                zipped.write(part, tables[-1].member)
                part.unlink()
                advance(1)
            manifest = BackupManifest(
                database.format_version(connection),
                now,
                tables,
                [_add(zipped, store, location) for location in kept],
                _add_held(zipped, store.folder),
                _add_waiting(zipped, store.folder, work),
                _add_project(zipped),
            )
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


def _add_waiting(zipped: zipfile.ZipFile, folder: Path, work: Path) -> list[WaitingFile]:
    saved, body = [], work / "body"
    for name in receiver.present(folder):
        with closing(receiver.MessageStore(folder, name)) as messages:
            for each in messages.waiting():
                with body.open("wb") as file:
                    messages.copy(each, file)
                zipped.write(body, location := f"waiting/{name}-{each.number}")
                digest = files.sha256(body)
                saved.append(WaitingFile(location, each.size_bytes, digest, name, each.message))
    return saved


def _add_project(zipped: zipfile.ZipFile) -> list[ProjectFile]:
    saved = []
    for location, content in sorted(project_files.read(Path()).items()):
        zipped.writestr(location, content, zipfile.ZIP_DEFLATED)
        saved.append(ProjectFile(location, len(content), hashlib.sha256(content).hexdigest()))
    return saved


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
