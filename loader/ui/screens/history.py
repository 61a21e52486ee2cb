"""The history of imports, and what can be done with a run: correct, approve, decline, reverse."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from loader.base import settings
from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.imports import approval, changes, jobs
from loader.imports.checks.context import CheckContext
from loader.imports.records import quarantine, runs
from loader.imports.records.runs import Run
from loader.landing import kinds
from loader.landing.kinds import Kind
from loader.ui import pages
from loader.ui.pages import Done
from loader.ui.screens import imports
from loader.warehouse import database
from loader.warehouse.database import Connection

routes = Blueprint("history", __name__, url_prefix="/import/history")
SHOWN_CHANGES, MOST_CORRECTED = 200, 100


@dataclass
class Details:
    run: Run
    # None if the input is no longer declared.
    kind: Kind | None
    reversal: Run | None
    files: list[dict[str, Any]]
    changes: changes.Changes | None = None
    # One more than can be corrected in the page, if there are so many.
    quarantined: list[dict[str, Any]] | None = None


@routes.get("")
def show() -> str:
    visitor, found = pages.visitor(), pages.read(_listed)
    cut_at = len(found) if len(found) == pages.MOST_LISTED else None
    if not visitor.may("history_read"):
        found = [row for row in found if row["created_by"] == visitor.account]
    if kind := pages.typed("kind"):
        found = [row for row in found if row["kind"] == kind]
    page = pages.page_of(found)
    return render_template("history.html", page=page, kinds=kinds.paths(), cut_at=cut_at)


@routes.get("/<int:number>")
def run(number: int) -> str:
    details = _readable(number)
    is_checker = pages.visitor().may_approve(details.kind, details.run)
    return render_template(
        "run.html", **vars(details), is_checker=is_checker, most=MOST_CORRECTED, shown=SHOWN_CHANGES
    )


@routes.post("/<int:number>/approve")
def approve(number: int) -> ResponseReturnValue:
    seen, accept = pages.typed("seen"), pages.typed("accept_mismatch") or None

    def step(context: CheckContext, config: Settings, _: Run) -> None:
        staged = approval.waiting(context.connection, number)
        if pages.digest(changes.of(context, staged, SHOWN_CHANGES)) != seen:
            raise pages.refusal("Another import has changed what this one would do. Look again.")
        approval.approve(context, config, staged, accept)

    return _act("Approving", number, step, "is approved")


@routes.post("/<int:number>/decline")
def decline(number: int) -> ResponseReturnValue:
    reason = pages.typed("reason", needed="Say why, for the audit log.")

    def step(context: CheckContext, config: Settings, _: Run) -> None:
        approval.decline(context, config, approval.waiting(context.connection, number), reason)

    return _act("Declining", number, step, "is declined")


@routes.post("/<int:number>/reverse")
def reverse(number: int) -> ResponseReturnValue:
    reason = pages.typed("reason", needed="Say why, for the audit log.")

    def step(context: CheckContext, config: Settings, found: Run) -> Run:
        return approval.reverse(context, config, found, reason)

    return _act("Reversing", number, step, f"reverses run {number}")


@routes.post("/<int:number>/correct")
def correct(number: int) -> ResponseReturnValue:
    """The corrected rows become a dropped file. A value that the form lacks stays as it was."""
    pages.visitor().require("validate")
    details = _readable(number)
    if not details.kind or pages.digest(details.quarantined) != pages.typed("seen"):
        raise pages.refusal("The quarantined rows have changed. Look again.")
    rows = [
        {
            name: request.form.get(f"{place}.{name}", row[name] or "")
            for name in details.kind.columns
        }
        for place, row in enumerate(details.quarantined or [])
        if f"{place}" in request.form.getlist("row")
    ]
    if not rows:
        raise pages.refusal("Tick at least one row.")
    file = pages.worker().new_folder() / f"corrections-of-run-{number}.csv"
    file.write_bytes(jobs.as_csv(rows))
    imports.add(file, details.kind.name, hides_personal=not pages.visitor().may("personal_data"))
    return redirect(url_for("imports.show"))


@routes.post("/<int:number>/quarantined")
def download(number: int) -> ResponseReturnValue:
    visitor, worker, details = pages.visitor(), pages.worker(), _readable(number)
    if details.kind and any(column.personal for column in details.kind.columns.values()):
        visitor.require("personal_data")

    def work() -> Done:
        file = worker.new_folder() / f"to-correct-run-{number}.xlsx"
        with jobs.opened(visitor.settings, worker.folder) as connection:
            quarantine.write(connection, visitor.settings, details.run, file)
        return Done("Correct the rows, save the workbook, and drop it under Import.", file=file)

    return pages.run("Writing the workbook", work, needs_build=False)


def _act(
    title: str, number: int, step: Callable[[CheckContext, Settings, Run], Run | None], result: str
) -> ResponseReturnValue:
    config, worker, organization = pages.visitor().settings, pages.worker(), pages.organization()

    def own_step(context: CheckContext, config: Settings, found: Run) -> Run | None:
        return step(context, config, _of(organization, found))

    def work() -> Done:
        done = approval.act(config, worker.folder, number, own_step)
        if done.status == "committed":
            worker.ask_for_build()
        waits = ", and waits for approval" if done.status == "staged" else ""
        return Done(f"Run {done.run_id} {result}{waits}.")

    return pages.run(title, work, needs_build=False)


def _readable(number: int) -> Details:
    """Without `history_read`, people see their own runs, and those that they can approve."""
    visitor, details = pages.visitor(), pages.read(_details, number)
    is_due = visitor.may_approve(details.kind, details.run)
    if not is_due and visitor.account not in (details.run.created_by, details.run.decided_by):
        visitor.require("history_read")
    return details


def _of(organization: str, run: Run) -> Run:
    if run.organization_id != organization:
        raise LoaderError(Code.RUN_INVALID, f"There is no run {run.run_id}.")
    return run


def _listed(connection: Connection, organization: str) -> list[dict[str, Any]]:
    return pages.rows(connection, "history", organization=organization, limit=pages.MOST_LISTED)


def _details(connection: Connection, organization: str, number: int) -> Details:
    run = _of(organization, runs.numbered(connection, number))
    reversals = runs.where(connection, "reverses_run_id = ? and status != 'declined'", number)
    files = database.rows(connection, "from ops.import_files where run_id = ?", number)
    kind = kinds.named(run.kind) if run.kind in kinds.paths() else None
    details = Details(run, kind, next(iter(reversals), None), files)
    if kind and run.status == "staged":
        details.changes = changes.of(approval.context_of(connection, run), run, SHOWN_CHANGES)
    if kind and run.quarantined_count and run.status != "declined" and not reversals:
        query = quarantine.for_correction(connection, settings.load(), run)
        details.quarantined = database.rows(connection, f"{query} limit {MOST_CORRECTED + 1}")
    return details
