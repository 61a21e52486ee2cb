"""`loader batch`."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from loader.base.errors import Code, LoaderError
from loader.cli.common import AsJson, guarded, print_json, show
from loader.cli.opening import open_warehouse
from loader.cli.shared_options import MOST, Organization

app = typer.Typer(
    help="List, write again, void, resume or trace the batches exported for accounting systems.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
Day = datetime | None
ISO = ["%Y-%m-%d"]
Number = Annotated[int, typer.Argument(metavar="N", max=MOST, help="The batch's number.")]


@app.command("list")
@guarded
def list_batches(
    target: Annotated[
        str | None, typer.Option(help="List only this accounting system's batches, such as xero.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the batches, oldest first."""
    from msgspec.structs import asdict

    from loader.cli import batch_views
    from loader.outputs.accounting import batches, layouts

    if target and target.lower() not in layouts.LAYOUTS:
        advice = f"Choose one of: {', '.join(layouts.LAYOUTS)}."
        raise LoaderError(
            Code.USAGE_INVALID, f"No accounting system is named {target}.", advice=advice
        )
    with open_warehouse() as (connection, _):
        found = batches.where(connection, "target = coalesce(lower(?), target)", target)
    if not as_json:
        show(batch_views.listing(found))
        return
    listed = [
        {name: value for name, value in asdict(batch).items() if name != "contents"}
        | {"state": batch.state, "summary": batch.contents.summary, "files": batch.contents.files}
        for batch in found
    ]
    print_json({"ok": True, "batches": listed})


@app.command()
@guarded
def write(
    number: Number,
    output: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to put the batch's folder.")
    ] = None,
) -> None:
    """Write a batch's files again, byte for byte."""
    from loader.cli import batch_views
    from loader.outputs.accounting import batches, writing

    with open_warehouse() as (connection, data):
        batch = batches.get(connection, number)
        was_written = batch.written_at is not None
        done = writing.write(connection, batch, batch.folder(data, output))
    show(batch_views.written(done))
    if was_written and not done.differing:
        print("The files are identical to the first ones written. Do not import a batch twice.")


@app.command()
@guarded
def void(
    number: Number, reason: Annotated[str, typer.Option(help="The reason, for the audit log.")]
) -> None:
    """Void a batch that was not imported, so that its contents go in the next export.

    Example: loader batch void 12 --reason "Wrong journal name"
    """
    from loader.outputs.ledgers import taking_back

    with open_warehouse() as (connection, data):
        done = taking_back.void(connection, data, number, reason)
    if done.vouchers is not None:
        print(f"The ledger has a part of batch {number}, which stands.")
        print(f"These vouchers are due again: {', '.join(done.vouchers) or 'none'}.")
        return
    print(f"Batch {number} is void. Its contents will go in the next export.")
    print(
        "If any of it was imported, remove that from your books before you import the next batch."
    )
    show(f"Delete its copy in {folder}." for folder in done.copies)


@app.command()
@guarded
def resume(
    files: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="DIR", exists=True, file_okay=False, help="Where the batches' folders are."
        ),
    ] = None,
    not_imported: Annotated[
        list[int] | None, typer.Option(metavar="N", help="A batch that no books have.")
    ] = None,
    through: Annotated[
        Day, typer.Option(formats=ISO, help="The last day that the books have.")
    ] = None,
    target: Annotated[
        list[str] | None, typer.Option(help="With --through: the accounting system, such as xero.")
    ] = None,
    exported_on: Annotated[
        Day, typer.Option(formats=ISO, help="With --through: when the last batch was made.")
    ] = None,
    nothing_since: Annotated[
        bool, typer.Option("--nothing-since", help="The books have no batch since the backup.")
    ] = False,
    next_number: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=MOST, help="The next batch's number.")
    ] = None,
    organization: Organization = None,
) -> None:
    """After a restore, say what your books already have, so that exports can go on.

    Example: loader batch resume --files data/exports
    """
    from loader.outputs.accounting import layouts, resuming

    if not (files or through or nothing_since) or (nothing_since and (files or through)):
        advice = "Give --files, --through or --nothing-since."
        raise LoaderError(Code.USAGE_INVALID, "Say what your books have.", advice=advice)
    targets = [name.lower() for name in target or []]
    if bool(through) != bool(targets) or set(targets) - set(layouts.LAYOUTS):
        advice = f"Choose from: {', '.join(layouts.LAYOUTS)}."
        raise LoaderError(Code.USAGE_INVALID, "--through goes with --target.", advice=advice)
    answer = resuming.Answer(
        organization=organization,
        folders=files or [],
        not_imported=not_imported or [],
        through=through.date() if through else None,
        targets=targets,
        exported_on=exported_on.date() if exported_on else None,
        next_number=next_number,
    )
    with open_warehouse() as (connection, data):
        found, number = resuming.resume(connection, data, answer)
    if files:
        print(f"Batches read back from their folders: {', '.join(map(str, found)) or 'none'}.")
    print(f"Exports can go on, from batch {number}. Preview the first with --dry-run.")


@app.command()
@guarded
def trace(
    voucher: Annotated[
        str, typer.Argument(metavar="VOUCHER", help="Its number in the exported file.")
    ],
    account: Annotated[str | None, typer.Option(help="Show only this account.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show the bookings or imported entries behind an exported voucher.

    Example: loader batch trace BH12-3 --account 4000
    """
    from msgspec.structs import asdict

    from loader.cli import batch_views
    from loader.outputs.accounting import tracing

    with open_warehouse() as (connection, _):
        found = tracing.trace(connection, voucher, account)
    if as_json:
        print_json({"ok": True, **asdict(found)})
    else:
        show(batch_views.trace(found))
