"""The result of importing a message. It is stored with it, since the server has no warehouse."""

from datetime import datetime
from typing import Self

import msgspec

from loader.base.dbt_sql import IS_REVERSED
from loader.collect.receiver.store import MessageStore
from loader.imports.records import runs
from loader.warehouse.database import Connection

_BY_URGENCY = ["rejected", "staged", "declined", "reversed", "committed"]


class MessageStatus(msgspec.Struct):
    status: str
    run_id: int | None = None
    # After a restore, run IDs may be used again, so the ID alone does not identify a run.
    run_created_at: datetime | None = None
    is_repeat: bool = False
    read_count: int = 0
    accepted_count: int = 0
    quarantined_count: int = 0
    needs_approval_for: str | None = None
    warnings: list[str] = []
    error_code: str | None = None
    error_message: str | None = None
    # For a ZIP: the name of the file in it that this is about, and the status of every file.
    member: str | None = None
    members: list["MessageStatus"] = []

    @classmethod
    def of(cls, run: runs.Run, is_repeat: bool, member: str | None) -> Self:
        own = {"run_created_at": run.created_at, "is_repeat": is_repeat, "member": member}
        return msgspec.convert(msgspec.structs.asdict(run) | own, cls)

    @staticmethod
    def of_all(each: list["MessageStatus"]) -> "MessageStatus":
        """A ZIP has the status of the file in it that most needs attention."""
        first = min(each, key=lambda one: (_BY_URGENCY.index(one.status), one.is_repeat))
        return msgspec.structs.replace(first, members=each) if first.member else first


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
        now = [
            msgspec.structs.replace(one, status=statuses.get((one.run_id, one.run_created_at), ""))
            if one.run_id
            else one
            for one in known.members or [known]
        ]
        stays = ("committed", "staged") if allows_resending else _BY_URGENCY
        if any(one.status not in stays for one in now):
            forgotten.append(batch)
        elif (status := MessageStatus.of_all(now)) != known:
            store.settle(batch, msgspec.json.encode(status))
    store.tidy(forgotten)
