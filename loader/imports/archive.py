"""Keeps each original, and its evidence, under its checksum."""

from __future__ import annotations

import hashlib
import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from loader.errors import Code, LoaderError
from loader.imports.runs import Run
from loader.warehouse import database
from loader.warehouse.database import Connection

FOLDER = "archive"


@dataclass(frozen=True)
class Received:
    """A private copy, so that the bytes that are hashed, read and kept are the same."""

    path: Path
    sha256: str
    size_bytes: int
    is_evidence: bool = False


def receive(path: Path, work: Path, limit_mb: float, is_evidence: bool = False) -> Received:
    if path.stat().st_size > limit_mb * 1e6:
        advice = "Split it, or raise imports.size_limits_mb in loader.toml."
        cause = f"The file is over this input's limit of {limit_mb:,g} MB."
        raise LoaderError(Code.IMPORT_FILE_TOO_LARGE, cause, advice=advice)
    copy = Path(tempfile.mkdtemp(dir=work)) / path.name
    shutil.copyfile(path, copy)
    with copy.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return Received(copy, digest, copy.stat().st_size, is_evidence)


def keep(connection: Connection, folder: Path, run: Run, file: Received) -> None:
    """The file is on disk before the caller's transaction records it."""
    location = f"{FOLDER}/organization-{quote(run.organization_id, safe='')}/{file.sha256}"
    if not (place := folder / location).exists():
        place.parent.mkdir(parents=True, exist_ok=True)
        draft = shutil.copyfile(file.path, file.path.with_name(f"{file.sha256}.kept"))
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(place)
    known = "from ops.import_files where run_id = ? and sha256 = ? and removed_at is null"
    if not database.rows(connection, known, run.run_id, file.sha256):
        row = {
            "run_id": run.run_id,
            "organization_id": run.organization_id,
            "is_evidence": file.is_evidence,
            "file_name": file.path.name,
            "sha256": file.sha256,
            "size_bytes": file.size_bytes,
            "location": location,
        }
        database.insert(connection, "ops.import_files", row)
