"""The cross-row and cross-file tiers, over the view `accepted`, and who must approve the file."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from typing import Literal

from loader import sql
from loader.errors import Code, LoaderError
from loader.imports.checks import row_checks
from loader.imports.checks.scope import Scope
from loader.progress import counted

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


def findings(scope: Scope, period: tuple[date, date] | None = None) -> list[Finding]:
    for name, query in scope.kind.workings.items():
        scope.fetch(f"create or replace temp table {sql.name(name)} as {query}")
    found = [*_closed_period(scope), *_conflicts(scope), *_outside(scope, period)]
    for check in scope.kind.checks:
        texts = [str(row[0]) for row in scope.fetch(check.query)]
        if more := texts[SHOWN:]:
            texts[SHOWN:] = [f"There are {len(more):,} more like it."]
        if texts:
            found.append(Finding(" ".join(texts), check.tier, check.on_failure))
    return found


def refuse_final(found: list[Finding]) -> None:
    for finding in found:
        if finding.on_failure == "refuse":
            raise finding.error()


def closed_through(scope: Scope) -> date | None:
    own = f"organization_id = {sql.text(scope.organization_id)}"
    query = f"select arg_max(closed_through, close_id) from ops.period_closes where {own}"
    day: date | None = scope.fetch(query)[0][0]
    return day


def over_threshold(scope: Scope) -> str | None:
    """Why the accepted rows need approval, if their size is why."""
    # An input's own threshold leaves the general one in force for whatever it does not set.
    [(max_rows, max_amount)] = scope.fetch(
        f"""
        select arg_min(max_rows, (kind = '*')::int), arg_min(max_amount, (kind = '*')::int)
        from current_approval_thresholds where kind in ('*', {sql.text(scope.kind.name)})
        """
    )
    amount = sql.name(scope.kind.amount_column) if scope.kind.amount_column else "0"
    [(rows, largest)] = scope.fetch(f"select count(*), max(abs({amount})) from accepted")
    if max_rows is not None and rows > max_rows:
        return f"it has more than {counted(max_rows, 'row')}"
    if max_amount is not None and (largest or 0) > max_amount:
        return f"it has an amount over {max_amount:,.2f}"
    return None


def _closed_period(scope: Scope) -> list[Finding]:
    if not scope.kind.posts or not (closed := closed_through(scope)):
        return []
    text = f"in the books that are closed through {closed}"
    found = _dated(scope, scope.kind.new_rows, f"<= date '{closed}'", text)
    return [Finding(t, "cross-file", "refuse", Code.IMPORT_PERIOD_CLOSED) for t in found]


def _outside(scope: Scope, period: tuple[date, date] | None) -> list[Finding]:
    if not period:
        return []
    span = f"not between date '{period[0]}' and date '{period[1]}'"
    found = _dated(scope, "from accepted", span, f"outside {period[0]:%Y-%m}")
    return [Finding(text, "cross-file") for text in found]


def _dated(scope: Scope, rows: str, condition: str, words: str) -> list[str]:
    day = f"cast({sql.name(str(scope.kind.date_column))} as date)"
    [(count, line)] = scope.fetch(
        f"select count(*), min(_line) from ({rows}) where {day} {condition}"
    )
    return [f"It has {counted(count, 'row')} dated {words}, from line {line}."] if count else []


def _conflicts(scope: Scope) -> list[Finding]:
    if scope.kind.on_conflict == "quarantine":
        return []
    [(count, line, reason)] = scope.fetch(
        f"""
        select count(*), min(_line), arg_min(reason, _line) from {row_checks.VERDICTS}
        where tier = '{row_checks.CONFLICT}'
        """
    )
    if not count:
        return []
    text = f"Line {line} conflicts. {reason} An override quarantines all {count:,} such rows."
    return [Finding(text, code=Code.DUPLICATE_KEY)]
