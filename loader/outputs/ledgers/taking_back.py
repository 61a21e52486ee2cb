"""Voids a batch or, if a part of a delivery is in the ledger, takes back the rest of it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from loader.base.errors import Code, LoaderError
from loader.outputs.accounting import batches, resuming
from loader.outputs.accounting.batches import Batch, BatchContents, BatchSummary
from loader.outputs.accounting.destination import Destination
from loader.outputs.ledgers import log
from loader.warehouse import audit, database
from loader.warehouse.database import Connection


@dataclass(frozen=True)
class Voided:
    # Other folders that hold a copy of its files.
    copies: list[str] = field(default_factory=list)
    # The vouchers that were taken back, or None if the whole batch is void.
    vouchers: list[str] | None = None


def void(connection: Connection, data: Path, number: int, reason: str) -> Voided:
    """Whatever is not in the ledger becomes due again. Nothing that is there can be voided."""
    if not reason.strip():
        advice = "Use --reason to say why the batch is voided."
        raise LoaderError(Code.USAGE_INVALID, "The reason is empty.", advice=advice)
    batch, known = batches.get(connection, number), log.entries(connection, number)
    if batch.contents.taken_back or (batch.contents.is_delivery and batch.contents.is_read_back):
        raise _refusal(f"Batch {number} cannot be voided.", "Correct the ledger with a journal.")
    if any(entry.state == "sending" for entry in known.values()):
        cause = f"It is not known yet whether the ledger took all of batch {number}."
        raise _refusal(cause, f"Run `loader send {batch.target}`, which looks that up.")
    destination = Destination(connection, batch.target, batch.organization_id)
    query = "select distinct voucher from ops.export_amounts where batch_id = ? order by 1"
    own = {voucher for (voucher,) in connection.execute(query, [number]).fetchall()}
    held = {log.whole(name) for name, each in known.items() if each.state in ("sent", "changed")}
    gone = own & log.taken_back(destination)
    held &= own  # Customers are harmless to send again.
    if not held and not gone:
        return Voided(batches.void(connection, data, batch, reason))
    # A voucher whose amounts cancel out has no line and no entry. So once the batch is sent, only
    # a voucher that is recorded as refused or deleted counts as absent.
    absent = {
        log.whole(name) for name, each in known.items() if each.state in ("refused", "deleted")
    }
    vouchers = sorted((own if not batch.written_at else own & absent) - held - gone)
    customers = [
        name for name, each in known.items() if each.is_due and name.startswith("customers")
    ]
    if not vouchers and not customers:
        cause = f"Batch {number} has no whole voucher that the ledger lacks."
        raise _refusal(cause, f"Delete it there, and run `loader send {batch.target} --verify`.")
    log.save(connection, number, [replace(known[name], state="given up") for name in customers])
    if vouchers:
        log.leave_record(connection, _cancel(connection, batch, vouchers, reason), data)
    return Voided(vouchers=vouchers)


def _cancel(connection: Connection, batch: Batch, vouchers: list[str], reason: str) -> Batch:
    """A batch never changes, so a new one holds the opposite amounts. Nothing of it is sent."""
    number = batches.next_number(connection, resuming.first_number(connection))
    now = datetime.now(UTC)
    contents = BatchContents(
        batch.contents.layout, "", BatchSummary(), [], is_delivery=True, taken_back=vouchers
    )
    opposite = Batch(number, batch.target, batch.organization_id, contents, now, now)
    with database.transaction(connection):
        batches.add(connection, opposite)
        connection.execute(
            """
            insert into ops.export_amounts
            select * replace (? as batch_id, -amount as amount, -home_amount as home_amount)
            from ops.export_amounts where batch_id = ? and list_contains(?, voucher)
            """,
            [number, batch.batch_id, vouchers],
        )
        details = {"batch_id": batch.batch_id, "target": batch.target, "vouchers": vouchers}
        audit.record(connection, "batch_void", batch.organization_id, **details, reason=reason)
    return opposite


def _refusal(cause: str, advice: str) -> LoaderError:
    return LoaderError(Code.EXPORT_BLOCKED, cause, advice=advice)
