"""Stops exports after a restore that may have lost batches, until a person says what was lost."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from loader.base import dbt_sql, scratch
from loader.base.errors import Code, LoaderError
from loader.outputs.accounting import batches, records
from loader.outputs.accounting.destination import Destination, remember
from loader.warehouse import audit, database, organizations
from loader.warehouse.database import Connection

STOPPED = "the warehouse was restored, and may not know of every batch that your books have"
ADVICE = "Say what they have with `loader batch resume`. See docs/backup.md."
_EPOCH = datetime(2026, 1, 1, tzinfo=UTC)
_FOLDER = re.compile(r"batch-([0-9]+)")
_IS_STOPPED = """
    select max(occurred_at) filter (action = 'restore' and (details ->> 'stops_exports') = 'true')
        > coalesce(
            max(occurred_at) filter (
                action = 'batch_resume' and coalesce(organization_id = ?, organization_id is null)
            ),
            '-infinity'
        )
    from ops.audit where action in ('restore', 'batch_resume')
"""


@dataclass(frozen=True)
class Answer:
    """What the books have. With neither folders nor a day, they have no batch since the backup."""

    organization: str | None = None
    # Folders that hold the batches' own folders, and the batches that never reached the books.
    folders: Sequence[Path] = ()
    not_imported: Sequence[int] = ()
    # Or the last day that they have, in these accounting systems, and when it was exported.
    through: date | None = None
    targets: Sequence[str] = ()
    exported_on: date | None = None
    next_number: int | None = None


def is_stopped(connection: Connection, organization_id: str | None) -> bool:
    return bool(connection.execute(_IS_STOPPED, [organization_id]).fetchall()[0][0])


def first_number(connection: Connection) -> int | None:
    """No batch is numbered below this, since a lost batch may have had such a number."""
    query = "select max((details ->> 'next_number')::integer) from ops.audit where action = ?"
    number: int | None = connection.execute(query, ["batch_resume"]).fetchall()[0][0]
    return number


def resume(connection: Connection, data: Path, answer: Answer) -> tuple[list[int], int]:
    """Returns the batches that were read back, and the number of the next one."""
    if answer.organization:
        organizations.chosen(connection, answer.organization)
    if not is_stopped(connection, answer.organization):
        advice = "Nothing needs to be done."
        raise LoaderError(Code.USAGE_INVALID, "Exports are not stopped.", advice=advice)
    with database.transaction(connection), scratch.folder(data) as work:
        found = _read_back(connection, answer, work) if answer.folders else []
        if answer.through:
            _start_after(connection, answer, answer.through)
        lowest = batches.next_number(connection, first_number(connection))
        lowest = max([lowest, *(n + 1 for n in answer.not_imported)])
        if answer.next_number is not None and answer.next_number < lowest:
            advice = f"Give {lowest} or more, and more than any batch in your books."
            raise LoaderError(Code.USAGE_INVALID, "That number may be in use.", advice=advice)
        # Seconds on the clock give a number that no earlier batch can have had, lost or not.
        seconds = (datetime.now(UTC) - _EPOCH) // timedelta(seconds=1)
        number = answer.next_number or max(lowest, seconds)
        said = {name: getattr(answer, name) for name in ("through", "targets", "not_imported")}
        audit.record(
            connection,
            "batch_resume",
            answer.organization,
            batches=found,
            next_number=number,
            **said,
        )
    return found, number


def _read_back(connection: Connection, answer: Answer, work: Path) -> list[int]:
    known = {batch.batch_id: batch for batch in batches.where(connection, "true")}
    places = [path for top in answer.folders for path in (top, *top.rglob("batch-*"))]
    named = [(int(m[1]), p) for p in places if p.is_dir() and (m := _FOLDER.fullmatch(p.name))]
    if not named:
        advice = "Name the folder that holds batch-00001 and the like."
        raise LoaderError(Code.USAGE_INVALID, "No batch's folder is there.", advice=advice)
    void = {*answer.not_imported, *(n for n, path in named if (path / "VOID.txt").exists())}
    new = {n: path for n, path in sorted(named) if n not in known and n not in void}
    _refuse_gaps(max(known, default=0), {*new, *void}, first_number(connection))
    for number in void & known.keys():
        if not known[number].voided_at:
            known[number].voided_at = datetime.now(UTC)
            batches.update(connection, known[number])
    for number, path in new.items():
        if (path / batches.UNSENT).exists():
            cause = f"Batch {number} was being sent, so the ledger may have only a part of it."
            advice = f"Delete its vouchers there, BH{number}-..., and add --not-imported {number}."
            raise LoaderError(Code.EXPORT_BLOCKED, cause, advice=advice)
        records.add(connection, records.read(path), work)
    return list(new)


def _refuse_gaps(last: int, found: set[int], first: int | None) -> None:
    """Refuse a missing number. A gap of 1,000 or more is the jump made after another restore."""
    last = max(last, (first or 1) - 1)
    for number in sorted(each for each in found if each > last):
        if 1 < number - last < 1000:
            raise LoaderError(
                Code.EXPORT_BLOCKED,
                f"The folder of batch {number} is there, but not that of batch {last + 1}.",
                advice=f"Find it too or, if no books have it, add --not-imported {last + 1}.",
            )
        last = number


def _start_after(connection: Connection, answer: Answer, through: date) -> None:
    """Changes to those days that Zaui sent after the last export are still due."""
    exported_on = answer.exported_on or through + timedelta(1)
    found = connection.execute(
        f"""
        select organization_id, max(last_date), (select max(load_id) from ops.loads),
            max(load_id) filter (last_date < $2)
        from {dbt_sql.model("int_loads")} where coalesce(organization_id = $1, true) group by 1
        """,
        [answer.organization, exported_on],
    ).fetchall()
    for organization_id, last_date, last_load, exported_load in found:
        if last_date < through:
            cause = f"Organization {organization_id} is loaded only through {last_date}."
            advice = "Run `loader pull` and repeat your imports first."
            raise LoaderError(Code.EXPORT_BLOCKED, cause, advice=advice)
        start = {"start_date": through + timedelta(1), "start_load_id": exported_load or 0}
        for target in answer.targets:
            destination = Destination(connection, target, organization_id)
            remember(destination, start | {"start_import_load_id": last_load})
