"""Writes a batch's files from `ops.export_rows` only, so that no seed or model can change them."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path

from msgspec import Struct

from loader.base import files, progress, sharing
from loader.base.errors import Code, Exit, LoaderError
from loader.base.writers import drafts
from loader.outputs.accounting import batches, data_package, records, serialization
from loader.outputs.accounting.batches import Batch, BatchFile
from loader.warehouse import audit, database
from loader.warehouse.database import Connection


class WrittenBatch(Struct):
    batch_id: int
    folder: str
    files: dict[str, BatchFile]
    # The files that differ from the first ones written, because customers were erased since.
    differing: list[str]
    erased_customers: int
    # The file that says how to import the batch. Batches from before release 0.3.0 have none.
    instructions: str | None = None


def write(connection: Connection, batch: Batch, folder: Path) -> WrittenBatch:
    contents, made = batch.contents, dict[str, BatchFile]()
    if contents.is_delivery:
        cause = f"Batch {batch.batch_id} goes by `loader send`, so it has no files."
        raise LoaderError(Code.EXPORT_BLOCKED, cause, advice="Nothing may reach the books twice.")
    if contents.is_read_back:
        cause = f"Batch {batch.batch_id} was made after the backup that this warehouse came from."
        raise LoaderError(Code.EXPORT_BLOCKED, cause, advice="Use the files in its folder.")
    with drafts.staged(folder.parent, private=True) as draft:
        (draft / folder.name).mkdir()
        total = contents.summary.lines + contents.summary.customers
        with progress.step(f"Writing batch {batch.batch_id}", total) as advance:
            for name, data, counts in _files(connection, batch):
                (draft / folder.name / name).write_bytes(data)
                made[name] = BatchFile(hashlib.sha256(data).hexdigest(), counts.get("customers", 0))
                advance(sum(counts.values()))
        differing = _compare(batch, made) if batch.written_at else []
        if not batch.written_at:
            _check_vacant(folder, made)
        # The record goes first, so that no file of the batch is ever there without it.
        record = records.of(connection, batch, contents.files or made)
        sharing.make_shared(folder)
        files.write_whole(folder / batches.RECORD, record)
        sharing.share(folder / batches.RECORD)
    for name in differing:
        if name not in made:
            (folder / name).unlink(missing_ok=True)
    for name, file in made.items():
        if not file.customers:
            sharing.share(folder / name)
    if instructions := contents.instructions and batches.INSTRUCTIONS:
        files.write_whole(folder / instructions, contents.instructions.encode())
        sharing.share(folder / instructions)

    with database.transaction(connection):
        place = str(folder.resolve())
        if batch.written_at:
            details = {"batch_id": batch.batch_id, "folder": place, "differing": differing}
            audit.record(connection, "batch_write", batch.organization_id, **details)
        else:
            batch.written_at, contents.files = datetime.now(UTC), made
        contents.folders = sorted({*contents.folders, place})
        batches.update(connection, batch)
    erased = contents.summary.customers - sum(file.customers for file in made.values())
    return WrittenBatch(batch.batch_id, str(folder), made, differing, erased, instructions or None)


def drop_erased(connection: Connection, batch: Batch, folder: Path) -> None:
    """Rewrite the files that hold erased customers, if they are still in the folder."""
    due = {name for name, file in batch.contents.files.items() if file.customers}
    for name, data, _ in _files(connection, batch):
        if name in due and (folder / name).exists() and (folder / name).read_bytes() != data:
            files.write_whole(folder / name, data)
        due.discard(name)
    for name in due:
        (folder / name).unlink(missing_ok=True)


def _files(connection: Connection, batch: Batch) -> Iterator[tuple[str, bytes, dict[str, int]]]:
    """Each file's name, bytes and row counts. Only one file is in memory at a time."""
    layout = batch.contents.layout
    declared = {part.name: part for part in layout.parts}
    result = connection.execute(
        "select file_number, part, fields from ops.export_rows where batch_id = ? "
        "order by file_number, part, row_number",
        [batch.batch_id],
    )
    stream = chain.from_iterable(iter(lambda: result.fetchmany(2048), []))
    for number, in_file in groupby(stream, itemgetter(0)):
        parts = [
            (declared[name], [row[2] for row in rows])
            for name, rows in groupby(in_file, itemgetter(1))
        ]
        if layout.format == "package":
            data = data_package.build(batch, number, parts)
            counts: dict[str, int] = {part.name: len(rows) for part, rows in parts}
            yield f"{batch.label}-package-{number:03}.zip", data, counts
            continue
        for part, rows in parts:
            if layout.format == "json":
                data = serialization.as_json(part, rows)
            else:
                data = serialization.as_csv(part, rows, layout.encoding)
            name = f"{batch.label}-{part.file_name}-{number:03}.{layout.format}"
            yield name, data, {part.name: len(rows)}


def _compare(batch: Batch, made: dict[str, BatchFile]) -> list[str]:
    """Name the files that differ from the first ones. Fails unless an erasure explains each."""
    first, absent = batch.contents.files, BatchFile("", 0)
    differing = sorted(name for name in {*first, *made} if first.get(name) != made.get(name))
    for name in differing:
        if made.get(name, absent).customers >= first.get(name, absent).customers:
            raise LoaderError(
                Code.EXPORT_BLOCKED,
                f"Batch {batch.batch_id} would differ from the files that were first written.",
                advice="ops.export_rows was changed. Use the first files, or restore a backup.",
                file=name,
            )
    return differing


def _check_vacant(folder: Path, made: dict[str, BatchFile]) -> None:
    """Never overwrite another batch, such as one of another warehouse."""
    for path in sorted(folder.glob(f"{folder.name}-*")):
        file = made.get(path.name)
        if not file or file.sha256 != files.sha256(path):
            raise LoaderError(
                Code.DESTINATION_FAILED,
                "The folder holds another batch with this number.",
                advice="Check whether that batch was imported, move its files, and export again.",
                status=Exit.ACT,
                file=str(path),
            )
