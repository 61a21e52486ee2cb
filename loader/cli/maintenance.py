"""`loader erase`, `loader backup` and `loader restore`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from loader.base import settings
from loader.base.errors import printable
from loader.base.progress import counted, say
from loader.cli.common import AsJson, Organization, print_json
from loader.cli.prompts import Yes, confirm


def erase(
    customer: Annotated[str, typer.Option(metavar="ID", help="Their ID in Zaui or in an import.")],
    organization: Organization = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Permanently erase one customer's personal details. IDs and amounts are kept.

    Example: loader erase --customer 1042
    """
    from loader.maintenance.privacy import erasure

    config, data = settings.load(), settings.data_dir()
    if not yes:
        plan = erasure.preview(config, data, customer, organization)
        organization = plan.organization_id
        who = f"customer {customer} of organization {organization}"
        say(f"This permanently erases the personal details of {who} from:")
        for table, count in plan.rows.items():
            say(f"  {table}: {counted(count, 'row')}")
        if plan.held_packages:
            say(f"  {counted(plan.held_packages, 'package')} that could not be loaded yet")
        say("  the published file, any lake, and all later packages and imports")
        if plan.files:
            say(
                f"It also deletes {counted(plan.files, 'archived file')}: the customer's "
                "attachments, and the files of imports that mention them or were rejected."
            )
        confirm("Erase?")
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
    path: Annotated[str, typer.Argument(help="A new ZIP file, or a folder to put one in.")],
    as_json: AsJson = False,
) -> None:
    """Save what dbt cannot rebuild in one ZIP file. That is raw, ops, originals and held packages.

    Example: loader backup backups/
    """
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
    """Restore the warehouse from a backup. Run `dbt build` afterwards.

    Example: loader restore backups/bridgehead-20260802T070000Z.zip
    """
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
        print(f"The backup can be restored: {held}. Nothing was changed.")
    else:
        print(f"Restored {held}. Now run `loader run` or `dbt build`.")


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}")
