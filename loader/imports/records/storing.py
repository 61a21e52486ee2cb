"""Moves a judged file from the temporary tables into `raw` and the quarantine."""

from __future__ import annotations

from typing import Any

from loader import sql
from loader.imports.checks import row_checks
from loader.imports.checks.scope import Scope
from loader.imports.records.runs import Run
from loader.privacy import columns, holders, withholding


def store(scope: Scope, run: Run) -> None:
    for part in scope.kind.tables:
        is_accepted = "true" if part else f"_row not in (select _row from {row_checks.VERDICTS})"
        is_screening = scope.kind.raw_table(part) in holders.SCREENING
        is_left_out = (is_screening and withholding.is_erased(scope, part)) or "false"
        scope.fetch(
            f"""
            insert into {scope.kind.raw_table(part)} by name
            select
                {", ".join(_values(scope, part, "_cells"))}, _row, _line,
                {run.run_id} as _run_id, {is_accepted} as _is_accepted
            from {row_checks.view_name(part)} where ({is_left_out}) is not true
            """
        )
    scope.connection.execute(
        f"insert into ops.import_quarantine select ?, ?, * from {row_checks.VERDICTS}",
        [run.run_id, run.organization_id],
    )


def preview(scope: Scope) -> dict[str, list[dict[str, Any]]]:
    """What `store` would keep: the accepted `rows`, those `quarantined`, and each part."""

    def read(part: str, source: str, *more: str) -> list[dict[str, Any]]:
        query = f"select {', '.join([*more, *_values(scope, part)])} from {source} order by _row"
        rows = scope.fetch(query)
        names = [column[0] for column in scope.connection.description or []]
        return [dict(zip(names, row, strict=True)) for row in rows]

    judged = f"sent join (select _row, reason as _reason from {row_checks.VERDICTS}) using (_row)"
    return {
        "rows": read("", "accepted"),
        "quarantined": read("", judged, "_line", "_reason"),
        **{part: read(part, row_checks.view_name(part)) for part in scope.kind.parts},
    }


def _values(scope: Scope, part: str, *more: str) -> list[str]:
    """SQL for each column as `raw` keeps it, which is without an erased customer's details."""
    declared = scope.kind.tables[part]
    values = {name: row_checks.as_text(name, field) for name, field in declared.items()}
    values |= {name: name for name in more}
    if is_erased := withholding.is_erased(scope, part):
        for name in values.keys() & columns.in_import(declared, declared):
            values[name] = f"if({is_erased}, null, {values[name]})"
    return [f"{value} as {sql.name(name)}" for name, value in values.items()]
