"""`loader balance` and `confirm`. Each writes a small file and imports it, so it is audited."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated

import typer

from loader.base import settings
from loader.base.errors import Code, LoaderError
from loader.cli.common import exit_status
from loader.cli.shared_options import AcceptMismatch, Organization


def balance(
    account: Annotated[str, typer.Argument(help="The bank account or gateway.")],
    day: Annotated[str, typer.Argument(metavar="YYYY-MM-DD", help="The day that it ended.")],
    amount: Annotated[str, typer.Argument(help="Write an overdraft as 250.00-")],
    currency: Annotated[
        str | None, typer.Option(metavar="CODE", help="[default: the organization's]")
    ] = None,
    gateway: Annotated[
        bool, typer.Option("--gateway", help="It is a gateway with no imported line yet.")
    ] = False,
    organization: Organization = None,
    accept_mismatch: AcceptMismatch = None,
) -> None:
    """State the balance that a bank or gateway showed at the end of a day. Build afterwards.

    Example: loader balance stripe 2026-08-31 1406.68
    """
    row = {
        "account_id": account,
        "account_type": "gateway" if gateway else "",
        "balance_date": day,
        "amount": amount,
        "currency_code": currency or "",
    }
    _import("stated-balances", [row], organization, accept_mismatch)


def confirm(
    lines: Annotated[
        list[str] | None, typer.Argument(metavar="[LINE_KEY]...", help="Put each in quotes.")
    ] = None,
    choice: Annotated[int, typer.Option(min=1, max=3, help="Which suggestion to take.")] = 1,
    every: Annotated[
        bool, typer.Option("--all", help="Take each line's first, where the amounts agree.")
    ] = False,
    organization: Organization = None,
) -> None:
    """Confirm one suggested match for each line, so that the next build posts it.

    `loader export reconciliation --personal-data` lists them, with each line's text.

    Example: loader confirm "1|bank|MAIN|CAD|2026-08-06|525.0000|1"
    """
    from loader.imports import suggestions

    if bool(lines) == every:
        raise LoaderError(Code.USAGE_INVALID, "Give either the lines' keys or --all.")
    if every and choice != 1:
        raise LoaderError(Code.USAGE_INVALID, "--all takes only first suggestions.")
    where = settings.load(), settings.data_dir(), organization
    rows = suggestions.as_decisions(*where, lines or [], choice)
    if rows:
        _import("matches", rows, organization)
    else:
        print("There is no suggestion to confirm.")


def _import(
    kind: str,
    rows: Sequence[Mapping[str, str]],
    organization: str | None,
    accept_mismatch: str | None = None,
) -> None:
    from loader.cli import import_views
    from loader.imports import jobs
    from loader.imports.pipeline import Request
    from loader.landing import kinds

    request = Request(kinds.named(kind), accept_mismatch=accept_mismatch)
    outcome = jobs.run_rows(request, rows, organization, settings.load(), settings.data_dir())
    import_views.show_outcome(outcome, dry_run=False, as_json=False)
    raise typer.Exit(exit_status([outcome.error]) or int(outcome.run.quarantined_count > 0))
