"""The cross-row and cross-file tiers, over the view `accepted`, and who must approve the file."""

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
    own = f"organization_id = {sql.text(context.organization_id)}"
    query = f"select arg_max(closed_through, close_id) from ops.period_closes where {own}"
    day: date | None = context.fetch(query)[0][0]
    return day


def over_threshold(context: CheckContext) -> str | None:
    """Why the accepted rows need approval, if their size is why."""
    # An input's own threshold leaves the general one in force for whatever it does not set.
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
    text = f"in the books that are closed through {closed}"
    found = _dated(context, context.kind.new_rows, f"<= date '{closed}'", text)
    return [Finding(t, "cross-file", "refuse", Code.IMPORT_PERIOD_CLOSED) for t in found]


def _outside(context: CheckContext, period: tuple[date, date] | None) -> list[Finding]:
    if not period:
        return []
    span = f"not between date '{period[0]}' and date '{period[1]}'"
    found = _dated(context, "from accepted", span, f"outside {period[0]:%Y-%m}")
    return [Finding(text, "cross-file") for text in found]


def _dated(context: CheckContext, rows: str, condition: str, words: str) -> list[str]:
    day = f"cast({sql.name(str(context.kind.date_column))} as date)"
    [(count, line)] = context.fetch(
        f"select count(*), min(_line) from ({rows}) where {day} {condition}"
    )
    return [f"It has {counted(count, 'row')} dated {words}, from line {line}."] if count else []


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
