"""Keeps each imported file, and its evidence, under its checksum."""

from __future__ import annotations

import errno
import hashlib
import io
import re
import uuid
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from loader.base import files, progress, scratch
from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.imports.records.runs import Run
from loader.warehouse import database
from loader.warehouse.database import Connection

if TYPE_CHECKING:
    from loader.imports.records.bucket import Bucket

FOLDER = files.ARCHIVE_FOLDER
LOCATION = rf"^{FOLDER}/organization-[A-Za-z0-9_.~%-]*/[0-9a-f]{{64}}\Z"
_is_location = re.compile(LOCATION).match
# This marker stands beside a file until its run commits, so that `sweep` can undo a killed run.
_PENDING = ".pending"

Copier = Callable[[Path, Path], None]


@dataclass(frozen=True)
class Received:
    """A private copy, so that the bytes that are hashed, read and kept are the same."""

    path: Path
    sha256: str
    size_bytes: int
    is_evidence: bool = False


@dataclass(frozen=True)
class Store:
    """With a bucket, new files go there. Those in the data folder stay readable."""

    folder: Path
    bucket: Bucket | None = None


def store(settings: Settings, folder: Path) -> Store:
    if not settings.archive:
        return Store(folder)
    from loader.imports.records.bucket import Bucket

    return Store(folder, Bucket(settings.archive, settings.http))


def check_size(size_bytes: int, limit_mb: float, is_evidence: bool = False) -> None:
    if size_bytes > limit_mb * 1e6:
        advice = "Split it, or raise imports.size_limits_mb in loader.toml."
        cause = f"The file is over this input's limit of {limit_mb:,g} MB."
        if is_evidence:
            cause, advice = f"A piece of evidence is over {limit_mb:,g} MB.", "Split it."
        raise LoaderError(Code.IMPORT_FILE_TOO_LARGE, cause, advice=advice)


def receive(
    path: Path, work: Path, limit_mb: float, copier: Copier, is_evidence: bool = False
) -> Received:
    """`copier` masks card numbers, so that neither the copy nor its checksum gives one away."""
    check_size(path.stat().st_size, limit_mb, is_evidence)
    copy = work / uuid.uuid4().hex / path.name.encode(errors="replace").decode()
    copy.parent.mkdir()
    copier(path, copy)
    return Received(copy, files.sha256(copy), copy.stat().st_size, is_evidence)


def location_of(run: Run, file: Received) -> str:
    return f"{FOLDER}/organization-{quote(run.organization_id, safe='')}/{file.sha256}"


def keep(connection: Connection, store: Store, run: Run, file: Received) -> None:
    """The file is stored before the caller's transaction, which records it, commits."""
    put(store, location_of(run, file), file.path)
    record(connection, run, file, is_kept=True)
    if store.bucket:
        _note_in_bucket(connection, location_of(run, file), True)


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


def replace(
    connection: Connection,
    store: Store,
    location: str,
    content: bytes,
    method: str | None,
    work: Path,
) -> None:
    """Put a copy in a file's place, for every run. `sweep` then deletes the file.

    `method` says how the copy was redacted. If it is None, only cards were masked.
    """
    sha256 = hashlib.sha256(content).hexdigest()
    new = location[: -len(sha256)] + sha256
    if new != location:
        (work / sha256).write_bytes(content)
        put(store, new, work / sha256)
        connection.execute(
            """
            insert into ops.import_files by name
            select distinct run_id, organization_id, is_evidence, $2 as location, $3 as sha256,
                $4 as size_bytes, $5 as is_in_bucket, coalesce($6, redaction) as redaction,
                if($6 is null, file_name, null) as file_name,
                if($6 is null, is_redaction_due, null) as is_redaction_due,
                coalesce(original_sha256, sha256) as original_sha256
            from ops.import_files where location = $1 and removed_at is null
            """,
            [location, new, sha256, len(content), bool(store.bucket), method],
        )
        mark_removed(connection, [location])
    query = "update ops.import_files set is_redaction_due = null where location = ?"
    connection.execute(query, [location])


def kept(connection: Connection) -> list[str]:
    """The locations that should hold a file."""
    query = "select distinct location from ops.import_files where removed_at is null order by 1"
    return [location for (location,) in connection.execute(query).fetchall()]


