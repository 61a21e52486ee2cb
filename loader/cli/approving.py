"""`loader approve`, `decline` and `reverse`."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from loader.base import settings
from loader.base.errors import Code, LoaderError
from loader.base.settings import Settings
from loader.cli.common import AsJson, print_json
from loader.cli.prompts import Yes, confirm
from loader.cli.shared_options import MOST, AcceptMismatch, Reason

if TYPE_CHECKING:
    from loader.imports.checks.context import CheckContext
    from loader.imports.records.runs import Run

RunNumber = Annotated[int, typer.Argument(metavar="RUN", min=1, max=MOST)]


def approve(
    run: Annotated[int | None, typer.Argument(metavar="[RUN]", min=1, max=MOST)] = None,
    yes: Yes = False,
    limit: Annotated[int, typer.Option(min=1, max=MOST, help="Changed rows to show.")] = 20,
    accept_mismatch: AcceptMismatch = None,
    as_json: AsJson = False,
) -> None:
    """Review and approve a staged import. Without RUN, list the imports that await approval.

    Example: loader approve 12
    """
    from loader.cli import import_views
    from loader.imports import approval, changes, jobs, permissions
    from loader.imports.records import runs

    config = settings.load()
    with jobs.opened(config, settings.data_dir()) as connection:
        if run is None:
            permissions.require(config, "history_read")
            import_views.show_runs(connection, runs.where(connection, "status = 'staged'"), as_json)
            return
        staged = approval.waiting(connection, run)
        context = approval.context_of(connection, staged)
        approval.require_checker(context.kind, config, staged)
        seen = changes.of(context, staged, limit)
        import_views.show_changes(connection, staged, seen)
    # The warehouse is unlocked during the prompt, so `commit` checks that the changes are the same.
    if not yes:
        confirm("Approve?")

    def commit(context: CheckContext, config: Settings, staged: Run) -> None:
        if not yes and changes.of(context, staged, limit) != seen:
            cause = "Another import has changed what this one would do, so it was not approved."
            raise LoaderError(Code.RUN_INVALID, cause, advice=f"Run `loader approve {run}` again.")
        staged = approval.waiting(context.connection, run)
        approval.approve(context, config, staged, accept_mismatch)

    _act(run, commit, as_json, changes=seen)


def decline(run: RunNumber, reason: Reason, as_json: AsJson = False) -> None:
    """Decline an import that awaits approval. You may also withdraw your own.

    Example: loader decline 12 --reason "Last year's rates"
    """
    from loader.imports import approval

    def turn_down(context: CheckContext, config: Settings, _: Run) -> None:
        approval.decline(context, config, approval.waiting(context.connection, run), reason)

    _act(run, turn_down, as_json)


def reverse(run: RunNumber, reason: Reason, as_json: AsJson = False) -> None:
    """Undo a committed import. Its journal entries are reversed, not deleted.

    Example: loader reverse 12 --reason "Wrong month"
    """
    from loader.imports import approval

    _act(run, functools.partial(approval.reverse, reason=reason), as_json)


def _act(number: int, step: Callable[..., Run | None], as_json: bool, **shown: object) -> None:
    """Apply the step to a run, then show that run, or the new one that the step returns."""
    from loader.cli import import_views
    from loader.imports import approval

    run = approval.act(settings.load(), settings.data_dir(), number, step)
    if as_json:
        print_json({"ok": True, "run": run, **shown})
    else:
        import_views.show_run(run)
