"""What stands in the way of a close: the rows of `close_findings`, and what is not loaded."""

import csv
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec

from loader.base import sql
from loader.base.files import SHIPPED
from loader.imports.checks.context import rows_of
from loader.imports.records import quarantine, runs
from loader.imports.records.runs import Run
from loader.landing import kinds
from loader.maintenance.periods.month import Month
from loader.pull.held import store as held
from loader.warehouse import database
from loader.warehouse.database import Connection

QUESTIONS = {
    "loaded": "Is everything loaded and built?",
    "mapped": "Is everything mapped?",
    "ties": "Do receivables, deferred revenue, gift certificates and tax tie to the bookings?",
    "balances": "Does each bank and gateway balance follow from its lines?",
    "clearing": "What sits in clearing and suspense?",
}
Severity = Literal["blocker", "problem", "information"]


class Finding(msgspec.Struct, frozen=True, kw_only=True):
    """A row of the dbt model `close_findings`, which describes the fields."""

    question: str = "loaded"
    check_name: str
    severity: Severity = "problem"
    subject: str
    currency_code: str | None = None
    amount: Decimal | None = None
    item_count: int | None = None
    oldest_date: date | None = None
    finding: str
    advice: str | None = None

    @property
    def stops_the_close(self) -> bool:
        return self.severity != "information"


def of(connection: Connection, folder: Path, month: Month) -> list[Finding]:
    """In the order of the questions, and the gravest first. The marts must be up to date."""
    modelled = database.rows(
        connection,
        "select * exclude (organization_id, posting_month) from intermediate.close_findings "
        f"where {month.rows} order by subject, currency_code, finding",
    )
    found = [
        *_not_over(connection, month),
        *_held_packages(connection, folder, month),
        *_staged_imports(connection, month),
        *_quarantined_rows(connection, month),
        *(Finding(**row) for row in modelled),
    ]
    questions, severities = list(QUESTIONS), get_args(Severity)
    return sorted(found, key=lambda f: (questions.index(f.question), severities.index(f.severity)))


def accounts_to_add(found: list[Finding]) -> list[str]:
    """A line of `seeds/accounts.csv` for each role that has no account, with the usual code."""
    with (SHIPPED / "seeds/accounts.csv").open(encoding="utf-8", newline="") as seed:
        usual = {row[1]: ",".join(row) for row in csv.reader(seed) if row[2] == "*"}
    roles = sorted({finding.subject for finding in found if finding.check_name == "no_account"})
    return [usual.get(role, f",{role},*,CODE,NAME") for role in roles]


def _not_over(connection: Connection, month: Month) -> Iterator[Finding]:
    query = "from bi.dim_organizations where organization_id = ? and as_of_date <= ?"
    for row in database.rows(connection, query, month.organization_id, month.last):
        yield Finding(
            check_name="not_over",
            severity="blocker",
            subject=str(month),
            finding=f"The month is not over: the cursor is on {row['as_of_date']}.",
            advice="Run `loader run` once Zaui has sent the package for its last day.",
        )


def _held_packages(connection: Connection, folder: Path, month: Month) -> Iterator[Finding]:
    query = "select source_name from ops.cursors where organization_id = ?"
    for source in database.rows(connection, query, month.organization_id):
        if waiting := held.packages(folder, source["source_name"]):
            yield Finding(
                check_name="held_packages",
                subject=f"Source {source['source_name']}",
                item_count=len(waiting),
                finding="Packages are held, and are not loaded.",
                advice="Run `loader status` to see what stopped the pull.",
            )


def _staged_imports(connection: Connection, month: Month) -> Iterator[Finding]:
    staged = runs.where(
        connection, "status = 'staged' and organization_id = ?", month.organization_id
    )
    for run in staged:
        parts = _amounts(connection, run)
        due = [part for part in parts if (part["oldest_date"] or month.last) <= month.last]
        # A file whose rows are all of later months does not concern this one.
        for part in due if parts else [{}]:
            yield Finding(
                check_name="staged_import",
                subject=f"Run {run.run_id} ({run.kind})",
                finding="It waits for approval, and is not in the books.",
                advice=f"Run `loader approve {run.run_id}`, or decline it.",
                **part,
            )


def _amounts(connection: Connection, run: Run) -> list[dict[str, Any]]:
    """The run's rows by currency. For rows that balance, the amount is that of the debits."""
    if run.kind not in kinds.paths():
        return []
    kind = kinds.named(run.kind)
    amount = sql.name(kind.amount_column) if kind.amount_column else "null"
    if "debit_amount" in kind.columns and "account_code" in kind.columns:
        amount = f"greatest({amount}, 0)"
    day = f"cast({sql.name(kind.date_column)} as date)" if kind.date_column else "null"
    return database.rows(
        connection,
        f"""
        select {"currency_code" if "currency_code" in kind.columns else "null"} as currency_code,
            try_cast(sum({amount}) as decimal(18, 4)) as amount, count(*) as item_count,
            min({day}) as oldest_date
        from ({rows_of(kind, f"run_id = {run.reverses_run_id or run.run_id}")})
        group by 1 order by 1
        """,
    )


def _quarantined_rows(connection: Connection, month: Month) -> Iterator[Finding]:
    """Some rows can never be corrected, so those from before the last close are only noted."""
    for run in quarantine.affected(connection, None):
        if run.organization_id == month.organization_id and run.load_id:
            yield Finding(
                check_name="quarantined_rows",
                severity="problem" if run.load_id > month.earlier_load_id else "information",
                subject=f"Run {run.run_id} ({run.kind})",
                item_count=len(quarantine.rows(connection, run)),
                finding="Rows are quarantined, and are not in the books.",
                advice=f"Run `loader quarantine {run.run_id}`, and import the corrected rows.",
            )
    for dataset, is_new, count in connection.execute(
        "select dataset, load_id > ?, count(*) from ops.quarantine where organization_id = ? "
        "group by all order by all",
        [month.earlier_load_id, month.organization_id],
    ).fetchall():
        yield Finding(
            check_name="quarantined_rows",
            severity="problem" if is_new else "information",
            subject=f"Zaui's {dataset}",
            item_count=count,
            finding="Rows are quarantined, and are not in the books.",
            advice="`ops.quarantine` lists them. Ask Zaui to send their bookings again.",
        )
