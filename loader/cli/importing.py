"""`loader import`, `imports` and `quarantine`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

import typer

from loader.base import settings
from loader.base.errors import Code, LoaderError
from loader.base.layout import Layout
from loader.base.months import days_of
from loader.base.progress import counted, say
from loader.base.settings import DateOrder, DecimalMark
from loader.cli.common import AsJson, exit_status, print_json
from loader.cli.shared_options import MOST, AcceptMismatch, Organization

OnlyRun = Annotated[
    int | None, typer.Argument(metavar="[RUN]", min=1, max=MOST, help="Only this run.")
]


def import_files(
    names: Annotated[
        list[str],
        typer.Argument(
            metavar="[KIND] FILE...",
            help="An input from `loader catalog`, and its files. Without KIND, each file decides.",
        ),
    ],
    organization: Organization = None,
    mapping: Annotated[
        str | None, typer.Option(metavar="NAME", help="A column mapping saved in loader.toml.")
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--column", metavar="COLUMN=HEADER", help="The file's header or number for this column."
        ),
    ] = None,
    values: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="COLUMN=VALUE", help="Fills this column where it is empty."),
    ] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The sheet to read.")] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Such as windows-1252. [default: UTF-8]")
    ] = None,
    date_order: Annotated[
        DateOrder | None, typer.Option(case_sensitive=False, help="How to read 01/02/2026.")
    ] = None,
    decimal: Annotated[DecimalMark | None, typer.Option(help="The decimal mark.")] = None,
    first_row: Annotated[
        Literal["header", "data"] | None, typer.Option(help="What the table's first row is.")
    ] = None,
    strays: Annotated[
        Literal["mend", "none"] | None,
        typer.Option(help="Mend stray commas and quotes, or say that the file has none."),
    ] = None,
    period: Annotated[
        str | None, typer.Option(metavar="YYYY-MM", help="The month that the file should cover.")
    ] = None,
    evidence: Annotated[
        list[Path] | None,
        typer.Option(exists=True, dir_okay=False, help="A supporting document to archive too."),
    ] = None,
    accept_mismatch: AcceptMismatch = None,
    post_forward: Annotated[
        bool,
        typer.Option(
            "--post-forward", help="Post new bank lines of a closed month on the first open day."
        ),
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only check the files.")] = False,
    as_json: AsJson = False,
) -> None:
    """Check files, archive them and load their rows. Run `dbt build` afterwards.

    Example: loader import chart-of-accounts accounts.xlsx
    """
    from loader.cli import asking, import_views
    from loader.imports import jobs
    from loader.imports.pipeline import Person, Request

    typed = " ".join([*(columns or []), *(values or []), sheet or ""])
    if typed != typed.encode(errors="replace").decode():
        raise LoaderError(Code.USAGE_INVALID, "--column, --set and --sheet take UTF-8 text.")
    if not all(_pairs(columns).values()):
        raise LoaderError(Code.USAGE_INVALID, "--column takes COLUMN=HEADER.")
    answers = Layout(
        columns=_pairs(columns),
        sheet=sheet,
        encoding=encoding,
        date_order=date_order,
        decimal=decimal,
        first_row=first_row,
        strays=strays,
    )
    config, person = settings.load(), Person(is_present=asking.has_terminal() and not as_json)
    command = asking.Command(config, organization, person, as_json)
    known = config.mappings.get(mapping or "", Layout()).under(answers)
    for kind, files in command.sort_by_kind(names, known):
        if period and not kind.date_column:
            raise LoaderError(Code.USAGE_INVALID, f"{kind.name} has no date for --period to check.")
        request = Request(
            kind,
            jobs.layout(config, kind, mapping, _pairs(values), "--set").under(answers),
            evidence or [],
            days_of(period) if period else None,
            accept_mismatch,
            dry_run,
            wants_rows=dry_run and as_json,
            post_forward=post_forward,
            person=person,
        )
        command.run(request, files)
    if as_json:
        print_json(import_views.document(command.outcomes, dry_run))
    raise typer.Exit(exit_status(outcome.error for outcome in command.outcomes))


def imports(
    run: OnlyRun = None,
    kind: Annotated[str | None, typer.Option(help="Only this input.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many of the newest to list.")] = 30,
    as_json: AsJson = False,
) -> None:
    """List imports, with who made and approved each. With RUN, show that run's details.

    Example: loader imports --kind manual-journal
    """
    from loader.cli import import_views
    from loader.imports import jobs, permissions
    from loader.imports.records import runs
    from loader.landing import kinds

    config = settings.load()
    permissions.require(config, "history_read")
    with jobs.opened(config, settings.data_dir()) as connection:
        if run:
            found = [runs.numbered(connection, run)]
        else:
            only = kinds.named(kind).name if kind else None
            found = runs.where(connection, "kind = coalesce(?, kind)", only)[-limit:]
        import_views.show_runs(connection, found, in_full=bool(run), as_json=as_json)


def quarantine(
    run: OnlyRun = None,
    output: Annotated[
        Path | None, typer.Option(help="Write the rows to a .csv or .xlsx file for correcting.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the quarantined rows. Each has its line number and the reason.

    Example: loader quarantine 12 --output to-correct.xlsx
    """
    from loader.cli import import_views
    from loader.imports import jobs, permissions
    from loader.imports.records import quarantine as aside
    from loader.warehouse import organizations

    config = settings.load()
    permissions.require(config, "history_read")
    with jobs.opened(config, settings.data_dir()) as connection:
        found = aside.affected(connection, run)
        if output and len(found) > 1:
            listed = ", ".join(str(each.run_id) for each in found)
            cause = "Several runs have quarantined rows, and --output takes one run."
            raise LoaderError(Code.USAGE_INVALID, cause, advice=f"Name one of: {listed}.")
        if output and found:
            count = aside.write(connection, config, found[0], output)
            say(f"Wrote {counted(count, 'row')}. Correct them, then run:")
            whose = f" --organization {found[0].organization_id}"
            is_implied = len(organizations.known(connection)) == 1
            say(f"  loader import {found[0].kind} {output}{'' if is_implied else whose}")
        rows = [
            {"run_id": each.run_id, "kind": each.kind, **row}
            for each in found
            for row in aside.rows(connection, each)
        ]
    if as_json:
        print_json({"ok": True, "rows": rows})
    elif not output or not found:
        import_views.table(rows, "No row is in quarantine.")


def _pairs(options: list[str] | None) -> dict[str, str]:
    pairs = (option.partition("=") for option in options or [])
    return {name.strip().lower(): value for name, _, value in pairs}
