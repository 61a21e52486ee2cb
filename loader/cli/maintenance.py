"""`loader erase`, `loader backup` and `loader restore`."""

from __future__ import annotations

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from loader.base.errors import Code, LoaderError, printable
from loader.cli.common import AsJson, print_json


def erase(
    customer: Annotated[str, typer.Option(metavar="ID", help="The ID in Zaui, or in an import.")],
    organization: Annotated[
        str | None, typer.Option(metavar="ORG", help="Needed when several have this customer ID.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    as_json: AsJson = False,
) -> None:
    """Remove one person's details for good, keeping IDs and money.

    Example: loader erase --customer 1042
    """
    from loader.base import settings
    from loader.base.progress import counted
    from loader.maintenance.privacy import erasure

    config, data = settings.load(), settings.data_dir()
    if not yes:
        plan = erasure.preview(config, data, customer, organization)
        organization = plan.organization_id
        who = printable(f"customer {customer} of organization {organization}")
        print(f"Erasing {who} blanks their details for good, in:", file=sys.stderr)
        for table, count in plan.rows.items():
            print(f"  {printable(table)}: {counted(count, 'row')}", file=sys.stderr)
        if plan.held_packages:
            waiting = counted(plan.held_packages, "package")
            print(f"  {waiting} that could not be loaded yet", file=sys.stderr)
        print("  the published copy, any lake, and every later package or import", file=sys.stderr)
        if plan.files:
            print(
                f"It deletes {counted(plan.files, 'archived file')} whole: originals and evidence "
                "of imports that name them or were rejected, and their attachments.",
                file=sys.stderr,
            )
        if not sys.stdin.isatty():
            cause = "Nothing was erased: there is no terminal to ask on."
            raise LoaderError(Code.USAGE_INVALID, cause, advice="Add --yes.")
        typer.confirm("Erase?", abort=True, err=True)
    done = erasure.erase(config, data, customer, organization)
    if as_json:
        print_json({"ok": True, **asdict(done)})
    else:
        who = printable(f"customer {customer} of organization {done.organization_id}")
        print(f"Erased {who}: {counted(sum(done.rows.values()), 'row')} blanked.")
        if done.held_packages:
            print(f"Blanked their details in {counted(done.held_packages, 'held package')}.")
        if done.files:
            print(f"Deleted {counted(done.files, 'archived file')}.")
        print("Earlier backups, exports and packages in a source folder are not changed.")


def backup(
    path: Annotated[str, typer.Argument(help="A new file, or a folder for a timestamped one.")],
    as_json: AsJson = False,
) -> None:
    """Save raw, ops, the archive and held packages in one verified file. The rest is rebuilt.

    Example: loader backup backups/
    """
    from loader.base import settings
    from loader.base.progress import counted
    from loader.imports.records import archive
    from loader.maintenance.backup import saving

    config = settings.load()
    store = archive.store(config, settings.data_dir())
    file, manifest, warnings = saving.save(store, path, config.warehouse.wait_seconds)
    size = file.stat().st_size
    _warn(warnings)
    if as_json:
        summary = manifest.summary() | {"warnings": warnings}
        print_json({"ok": True, "file": file, "size_bytes": size, **summary})
    else:
        rows = counted(manifest.row_count, "row")
        if manifest.files:
            rows += f" and {counted(len(manifest.files), 'archived file')}"
        if manifest.held_count:
            rows += f" and {counted(manifest.held_count, 'held package')}"
        print(f"Saved and verified {rows} in {file} ({size / 1e6:,.1f} MB).")


def restore(
    file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="A file from `loader backup`.")
    ],
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace a warehouse that already has packages.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only verify the backup; change nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Make the warehouse anew from a backup, ready for `dbt build`.

    Example: loader restore backups/bridgehead-20260802T070000Z.zip
    """
    from loader.base import settings
    from loader.base.progress import counted
    from loader.maintenance.backup import restoring
    from loader.nightly import snapshot

    data, warnings = settings.data_dir(), list[str]()
    if dry_run:
        manifest = restoring.rehearse(file, data)
    else:
        manifest, warnings = restoring.restore(file, settings.load(), data, replace)
        snapshot.save(data, settings.load().warehouse.wait_seconds)
    _warn(warnings)
    if as_json:
        print_json({"ok": True, "dry_run": dry_run, **manifest.summary(), "warnings": warnings})
        return
    held = f"{counted(manifest.row_count, 'row')} from {manifest.created_at:%Y-%m-%d %H:%M %Z}"
    if dry_run:
        print(f"The backup is sound: {held}. Nothing was changed.")
    else:
        print(f"Restored {held}. Next: `loader run`, or `dbt build`.")


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        print(printable(f"Warning: {warning}"), file=sys.stderr)
