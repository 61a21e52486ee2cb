"""Keeps an import from bringing an erased customer back."""

from dataclasses import dataclass, replace

from loader.imports.checks import row_checks
from loader.imports.checks.context import CheckContext
from loader.imports.records import archive, redaction
from loader.imports.records.archive import Received
from loader.imports.records.runs import Run
from loader.landing import customer_tables, personal_columns
from loader.warehouse import audit
from loader.warehouse.database import Connection

_NAMED = "The file names an erased customer. Their details are left out, and it is not archived."
_REDACTED = (
    "The file names an erased customer. Their details are left out, also in its archived copy."
)
_UNREAD = "The file is not archived, since it may name an erased customer."
_REMOVED = "A file is not archived, since erasure or retention has removed it before."


@dataclass(frozen=True)
class Withheld:
    """The files that must not be archived as they are."""

    files: list[Received]
    # A redacted copy takes the place of the imported file. Its evidence gets none.
    is_redacted: bool = False


def is_erased(context: CheckContext, part: str) -> str | None:
    """SQL for whether a staged row is about an erased customer, or None if no row can be."""
    declared = context.kind.tables[part]
    if not (key := personal_columns.customer_key(declared)) or not _has_erasures(context):
        return None
    erased = f"ops.erasures where {context.is_own}"
    test = f"{row_checks.as_text(key, declared[key])} in (select customer_id from {erased})"
    if context.kind.raw_table(part) in customer_tables.BY_BOOKING:
        test += f""" or booking_id in (
            select booking_id from ({customer_tables.bookings(context.connection)})
            semi join (from {erased}) using (organization_id, customer_id)
        )"""
    return test


def files_of(context: CheckContext, run: Run, files: list[Received], is_repeat: bool) -> Withheld:
    """Decide which files must not be archived, and add the reason to the run's warnings."""
    withheld = [
        file
        for file in files
        if archive.was_removed(context.connection, archive.location_of(run, file))
    ]
    if run.status == "rejected" and _has_erasures(context):
        withheld, warning = files, _UNREAD
    elif run.status != "rejected" and not is_repeat and _names_erased(context):
        withheld, warning = files, _REDACTED if redaction.is_possible(run) else _NAMED
    else:
        withheld, warning = files if withheld and withheld[0] is files[0] else withheld, _REMOVED
    if withheld and not {warning, _NAMED, _REDACTED} & {*run.warnings}:
        run.warnings = [*run.warnings, warning]
    return Withheld(withheld, warning == _REDACTED)


def archive_unless(
    held_back: Withheld,
    connection: Connection,
    store: archive.Store,
    run: Run,
    files: list[Received],
) -> None:
    """Archive each file that is not withheld. The caller commits, and then sweeps the archive."""
    withheld = held_back.files
    for file in files:
        if file in withheld and held_back.is_redacted and not file.is_evidence:
            if not _keep_redacted(connection, store, run, file):
                withheld = [other for other in withheld if other != file]
        elif file in withheld:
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


def _keep_redacted(connection: Connection, store: archive.Store, run: Run, file: Received) -> bool:
    """Returns False if the file has nothing to mask, and so is kept as it is."""
    content, location = file.path.read_bytes(), archive.location_of(run, file)
    copy = redaction.copy_of(connection, [run], content)
    # The file's name may be theirs.
    nameless = replace(file, path=file.path.rename(file.path.with_name("file")))
    if copy.content == content:
        archive.keep(connection, store, run, nameless)
        return False
    archive.record(connection, run, nameless, is_kept=True)
    archive.replace(connection, store, location, copy.content, copy.method, file.path.parent)
    return True


def _has_erasures(context: CheckContext) -> bool:
    return bool(context.fetch(f"from ops.erasures where {context.is_own} limit 1"))


def _names_erased(context: CheckContext) -> bool:
    return any(
        context.fetch(f"select 1 from {row_checks.view_name(part)} where {test} limit 1")
        for part in context.kind.tables
        if (test := is_erased(context, part))
    )
