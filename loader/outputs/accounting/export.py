"""`loader export` for an accounting system: one batch per organization that has something new."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager
from datetime import UTC, date, datetime

from msgspec import Struct, structs

from loader.base import progress
from loader.base.errors import Code, LoaderError
from loader.dbt_runner import builds
from loader.outputs.accounting import batches, customers, instructions, journal, resuming, writing
from loader.outputs.accounting.batches import Batch, BatchContents, BatchSummary
from loader.outputs.accounting.destination import Destination, choose, ending_on, remember
from loader.outputs.accounting.layouts import LAYOUTS, BatchLayout
from loader.outputs.exports.request import BatchRequest
from loader.warehouse import audit, database
from loader.warehouse.database import Connection


class BatchOutcome(Struct):
    organization_id: str
    # One of: exported, recorded (for a delivery), recovered, preview, unwritten, nothing_new and
    # blocked.
    result: str
    batch_id: int | None = None
    summary: BatchSummary | None = None
    written: writing.WrittenBatch | None = None
    start_date: date | None = None
    # True for a first journal with no start date, which may repeat what the books already have.
    reaches_back: bool = False
    blockers: list[journal.Blocker] = []


def export(request: BatchRequest) -> Iterator[BatchOutcome]:
    with opened(request) as connection:
        built_load_id = built_load(connection)
        for organization_id in _organizations(connection, request.organization):
            destination = Destination(connection, request.target, organization_id)
            if not resuming.is_stopped(connection, organization_id):
                yield from _write_unwritten(destination, request)
            outcome = next_batch(destination, request, built_load_id)
            if outcome.batch_id:
                outcome.written = _write(destination, outcome.batch_id, request)
            yield outcome


def opened(request: BatchRequest) -> AbstractContextManager[Connection]:
    if not LAYOUTS[request.target].part("journal") and request.has_journal_options:
        cause = f"{request.target} takes customers only, and no journal."
        advice = "Leave out --start-date, --end-date, --by, --earlier-foreign and --no-customers."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
    if request.start_date and request.end_date and request.end_date < request.start_date:
        cause, advice = "--end-date is before --start-date.", "Correct one of the two dates."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
    return database.opened(database.existing(request.data), request.settings.warehouse.wait_seconds)


def built_load(connection: Connection) -> int:
    built_load_id = builds.passed_for_accounting(connection).passed_load_id
    if database.rows(connection, "from ops.loads where load_id > ?", built_load_id):
        progress.say("Warning: rows loaded since the last build are not exported. Build first.")
    return built_load_id


def next_batch(destination: Destination, request: BatchRequest, built_load_id: int) -> BatchOutcome:
    """Record what is due as a batch or, in a dry run, say what that would hold."""
    connection, layout = destination.connection, LAYOUTS[request.target]
    refusal = journal.Blocker(None, resuming.STOPPED, None, resuming.ADVICE)
    if not resuming.is_stopped(connection, destination.organization_id):
        try:
            with database.transaction(connection):
                # The options are remembered even if the export is blocked, since a retry may omit
                # them.
                choose(destination, request)
                remember(destination, {"first_batch_id": resuming.first_number(connection)})
                with ending_on(destination, request.end_date):
                    layout = layout.for_an_api() if request.is_delivery else layout
                    outcome = _record(destination, layout, request, built_load_id)
                if request.dry_run:
                    connection.execute("rollback; begin")  # Nothing is left to commit.
            return outcome
        except LoaderError as error:
            refusal = journal.Blocker(None, f"{error.cause} {error.advice}", None)
    return BatchOutcome(destination.organization_id, "blocked", blockers=[refusal])


def _organizations(connection: Connection, named: str | None) -> list[str]:
    found = connection.execute("select organization_id from core.organizations order by 1")
    known = [str(key) for (key,) in found.fetchall()]
    if named is not None and named not in known:
        advice = f"Choose one of: {', '.join(known)}."
        raise LoaderError(Code.USAGE_INVALID, f"No organization has the ID {named}.", advice=advice)
    return known if named is None else [named]


def _write_unwritten(destination: Destination, request: BatchRequest) -> Iterator[BatchOutcome]:
    """Write the files of each batch that an earlier export recorded before it was interrupted."""
    unwritten = f"{destination.target_filter} and written_at is null and voided_at is null"
    for batch in batches.where(destination.connection, unwritten):
        if batch.contents.is_delivery:
            continue
        written = None if request.dry_run else _write(destination, batch.batch_id, request)
        result = "recovered" if written else "unwritten"
        yield BatchOutcome(
            destination.organization_id, result, batch.batch_id, batch.contents.summary, written
        )


def _write(destination: Destination, number: int, request: BatchRequest) -> writing.WrittenBatch:
    batch = batches.get(destination.connection, number)
    return writing.write(destination.connection, batch, batch.folder(request.data, request.output))


def _record(
    destination: Destination, layout: BatchLayout, request: BatchRequest, built_load_id: int
) -> BatchOutcome:
    connection = destination.connection
    target, organization_id = destination.target, destination.organization_id
    outcome = BatchOutcome(organization_id, "nothing_new")
    summary, loads = BatchSummary(), customers.Loads()
    if lines := layout.part("journal"):
        outcome.start_date = destination.row("intermediate.export_scopes").get("start_date")
        outcome.blockers = journal.blockers(destination, built_load_id)
        if outcome.blockers:
            outcome.result = "blocked"
            return outcome
        summary = journal.read(destination, lines)
        if not summary.foreign_currencies:
            layout = structs.replace(layout, parts=tuple(p.without_rate() for p in layout.parts))
        sent = f"select 1 from finance.exported_amounts where {destination.target_filter} limit 1"
        if summary.lines and not outcome.start_date:
            outcome.reaches_back = not database.rows(connection, sent)
        if outcome.reaches_back and request.is_delivery:
            problem = f"no start is set, so all days since {summary.first_date} would be sent"
            advice = "Give the first day that the ledger lacks, with --start-date."
            blocker = journal.Blocker(None, problem, None, advice)
            return BatchOutcome(organization_id, "blocked", blockers=[blocker])
    if people := layout.part("customers"):
        loads = customers.due_loads(destination, built_load_id) if request.customers else []
        due = customers.due(destination, people, loads, with_erased=request.is_delivery)
        summary.customers = customers.count(destination, due)
    if not summary.lines and not summary.customers:
        return outcome
    outcome.summary, outcome.result = summary, "preview"
    if request.dry_run:
        return outcome

    number = batches.next_number(connection, resuming.first_number(connection))
    if summary.lines and (lines := layout.part("journal")):
        journal.record(destination, lines, number)
    if people and summary.customers:
        customers.record(destination, people, due, number)
    source_format = destination.row("finance.export_targets").get("source_format") or ""
    contents = BatchContents(layout, source_format, summary, loads, is_delivery=request.is_delivery)
    batch = Batch(number, target, organization_id, contents, datetime.now(UTC))
    contents.instructions = "" if request.is_delivery else instructions.for_batch(batch)
    batches.add(connection, batch)
    details = {"batch_id": number, "lines": summary.lines, "customers": summary.customers}
    audit.record(connection, "export", organization_id, target=target, **details)
    outcome.batch_id, outcome.result = number, "recorded" if request.is_delivery else "exported"
    return outcome
