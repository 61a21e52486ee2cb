"""Voids a batch that was not imported, so that what it held is due again."""

from __future__ import annotations

from datetime import UTC, datetime
from pathlib import Path

from loader.base import files
from loader.base.errors import Code, LoaderError
from loader.outputs.accounting import batches
from loader.warehouse import audit, database
from loader.warehouse.database import Connection


def void(connection: Connection, data: Path, number: int, reason: str) -> list[str]:
    """Returns the other folders that hold a copy of the batch, which the user must delete."""
    if not reason.strip():
        advice = "Use --reason to say why the batch is voided."
        raise LoaderError(Code.USAGE_INVALID, "The reason is empty.", advice=advice)
    batch = batches.get(connection, number)
    folder = batch.folder(data)
    # Delete the files first: if a crash follows, the batch is still valid and can be written again.
    # A file that it never recorded may belong to a batch that a restore forgot, so it is renamed.
    for path in list(folder.glob(f"{batch.label}-*")):
        if path.name in batch.contents.files:
            path.unlink()
        else:
            path.replace(path.with_name(f"VOID-{path.name}.void"))
    with database.transaction(connection):
        batch.voided_at = datetime.now(UTC)
        batches.update(connection, batch)
        details = {"batch_id": number, "target": batch.target, "reason": reason}
        audit.record(connection, "batch_void", batch.organization_id, **details)
    if folder.is_dir():
        note = f"Batch {number} was voided on {batch.voided_at:%Y-%m-%d}: {reason}\n"
        files.write_whole(folder / "VOID.txt", note.encode())
    return [place for place in batch.contents.folders if place != str(folder.resolve())]
