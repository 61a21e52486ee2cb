"""The result of importing a message. It is stored with it, since the server has no warehouse."""

from datetime import datetime
from typing import Self

import msgspec

from loader.base.dbt_sql import IS_REVERSED
from loader.collect.receiver.store import MessageStore
from loader.imports.records import runs
from loader.warehouse.database import Connection


class MessageStatus(msgspec.Struct):
    status: str
    run_id: int | None = None
    # After a restore, run IDs are used again, so the ID alone does not identify a run.
    run_created_at: datetime | None = None
    is_repeat: bool = False
    read_count: int = 0
    accepted_count: int = 0
    quarantined_count: int = 0
    needs_approval_for: str | None = None
    warnings: list[str] = []
    error_code: str | None = None
    error_message: str | None = None

    @classmethod
    def of(cls, run: runs.Run, is_repeat: bool) -> Self:
        own = {"run_created_at": run.created_at, "is_repeat": is_repeat}
        return msgspec.convert(msgspec.structs.asdict(run) | own, cls)


def refresh(connection: Connection, store: MessageStore, allows_resending: bool) -> None:
    """Update the statuses, and forget messages whose run a restore lost, so they can be resent.

    With `allows_resending`, also forget those whose run was rejected, declined or reversed.
    """
    query = f"""
        select run_id, created_at, if({IS_REVERSED}, 'reversed', status) from ops.import_runs
    """
    statuses = {(run_id, at): status for run_id, at, status in connection.execute(query).fetchall()}
    forgotten = []
    for batch, kept in store.outcomes().items():
        known = msgspec.json.decode(kept, type=MessageStatus)
        status = (
            statuses.get((known.run_id, known.run_created_at)) if known.run_id else known.status
        )
        if not status or (allows_resending and status not in ("committed", "staged")):
            forgotten.append(batch)
        elif status != known.status:
            store.settle(batch, msgspec.json.encode(msgspec.structs.replace(known, status=status)))
    store.tidy(forgotten)
