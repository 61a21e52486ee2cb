"""The record in each batch's folder, from which a restored warehouse can learn of the batch.

It holds the amounts, and no customer. Loads get other numbers when they are made again, so it
names each load by its package or by its file's checksum.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, structs

from loader.base import progress, sql
from loader.base.errors import Code, LoaderError
from loader.outputs.accounting import batches
from loader.outputs.accounting.batches import Batch, BatchFile
from loader.outputs.accounting.destination import Destination, remember
from loader.warehouse.database import Connection

_LOADS = """
    select load_id, 'package ' || package_id from ops.packages where organization_id = $1
    union all
    select runs.load_id, concat(
        if(undone.run_id is null, '', 'the reversal of '), runs.kind, ' file ',
        left(coalesce(undone.sha256, runs.sha256), 16), ' ' || runs.sheet,
        ', import ' || nullif(row_number() over (
            partition by runs.kind, runs.sha256, undone.sha256, runs.sheet order by runs.load_id
        ), 1)
    )
    from ops.import_runs as runs
    left join ops.import_runs as undone on runs.reverses_run_id = undone.run_id
    where runs.organization_id = $1 and runs.load_id is not null
    order by 1
"""
_CHOICES = ("start_date", "is_by_booking", "is_by_month", "has_earlier_foreign")


class BatchRecord(Struct):
    batch: Batch
    # The name of each load that the rest refers to by number.
    loads: dict[int, str]
    choices: dict[str, Any]
    # The batch's rows of `ops.export_amounts`, as text.
    columns: list[str]
    amounts: list[list[str | None]]


def of(connection: Connection, batch: Batch, written: dict[str, BatchFile]) -> bytes:
    names: dict[int, str] = dict(connection.execute(_LOADS, [batch.organization_id]).fetchall())
    loads: dict[int, str] = {}

    def named(load_id: int | None, is_package: bool | None = None) -> int:
        """The organization's latest load up to this one: a package, an import, or either."""
        fitting = (n for n in names if is_package in (None, names[n].startswith("package ")))
        found = max((n for n in fitting if n <= (load_id or 0)), default=0)
        loads.update({found: names[found]} if found else {})
        return found

    destination = Destination(connection, batch.target, batch.organization_id)
    own = destination.row("ops.export_choices")
    choices = {name: own[name] for name in _CHOICES if own.get(name) is not None}
    if "start_date" in choices:
        choices["start_load_id"] = named(own["start_load_id"], True)
        last_import = own["start_import_load_id"] or own["start_load_id"]
        choices["start_import_load_id"] = named(last_import, False)
    ranges = [(named(a, True), named(b, True)) for a, b in batch.contents.customer_loads]
    result = connection.execute(
        "select columns(*)::varchar from ops.export_amounts where batch_id = ? order by all",
        [batch.batch_id],
    )
    columns, amounts = [each[0] for each in result.description], list(map(list, result.fetchall()))
    at = columns.index("load_id")
    renamed = {load: str(named(int(load))) for load in sorted({row[at] for row in amounts})}
    for row in amounts:
        row[at] = renamed[row[at]]
    contents = structs.replace(
        batch.contents, files=written, folders=[], customer_loads=ranges, is_read_back=True
    )
    own_batch = structs.replace(batch, contents=contents, written_at=batch.created_at)
    return msgspec.json.encode(BatchRecord(own_batch, loads, choices, columns, amounts))


def read(folder: Path) -> BatchRecord:
    try:
        return msgspec.json.decode((folder / batches.RECORD).read_bytes(), type=BatchRecord)
    except (FileNotFoundError, msgspec.DecodeError):
        cause = f"The batch's folder has no readable {batches.RECORD} file."
        advice = "Find the folder as it was written, or say with --through what the books have."
        raise LoaderError(Code.EXPORT_BLOCKED, cause, advice=advice, file=str(folder)) from None


def add(connection: Connection, record: BatchRecord, work: Path) -> None:
    """Record the batch again, under the numbers that its loads have now."""
    batch = record.batch
    found = connection.execute(_LOADS, [batch.organization_id]).fetchall()
    present = {name: load_id for load_id, name in found}
    if lacking := [name for name in record.loads.values() if name not in present]:
        raise LoaderError(
            Code.EXPORT_BLOCKED,
            f"Batch {batch.batch_id} needs {progress.counted(len(lacking), 'load')} that the "
            f"warehouse lacks: {'; '.join(lacking[:10])}.",
            advice="Pull, and import those files again. If you cannot, use --through instead.",
        )
    now = {0: 0} | {load_id: present[name] for load_id, name in record.loads.items()}
    batch.contents.customer_loads = [(now[a], now[b]) for a, b in batch.contents.customer_loads]
    batches.add(connection, batch)
    choices = {k: now[v] if k.endswith("load_id") else v for k, v in record.choices.items()}
    remember(Destination(connection, batch.target, batch.organization_id), choices)
    if record.amounts:
        rows = [dict(zip(record.columns, row, strict=True)) for row in record.amounts]
        rows = [row | {"load_id": str(now[int(row["load_id"] or 0)])} for row in rows]
        (file := work / "amounts.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(rows))
        types = dict.fromkeys(record.columns, "varchar")
        connection.execute(
            f"insert into ops.export_amounts by name from read_json({sql.text(str(file))}, "
            "columns = ?, format = 'newline_delimited', hive_partitioning = false)",
            [types],
        )
