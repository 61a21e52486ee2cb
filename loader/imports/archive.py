"""Keeps each original, and its evidence, under its checksum. Nothing else touches those bytes."""

from __future__ import annotations

import errno
import hashlib
import io
import os
import re
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from loader.errors import Code, LoaderError
from loader.imports.runs import Run
from loader.warehouse import database
from loader.warehouse.database import Connection

FOLDER = "archive"
LOCATION = rf"^{FOLDER}/organization-[A-Za-z0-9_.~%-]*/[0-9a-f]{{64}}\Z"
# Marks a file until its record is sure to be committed, so that a kill leaves a trace.
_PENDING = ".pending"

Copier = Callable[[Path, Path], None]


@dataclass(frozen=True)
class Received:
    """A private copy, so that the bytes that are hashed, read and kept are the same."""

    path: Path
    sha256: str
    size_bytes: int
    is_evidence: bool = False


def receive(
    path: Path, work: Path, limit_mb: float, copier: Copier, is_evidence: bool = False
) -> Received:
    """`copier` masks card numbers, so that neither the copy nor its checksum gives one away."""
    if path.stat().st_size > limit_mb * 1e6:
        advice = "Split it, or raise imports.size_limits_mb in loader.toml."
        cause = f"The file is over this input's limit of {limit_mb:,g} MB."
        if is_evidence:
            cause, advice = f"A piece of evidence is over {limit_mb:,g} MB.", "Split it."
        raise LoaderError(Code.IMPORT_FILE_TOO_LARGE, cause, advice=advice)
    copy = work / uuid.uuid4().hex / path.name.encode(errors="replace").decode()
    copy.parent.mkdir()
    copier(path, copy)
    with copy.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return Received(copy, digest, copy.stat().st_size, is_evidence)


def location_of(run: Run, file: Received) -> str:
    return f"{FOLDER}/organization-{quote(run.organization_id, safe='')}/{file.sha256}"


def keep(connection: Connection, folder: Path, run: Run, file: Received) -> None:
    """The file is on disk before the caller's transaction records it."""
    put(folder, location_of(run, file), file.path)
    record(connection, run, file, is_kept=True)


def record(connection: Connection, run: Run, file: Received, is_kept: bool) -> None:
    known = "from ops.import_files where run_id = ? and sha256 = ? and (removed_at is null) = ?"
    if not database.rows(connection, known, run.run_id, file.sha256, is_kept):
        row = {
            "run_id": run.run_id,
            "organization_id": run.organization_id,
            "is_evidence": file.is_evidence,
            "file_name": file.path.name if is_kept else None,
            "sha256": file.sha256,
            "size_bytes": file.size_bytes,
            "location": location_of(run, file),
            "removed_at": None if is_kept else datetime.now(UTC),
        }
        database.insert(connection, "ops.import_files", row)


def kept(connection: Connection) -> list[str]:
    """The locations that should hold a file."""
    query = "select distinct location from ops.import_files where removed_at is null order by 1"
    return [location for (location,) in connection.execute(query).fetchall()]


def put(folder: Path, location: str, source: Path) -> None:
    """Move a scratch file into the archive. `sweep` takes it out again unless a run records it."""
    place = _place(folder, location)
    place.parent.mkdir(parents=True, exist_ok=True)
    with source.open("r+b") as written:
        os.fsync(written.fileno())
    place.with_suffix(_PENDING).touch()
    source.replace(place)


def read(folder: Path, location: str) -> io.BufferedIOBase:
    return _place(folder, location).open("rb")


def sweep(connection: Connection, folder: Path, strays: bool = False) -> None:
    """Delete what is marked as removed, and what a killed import left. Needs the writer's lock.

    Files that the warehouse has never heard of go only with `strays`: after the loss of a
    warehouse, or a restore, they may be the last copy of an import.
    """
    query = "select location, bool_or(removed_at is null) from ops.import_files group by 1"
    is_kept = dict(connection.execute(query).fetchall())
    due = {location for location, kept in is_kept.items() if not kept}
    for path in (folder / FOLDER).glob("*/*" if strays else f"*/*{_PENDING}"):
        due.add(f"{FOLDER}/{path.parent.name}/{path.stem}")
    for location in filter(re.compile(LOCATION).match, due):
        if not is_kept.get(location):
            (folder / location).unlink(missing_ok=True)
        (folder / location).with_suffix(_PENDING).unlink(missing_ok=True)


def _place(folder: Path, location: str) -> Path:
    if not re.match(LOCATION, location):
        raise FileNotFoundError(errno.ENOENT, "Not a place in the archive")
    return folder / location
