"""One organization in one accounting system, and the export options remembered for it."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date

from loader.base import sql
from loader.outputs.exports.request import VoucherGrain
from loader.warehouse import audit, database
from loader.warehouse.database import Connection


@dataclass(frozen=True)
class Destination:
    connection: Connection
    target: str
    organization_id: str

    @property
    def organization_filter(self) -> str:
        return f"organization_id = {sql.text(self.organization_id)}"

    @property
    def target_filter(self) -> str:
        return f"target = {sql.text(self.target)} and {self.organization_filter}"


def choose(
    destination: Destination, start_date: date | None, by: VoucherGrain | None
) -> date | None:
    """Remember --start-date and --by where they are given. Returns the start date that applies."""
    connection = destination.connection
    columns = "start_date, start_load_id, is_by_booking"
    kept = database.rows(
        connection, f"select {columns} from ops.export_choices where {destination.target_filter}"
    )
    old = kept[0] if kept else {"start_date": None, "start_load_id": None, "is_by_booking": False}
    new = dict(old)
    # The books are taken to hold what was loaded when the date was set. Giving the same date again
    # must keep that load, or backdated changes that arrived since would never be exported.
    if start_date and start_date != old["start_date"]:
        [(load_id,)] = connection.execute("select max(load_id) from ops.loads").fetchall()
        new |= {"start_date": start_date, "start_load_id": load_id}
    if by:
        new["is_by_booking"] = by is VoucherGrain.BOOKING
    if new != old:
        connection.execute(f"delete from ops.export_choices where {destination.target_filter}")
        owner = {"target": destination.target, "organization_id": destination.organization_id}
        database.insert(connection, "ops.export_choices", owner | new)
        audit.record(
            connection,
            "export_choice",
            destination.organization_id,
            target=destination.target,
            was=old,
            **new,
        )
    in_force: date | None = new["start_date"]
    return in_force
