"""`ops.import_runs`: every attempt to import a file or to reverse an import."""

from datetime import UTC, datetime
from typing import Literal

import msgspec

from loader.base.dbt_sql import IS_REVERSED
from loader.base.errors import Code, LoaderError
from loader.base.progress import counted
from loader.warehouse import audit, database
from loader.warehouse.database import Connection

Status = Literal["committed", "staged", "declined", "rejected"]
# Conditions on `ops.import_runs`. A run that stands makes another import of its file a repeat.
STANDS = f"""(
    status in ('staged', 'committed') and (accepted_count > 0 or read_count = 0)
    and not {IS_REVERSED}
)"""
SAME_FILE = """
    organization_id = $1 and kind = $2 and sha256 = $3
    and coalesce(lower(trim($4)) = lower(trim(sheet)), true)
"""


class Run(msgspec.Struct, kw_only=True):
    run_id: int | None = None
    organization_id: str
    kind: str
    status: Status = "rejected"
    reverses_run_id: int | None = None
    sha256: str | None = None
    sheet: str | None = None
    layout: str | None = None
    header: list[str] | None = None
    read_count: int = 0
    accepted_count: int = 0
    quarantined_count: int = 0
    warnings: list[str] = []
    mismatches: list[str] = []
    reason: str | None = None
    needs_approval_for: str | None = None
    error_code: str | None = None
    error_message: str | None = None
    created_by: str = msgspec.field(default_factory=lambda: audit.account())
    created_at: datetime = msgspec.field(default_factory=lambda: datetime.now(UTC))
    decided_by: str | None = None
    decided_at: datetime | None = None
    load_id: int | None = None

    @property
    def summary(self) -> str:
        if self.reverses_run_id:
            return f"reverses run {self.reverses_run_id}"
        if self.status == "rejected":
            return str(self.error_code)
        return (
            f"{counted(self.read_count, 'row')} read, {self.accepted_count:,} accepted, "
            f"{self.quarantined_count:,} quarantined"
        )


def where(connection: Connection, condition: str, *parameters: object) -> list[Run]:
    query = f"from ops.import_runs where {condition} order by run_id"
    return [Run(**row) for row in database.rows(connection, query, *parameters)]


def numbered(connection: Connection, run_id: int) -> Run:
    for run in where(connection, "run_id = ?", run_id):
        return run
    raise LoaderError(Code.RUN_INVALID, f"There is no run {run_id}.")


def earlier(connection: Connection, run: Run) -> Run | None:
    """The run that already imported this file, unless it was reversed or accepted no row."""
    same = run.organization_id, run.kind, run.sha256, run.sheet
    found = where(connection, f"{SAME_FILE} and {STANDS}", *same)
    return found[0] if found else None


def decide(connection: Connection, run: Run, status: Status) -> None:
    run.status, run.decided_by, run.decided_at = status, audit.account(), datetime.now(UTC)
    if status == "committed":
        run.load_id = database.next_number(connection, "load_id", "ops.loads")


def save(connection: Connection, run: Run, action: str, **details: object) -> None:
    """Write the run's current state and an audit entry. The caller holds the transaction."""
    run.run_id = run.run_id or database.next_number(connection, "run_id", "ops.import_runs")
    connection.execute("delete from ops.import_runs where run_id = ?", [run.run_id])
    database.insert(connection, "ops.import_runs", msgspec.structs.asdict(run))
    if run.mismatches and run.reason:
        details = {"mismatches": run.mismatches, "reason": run.reason} | details
    details = {"run_id": run.run_id, "kind": run.kind, "status": run.status} | details
    audit.record(connection, action, run.organization_id, **details)
