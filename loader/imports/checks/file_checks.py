"""Checks on a file as a whole, and its approval thresholds. They read the view `accepted`."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from loader.base import sql
from loader.base.errors import Code, LoaderError
from loader.base.progress import counted
from loader.imports import questions
from loader.imports.checks import currency_checks, row_checks
from loader.imports.checks.context import CheckContext

SHOWN = 5
_FINAL = "Correct the file. This cannot be overridden."
_OVERRIDE = Code.IMPORT_TOTAL_MISMATCH.advice
_TOTALS = (
    "Rows may be missing, or a column misread: `--dry-run --json` shows how each row was read. "
    "Get the file again whole, correct it, or map its columns."
)
_POSTS_FORWARD = "They post on the first open day"
_ASK = (
    "Check that the lines are new, and of the right account. Then import the file with "
    "--post-forward, to post them on the first open day, or run `loader period reopen`."
)


@dataclass(frozen=True)
class Finding:
    text: str
    tier: Literal["cross-row", "cross-file"] = "cross-row"
    on_failure: Literal["hold", "refuse", "warn"] = "hold"
    code: Code = Code.IMPORT_TOTAL_MISMATCH
    advice: str | None = None

    def error(self, *others: Finding) -> LoaderError:
        """An override admits every finding, so it is offered only if it suits them all."""
        cause = " ".join(finding.text for finding in (self, *others))
        usual = _TOTALS if self.on_failure == "hold" else _FINAL
        advice = dict.fromkeys(finding.advice or usual for finding in (self, *others))
        safe = [text for text in advice if "--accept-mismatch" not in text]
        return LoaderError(self.code, cause, advice=" ".join(safe or advice))


def findings(
    context: CheckContext, period: tuple[date, date] | None = None, post_forward: bool = False
) -> list[Finding]:
    for name, query in context.kind.workings.items():
        context.fetch(f"create or replace temp table {sql.name(name)} as {query}")
    found = [*_late(context, post_forward), *_conflicts(context), *_outside(context, period)]
    for text, advice in currency_checks.doubts(context) if context.is_import else ():
        found.append(Finding(text, "cross-file", "hold" if advice else "warn", advice=advice))
    for check in context.kind.checks:
        rows = context.fetch(check.query)
        questions.ask_if_found(context.kind, check, rows)
        texts = [str(row[0]) for row in rows]
        if more := texts[SHOWN:]:
            texts[SHOWN:] = [f"There are {len(more):,} more like it."]
        if texts:
            advice = check.advice or (_OVERRIDE if check.on_failure == "hold" else None)
            found.append(Finding(" ".join(texts), check.tier, check.on_failure, advice=advice))
    return found


def refuse_final(found: list[Finding]) -> None:
    for finding in found:
        if finding.on_failure == "refuse":
            raise finding.error()


def says_posts_forward(warnings: list[str]) -> bool:
    """Whether a run was accepted with late rows. Its approval then needs no second request."""
    return any(_POSTS_FORWARD in warning for warning in warnings)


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


def _late(context: CheckContext, post_forward: bool) -> list[Finding]:
    """What becomes of the new rows that are dated in a closed month, or up to the cutover."""
    kind, found = context.kind, list[Finding]()
    if not kind.posts:
        return []
    cutover = None
    if kind.late_rows != "refused":
        [(cutover,)] = context.fetch("select max(balance_date) from current_opening_balances")
    if cutover:
        words = f"on or before the cutover ({cutover})"
        for text in _dated(context, kind.new_rows, f"<= date '{cutover}'", words):
            text += " The opening balances include them, so they post nothing."
            found.append(Finding(text, "cross-file", "warn"))
    if not (closed := closed_through(context)):
        return found
    first = cutover + timedelta(1) if cutover else date.min
    words = f"in a closed month (the books are closed through {closed})"
    for text in _dated(context, kind.new_rows, f"between '{first}' and '{closed}'", words):
        if kind.late_rows == "posted forward" or (kind.late_rows == "on request" and post_forward):
            text += f" {_POSTS_FORWARD}, {closed + timedelta(1)}, and keep their original date."
            found.append(Finding(text, "cross-file", "warn"))
        else:
            code = Code.IMPORT_PERIOD_CLOSED
            advice = _ASK if kind.late_rows == "on request" else code.advice
            found.append(Finding(text, "cross-file", "refuse", code, advice))
    return found


def _outside(context: CheckContext, period: tuple[date, date] | None) -> list[Finding]:
    if not period:
        return []
    span = f"not between date '{period[0]}' and date '{period[1]}'"
    found = _dated(context, "from accepted", span, f"outside {period[0]:%Y-%m}")
    return [Finding(text, "cross-file", advice=_OVERRIDE) for text in found]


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
    return [Finding(text, code=Code.DUPLICATE_KEY, advice=_OVERRIDE)]
