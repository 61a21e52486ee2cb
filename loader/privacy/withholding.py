"""Keeps an import from bringing an erased customer back."""

from __future__ import annotations

from loader import sql
from loader.imports.checks import row_checks
from loader.imports.checks.scope import Scope
from loader.imports.records import archive
from loader.imports.records.archive import Received
from loader.imports.records.runs import Run
from loader.privacy import columns, holders, originals
from loader.warehouse import audit
from loader.warehouse.database import Connection

_NAMED = "It names an erased customer, whose details are left out. The file is not archived."
_UNREAD = "The file is not archived, since it may name an erased customer."
_REMOVED = "A file is not archived, since erasure or retention has removed it before."


def is_erased(scope: Scope, part: str) -> str | None:
    """SQL for whether a row that was sent is about an erased customer, if any can be."""
    declared = scope.kind.tables[part]
    if not (key := columns.customer_key(declared)) or not _has_erasures(scope):
        return None
    erased = f"ops.erasures where organization_id = {sql.text(scope.organization_id)}"
    test = f"{row_checks.as_text(key, declared[key])} in (select customer_id from {erased})"
    if scope.kind.raw_table(part) in holders.BY_BOOKING:
        test += f""" or booking_id in (
            select booking_id from ({holders.bookings(scope.connection)})
            semi join (from {erased}) using (organization_id, customer_id)
        )"""
    return test


def files_of(scope: Scope, run: Run, files: list[Received], is_repeat: bool) -> list[Received]:
    """Those that must not be archived. The run's warnings then say why."""
    withheld = [
        file
        for file in files
        if originals.was_removed(scope.connection, archive.location_of(run, file))
    ]
    if run.status == "rejected" and _has_erasures(scope):
        withheld, warning = files, _UNREAD
    elif run.status != "rejected" and not is_repeat and _names_erased(scope):
        withheld, warning = files, _NAMED
    else:
        withheld, warning = files if withheld and withheld[0] is files[0] else withheld, _REMOVED
    if withheld and not {warning, _NAMED} & {*run.warnings}:
        run.warnings = [*run.warnings, warning]
    return withheld


def archive_unless(
    withheld: list[Received],
    connection: Connection,
    store: archive.Store,
    run: Run,
    files: list[Received],
) -> None:
    """The caller holds the transaction, and sweeps the archive after it."""
    for file in files:
        if file in withheld:
            archive.record(connection, run, file, is_kept=False)
        else:
            archive.keep(connection, store, run, file)
    # An earlier run may have archived the same workbook, for another of its sheets.
    locations = [archive.location_of(run, file) for file in withheld]
    if (
        locations
        and run.status != "rejected"
        and (count := originals.remove(connection, locations))
    ):
        audit.record(connection, "withhold", run.organization_id, run_id=run.run_id, files=count)


def _has_erasures(scope: Scope) -> bool:
    own = f"organization_id = {sql.text(scope.organization_id)}"
    return bool(scope.fetch(f"from ops.erasures where {own} limit 1"))


def _names_erased(scope: Scope) -> bool:
    return any(
        scope.fetch(f"select 1 from {row_checks.view_name(part)} where {test} limit 1")
        for part in scope.kind.tables
        if (test := is_erased(scope, part))
    )
