"""`loader run`, `collect`, `publish`, `status`, `history` and `test-alerts`."""

from __future__ import annotations

import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from loader.base import notifications, settings
from loader.base.errors import Code, Exit, LoaderError
from loader.cli.common import AsJson, Location, SourceName, exit_status, print_json
from loader.cli.opening import open_warehouse


def run(source: Location = None, name: SourceName = None, as_json: AsJson = False) -> None:
    """Pull, collect, build and publish. This is the nightly job, so a failure sends an alert.

    Example: loader run
    """
    from loader.cli import night_view
    from loader.nightly import alerts, night

    config, folder = settings.Settings(), settings.data_dir()
    try:
        config = settings.load()
        sources = config.chosen_sources(source, name)
        if not Path("dbt_project.yml").exists():
            advice = "Change to your project folder, or make one with `loader init DIR`."
            raise LoaderError(
                Code.USAGE_INVALID, "There is no dbt_project.yml here.", advice=advice
            )
    except LoaderError as error:  # This runs unattended, so wrong settings send an alert too.
        sources, done = {}, night.Night(error=error)
    else:
        done = night.run(sources, config, folder)
    errors = done.errors
    try:
        alerts.tell(done, sources, config, folder)
    except LoaderError as error:
        errors.append(error)
    night_view.show_night(done, errors, as_json=as_json)
    raise typer.Exit(exit_status(errors))


def collect(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Only this inbox.")] = None,
    retry: Annotated[bool, typer.Option("--retry", help="Try rejected files again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Import new files from the inboxes. Also imports what `loader serve` has received.

    Example: loader collect bank
    """
    from loader.cli import night_view
    from loader.collect.receiver import store
    from loader.nightly import alerts, night

    config, folder = settings.load(), settings.data_dir()
    names = [known for known in config.inboxes if name in (None, known)]
    if not names and (name or not store.present(folder)):
        cause = "No inbox has that name." if name else "No inbox is set up."
        advice = (
            f"Add [inboxes.NAME] to loader.toml. Inboxes: {', '.join(config.inboxes) or 'none'}."
        )
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
    done, received = night.collect(names, config, folder, retry=retry, with_receiver=not name)
    errors = [error for inbox in done for error in inbox.errors] + received.errors
    try:
        alerts.tell_of_inputs(done, config, folder)
    except LoaderError as error:
        errors.append(error)
    night_view.show_collected(done, received, errors, as_json=as_json)
    raise typer.Exit(exit_status(errors))


def publish(as_json: AsJson = False) -> None:
    """Update the file that analysts open, and its copies. The last `dbt build` must have passed.

    Example: dbt build && loader publish
    """
    from loader.cli import night_view
    from loader.maintenance.privacy import following
    from loader.nightly import alerts, passing_on, snapshot
    from loader.outputs.publishing import publish as publishing
    from loader.warehouse import database

    config, folder = settings.load(), settings.data_dir()
    following.finish_erasures(config, database.existing(folder))
    done = publishing.publish(config, folder)
    snapshot.save(folder, config.warehouse.wait_seconds)
    copies = passing_on.refresh(config, folder)
    if not as_json:
        print(f"Published {len(done.marts)} marts to {done.path}.")
        night_view.show_copies(copies)
    if errors := [copy.error for copy in copies if copy.error]:
        try:
            alerts.note_failure(errors[0], config, folder)
        except LoaderError as undelivered:
            errors.append(undelivered)
        for error in errors[1:]:
            print(error, file=sys.stderr)
        raise errors[0]
    if as_json:
        sent = night_view.copies_json(copies)
        print_json({"ok": True, "path": str(done.path), "marts": done.marts, "copies": sent})


def status(as_json: AsJson = False) -> None:
    """Show whether each source and inbox is up to date. Exits with 1 if anything needs attention.

    Example: loader status --json
    """
    from loader.cli import status_view
    from loader.nightly import status as health

    found = health.check(settings.load(), settings.data_dir(), datetime.now(UTC))
    if as_json:
        print_json(found)
    else:
        status_view.show_status(found)
    raise typer.Exit(0 if found.healthy else Exit.ACT)


def history(
    name: Annotated[str | None, typer.Option(help="Only this source.")] = None,
    package: Annotated[str | None, typer.Option(metavar="ID", help="Only this package.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="How many attempts.")] = 40,
    as_json: AsJson = False,
) -> None:
    """Show what happened to each package, attempt by attempt.

    Example: loader history --package p2
    """
    from loader.cli import status_view
    from loader.nightly import history as package_history

    with open_warehouse(read_only=True) as (connection, _):
        attempts = package_history.attempts(connection, name, package, limit)
    if as_json:
        print_json({"ok": True, "attempts": attempts})
    else:
        status_view.show_history(attempts)


def test_alerts() -> None:
    """Send a test message to every alert address.

    Example: LOADER_ALERT_URLS=slack://... loader test-alerts
    """
    from loader.nightly import alerts

    if not (listed := notifications.listed(settings.load())):
        advice = "Set LOADER_ALERT_URLS, or `urls` under [alerts] in loader.toml."
        raise LoaderError(Code.USAGE_INVALID, "No alert address is set up.", advice=advice)
    message = "Bridgehead: test", "Alerts from `loader run` will arrive here."
    alerts.refuse_unreached(
        [n for n, to in enumerate(listed, 1) if not notifications.send(to, *message)]
    )
    print("The test message was sent to every address.")
