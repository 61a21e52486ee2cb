"""`loader period`."""

from __future__ import annotations

from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loader.base import settings
from loader.base.errors import Exit, printable
from loader.base.progress import counted
from loader.cli.common import AsJson, guarded, print_json
from loader.cli.opening import open_warehouse
from loader.cli.shared_options import MOST, Organization, Reason, not_blank

if TYPE_CHECKING:
    from loader.maintenance.periods.findings import Finding
    from loader.maintenance.periods.month import Month
    from loader.warehouse.database import Connection

app = typer.Typer(no_args_is_help=True, help="Check, close and reopen the journal's months.")

MonthName = Annotated[str, typer.Argument(metavar="YYYY-MM")]
Output = Annotated[
    Path | None,
    typer.Option(metavar="PATH", help="A file or folder. [default: data/exports/closes]"),
]
CloseNumber = Annotated[
    int | None,
    typer.Option(
        "--close", metavar="N", min=1, max=MOST, help="An earlier close, from `loader period list`."
    ),
]


@app.command()
@guarded
def check(month: MonthName, organization: Organization = None, as_json: AsJson = False) -> None:
    """Show what stands in the way of closing a month. Builds first, if a build is due.

    Example: loader period check 2026-07
    """
    from loader.cli import period_view
    from loader.maintenance.periods import findings

    with _built(organization, month) as (connection, own):
        found = [] if own.close_id else findings.of(connection, settings.data_dir(), own)
    period_view.show_check(own, found, as_json)
    if any(finding.stops_the_close for finding in found):
        raise typer.Exit(Exit.ACT)


@app.command()
@guarded
def close(
    month: MonthName,
    organization: Organization = None,
    accept: Annotated[
        str | None,
        typer.Option(
            metavar="REASON", callback=not_blank, help="Close in spite of the open problems."
        ),
    ] = None,
    reason: Annotated[str | None, typer.Option(help="A note for the audit log.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check a month, freeze it and all earlier ones, and write its pack.

    Example: loader period close 2026-07
    """
    from loader.cli import period_view
    from loader.maintenance.periods import jobs, packs

    def review(found: list[Finding]) -> None:
        if not as_json:
            period_view.show_findings(own, found, in_full=False)

    folder = settings.data_dir()
    with _built(organization, month) as (connection, own):
        close_id, problems = jobs.close(connection, folder, own, accept, reason, review)
        if not as_json:
            _show(connection, own.organization_id)
        file = packs.write(connection, own, close_id, folder, None)
    if as_json:
        print_json({"ok": True, "close_id": close_id, "accepted": problems, "file": str(file)})
    else:
        accepted = f"Accepted {counted(len(problems), 'problem')}. " if problems else ""
        print(printable(f"{accepted}The pack is in {file}."))


@app.command()
@guarded
def pack(
    month: MonthName,
    organization: Organization = None,
    close_id: CloseNumber = None,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """Write a month's close pack again, or a draft of it while the month is open.

    Example: loader period pack 2026-07
    """
    from loader.maintenance.periods import jobs, packs

    with _as_closed(organization, month, close_id) as (connection, own, chosen):
        file = jobs.pack(connection, settings.data_dir(), own, chosen, output)
        reopened = [each for each in packs.stored_closes(connection, own) if each != own.close_id]
    if as_json:
        print_json({"ok": True, "close_id": chosen, "reopened": reopened, "file": str(file)})
        return
    what = f"the pack of close {chosen}" if chosen else f"a draft, since {own} is open,"
    print(printable(f"Wrote {what} to {file}."))
    for earlier in reopened:
        hint = "" if earlier == chosen else f" For its pack, add --close {earlier}."
        print(f"Close {earlier} of {own} was reopened.{hint}")


@app.command()
@guarded
def lines(
    month: MonthName,
    account: Annotated[
        str | None, typer.Option(metavar="CODE", help="Only the lines of this account's balance.")
    ] = None,
    organization: Organization = None,
    close_id: CloseNumber = None,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """Write the journal lines behind a month's trial balance as CSV.

    Example: loader period lines 2026-07 --account 4000
    """
    from loader.maintenance.periods import lines as tracing
    from loader.maintenance.periods import packs

    with _as_closed(organization, month, close_id) as (connection, own, chosen):
        name = "-".join(filter(None, [f"close-{chosen}" if chosen else "draft", account, "lines"]))
        file = packs.file_for(own, f"{name}.csv", settings.data_dir(), output)
        count = tracing.write(connection, own, chosen, account, file)
    if as_json:
        print_json({"ok": True, "close_id": chosen, "lines": count, "file": str(file)})
    else:
        print(printable(f"Wrote {counted(count, 'line')} to {file}."))


@app.command()
@guarded
def reopen(month: MonthName, reason: Reason, organization: Organization = None) -> None:
    """Reopen a month and all later ones. Their earlier packs can still be read.

    Example: loader period reopen 2026-07 --reason "Auditor's adjustment"
    """
    from loader.maintenance.periods import jobs

    config, folder = settings.load(), settings.data_dir()
    with jobs.reopened(config, folder, organization, month, reason) as (connection, own):
        _show(connection, own.organization_id)


@app.command("list")
@guarded
def show(as_json: AsJson = False) -> None:
    """Show how far each organization's books are closed, and each close and reopening."""
    from loader.maintenance.periods import closing

    with open_warehouse() as (connection, _):
        if as_json:
            print_json({"ok": True, "organizations": closing.standing(connection)})
        else:
            _show(connection)


def _built(
    organization: str | None, month: str
) -> AbstractContextManager[tuple[Connection, Month]]:
    from loader.maintenance.periods import jobs

    return jobs.built(settings.load(), settings.data_dir(), organization, month)


def _as_closed(
    organization: str | None, month: str, wanted: int | None
) -> AbstractContextManager[tuple[Connection, Month, int | None]]:
    from loader.maintenance.periods import jobs

    return jobs.as_closed(settings.load(), settings.data_dir(), organization, month, wanted)


def _show(connection: Connection, only: str | None = None) -> None:
    from loader.maintenance.periods import closing

    for row in closing.standing(connection):
        if only in (None, row["organization_id"]):
            state = f"closed through {day}" if (day := row["closed_through"]) else "all open"
            print(printable(f"Organization {row['organization_id']}: {state}."))
        for each in [] if only else row["closes"]:
            done = "Reopened back to" if each["is_reopening"] else f"Close {each['close_id']}:"
            print(f"  {done} {each['closed_through']}")
