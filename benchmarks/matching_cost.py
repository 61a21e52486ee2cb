"""The projects in which matching is timed: a crowd of like items, and a night after a history."""

from __future__ import annotations

import shutil
from datetime import date, timedelta
from pathlib import Path

from benchmarks.setting import END, emptied, fresh_project, simulated, through
from benchmarks.timing import Timings
from loader.demo import feed
from loader.demo.settlements import Settlements
from loader.warehouse import database

# What the lines' text has, and the nth item's amount and day, as SQL.
CROWDS = {
    "One reference, distinct amounts": ("reference", "100 + n * 0.01", "n % 50"),
    "One reference, equal amounts": ("reference", "100", "n % 300"),
    "One reference, amount and day": ("reference", "100", "0"),
    "One payer, distinct amounts": ("payer", "100 + n * 0.01", "n % 50"),
    "One payer, equal amounts": ("payer", "100", "n % 300"),
    "No text, equal amounts": ("''", "100", "n % 300"),
}
BUILD = ("dbt", "build", "--exclude-resource-type", "test", "--select")
IS_IN = ("--set", "positive_is=in")
MARTS = ("+reconciliation_exceptions", "+reconciliation_statements", "+int_imported_entries")
_PAYMENTS = """
    create temp table crowd as
    select bookingid, bookingreference as reference, firstname || ' ' || lastname as payer,
        n, {amount} as paid, date '2026-07-20' - cast({day} as integer) as paid_on
    from (
        from raw.bookings join raw.booking_items using (bookingid)
        join raw.customers using (customerid)
        where bookingid in (select bookingid from raw.booking_transactions)
        order by bookingid, customerid limit 1
    ), range({size}) as numbers (n);
    insert into raw.booking_transactions
    select sent.* replace (
        'crowd' || n as transactionid, paid as amount, 'credit' as ledgerentry, 1000 + n as _row,
        'Cheque' as transactionmethodname, 'completed' as transactionstatus,
        paid_on || 'T19:00:00Z' as occurredat, null as processedamount,
        null as processedcurrencycode, null as exchangerate
    )
    from crowd, (from raw.booking_transactions semi join crowd using (bookingid) limit 1) as sent;
    copy (select paid_on + 1 as date, paid as amount, 'PAID ' || {text} as description from crowd
        union all select date '2026-07-22', -5, 'BANK FEE' order by 1) to '{file}'
"""


def crowded(timings: Timings, blank: Path, crowd: str, size: int) -> Path:
    """A built project with that many like lines and payments, on one booking."""
    project = Path(shutil.copytree(blank, emptied("crowd")))
    text, amount, day = CROWDS[crowd]
    file = project / "bank.csv"
    with database.opened(project / "data") as connection:
        connection.execute(
            _PAYMENTS.format(text=text, amount=amount, day=day, size=size, file=file)
        )
    timings.run("import", "", project, "loader", "import", "bank-statement", file, *IS_IN)
    timings.run("build", "", project, *BUILD, *MARTS)
    return project


def small_project(timings: Timings) -> Path:
    project = fresh_project(timings)
    feed.write(project / "feed", bookings=50, nights=0, seed=1, end=END)
    timings.run("pull", "", project, "loader", "pull", "--source", project / "feed")
    return project


def after_a_night(timings: Timings, bookings: int, days: int) -> Path:
    """A project with that many days of matched lines, which has just built one more night."""
    project, source = fresh_project(timings), simulated(bookings, nights=1)
    last = END - timedelta(1)
    for night, (first, until) in enumerate(
        [(last - timedelta(days), last - timedelta(1)), (last, last)]
    ):
        timings.run("pull", "", project, "loader", "pull", "--source", through(source, night))
        for kind, path in _files(project, first, until, night).items():
            timings.run("import", "", project, "loader", "import", kind, path)
        timings.run("build", "", project, *BUILD, *MARTS)
    return project


def _files(project: Path, first: date, last: date, night: int) -> dict[str, Path]:
    with database.opened(project / "data") as connection:
        written = Settlements(first, last).write(connection, project / f"files-{night}")
    kept = {kind: written[kind] for kind in ("gateway-settlement", "bank-statement")}
    for path in kept.values():
        # Each set of files numbers its lines from 1, and opens its account at the same balance.
        text = path.read_text("utf-8").replace("txn_", f"txn{night}_")
        path.write_text(text.replace("\n:25:", f"\n:25:{night}"), "utf-8")
    return kept