def put(store: Store, location: str, source: Path) -> None:
    """Store a scratch file. `sweep` takes it out again unless a run records it."""
    place = _place(store.folder, location)
    organization_id = unquote(place.parent.name.removeprefix("organization-"))
    place.parent.mkdir(parents=True, exist_ok=True)
    place.with_suffix(_PENDING).touch()
    if store.bucket:
        store.bucket.put(_key(location), source, organization_id)
        return
    files.flush(source)
    source.replace(place)


def note_restored(connection: Connection, store: Store) -> None:
    """Record that restored files are now wherever the current settings keep files."""
    query = "update ops.import_files set is_in_bucket = ? where removed_at is null or not ?"
    connection.execute(query, [bool(store.bucket)] * 2)


@contextmanager
def read(store: Store, location: str) -> Iterator[io.BufferedIOBase]:
    place = _place(store.folder, location)
    with ExitStack() as stack:
        if store.bucket and not place.exists():
            place = stack.enter_context(scratch.folder(store.folder)) / place.name
            store.bucket.get(_key(location), place)
        yield stack.enter_context(place.open("rb"))


def is_sound(store: Store, location: str) -> bool:
    """Whether the file is there, and still has its checksum."""
    try:
        with read(store, location) as file:
            return location.endswith(hashlib.file_digest(file, "sha256").hexdigest())
    except FileNotFoundError:
        return False


def sweep(connection: Connection, store: Store, strays: bool = False) -> None:
    """Delete what is marked as removed, and what a killed import left. Needs the writer's lock.

    Files that the warehouse has never heard of go only with `strays`: after the loss of a
    warehouse, or a restore, they may be the last copy of an import. Without `strays`, a bucket
    that fails is left for the next sweep.
    """
    known = connection.execute(
        "select location, bool_or(removed_at is null), bool_or(is_in_bucket) "
        "from ops.import_files group by 1"
    ).fetchall()
    wanted, folder = {location for location, is_kept, _ in known if is_kept}, store.folder
    pending = _on_disk(folder, f"*/*{_PENDING}")
    unwanted = {row[0] for row in known} | (_on_disk(folder, "*/*") if strays else pending)
    for location in filter(_is_location, unwanted - wanted):
        (folder / location).unlink(missing_ok=True)
    try:
        remote = {location for location, _, is_in_bucket in known if is_in_bucket}
        if store.bucket:
            remote |= {f"{FOLDER}/{key}" for key in store.bucket.listing()} if strays else pending
        for location in filter(_is_location, remote - wanted):
            _delete_in_bucket(connection, store, location)
    except LoaderError as error:
        if strays:
            raise
        progress.say(f"Warning: a file may be left in the archive's bucket. {error.cause}")
        pending &= wanted
    for location in pending:
        (folder / location).with_suffix(_PENDING).unlink(missing_ok=True)


def _delete_in_bucket(connection: Connection, store: Store, location: str) -> None:
    if not store.bucket:
        cause = "A file that must be deleted is in a bucket, and loader.toml names none."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="Put [archive] back, and try again.")
    store.bucket.delete(_key(location))
    _note_in_bucket(connection, location, False)


def _note_in_bucket(connection: Connection, location: str, is_there: bool) -> None:
    query = "update ops.import_files set is_in_bucket = ? where location = ?"
    connection.execute(query, [is_there, location])


def _on_disk(folder: Path, pattern: str) -> set[str]:
    found = (f"{FOLDER}/{p.parent.name}/{p.stem}" for p in (folder / FOLDER).glob(pattern))
    return set(filter(_is_location, found))


def _key(location: str) -> str:
    return location.removeprefix(f"{FOLDER}/")


def _place(folder: Path, location: str) -> Path:
    if not _is_location(location):
        raise FileNotFoundError(errno.ENOENT, "Not a place in the archive")
    return folder / location


def mark_removed(connection: Connection, locations: Collection[str]) -> int:
    """Mark files as removed, for every run that has them, and count them. `sweep` deletes them."""
    marked = connection.execute(
        """
        update ops.import_files set file_name = null, removed_at = ?
        where removed_at is null and location in (select unnest(?::varchar[]))
        returning location
        """,
        [datetime.now(UTC), list(locations)],
    ).fetchall()
    return len(set(marked))


def was_removed(connection: Connection, location: str) -> bool:
    """Whether erasure or retention has removed this file before."""
    query = """
        from ops.import_files join ops.import_runs using (run_id, organization_id)
        where location = ? and removed_at is not null and status != 'rejected'
    """
    return bool(connection.execute(query, [location]).fetchall())
