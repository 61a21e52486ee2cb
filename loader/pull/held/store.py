"""The folder of held packages.

Each package is a ZIP, named by its checksum, and a record. The record is written last and removed
first, so a ZIP that no record names is a leftover, unless a record is damaged.
"""

import csv
import hashlib
import io
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import msgspec

from loader.base import files
from loader.base.errors import Code, LoaderError
from loader.pull.archive import Archive

FOLDER = files.HELD_FOLDER
NAME = rf"^{FOLDER}/[0-9a-f]{{64}}\.(json|zip)\Z"
# The source's name in a record that stands in for a damaged one.
UNKNOWN_SOURCE = ""

Sha256 = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]


class HeldRecord(msgspec.Struct, frozen=True):
    source_name: str
    kept_at: datetime
    # Each is None where it could not be read.
    package_id: str | None
    organization_id: str | None
    # The advertised checksum, and that of the ZIP as it is now. Only an erasure makes them differ.
    sha256: Sha256
    stored_sha256: Sha256
    # The index entry, and the manifest that it linked to, without links or tokens.
    index: str
    manifest: str | None = None
    # The customers that were erased from it, and the size and checksum that each changed file had.
    erased: list[str] = []
    originals: dict[str, tuple[int, str]] = {}


@dataclass(frozen=True)
class HeldPackage:
    record: HeldRecord
    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / f"{self.record.stored_sha256}.zip"

    @property
    def record_path(self) -> Path:
        key = f"{self.record.source_name}/{self.record.sha256}/{self.record.kept_at}"
        return self.folder / f"{hashlib.sha256(key.encode()).hexdigest()}.json"

    @property
    def is_sound(self) -> bool:
        return self.path.exists() and files.sha256(self.path) == self.record.stored_sha256

    def damage(self) -> LoaderError:
        return LoaderError(
            Code.PACKAGE_CHECKSUM_MISMATCH,
            "The package has left the index, and the copy that was kept of it is damaged.",
            advice=f"Restore {self.path} from a backup, or ask Zaui for the package.",
        )


def csv_rows(archive: Archive, name: str) -> Iterator[list[str]]:
    """The rows of a CSV that has not been checked, header first."""
    try:
        with archive.open(name) as member:
            text = io.TextIOWrapper(member, "utf-8-sig", "surrogateescape", newline="")
            yield from csv.reader(text, strict=True)
    except csv.Error:
        raise LoaderError(Code.IMPORT_SCHEMA_MISMATCH, "The file is not standard CSV.") from None


def organization_in(path: Path) -> str | None:
    try:
        with Archive(path) as archive:
            rows = csv_rows(archive, archive.member_for("organization.csv") or "")
            header = [column.strip().lower() for column in next(rows)]
            return next(filter(None, rows))[header.index("organizationid")] or None
    except (LoaderError, LookupError, ValueError, StopIteration):
        return None


def packages(data: Path, source_name: str | None = None) -> list[HeldPackage]:
    """Those of one source, or of all, in the order in which they were kept."""
    found = []
    for path in (data / FOLDER).glob("*.json"):
        with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
            found.append(
                HeldPackage(msgspec.json.decode(path.read_bytes(), type=HeldRecord), path.parent)
            )
    found.sort(key=lambda package: package.record.kept_at)
    return [package for package in found if source_name in (None, package.record.source_name)]


def keep(data: Path, record: HeldRecord, zipped: Path) -> HeldPackage:
    """Copy a ZIP in. It replaces an earlier form of the same package."""
    replace_damaged_records(data)
    package = HeldPackage(record, data / FOLDER)
    try:
        with files.writing_in(data):
            package.folder.mkdir(exist_ok=True)
            if zipped != package.path:
                draft = package.path.with_suffix(".new")
                shutil.copyfile(zipped, draft)
                files.flush(draft)
                draft.replace(package.path)
        files.write_whole(package.record_path, msgspec.json.encode(record))
    finally:
        sweep(data)
    return package


def discard(package: HeldPackage) -> None:
    replace_damaged_records(package.folder.parent)
    package.record_path.unlink(missing_ok=True)
    sweep(package.folder.parent)


def replace_damaged_records(data: Path) -> None:
    """If a record cannot be read, give each ZIP that lacks one a record with no source.

    Such a ZIP may be the only copy. No pull offers it, but erasure and backups reach it.
    """
    unnamed = _unnamed(data)
    if not (damaged := [path for path in unnamed if path.suffix == ".json"]):
        return
    for path in unnamed:
        if path.suffix == ".zip" and re.match(NAME, f"{FOLDER}/{path.name}"):
            now, organization = datetime.now(UTC), organization_in(path)
            record = HeldRecord(UNKNOWN_SOURCE, now, None, organization, path.stem, path.stem, "")
            stand_in = HeldPackage(record, path.parent)
            files.write_whole(stand_in.record_path, msgspec.json.encode(record))
    for path in damaged:
        path.unlink()


def sweep(data: Path) -> None:
    """Remove what a killed run left, and the folder itself once it is empty."""
    replace_damaged_records(data)
    for path in _unnamed(data):
        path.unlink()
    with suppress(OSError):
        (data / FOLDER).rmdir()


def _unnamed(data: Path) -> list[Path]:
    named = {path for package in packages(data) for path in (package.path, package.record_path)}
    # The loader makes no folders here, so someone else made any that there are.
    return [path for path in (data / FOLDER).glob("*") if path not in named and not path.is_dir()]
