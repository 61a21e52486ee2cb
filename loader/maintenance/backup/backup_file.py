"""The backup file: its manifest, and reading its members with their checksums verified."""

from __future__ import annotations

import errno
import glob
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import msgspec

from loader.base import files, sql
from loader.base.errors import Code, LoaderError
from loader.collect.receiver.store import Message, Name
from loader.imports.records.archive import LOCATION
from loader.maintenance.backup import project_files
from loader.pull.held import store as held
from loader.warehouse import database

MANIFEST = "bridgehead-backup.json"
_LARGEST_MANIFEST = 100_000_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)


class SavedTable(msgspec.Struct, frozen=True):
    # Besides `raw` and `ops`, the schema of any dbt snapshot.
    schema: str
    name: str
    row_count: int
    size_bytes: int
    sha256: str

    @property
    def label(self) -> str:
        return f"{self.schema}.{self.name}"

    @property
    def relation(self) -> str:
        return f"{sql.name(self.schema)}.{sql.name(self.name)}"

    @property
    def member(self) -> str:
        return f"{quote(self.schema, safe='')}/{quote(self.name, safe='')}.parquet"


class ArchivedFile(msgspec.Struct, frozen=True):
    """An archived original. Its location, which ends in its SHA-256, is also its ZIP name."""

    location: Annotated[str, msgspec.Meta(pattern=LOCATION)]
    size_bytes: int

    @property
    def sha256(self) -> str:
        return self.location[-64:]


class HeldFile(msgspec.Struct, frozen=True):
    """The ZIP or the record of a package that waits to be loaded."""

    location: Annotated[str, msgspec.Meta(pattern=held.NAME)]
    size_bytes: int
    sha256: str


class WaitingFile(msgspec.Struct, frozen=True):
    """The body of a webhook or an upload that was acknowledged, and is not imported yet."""

    location: Annotated[str, msgspec.Meta(pattern=r"^waiting/[a-z]+-[0-9]+\Z")]
    size_bytes: int
    sha256: str
    store: Name
    message: Message


class ProjectFile(msgspec.Struct, frozen=True):
    location: Annotated[str, msgspec.Meta(pattern=project_files.LOCATION)]
    size_bytes: int
    sha256: str


SavedFile = ArchivedFile | HeldFile | WaitingFile | ProjectFile


class _Header(msgspec.Struct, frozen=True):
    """What every later version of the manifest must still have."""

    warehouse_format: Annotated[int, msgspec.Meta(ge=1)]


class BackupManifest(_Header, frozen=True, omit_defaults=True):
    created_at: datetime
    tables: list[SavedTable]
    files: list[ArchivedFile] = []
    held_files: list[HeldFile] = []
    waiting: list[WaitingFile] = []
    project: list[ProjectFile] = []

    @property
    def held_count(self) -> int:
        return sum(file.location.endswith(".json") for file in self.held_files)

    @property
    def all_files(self) -> list[SavedFile]:
        return [*self.files, *self.held_files, *self.waiting, *self.project]

    @property
    def row_count(self) -> int:
        return sum(table.row_count for table in self.tables)

    def summary(self) -> dict[str, object]:
        return {
            "warehouse_format": self.warehouse_format,
            "created_at": self.created_at.isoformat(),
            "rows": {table.label: table.row_count for table in self.tables},
            "archived_files": len(self.files),
            "held_packages": self.held_count,
            "waiting_messages": len(self.waiting),
            "project_files": len(self.project),
        }


def manifest_of(backup: Path) -> BackupManifest:
    with (
        _refusing("The file is not a Bridgehead backup, or is damaged.", backup),
        zipfile.ZipFile(backup) as archive,
        archive.open(MANIFEST) as member,
    ):
        text = member.read(_LARGEST_MANIFEST)
        found, known = msgspec.json.decode(text, type=_Header), len(database.MIGRATIONS)
        if (number := found.warehouse_format) > known:
            cause = f"The backup has format {number}; this Bridgehead reads up to {known}."
            raise LoaderError(Code.WAREHOUSE_FORMAT_NEWER, cause, file=str(backup))
        manifest = msgspec.json.decode(text, type=BackupManifest)
        listed = [MANIFEST, *(table.member for table in manifest.tables)]
        listed += [file.location for file in manifest.all_files]
        if sorted(listed) != sorted(name for name in archive.namelist() if name[-1:] != "/"):
            raise invalid("The backup's files are not those that its manifest lists.", backup)
    return manifest


@contextmanager
def unpacked(backup: Path, table: SavedTable, work: Path) -> Iterator[str]:
    """Check one table's file, and give the SQL that reads it. One is on disk at a time."""
    path, cause = work / "table.parquet", f"The copy of {table.label} is damaged."
    with _refusing(cause, backup), zipfile.ZipFile(backup) as archive:
        _extract(archive, table.member, table.size_bytes, table.sha256, path)
    yield f"read_parquet({sql.text(glob.escape(str(path)))}, hive_partitioning = false)"
    path.unlink()


def unpacked_files(
    backup: Path, saved: Sequence[SavedFile], work: Path
) -> Iterator[tuple[str, Path]]:
    """Check each saved file, and give its location and a copy. One is on disk at a time."""
    path = work / "original"
    with (
        _refusing("An archived file's copy is damaged.", backup),
        zipfile.ZipFile(backup) as zipped,
    ):
        for file in saved:
            _extract(zipped, file.location, file.size_bytes, file.sha256, path)
            yield file.location, path


def fingerprint(connection: database.Connection, relation: str) -> tuple[int, int | None]:
    """The row count, and a checksum of all values that does not depend on the rows' order."""
    [(count, total)] = connection.execute(
        f"select count(*), sum(hash(*columns(*))) from {relation}"
    ).fetchall()
    return count, total


def invalid(cause: str, backup: Path) -> LoaderError:
    return LoaderError(Code.BACKUP_INVALID, cause, file=str(backup))


def _extract(archive: zipfile.ZipFile, member: str, size: int, digest: str, path: Path) -> None:
    if archive.getinfo(member).file_size != size:
        raise zipfile.BadZipFile
    with archive.open(member) as source, path.open("wb") as target:
        shutil.copyfileobj(source, target, 1 << 20)
    if files.sha256(path) != digest:
        raise zipfile.BadZipFile


@contextmanager
def _refusing(cause: str, backup: Path) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, msgspec.MsgspecError):
        raise invalid(cause, backup) from None
    except OSError as problem:
        # A damaged offset or compression method ends up here. A full disk is not damage.
        if problem.errno in (None, errno.EINVAL):
            raise invalid(cause, backup) from None
        raise
