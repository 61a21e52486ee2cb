"""Moves a checked file from the temporary tables into `raw` and the quarantine."""

from typing import Any

from loader.base import sql
from loader.imports.checks import row_checks
from loader.imports.checks.context import CheckContext
from loader.imports.records import erased_customers
from loader.imports.records.runs import Run
from loader.landing import customer_tables


def store(context: CheckContext, run: Run) -> None:
    for part in context.kind.tables:
        is_accepted = "true" if part else f"_row not in (select _row from {row_checks.VERDICTS})"
        is_screening = context.kind.raw_table(part) in customer_tables.SCREENING
        is_left_out = (is_screening and erased_customers.is_erased(context, part)) or "false"
        context.fetch(
            f"""
            insert into {context.kind.raw_table(part)} by name
            select
                {", ".join(_values(context, part, "_cells"))}, _row, _line,
                {run.run_id} as _run_id, {is_accepted} as _is_accepted
            from {row_checks.view_name(part)} where ({is_left_out}) is not true
            """
        )
    context.connection.execute(
        f"insert into ops.import_quarantine select ?, ?, * from {row_checks.VERDICTS}",
        [run.run_id, run.organization_id],
    )


def preview(context: CheckContext, limit: int | None = None) -> dict[str, list[dict[str, Any]]]:
    """What `store` would keep: the accepted `rows`, those `quarantined`, and each part."""

    def read(part: str, source: str, *more: str) -> list[dict[str, Any]]:
        query = f"select {', '.join([*more, *_values(context, part)])} from {source} order by _row"
        rows = context.fetch(f"{query} limit {limit}" if limit else query)
        names = [column[0] for column in context.connection.description or []]
        return [dict(zip(names, row, strict=True)) for row in rows]

    judged = f"sent join (select _row, reason as _reason from {row_checks.VERDICTS}) using (_row)"
    return {
        "rows": read("", "accepted"),
        "quarantined": read("", judged, "_line", "_reason"),
        **{part: read(part, row_checks.view_name(part)) for part in context.kind.parts},
    }


def _values(context: CheckContext, part: str, *more: str) -> list[str]:
    """SQL for each column as `raw` keeps it, which is without an erased customer's details."""
    declared = context.kind.tables[part]
    values = {name: row_checks.as_text(name, field) for name, field in declared.items()}
    values |= {name: name for name in more}
    if is_erased := erased_customers.is_erased(context, part):
        for name in values.keys() & customer_tables.personal_in_import(declared, declared):
            values[name] = f"if({is_erased}, null, {values[name]})"
    return [f"{value} as {sql.name(name)}" for name, value in values.items()]
