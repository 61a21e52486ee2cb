"""What a staged run would change, for the person who approves it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from loader.base import sql
from loader.imports.checks.context import CheckContext, rows_of
from loader.imports.records.runs import Run
from loader.imports.staging import typed_values
from loader.landing.kinds import Field
from loader.warehouse import database


@dataclass(frozen=True)
class Changes:
    # Rows that are `added`, `changed`, `removed` and `unchanged`.
    counts: dict[str, int]
    # The first rows that differ, each with its `change`. A changed value reads "old -> new".
    rows: list[dict[str, Any]]
    # For rows that post: what each account would gain, debits less credits.
    postings: list[dict[str, Any]]


def of(context: CheckContext, run: Run, limit: int) -> Changes:
    kind, now = context.kind, context.standing("committed")
    then = f"{now} or run_id = {run.run_id}"
    if run.reverses_run_id:
        then = f"{now} and run_id != {run.reverses_run_id}"
    key = kind.key or ("_run_id", "_row")
    same = " and ".join(f"_old.{c} is not distinct from _new.{c}" for c in map(sql.name, key))
    differs = " or ".join(
        f"_old.{c} is distinct from _new.{c}" for c in map(sql.name, kind.columns)
    )
    compared = f"""
        (
            select _old, _new, case
                when _old._row is null then 'added' when _new._row is null then 'removed'
                when {differs} then 'changed' else 'unchanged'
            end as _change
            from ({rows_of(kind, now, key=kind.key)}) as _old
            full join ({rows_of(kind, then, key=kind.key)}) as _new on {same}
            where _old._run_id is distinct from _new._run_id
        )
    """
    counts = dict(context.fetch(f"select _change, count(*) from {compared} group by 1 order by 1"))
    shown = ", ".join(f"{_shown(c, f)} as {sql.name(c)}" for c, f in kind.columns.items())
    label = "_change" if "change" in kind.columns else "change"
    largest = "0"
    if kind.amount_column and not kind.posts:
        largest = f"abs(coalesce(_new.{kind.amount_column}, _old.{kind.amount_column}))"
    rows = database.rows(
        context.connection,
        f"""
        select _change as {label}, {shown} from {compared} where _change != 'unchanged'
        order by _change != 'changed', {largest} + 0 desc, coalesce(_new._row, _old._row)
        limit {limit}
        """,
    )
    postings = []
    if kind.posts and {"account_code", "currency_code", "amount"} <= kind.columns.keys():
        postings = database.rows(
            context.connection,
            f"""
            select account_code, currency_code, money(sum(amount)) as amount from (
                select _new.account_code, _new.currency_code, _new.amount from {compared}
                where _change in ('added', 'changed')
                union all
                select _old.account_code, _old.currency_code, -_old.amount from {compared}
                where _change in ('removed', 'changed')
            )
            group by all order by all
            """,
        )
    return Changes(counts, rows, postings)


def _shown(name: str, field: Field) -> str:
    """SQL for a value as the approver sees it. A personal value shows only its last characters.

    That is enough to check a bank account number against the supplier's letter.
    """
    old, new = (f"{side}.{sql.name(name)}" for side in ("_old", "_new"))
    was, now = (typed_values.as_text(field, value) for value in (old, new))
    if field.personal:
        was, now = (f"'...' || right({text}, least(4, length({text}) // 3))" for text in (was, now))
    return f"""case
        when _change = 'changed' and {old} is distinct from {new}
            then coalesce({was}, '(empty)') || ' -> ' || coalesce({now}, '(empty)')
        else coalesce({now}, {was})
    end"""
