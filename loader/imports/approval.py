"""Approves, declines and reverses import runs."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from loader.base.errors import Code, LoaderError
from loader.base.progress import counted
from loader.base.settings import Settings
from loader.imports import jobs, permissions
from loader.imports.checks import file_checks, row_checks
from loader.imports.checks.context import CheckContext, rows_of
from loader.imports.pipeline import needs_approval
from loader.imports.records import notices, runs
from loader.imports.records.runs import Run
from loader.landing import kinds
from loader.warehouse import audit, database
from loader.warehouse.database import Connection


def act(settings: Settings, folder: Path, number: int, step: Callable[..., Run | None]) -> Run:
    """Apply a step to a run and tell its owner. Returns that run, or the new one of the step."""
    with jobs.opened(settings, folder) as connection:
        found = runs.numbered(connection, number)
        context = context_of(connection, found)
        run = step(context, settings, found) or runs.numbered(connection, number)
        notice = notices.of(connection, context.kind, run)
    notices.send(settings, [notice])
    return run


def context_of(connection: Connection, run: Run) -> CheckContext:
    """A context in which the checks see the run's rows, or those of the run that it reverses."""
    context = CheckContext(connection, kinds.named(run.kind), run.organization_id)
    own = f"run_id = {run.reverses_run_id or run.run_id}"
    for part in context.kind.tables:
        view = row_checks.view_name(part)
        context.fetch(f"create or replace temp view {view} as {rows_of(context.kind, own, part)}")
    context.fetch("create or replace temp view accepted as from sent")
    return context


def waiting(connection: Connection, run_id: int) -> Run:
    if (run := runs.numbered(connection, run_id)).status != "staged":
        cause = (
            f"Run {run_id} is already {run.status}. Only a staged run can be approved or declined."
        )
        raise LoaderError(Code.RUN_INVALID, cause)
    return run


def require_checker(kind: kinds.Kind, settings: Settings, run: Run) -> None:
    permissions.require(settings, permissions.to_commit(kind))
    if _is_own(settings, run) and not settings.permissions.self_approval:
        cause = f"The account {audit.account()} made run {run.run_id}, so it cannot approve it."
        advice = (
            "Ask a second person. If you work alone, set `permissions.self_approval = true` in "
            "loader.toml. Such approvals are recorded, and listed in the month's close pack."
        )
        raise LoaderError(Code.PERMISSION_DENIED, cause, advice=advice)


def _is_own(settings: Settings, run: Run) -> bool:
    """Whether this account made the run, or holds the token that uploaded it."""
    token = settings.receiver.token_of(run.created_by)
    return audit.account() in (run.created_by, *(token.held_by if token else ()))


def approve(
    context: CheckContext, settings: Settings, run: Run, accept_mismatch: str | None
) -> None:
    require_checker(context.kind, settings, run)
    if not run.reverses_run_id:
        _check_again(context, run, accept_mismatch)
    with database.transaction(context.connection):
        runs.decide(context.connection, run, "committed")
        runs.save(
            context.connection, run, "import_approve", is_self_approval=_is_own(settings, run)
        )


def decline(context: CheckContext, settings: Settings, run: Run, reason: str) -> None:
    """The account that made a run may decline it without the permission to commit."""
    if run.created_by != audit.account():
        permissions.require(settings, permissions.to_commit(context.kind))
    with database.transaction(context.connection):
        runs.decide(context.connection, run, "declined")
        runs.save(context.connection, run, "import_decline", reason=reason)


def reverse(context: CheckContext, settings: Settings, undone: Run, reason: str) -> Run:
    """A reversal is a run of its own. It needs approval if the import did, or would today."""
    permissions.require(settings, "upload")
    connection, number = context.connection, undone.run_id
    if undone.status != "committed" or undone.reverses_run_id:
        advice = "Decline a staged run. To undo a reversal, import the file again."
        cause = f"Run {number} is not a committed import."
        raise LoaderError(Code.RUN_INVALID, cause, advice=advice)
    for other in runs.where(connection, "reverses_run_id = ? and status != 'declined'", number):
        cause = f"Run {number} already has a reversal: run {other.run_id}, which is {other.status}."
        raise LoaderError(Code.RUN_INVALID, cause)
    run = Run(organization_id=undone.organization_id, kind=undone.kind, reverses_run_id=number)
    run.status, run.reason = "staged", reason
    run.needs_approval_for = needs_approval(context, settings) or (
        f"run {number} needed approval" if undone.needs_approval_for else None
    )
    if context.kind.posts and (closed := file_checks.closed_through(context)):
        run.warnings = [f"What it posted up to {closed} is reversed on the first open day."]
    with database.transaction(connection):
        if not run.needs_approval_for:
            runs.decide(connection, run, "committed")
        runs.save(connection, run, "import_reverse", reverses_run_id=number, reason=reason)
    return run


def _check_again(context: CheckContext, run: Run, accept_mismatch: str | None) -> None:
    """Check a staged run once more, since other data may have changed after it was staged."""
    if failed := row_checks.judge(context, is_stored=True):
        [(line, reason)] = row_checks.first_causes(context, 1)
        cause = f"{counted(failed, 'row')} would now be quarantined. {reason}"
        advice = "Approve the runs that it refers to first, or decline it and import it again."
        raise LoaderError(Code.RUN_INVALID, cause, advice=advice, run=run.run_id, line=line)
    was_late = file_checks.says_posts_forward(run.warnings)
    found = file_checks.findings(context, post_forward=was_late)
    file_checks.refuse_final(found)
    if not was_late:
        run.warnings += [f.text for f in found if file_checks.says_posts_forward([f.text])]
    if new := [f for f in found if f.on_failure == "hold" and f.text not in run.mismatches]:
        if not accept_mismatch:
            raise new[0].error(*new[1:]).at(run=run.run_id)
        run.mismatches += [finding.text for finding in new]
    if run.mismatches and accept_mismatch:
        run.reason = "; ".join(filter(None, [run.reason, accept_mismatch]))
