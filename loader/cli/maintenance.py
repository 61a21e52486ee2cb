"""`loader erase`, `loader backup` and `loader restore`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from loader.base import settings
from loader.base.errors import printable
from loader.base.progress import counted, say
from loader.cli.common import AsJson, print_json
from loader.cli.prompts import Yes, confirm
from loader.cli.shared_options import Organization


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
        for table, count in sorted(plan.rows.items()):
            say(f"  {table}: {counted(count, 'row')}")
        if plan.held_packages:
            say(f"  {counted(plan.held_packages, 'package')} that could not be loaded yet")
        say("  the published file, exports, any lake, and later packages and imports")
        if plan.files:
            say(
                f"It also redacts or deletes {counted(plan.files, 'archived file')}: the "
                "customer's attachments, and the files of imports that name them or were rejected."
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
            print(f"Redacted or deleted {counted(done.files, 'archived file')}.")
        for path in done.deleted_exports:
            print(printable(f"Deleted {path}, which can be written again."))
        print("It could not reach:")
        for place in done.unreached:
            print(printable(f"  - {place}"))


def backup(
    path: Annotated[str, typer.Argument(help="A new ZIP file, or a folder to put one in.")],
    as_json: AsJson = False,
) -> None:
    """Save what dbt cannot rebuild in one file: data, originals, messages, seeds and settings.

    Example: loader backup backups/
    """
    from loader.maintenance.backup import saving

    saved = saving.save(settings.load(), settings.data_dir(), path)
    manifest, size = saved.manifest, saved.file.stat().st_size
    _warn(saved.warnings)
    if as_json:
        summary = manifest.summary() | {"warnings": saved.warnings}
        print_json({"ok": True, "file": saved.file, "size_bytes": size, **summary})
        return
    held = _counts(
        (manifest.row_count, "row"),
        (len(manifest.files), "archived file"),
        (manifest.held_count, "held package"),
        (len(manifest.waiting), "waiting message"),
        (len(manifest.project), "project file"),
    )
    print(f"Saved and verified {held or 'no rows'} in {saved.file} ({size / 1e6:,.1f} MB).")


def restore(
    file: Annotated[str, typer.Argument(help="A file from `loader backup`, or its s3:// address.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace a warehouse that already has packages.")
    ] = False,
    key_file: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="The age key of an encrypted backup."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only verify the backup; change nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Restore the warehouse from a backup. Run `loader run` afterwards.

    Example: loader restore backups/bridgehead-20260802T070000Z.zip
    """
    from loader.maintenance.backup import restoring
    from loader.nightly import snapshot

    data, source = settings.data_dir(), restoring.Source(file, key_file)
    if dry_run:
        done = restoring.rehearse(source, data)
    else:
        done = restoring.restore(source, data, replace)
        snapshot.save(data, settings.load().warehouse.wait_seconds)
    manifest, carried = done.manifest, done.carried
    _warn(done.warnings)
    if as_json:
        own = {"carried_forward": carried, "warnings": done.warnings}
        print_json({"ok": True, "dry_run": dry_run, **manifest.summary(), **own})
        return
    held = f"{counted(manifest.row_count, 'row')} from {manifest.created_at:%Y-%m-%d %H:%M %Z}"
    if dry_run:
        print(f"The backup can be restored: {held}. Nothing was changed.")
        return
    print(f"Restored {held}. Now run `loader run` or `dbt build`.")
    if not carried:
        print("Exports wait until you say what your books already have: `loader batch resume`.")
    elif since := _counts(
        (carried.imports, "import"),
        (carried.closes, "close"),
        (carried.batches, "export"),
        (carried.packages, "package"),
    ):
        print(f"Carried forward from the replaced warehouse: {since}.")


def _counts(*counts: tuple[int, str]) -> str:
    *first, last = [counted(count, noun) for count, noun in counts if count] or [""]
    return f"{', '.join(first)} and {last}" if first else last


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}")
