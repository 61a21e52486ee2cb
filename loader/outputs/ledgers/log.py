"""Reads and writes `ops.deliveries`, and reads the stored rows of the batches to deliver."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

from loader.base import files, sharing
from loader.outputs.accounting import batches, records
from loader.outputs.accounting.batches import Batch
from loader.outputs.accounting.destination import Destination
from loader.warehouse import database
from loader.warehouse.database import Connection

# `sending` is the intent. It stays until the ledger's answer, or a lookup, says what happened.
State = Literal["sending", "sent", "refused", "changed", "deleted", "given up"]


@dataclass(frozen=True)
class Entry:
    # A voucher's number, or `customers N` for the group that starts at that row.
    document: str
    state: State
    # The idempotency key of the request that is in flight. It starts with the time it was made.
    ticket: str | None = None
    ledger_id: str | None = None
    cause: str | None = None
    updated_at: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def is_due(self) -> bool:
        return self.state in ("sending", "refused")


def entries(connection: Connection, batch_id: int) -> dict[str, Entry]:
    query = "select * exclude (batch_id) from ops.deliveries where batch_id = ?"
    return {row["document"]: Entry(**row) for row in database.rows(connection, query, batch_id)}


def save(connection: Connection, batch_id: int, changed: Iterable[Entry]) -> None:
    if rows := [{"batch_id": batch_id, **asdict(entry)} for entry in changed]:
        with database.transaction(connection):
            connection.execute(
                "delete from ops.deliveries where batch_id = ? and list_contains(?, document)",
                [batch_id, [row["document"] for row in rows]],
            )
            database.insert(connection, "ops.deliveries", *rows)


def deliveries(destination: Destination, condition: str = "true") -> list[Batch]:
    """The batches that go by API and are not void, oldest first."""
    own = f"{destination.target_filter} and voided_at is null and {condition}"
    return batches.where(destination.connection, f"{own} and contents ->> 'is_delivery' = 'true'")


def whole(voucher: str) -> str:
    """A voucher's number without the part that a split adds."""
    return found[0] if (found := re.match(batches.WHOLE_VOUCHER, voucher)) else voucher


def taken_back(destination: Destination) -> set[str]:
    found = deliveries(destination, "json_array_length(contents, 'taken_back') > 0")
    return {voucher for batch in found for voucher in batch.contents.taken_back}


def rows(
    connection: Connection, batch: Batch, part: str, more: str = "true"
) -> list[dict[str, Any]]:
    """The batch's stored rows, by the columns of their model."""
    if not (layout := batch.contents.layout.part(part)):
        return []
    found = connection.execute(
        "select customer_id, fields from ops.export_rows "
        f"where batch_id = ? and part = ? and {more} order by row_number",
        [batch.batch_id, part],
    ).fetchall()
    return [dict(zip(layout.headers, cells, strict=True), customer_id=key) for key, cells in found]


def leave_record(connection: Connection, batch: Batch, data: Path) -> None:
    """Keep the batch's folder as a restored warehouse needs it. See `accounting/records.py`."""
    sharing.make_shared(folder := batch.folder(data))
    if not batch.written_at:
        files.write_whole(folder / batches.UNSENT, b"This batch is not wholly in the ledger yet.\n")
    files.write_whole(folder / batches.RECORD, records.of(connection, batch, {}))
    if batch.written_at:
        (folder / batches.UNSENT).unlink(missing_ok=True)
