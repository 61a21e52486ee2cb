"""One organization in one accounting system, and the export options remembered for it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import Any

from loader.base import sql
from loader.outputs.exports.request import BatchRequest, EarlierForeign, VoucherGrain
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

    def row(self, table: str) -> dict[str, Any]:
        """For a table with one row for each target and organization. Empty if it has none."""
        return next(iter(self.rows(table)), {})


def choose(destination: Destination, request: BatchRequest) -> None:
    """Remember --start-date, --by and --earlier-foreign where they are given."""
    connection = destination.connection
    old = destination.row("ops.export_choices")
    given: dict[str, Any] = {}
    # The books are taken to hold what was loaded when the date was set. Giving the same date again
    # must keep that load, or backdated changes that arrived since would never be exported.
    if request.start_date and request.start_date != old.get("start_date"):
        [(load_id,)] = connection.execute("select max(load_id) from ops.loads").fetchall()
        given |= {"start_date": request.start_date, "start_load_id": load_id}
        given["start_import_load_id"] = None
    if request.by:
        given["is_by_booking"] = request.by is VoucherGrain.BOOKING
        given["is_by_month"] = request.by is VoucherGrain.MONTH
    if request.earlier_foreign:
        given["has_earlier_foreign"] = request.earlier_foreign is EarlierForeign.SKIP
    remember(destination, given)


def remember(destination: Destination, given: dict[str, Any]) -> None:
    connection = destination.connection
    old = destination.row("ops.export_choices")
    if new := {name: value for name, value in given.items() if value != old.get(name)}:
        _store(destination, old | new)
        details = {"target": destination.target, "was": {name: old.get(name) for name in new}}
        audit.record(connection, "export_choice", destination.organization_id, **details, **new)


@contextmanager
def ending_on(destination: Destination, end_date: date | None) -> Iterator[None]:
    """Show --end-date to the export models, which are views. Use it within a transaction."""
    old = destination.row("ops.export_choices")
    if end_date:
        _store(destination, old | {"end_date": end_date})
    yield
    if end_date:
        _store(destination, old)


def _store(destination: Destination, choices: dict[str, Any]) -> None:
    connection = destination.connection
    connection.execute(f"delete from ops.export_choices where {destination.target_filter}")
    if choices:
        row = {"target": destination.target, "organization_id": destination.organization_id}
        database.insert(connection, "ops.export_choices", row | {"is_by_booking": False} | choices)
