"""The archived files that hold an erased customer, and the redacted copies that replace them."""

from collections.abc import Collection
from contextlib import suppress
from datetime import date

from loader.base import scratch
from loader.imports.records import archive, overwriting, redaction, runs
from loader.imports.records.runs import Run
from loader.landing import kinds
from loader.landing.customer_tables import Table
from loader.maintenance.privacy import details, searching
from loader.maintenance.privacy.blanking import CHOSEN
from loader.maintenance.privacy.details import Details
from loader.warehouse import database
from loader.warehouse.database import Connection

_FILES = "(from ops.import_files join ops.import_runs using (run_id, organization_id))"


def of_chosen(
    connection: Connection, among: list[Table], rejected_before: date | None = None
) -> list[str]:
    """The locations of the files that hold a chosen customer, or may."""
    holding = [
        f"select held._run_id from {table.held} where {table.belongs_to(CHOSEN)}"
        for table in among
        if table.is_imported
    ] or ["null"]
    # A rejected file may mention anyone, unless another run has since read the same table from it.
    # A refused PDF counts as read once it is the evidence for the rows that were typed in from it.
    typed_in = [name for name, kind in kinds.every().items() if "pdf" in kind.readers]
    found = connection.execute(
        f"""
        select distinct location from {_FILES} as own
        where removed_at is null and (
            run_id in ({" union ".join(holding)})
            or status = 'rejected'
            and (organization_id in (select organization_id from {CHOSEN}) or created_at < ?::date)
            and not exists (
                from {_FILES} as other
                where other.location = own.location and other.status != 'rejected'
                    and other.removed_at is null
                    and (
                        other.is_evidence = own.is_evidence
                        or other.kind = own.kind and list_contains(?::varchar[], own.kind)
                    )
                    and (
                        other.sheet is null or other.is_evidence or other.kind = own.kind
                        and lower(other.sheet) = lower(coalesce(own.sheet, other.sheet))
                    )
            )
        )
        """,
        [rejected_before, typed_in],
    ).fetchall()
    return [location for (location,) in found]


def retire(connection: Connection, locations: Collection[str]) -> int:
    """Mark each file to be replaced by a redacted copy or, if none can be made, to be deleted."""
    redactable = [location for location in locations if runs_of(connection, location)]
    connection.execute(
        "update ops.import_files set is_redaction_due = true, file_name = null "
        "where removed_at is null and location in (select unnest(?::varchar[]))",
        [redactable],
    )
    return len(redactable) + archive.mark_removed(connection, set(locations) - set(redactable))


def of_runs(connection: Connection, run_ids: Collection[int]) -> list[str]:
    query = """
        select distinct location from ops.import_files
        where removed_at is null and run_id in (select unnest(?::integer[]))
    """
    return [location for (location,) in connection.execute(query, [list(run_ids)]).fetchall()]


def redact(connection: Connection, store: archive.Store, erased: list[Details]) -> None:
    """Make the copies that are due, and search the other files for these customers' phrases."""
    for location, organization, is_due, method in connection.execute(
        """
        select location, organization_id, bool_or(is_redaction_due), max(redaction)
        from ops.import_files where removed_at is null group by all order by all
        """
    ).fetchall():
        phrases = details.phrases_of(erased, organization)
        if not (is_due or phrases.phrases) or _is_public(connection, location):
            continue
        content = None
        with suppress(FileNotFoundError), archive.read(store, location) as file:
            content = file.read()
        if not (is_due or (content and searching.holds(content, phrases))):
            continue
        is_text, copy = content is not None and searching.is_text(content), None
        if is_due or not is_text:
            if read := runs_of(connection, location):
                source = content if is_text and method != "rows" else None
                copy = redaction.copy_of(connection, read, source)
        elif content:
            copy = redaction.Copy(content, method or "masked")
        with database.transaction(connection), scratch.folder(store.folder) as work:
            if copy:
                masked = overwriting.in_bytes(copy.content, phrases.masked)
                archive.replace(connection, store, location, masked, copy.method, work)
            else:
                archive.mark_removed(connection, [location])


def unsearched(connection: Connection, store: archive.Store, organization: str) -> list[int]:
    """The runs that have a PDF or a picture, in which no name can be looked for."""
    found = set()
    for location, run_id in connection.execute(
        "select location, run_id from ops.import_files "
        "where removed_at is null and redaction is null and organization_id = ? "
        "and (is_evidence or run_id in (select run_id from ops.import_runs "
        "where split_part(layout, ':', 1) in ('document', 'pdf')))",
        [organization],
    ).fetchall():
        with suppress(FileNotFoundError), archive.read(store, location) as file:
            found |= set() if searching.can_search(file.read(1 << 16)) else {run_id}
    return sorted(found)


def runs_of(connection: Connection, location: str) -> list[Run]:
    """The runs that read their rows from this file."""
    own = "select run_id from ops.import_files where location = ? and not is_evidence"
    return list(
        filter(redaction.is_possible, runs.where(connection, f"run_id in ({own})", location))
    )


def _is_public(connection: Connection, location: str) -> bool:
    return any(run.kind == "watchlist" for run in runs_of(connection, location))
