"""Imports each file in a ZIP as a run of its own. The ZIP itself is not kept."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

import duckdb

from loader.base import scratch, sql
from loader.base.errors import LoaderError
from loader.imports.pipeline import Importer, Outcome
from loader.imports.readers import zips
from loader.imports.staging import staged_file


def take(importer: Importer, path: Path) -> Iterator[Outcome]:
    """The outcome of a file, or of each file in it if it is a ZIP."""
    with scratch.folder(importer.folder) as work:
        inside = []
        # The importer refuses a ZIP that cannot be unpacked, and records why.
        with suppress(LoaderError):
            inside = members(importer, path, work)
        if not inside:
            yield importer.take(path)
        for member in inside:
            outcome = importer.take(member.file)
            outcome.path = path / member.name
            if outcome.error:
                outcome.error.where["file"] = f"{path.name}/{member.name}"
            yield outcome


def members(importer: Importer, path: Path, work: Path) -> list[zips.Member]:
    """A ZIP's files with their cards masked, oldest first. Any other file has none.

    Names such as `April.csv` do not sort by date, and a statement must follow the one before it,
    so the files' own dates decide. One that has none follows the file that is named before it.
    """
    if not zips.is_zip(path):
        return []
    inside = zips.members(importer.receive(path, work).path, work)
    if not inside[1:] or not importer.request.kind.date_column:
        return inside
    spans, span = {}, (date.min, date.min)
    for member in inside:
        spans[member] = span = _last_and_first_day(importer, member.file) or span
    return sorted(inside, key=spans.__getitem__)


def _last_and_first_day(importer: Importer, file: Path) -> tuple[date, date] | None:
    """Read from the tables that a dry run stages. A statement with no lines has dated balances."""
    kind, connection = importer.request.kind, importer.connection
    for part in kind.tables:
        connection.execute(f"drop table if exists {staged_file.table(part)}")
    replace(importer, request=replace(importer.request, dry_run=True, wants_rows=False)).take(file)
    for part, fields in kind.tables.items():
        dated = [name for name, field in fields.items() if field.type in ("date", "timestamp")]
        for name in sorted(dated, key=lambda each: each != kind.date_column):
            day = f"try_cast(left({sql.name(name)}, 10) as date)"
            with suppress(duckdb.CatalogException):
                query = f"select max({day}), min({day}) from {staged_file.table(part)}"
                [(last, first)] = connection.execute(query).fetchall()
                if last:
                    return last, first
    return None
