"""`loader export`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from loader.base.errors import Code, LoaderError, printable
from loader.cli.batch_options import By, Earlier, EndDate, NoCustomers, StartDate, batch_request
from loader.cli.common import AsJson, failure, print_json, show
from loader.cli.lake import export_lake
from loader.outputs.exports.request import BatchRequest, ExportRequest, FileFormat


def export(
    name: Annotated[
        str,
        typer.Argument(
            metavar="NAME",
            help="A mart, such as fct_bookings; power-bi; lake; or an accounting system: "
            "d365-finance, business-central, dataverse, xero or quickbooks.",
        ),
    ],
    location: Annotated[
        str | None,
        typer.Argument(metavar="[LOCATION]", help="The lake's folder or object store URL."),
    ] = None,
    file_format: Annotated[
        FileFormat | None,
        typer.Option(
            "--format", case_sensitive=False, help="[default: the suffix of --output, or csv]"
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="PATH", help="A file or folder. [default: data/exports]")
    ] = None,
    personal_data: Annotated[
        bool, typer.Option("--personal-data", help="Include names and contact details.")
    ] = False,
    organization: Annotated[
        str | None, typer.Option(metavar="ORG", help="Export a batch for this organization only.")
    ] = None,
    start_date: StartDate = None,
    end_date: EndDate = None,
    by: By = None,
    earlier_foreign: Earlier = None,
    no_customers: NoCustomers = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", "--preview", help="Show the batch and change nothing.")
    ] = False,
    forget: Annotated[
        bool, typer.Option("--forget", help="Stop applying erasures to a lake that you deleted.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Write a mart, a Power BI project, an accounting system's next batch, or a lake for Spark.

    Example: loader export daily_sales --output sales.xlsx

    Example: loader export xero --end-date 2026-08-31 --by month --dry-run

    Example: loader export lake s3://finance/lake
    """
    from loader.base import settings
    from loader.base.progress import counted, say
    from loader.outputs.accounting.layouts import LAYOUTS
    from loader.outputs.exports import reconciliation, single_mart
    from loader.outputs.power_bi import project

    config = settings.load()
    batch_options = (start_date, end_date, by, earlier_foreign, no_customers, dry_run)
    has_batch_options = organization is not None or any(batch_options)
    if name.lower() == "lake":
        if not location or file_format or output or personal_data or has_batch_options:
            cause = "Exporting a lake needs a LOCATION, and takes only --forget and --json."
            raise LoaderError(Code.USAGE_INVALID, cause, advice="See docs/scaling.md.")
        export_lake(location, forget, as_json)
        return
    if location is not None or forget:
        cause = "LOCATION and --forget apply only to `loader export lake`."
        raise LoaderError(Code.USAGE_INVALID, cause, advice="To choose a file, use --output.")
    if name.lower() in LAYOUTS:
        if file_format:
            cause = f"The file format for {name} is fixed."
            raise LoaderError(Code.USAGE_INVALID, cause, advice="Leave out --format.")
        _export_batches(batch_request(name, organization, *batch_options, output), as_json)
        return
    if has_batch_options:
        options = "--organization, --start-date, --end-date, --by, --earlier-foreign"
        cause = f"{options}, --no-customers and --dry-run apply only to an accounting system."
        advice = f"Leave them out, or choose one of: {', '.join(LAYOUTS)}."
        raise LoaderError(Code.USAGE_INVALID, cause, advice=advice)
    personal_data = personal_data or config.publish.personal_data
    request = ExportRequest(name, file_format, output, personal_data, config, settings.data_dir())
    exporters = {"power-bi": project.export, "reconciliation": reconciliation.export}
    exporter = exporters.get(name.lower())
    done = exporter(request) if exporter else single_mart.export(request, [*exporters, *LAYOUTS])
    for warning in done.warnings:
        say(f"Warning: {warning}")
    if as_json:
        print_json({"ok": True, **vars(done)})
        return
    print(printable(f"Exported {counted(sum(done.rows.values()), 'row')} to {done.file}."))
    if done.withheld_columns:
        withheld = ", ".join(done.withheld_columns)
        print(printable(f"These columns are empty unless you add --personal-data: {withheld}."))


def _export_batches(request: BatchRequest, as_json: bool) -> None:
    from loader.cli import batch_views
    from loader.outputs.accounting import export

    outcomes = []
    try:
        for outcome in export.export(request):
            outcomes.append(outcome)
            if not as_json:
                show(batch_views.outcome(outcome))
        if blocked := [done.organization_id for done in outcomes if done.blockers]:
            cause = "The export is blocked by the problems listed for each organization."
            raise LoaderError(Code.EXPORT_BLOCKED, cause, organization=", ".join(blocked))
    except Exception as problem:
        if not as_json:
            raise
        # Batches made before the failure are still valid, so the JSON must list them.
        raise failure(problem, as_json, batches=outcomes) from None
    if as_json:
        print_json({"ok": True, "batches": outcomes})
