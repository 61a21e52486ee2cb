"""Chooses a batch's customers: those whose last change is in a load that no batch has covered."""

from __future__ import annotations

import json

from loader.outputs.accounting.destination import Destination
from loader.outputs.accounting.journal import fields
from loader.outputs.accounting.layouts import CUSTOMERS_PER_FILE, RowLayout

Loads = list[tuple[int, int]]


def due_loads(destination: Destination, built_load_id: int) -> Loads:
    """The ranges of built loads, as (after, through], that no batch covers unless it is void."""
    found = destination.connection.execute(
        "select contents -> 'customer_loads' from ops.export_batches "
        f"where {destination.target_filter} and voided_at is null"
    ).fetchall()
    covered = sorted(span for (spans,) in found for span in json.loads(spans))
    gaps, reached = [], 0
    for after, through in [*covered, (built_load_id, built_load_id)]:
        if (end := min(after, built_load_id)) > reached:
            gaps.append((reached, end))
        reached = max(reached, through)
    return gaps


def count(destination: Destination, due_rows: str) -> int:
    return int(destination.connection.execute(f"select count(*) {due_rows}").fetchall()[0][0])


def record(destination: Destination, layout: RowLayout, due_rows: str, batch_id: int) -> None:
    destination.connection.execute(
        f"""
        insert into ops.export_rows by name
        select {batch_id} as batch_id, 'customers' as part, organization_id, customer_id,
            place as row_number, (place - 1) // {CUSTOMERS_PER_FILE} + 1 as file_number,
            {fields(layout)} as fields
        from (
            select *, row_number() over (order by customer_id) as place
            {due_rows}
        )
        """
    )


def due(destination: Destination, layout: RowLayout, loads: Loads, with_erased: bool) -> str:
    """A `from` clause. An erased customer is due until some batch has a row of theirs again."""
    conditions = [f"_load_id between {after + 1} and {through}" for after, through in loads]
    if with_erased:
        conditions.append(
            f"""customer_id in (
                select customer_id from ops.contacts_to_blank where {destination.target_filter}
                except select customer_id from ops.export_rows where batch_id in (
                    select batch_id from ops.export_batches
                    where {destination.target_filter} and voided_at is null
                )
            )"""
        )
    chosen = " or ".join(conditions) or "false"
    return f"from {layout.model} where {destination.organization_filter} and ({chosen})"
