"""Checks on a file as a whole, and its approval thresholds. They read the view `accepted`."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from typing import Literal

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.base.progress import counted
from loader.imports.checks import row_checks
from loader.imports.checks.context import CheckContext

SHOWN = 5
_FINAL = "Correct the file. This cannot be overridden."


@dataclass(frozen=True)
class Finding:
    text: str
    tier: Literal["cross-row", "cross-file"] = "cross-row"
    on_failure: Literal["hold", "refuse", "warn"] = "hold"
    code: Code = Code.IMPORT_TOTAL_MISMATCH

    def error(self, *others: Finding) -> LoaderError:
        advice = Code.IMPORT_TOTAL_MISMATCH.advice if self.on_failure == "hold" else _FINAL
        if self.code is Code.IMPORT_PERIOD_CLOSED:
            advice = self.code.advice
        return LoaderError(self.code, " ".join(f.text for f in (self, *others)), advice=advice)


def findings(context: CheckContext, period: tuple[date, date] | None = None) -> list[Finding]:
    for name, query in context.kind.workings.items():
        context.fetch(f"create or replace temp table {sql.name(name)} as {query}")
    found = [*_closed_period(context), *_conflicts(context), *_outside(context, period)]
    for check in context.kind.checks:
        texts = [str(row[0]) for row in context.fetch(check.query)]
        if more := texts[SHOWN:]:
            texts[SHOWN:] = [f"There are {len(more):,} more like it."]
        if texts:
            found.append(Finding(" ".join(texts), check.tier, check.on_failure))
    return found


def refuse_final(found: list[Finding]) -> None:
    for finding in found:
        if finding.on_failure == "refuse":
            raise finding.error()


def closed_through(context: CheckContext) -> date | None:
    query = "select max(closed_through) from dbt_int_open_periods where load_id is null"
    day: date | None = context.fetch(query)[0][0]
    return day


def over_threshold(context: CheckContext) -> str | None:
    """The reason why the accepted rows need approval, if they exceed a threshold."""
    # The general threshold (`*`) applies to any limit that the input's own does not set.
    [(max_rows, max_amount)] = context.fetch(
        f"""
        select arg_min(max_rows, (kind = '*')::int), arg_min(max_amount, (kind = '*')::int)
        from current_approval_thresholds where kind in ('*', {sql.text(context.kind.name)})
        """
    )
    amount = sql.name(context.kind.amount_column) if context.kind.amount_column else "0"
    [(rows, largest)] = context.fetch(f"select count(*), max(abs({amount})) from accepted")
    if max_rows is not None and rows > max_rows:
        return f"it has more than {counted(max_rows, 'row')}"
    if max_amount is not None and (largest or 0) > max_amount:
        return f"it has an amount over {max_amount:,.2f}"
    return None


def _closed_period(context: CheckContext) -> list[Finding]:
    if not context.kind.posts or not (closed := closed_through(context)):
        return []
    text = f"in a closed month (the books are closed through {closed})"
    found = _dated(context, context.kind.new_rows, f"<= date '{closed}'", text)
    return [Finding(t, "cross-file", "refuse", Code.IMPORT_PERIOD_CLOSED) for t in found]


def _outside(context: CheckContext, period: tuple[date, date] | None) -> list[Finding]:
    if not period:
        return []
    span = f"not between date '{period[0]}' and date '{period[1]}'"
    found = _dated(context, "from accepted", span, f"outside {period[0]:%Y-%m}")
    return [Finding(text, "cross-file") for text in found]


def _dated(context: CheckContext, rows: str, condition: str, words: str) -> list[str]:
    [(count, line)] = context.fetch(
        f"select count(*), min(_line) from ({rows}) where {_business_day(context)} {condition}"
    )
    return [f"It has {counted(count, 'row')} dated {words}, from line {line}."] if count else []


def _business_day(context: CheckContext) -> str:
    """SQL for a row's day. An instant counts on the organization's local day, as it does in dbt.

    The instant is the date column itself, or the timestamp column that is its default.
    """
    columns, name = context.kind.columns, str(context.kind.date_column)
    day = f"cast({sql.name(name)} as date)"
    for instant in (name, columns[name].default):
        if instant in columns and columns[instant].type == "timestamp":
            zone = "(select arg_max(time_zone, load_id) from dbt_int_loads)"
            return f"business_day({sql.name(instant)}, {day}, time_zone_or_utc({zone}))"
    return day


def _conflicts(context: CheckContext) -> list[Finding]:
    if context.kind.on_conflict == "quarantine":
        return []
    [(count, line, reason)] = context.fetch(
        f"""
        select count(*), min(_line), arg_min(reason, _line) from {row_checks.VERDICTS}
        where tier = '{row_checks.CONFLICT}'
        """
    )
    if not count:
        return []
    text = f"Line {line} conflicts. {reason} An override quarantines all {count:,} such rows."
    return [Finding(text, code=Code.DUPLICATE_KEY)]
