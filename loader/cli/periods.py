"""`loader period`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from loader.base import settings
from loader.base.errors import printable
from loader.cli.common import AsJson, Organization, guarded, print_json

if TYPE_CHECKING:
    from loader.warehouse.database import Connection

app = typer.Typer(no_args_is_help=True, help="Close and reopen the journal's months.")

Month = Annotated[str, typer.Argument(metavar="YYYY-MM")]


@app.command()
@guarded
def close(
    month: Month,
    organization: Organization = None,
    reason: Annotated[str | None, typer.Option(help="Why, for the audit log.")] = None,
) -> None:
    """Close a month and all earlier ones. Later changes to them post in the first open month.

    Example: loader period close 2026-07
    """
    from loader.maintenance import periods

    with _warehouse() as connection:
        _show(connection, periods.close(connection, organization, month, reason))


@app.command()
@guarded
def reopen(
    month: Month,
    reason: Annotated[str, typer.Option(help="Why, for the audit log.")],
    organization: Organization = None,
) -> None:
    """Reopen a month and all later ones. Lines that are already posted stay where they are.

    Example: loader period reopen 2026-07 --reason "Auditor's adjustment"
    """
    from loader.maintenance import periods

    with _warehouse() as connection:
        _show(connection, periods.reopen(connection, organization, month, reason))


@app.command("list")
@guarded
def show(as_json: AsJson = False) -> None:
    """Show how far each organization's books are closed."""
    from loader.maintenance import periods

    with _warehouse() as connection:
        if as_json:
            print_json({"ok": True, "organizations": periods.standing(connection)})
        else:
            _show(connection)


@contextmanager
def _warehouse() -> Iterator[Connection]:
    from loader.warehouse import database

    folder = database.existing(settings.data_dir())
    with database.opened(folder, settings.load().warehouse.wait_seconds) as connection:
        yield connection


def _show(connection: Connection, only: str | None = None) -> None:
    from loader.maintenance import periods

    for row in periods.standing(connection):
        if only in (None, row["organization_id"]):
            state = f"closed through {day}" if (day := row["closed_through"]) else "all open"
            print(printable(f"Organization {row['organization_id']}: {state}."))
