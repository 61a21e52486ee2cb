"""One organization in one accounting system, and the export options remembered for it."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from typing import Any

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

    def rows(self, table: str) -> list[dict[str, Any]]:
        """The rows of a table that belong to this target and organization."""
        query = f"from {table} where {self.target_filter} order by all"
        return database.rows(self.connection, query)


def choose(
    destination: Destination, start_date: date | None, by: VoucherGrain | None
) -> date | None:
    """Remember --start-date and --by where they are given. Returns the start date that applies."""
    connection = destination.connection
    old: dict[str, Any] = {"start_date": None, "start_load_id": None, "is_by_booking": False}
    for kept in destination.rows("ops.export_choices"):
        old = {name: kept[name] for name in old}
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
        details = {"target": destination.target, "was": old, **new}
        audit.record(connection, "export_choice", destination.organization_id, **details)
    in_force: date | None = new["start_date"]
    return in_force
