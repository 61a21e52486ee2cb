"""`loader send`."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from loader.base.errors import Code, LoaderError
from loader.base.progress import counted, say
from loader.cli.batch_options import By, Earlier, EndDate, NoCustomers, StartDate, batch_request
from loader.cli.common import AsJson, exit_status, print_json, show
from loader.cli.shared_options import Organization
from loader.outputs.exports.request import BatchRequest

if TYPE_CHECKING:
    from loader.outputs.ledgers.jobs import Result, Task


def send(
    target: Annotated[
        str,
        typer.Argument(
            metavar="TARGET", help="d365-finance, business-central, dataverse, xero or quickbooks."
        ),
    ],
    organization: Organization = None,
    check: Annotated[
        bool, typer.Option("--check", help="Prove the set-up; write nothing.")
    ] = False,
    verify: Annotated[
        bool, typer.Option("--verify", help="List what was changed or deleted in the ledger.")
    ] = False,
    sign_in: Annotated[
        bool, typer.Option("--sign-in", help="Let a person connect Xero or QuickBooks.")
    ] = False,
    start_date: StartDate = None,
    end_date: EndDate = None,
    by: By = None,
    earlier_foreign: Earlier = None,
    no_customers: NoCustomers = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the next batch.")] = False,
    as_json: AsJson = False,
) -> None:
    """Deliver what is due to an accounting system's API, exactly once.

    Example: loader send xero --check

    Example: loader send xero --end-date 2026-08-31
    """
    from loader.nightly import alerts
    from loader.outputs.ledgers import jobs

    if check + verify + sign_in + dry_run > 1:
        cause = "Give only one of --check, --verify, --sign-in and --dry-run."
        raise LoaderError(Code.USAGE_INVALID, cause)
    request = batch_request(
        target, organization, start_date, end_date, by, earlier_foreign, no_customers, dry_run
    )
    if sign_in:
        _sign_in(request)
        return
    task: Task = "check" if check else "verify" if verify else "send"
    results = list(jobs.run(request, task))
    errors = [error for result in results if (error := result.error)]
    if as_json:
        print_json({"ok": not errors, "results": list(map(as_document, results))})
    else:
        show(line for result in results for line in lines(result, task))
    if task == "send" and not dry_run:
        try:
            alerts.tell_of_refusals(errors, request.settings)
        except LoaderError as undelivered:
            errors.append(undelivered)
    for error in errors:
        print(error, file=sys.stderr)
    raise typer.Exit(exit_status(errors))


def as_document(result: Result) -> dict[str, object]:
    error = result.error
    shown = {name: value for name, value in vars(result).items() if name != "failure"}
    return shown | {"error": error and error.as_json()}


def lines(result: Result, task: Task) -> Iterator[str]:
    from loader.cli import batch_views

    if result.batch:
        yield from batch_views.outcome(result.batch)
    if not result.company:
        return
    where = f"{result.company} in {result.target}"
    if task == "check":
        accounts = counted(result.checked_accounts, "account")
        problems = counted(len(result.problems), "problem")
        yield f"Signed in to {where}, and checked {accounts}: {problems}."
        yield from (f"  {problem}" for problem in result.problems)
        return
    counts = Counter(each.state for each in result.documents)
    words = {"sent": "as they were sent" if task == "verify" else "sent"}
    said = ", ".join(f"{count:,} {words.get(state, state)}" for state, count in counts.items())
    yield f"{where}: {said or ('nothing was sent' if task == 'send' else 'nothing to verify')}."
    for each in result.documents:
        if each.cause:
            known = f" ({each.ledger_id})" if each.ledger_id else ""
            yield f"  {each.document}{known} is {each.state}. {each.cause}"


def _sign_in(request: BatchRequest) -> None:
    from loader.outputs.ledgers import jobs

    def ask(address: str) -> str:
        say(f"Open this address, and allow the connection: {address}")
        say("Your browser then goes to the redirect address, where no page needs to load.")
        return str(typer.prompt("Paste the whole address that it shows", hide_input=True, err=True))

    first, *others = jobs.ledgers(
        request.settings, request.data, request.target, request.organization
    )
    if others:
        advice = "Name one with --organization."
        raise LoaderError(Code.USAGE_INVALID, "Several organizations are set up.", advice=advice)
    first.credentials.sign_in(ask)
    print(f"Signed in. Now run `loader send {request.target} --check`.")
