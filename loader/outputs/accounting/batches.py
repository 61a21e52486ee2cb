"""Lists, records and voids batches. `ops.export_batches` has one row for each."""

from __future__ import annotations

from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import msgspec
from msgspec import Struct

from loader.base import files
from loader.base.errors import Code, LoaderError
from loader.outputs.accounting.layouts import BatchLayout
from loader.warehouse import audit, database
from loader.warehouse.database import Connection

# Matches a voucher's number without the suffix that a split adds: BH12-3 in BH12-3-1.
WHOLE_VOUCHER = r"^BH[0-9]+-[0-9]+"
INSTRUCTIONS, RECORD = "INSTRUCTIONS.txt", "RECORD"
# This file is in a delivery's folder for as long as only a part of it may be in the ledger.
UNSENT = "UNSENT.txt"


class AccountTotal(Struct):
    account: str
    currency_code: str
    debit: Decimal
    credit: Decimal


class BatchSummary(Struct):
    vouchers: int = 0
    lines: int = 0
    reclassifications: int = 0
    customers: int = 0
    first_date: date | None = None
    last_date: date | None = None
    totals: list[AccountTotal] = []
    foreign_currencies: list[str] = []


class BatchFile(Struct):
    sha256: str
    customers: int


class BatchContents(Struct):
    layout: BatchLayout
    source_format: str
    summary: BatchSummary
    # The ranges of loads, as (after, through], whose changed customers the batch holds.
    # There are several when it also fills the gap that a voided batch left.
    customer_loads: list[tuple[int, int]]
    # Each file as it was first written, by name.
    files: dict[str, BatchFile] = {}
    folders: list[str] = []
    # What to set in the accounting system, and how to import the files.
    instructions: str = ""
    # True if it was read back from its folder after a restore. Its rows are then not stored.
    is_read_back: bool = False
    # True if `loader send` delivers it. It has no files, and counts as written once it is sent.
    is_delivery: bool = False
    # The vouchers of an earlier delivery that this batch cancels, so that they are due again.
    taken_back: list[str] = []


class Batch(Struct):
    batch_id: int
    target: str
    organization_id: str
    contents: BatchContents
    created_at: datetime
    written_at: datetime | None = None
    voided_at: datetime | None = None

    @property
    def label(self) -> str:
        return f"batch-{self.batch_id:05}"

    @property
    def state(self) -> str:
        if self.voided_at:
            return "void"
        if self.contents.taken_back:
            return "takes back"
        if self.contents.is_delivery:
            return "sent" if self.written_at else "unsent"
        return "written" if self.written_at else "unwritten"

    def folder(self, data: Path, output: Path | None = None) -> Path:
        return (output or data / "exports" / self.target) / self.label


def where(connection: Connection, condition: str, *parameters: object) -> list[Batch]:
    query = f"from ops.export_batches where {condition} order by batch_id"
    return [
        msgspec.convert(row | {"contents": msgspec.json.decode(row["contents"])}, Batch)
        for row in database.rows(connection, query, *parameters)
    ]


def get(connection: Connection, number: int) -> Batch:
    """Fails if the batch does not exist or is void."""
    if not (found := where(connection, "batch_id = ?", number)):
        raise LoaderError(Code.BATCH_UNKNOWN, f"There is no batch {number}.")
    if found[0].voided_at:
        advice = f"`loader export {found[0].target}` puts what is still due in a new batch."
        raise LoaderError(Code.BATCH_UNKNOWN, f"Batch {number} is void.", advice=advice)
    return found[0]


def add(connection: Connection, batch: Batch) -> None:
    loads = batch.contents.customer_loads
    row = msgspec.structs.asdict(batch) | {
        "contents": msgspec.json.encode(batch.contents).decode(),
        "customers_after_load_id": loads[0][0] if loads else None,
        "customers_through_load_id": loads[-1][1] if loads else None,
    }
    database.insert(connection, "ops.export_batches", row)


def next_number(connection: Connection, lowest: int | None) -> int:
    return max(database.next_number(connection, "batch_id", "ops.export_batches"), lowest or 0)


def update(connection: Connection, batch: Batch) -> None:
    contents = msgspec.json.encode(batch.contents).decode()
    connection.execute(
        "update ops.export_batches set contents = ?, written_at = ?, voided_at = ? "
        "where batch_id = ?",
        [contents, batch.written_at, batch.voided_at, batch.batch_id],
    )


def void(connection: Connection, data: Path, batch: Batch, reason: str) -> list[str]:
    """Make the batch's contents due again. Returns the other folders that hold a copy of it."""
    number, folder = batch.batch_id, batch.folder(data)
    # Delete the files first: if a crash follows, the batch is still valid and can be written again.
    # A file that it never recorded is not ours to delete, so it is renamed.
    for path in list(folder.glob(f"{batch.label}-*")):
        if path.name in batch.contents.files:
            path.unlink()
        else:
            path.replace(path.with_name(f"VOID-{path.name}.void"))
    for name in (INSTRUCTIONS, RECORD, UNSENT):
        (folder / name).unlink(missing_ok=True)
    with database.transaction(connection):
        batch.voided_at = datetime.now(UTC)
        update(connection, batch)
        details = {"batch_id": number, "target": batch.target, "reason": reason}
        audit.record(connection, "batch_void", batch.organization_id, **details)
    if folder.is_dir():
        note = f"Batch {number} was voided on {batch.voided_at:%Y-%m-%d}: {reason}\n"
        files.write_whole(folder / "VOID.txt", note.encode())
    return [place for place in batch.contents.folders if place != str(folder.resolve())]
