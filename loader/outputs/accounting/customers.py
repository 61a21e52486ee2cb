"""The customers' share of a batch: those last changed by a load that no standing batch covers."""

from __future__ import annotations

import json

from loader.outputs.accounting.destination import Destination
from loader.outputs.accounting.journal import fields
from loader.outputs.accounting.layouts import CUSTOMERS_PER_FILE, RowLayout

Loads = list[tuple[int, int]]


def due_loads(destination: Destination, built_load_id: int) -> Loads:
    """Each gap as (after, through]. A load that is not built yet stays open for a later batch."""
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


def count(destination: Destination, part: RowLayout, loads: Loads) -> int:
    query = f"select count(*) {_due(destination, part, loads)}"
    return int(destination.connection.execute(query).fetchall()[0][0])


def record(destination: Destination, part: RowLayout, loads: Loads, batch_id: int) -> None:
    destination.connection.execute(
        f"""
        insert into ops.export_rows by name
        select {batch_id} as batch_id, 'customers' as part, organization_id, customer_id,
            place as row_number, (place - 1) // {CUSTOMERS_PER_FILE} + 1 as file_number,
            {fields(part)} as fields
        from (
            select *, row_number() over (order by customer_id) as place
            {_due(destination, part, loads)}
        )
        """
    )


def _due(destination: Destination, part: RowLayout, loads: Loads) -> str:
    within = " or ".join(f"_load_id between {after + 1} and {through}" for after, through in loads)
    return f"from {part.model} where {destination.organization_filter} and ({within or 'false'})"
