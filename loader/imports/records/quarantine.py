"""Lists quarantined rows, and writes them to a file for correction."""

from pathlib import Path
from typing import Any

from loader.base import sql
from loader.base.dbt_sql import IS_REVERSED
from loader.base.settings import Settings
from loader.base.writers import csv_file, drafts, xlsx_file
from loader.imports.checks.context import CheckContext, typed
from loader.imports.records import runs
from loader.imports.records.runs import Run
from loader.imports.scaffolding import templates
from loader.landing import kinds
from loader.landing.kinds import Field, Kind
from loader.warehouse import database
from loader.warehouse.database import Connection

_STANDING = f"status in ('staged', 'committed') and not {IS_REVERSED}"


def affected(connection: Connection, run_id: int | None) -> list[Run]:
    if run_id:
        return [runs.numbered(connection, run_id)]
    found = runs.where(connection, f"quarantined_count > 0 and {_STANDING}")
    return [run for run in found if run.kind in kinds.paths() and rows(connection, run, limit=1)]


def rows(connection: Connection, run: Run, limit: int | None = None) -> list[dict[str, Any]]:
    query = f"select _line as line, _tier as tier, _reason as reason from {_open_rows(run)}"
    return database.rows(connection, f"{query} order by _row limit ?", limit)


def write(connection: Connection, settings: Settings, run: Run, output: Path) -> int:
    """Write the rows under our column names, so that importing them again needs no mapping."""
    templates.check_output(output)
    query = for_correction(connection, settings, run)
    with drafts.staged(output.parent, private=True) as draft:
        writer = csv_file if output.suffix.lower() == ".csv" else xlsx_file
        return int(writer.write(connection, query, draft / output.name))


def for_correction(connection: Connection, settings: Settings, run: Run) -> str:
    """A query for the rows as a person would type them, each with its `quarantine_reason`."""
    mark = settings.imports.locale(run.organization_id).decimal or "."
    kind = kinds.named(run.kind)
    values = ", ".join(f"{_retyped(c, f, mark)} as {sql.name(c)}" for c, f in kind.columns.items())
    _view_as_given(CheckContext(connection, kind, run.organization_id), run)
    return f"select {values}, _reason as quarantine_reason from as_given order by _row"


def _view_as_given(context: CheckContext, run: Run) -> None:
    """Leave out amounts that were derived from others, since a correction would make them stale."""
    columns = context.kind.columns
    derived = {c: f.default for c, f in columns.items() if f.default and f.type == "money"}
    tests = [f"{sql.name(c)} = ({default}) as _is_usual_{c}" for c, default in derived.items()]
    values = [
        f"if(_is_usual_{c}, null, {sql.name(c)}) as {sql.name(c)}" if c in derived else sql.name(c)
        for c in columns
    ]
    context.fetch(
        f"""
        create or replace temp view as_given as
        with aside as {_open_rows(run)}
        select {", ".join(values)}, _row, _reason from aside join (
            select {", ".join(["_row", *tests])} from (select _row, {typed(columns)} from aside)
        ) using (_row)
        """
    )


def _open_rows(run: Run) -> str:
    """SQL for the run's quarantined rows, less those whose key a later run has accepted."""
    kind = kinds.named(run.kind)
    return f"""(
        select aside.*, _tier, _reason from {kind.raw_table()} as aside
        join (
            select file_row as _row, tier as _tier, reason as _reason
            from ops.import_quarantine where run_id = {run.run_id}
        ) using (_row)
        where _run_id = {run.run_id} and not {_is_settled(kind, run)}
    )"""


def _is_settled(kind: Kind, run: Run) -> str:
    if not (key := kind.key or kind.together):
        return "false"
    same = " and ".join(f"later.{c} is not distinct from aside.{c}" for c in map(sql.name, key))
    if not kind.key and kind.date_column:
        # Journals' numbers start again each month or year.
        day = sql.name(kind.date_column)
        same += f" and later.{day} = coalesce(aside.{day}, later.{day})"
    return f"""exists (
        from {kind.raw_table()} as later
        where later._is_accepted and {same} and later._run_id in (
            select run_id from ops.import_runs
            where run_id > {run.run_id} and organization_id = {sql.text(run.organization_id)}
                and {_STANDING}
        )
    )"""


def _retyped(name: str, field: Field, mark: str) -> str:
    """Three decimal places could be taken for thousands, so they get a fourth."""
    if not field.logical_type.sql_type.startswith("decimal"):
        return sql.name(name)
    return rf"replace(regexp_replace({sql.name(name)}, '(\.\d\d\d)$', '\10'), '.', '{mark}')"
