"""Opens the warehouse and runs the pipeline on each file, for real or as a dry run."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from loader.base import scratch
from loader.base.errors import Code, LoaderError
from loader.base.layout import Layout
from loader.base.settings import Settings
from loader.imports import dry_run, permissions, unpacking
from loader.imports.checks.context import CheckContext
from loader.imports.pipeline import Importer, Outcome, Request
from loader.imports.readers import zips
from loader.imports.records import notices
from loader.landing import import_tables, kinds
from loader.warehouse import database, organizations
from loader.warehouse.database import Connection


@contextmanager
def opened(settings: Settings, folder: Path) -> Iterator[Connection]:
    with database.opened(database.existing(folder), settings.warehouse.wait_seconds) as connection:
        import_tables.prepare(connection, kinds.every().values())
        yield connection


def layout(
    settings: Settings,
    kind: kinds.Kind,
    mapping: str | None,
    values: dict[str, str],
    values_from: str,
    sheet: str | None = None,
) -> Layout:
    known = kind.layouts | settings.mappings
    if mapping and mapping not in known:
        advice = f"Add [mappings.NAME] to loader.toml. Known: {', '.join(known) or 'none'}."
        raise LoaderError(Code.USAGE_INVALID, "There is no mapping of that name.", advice=advice)
    given = {name.strip().lower(): value for name, value in values.items()}
    if not all(given.values()) or given.keys() - kind.columns.keys():
        advice = f"The columns are: {', '.join(kind.columns)}."
        raise LoaderError(Code.USAGE_INVALID, f"{values_from} takes COLUMN=VALUE.", advice=advice)
    return (known[mapping] if mapping else Layout()).under(Layout(values=given, sheet=sheet))


def run(
    request: Request,
    paths: Sequence[Path],
    organization: str | None,
    settings: Settings,
    folder: Path,
    show: Callable[[Outcome], None],
) -> None:
    """Show each outcome at once. Notices are sent even if a later file ends the command."""
    permissions.require(settings, "validate")
    if request.dry_run:
        _dry_run(request, paths, organization, settings, folder, show)
        return
    permissions.require(settings, "upload")
    due = []
    try:
        with opened(settings, folder) as connection:
            organization = organizations.chosen(connection, organization)
            importer = Importer(connection, settings, folder, organization, request)
            for outcome in _outcomes(importer, paths):
                if outcome.is_new_run:
                    due.append(notices.of(connection, request.kind, outcome.run))
                show(outcome)
    finally:
        notices.send(settings, due)


def run_rows(
    request: Request,
    rows: Sequence[Mapping[str, str]],
    organization: str | None,
    settings: Settings,
    folder: Path,
) -> Outcome:
    """Import rows that a command made, as a file like any other."""
    outcomes: list[Outcome] = []
    with scratch.throwaway(folder) as work:
        (path := work / f"{request.kind.name}.csv").write_bytes(as_entered(rows))
        run(request, [path], organization, settings, folder, outcomes.append)
    return outcomes[0]


def as_entered(rows: Sequence[Mapping[str, str]]) -> bytes:
    """A CSV file of rows that a person has entered. Their input must have a `note`."""
    # The time keeps the file from being taken for a repeat when a figure is put back as it was.
    note = {"note": f"Entered at {datetime.now(UTC).isoformat()}"}
    return as_csv([{**row, **note} for row in rows])


def as_csv(rows: Sequence[Mapping[str, str]]) -> bytes:
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode(errors="replace")


def _outcomes(importer: Importer, paths: Sequence[Path]) -> Iterator[Outcome]:
    for path in paths:
        yield from unpacking.take(importer, path)


def _dry_run(
    request: Request,
    paths: Sequence[Path],
    organization: str | None,
    settings: Settings,
    folder: Path,
    show: Callable[[Outcome], None],
) -> None:
    written = request.kind if paths[1:] or zips.is_zip(paths[0]) else None
    with (
        scratch.throwaway(folder) as work,
        dry_run.opened(settings, folder, work, written) as connection,
    ):
        if organizations.known(connection):
            organization = organizations.chosen(connection, organization)
        importer = Importer(connection, settings, work, organization or "", request)
        for outcome in _outcomes(importer, paths):
            show(outcome)
            if written and outcome.is_new_run:
                dry_run.pretend(
                    CheckContext(connection, written, importer.organization_id), outcome.run
                )
