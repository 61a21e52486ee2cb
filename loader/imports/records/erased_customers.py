"""Keeps an import from bringing an erased customer back."""

from loader.base import sql
from loader.imports.checks import row_checks
from loader.imports.checks.context import CheckContext
from loader.imports.records import archive
from loader.imports.records.archive import Received
from loader.imports.records.runs import Run
from loader.landing import customer_tables, personal_columns
from loader.warehouse import audit
from loader.warehouse.database import Connection

_NAMED = "The file names an erased customer. Their details are left out, and it is not archived."
_UNREAD = "The file is not archived, since it may name an erased customer."
_REMOVED = "A file is not archived, since erasure or retention has removed it before."


def is_erased(context: CheckContext, part: str) -> str | None:
    """SQL for whether a staged row is about an erased customer, or None if no row can be."""
    declared = context.kind.tables[part]
    if not (key := personal_columns.customer_key(declared)) or not _has_erasures(context):
        return None
    erased = f"ops.erasures where organization_id = {sql.text(context.organization_id)}"
    test = f"{row_checks.as_text(key, declared[key])} in (select customer_id from {erased})"
    if context.kind.raw_table(part) in customer_tables.BY_BOOKING:
        test += f""" or booking_id in (
            select booking_id from ({customer_tables.bookings(context.connection)})
            semi join (from {erased}) using (organization_id, customer_id)
        )"""
    return test


def files_of(
    context: CheckContext, run: Run, files: list[Received], is_repeat: bool
) -> list[Received]:
    """The files that must not be archived. The reason is added to the run's warnings."""
    withheld = [
        file
        for file in files
        if archive.was_removed(context.connection, archive.location_of(run, file))
    ]
    if run.status == "rejected" and _has_erasures(context):
        withheld, warning = files, _UNREAD
    elif run.status != "rejected" and not is_repeat and _names_erased(context):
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
    """Archive each file that is not withheld. The caller commits, and then sweeps the archive."""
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
        and (count := archive.mark_removed(connection, locations))
    ):
        audit.record(connection, "withhold", run.organization_id, run_id=run.run_id, files=count)


def _has_erasures(context: CheckContext) -> bool:
    own = f"organization_id = {sql.text(context.organization_id)}"
    return bool(context.fetch(f"from ops.erasures where {own} limit 1"))


def _names_erased(context: CheckContext) -> bool:
    return any(
        context.fetch(f"select 1 from {row_checks.view_name(part)} where {test} limit 1")
        for part in context.kind.tables
        if (test := is_erased(context, part))
    )
