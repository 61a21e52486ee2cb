"""Opens the warehouse for imports: to change it, or only to look."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from loader.databridge.datasets import DATASETS
from loader.imports import kinds, notices, permissions, tables
from loader.imports.importing import Importer, Outcome, Request
from loader.inputs import landing
from loader.settings import Settings
from loader.warehouse import database, organizations, scratch
from loader.warehouse.database import Connection


@contextmanager
def opened(settings: Settings, folder: Path) -> Iterator[Connection]:
    with database.opened(database.existing(folder), settings.warehouse.wait_seconds) as connection:
        tables.prepare(connection, kinds.every().values())
        yield connection


def run(
    request: Request,
    paths: Sequence[Path],
    organization: str | None,
    settings: Settings,
    folder: Path,
) -> list[Outcome]:
    permissions.require(settings, "validate")
    if request.dry_run:
        return _rehearse(request, paths, organization, settings, folder)
    permissions.require(settings, "upload")
    with opened(settings, folder) as connection:
        organization = organizations.chosen(connection, organization)
        importer = Importer(connection, settings, folder, organization, request)
        outcomes = [importer.take(path) for path in paths]
        due = [notices.of(connection, request.kind, o.run) for o in outcomes if not o.is_repeat]
    notices.send(settings, due)
    return outcomes


def _rehearse(
    request: Request,
    paths: Sequence[Path],
    organization: str | None,
    settings: Settings,
    folder: Path,
) -> list[Outcome]:
    """The warehouse is only read. A blank one stands behind it, for the tables that it lacks."""
    with scratch.throwaway(folder) as work, _read_only(settings, folder, work) as connection:
        if organizations.known(connection):
            organization = organizations.chosen(connection, organization)
        importer = Importer(connection, settings, work, organization or "", request)
        return [importer.take(path) for path in paths]


@contextmanager
def _read_only(settings: Settings, folder: Path, work: Path) -> Iterator[Connection]:
    has_warehouse = (folder / database.FILE_NAME).exists()
    with (
        database.opened(folder, settings.warehouse.wait_seconds, read_only=True)
        if has_warehouse
        else database.connect(work / database.FILE_NAME)
    ) as connection:
        database.format_version(connection)
        connection.execute("attach ':memory:' as blank (read_only false); use blank")
        database.migrate(connection)
        for dataset in DATASETS.values():
            landing.create_table(connection, dataset)
        tables.prepare(connection, kinds.every().values())
        if has_warehouse:
            path = "blank.main,warehouse.raw,warehouse.ops,blank.raw,blank.ops"
            connection.execute(f"set search_path = '{path}'")
        yield connection
