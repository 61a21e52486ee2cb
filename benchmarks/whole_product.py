"""Times each thing that a user runs, on a warehouse and on one ten times its size."""

from __future__ import annotations

import time
from datetime import date
from pathlib import Path

import duckdb

from benchmarks.setting import ROOT, emptied, fresh_project, heading, row, simulated, through
from benchmarks.timing import Timings
from loader.demo.settlements import Settlements
from loader.warehouse import database
from tools import cookbook

# Each step's label, its command, and the night that the feed has reached if the command reads it.
FIRST = [("First pull", "loader pull", 0), ("First build", "dbt build", None)]
STEPS = [
    *FIRST,
    ("First publish", "loader publish", None),
    ("The first run after a build by hand", "loader run", 0),
    ("First export", "loader export d365-finance", None),
    *(("A night", "loader run", night) for night in (1, 2, 3)),
    *[("Nothing new", "loader run", 3)] * 3,
    ("Three nights' export", "loader export d365-finance", None),
    *[("Starting dbt", "dbt parse", None)] * 3,
    ("A 27-night backlog", "loader run", 30),
    *[("A build", "dbt build", None)] * 3,
    ("Status", "loader status", None),
    ("Report", "loader report", None),
    ("Power BI", "loader export power-bi", None),
    ("A fact, as CSV", "loader export fct_bookings", None),
    ("A workbook", "loader export trial_balance --format xlsx", None),
    ("A large workbook", "loader export fct_booking_taxes --format xlsx", None),
    ("The lake", "loader export lake lake", None),
    ("Backup", "loader backup backup.zip", None),
    ("Restore", "loader restore backup.zip --dry-run", None),
    ("Erasure", "loader erase --yes --customer ID", None),
]
# They follow the other steps, once `_write_statements` has made their files.
MONTH_END = [
    ("A first statement", "loader import bank-statement 2026-06.sta", None),
    ("The run after a first statement", "loader run", 30),
    ("A month's statement", "loader import bank-statement 2026-07.sta", None),
    ("The run that matches it", "loader run", 30),
    ("Its matches, as a workbook", "loader export reconciliation", None),
    ("A month's check", "loader period check 2026-06", None),
    ("A first close, with its pack", "loader period close 2026-06 --accept benchmark", None),
    ("The pack again", "loader period pack 2026-06", None),
]
Step = tuple[str, str, int | None]


def measure(timings: Timings, bookings: int) -> None:
    sizes = small, large = f"{bookings // 10:,}", f"{bookings:,}"
    for size in (bookings // 10, bookings):
        project, feed = fresh_project(timings), simulated(size)
        _run(timings, project, STEPS, feed, f"{size:,}")
        _write_statements(project)
        _run(timings, project, MONTH_END, feed, f"{size:,}")
    peer = emptied("peer")
    for night, label in enumerate(("dlt's bootstrap", "dlt's night")):
        words = ("-m", "benchmarks.peer", through(feed, night), peer)
        timings.run(label, large, ROOT, "python", *words)

    heading("Bookings", "", *sizes, "Peak memory")
    for label, command in {label: command for label, command, _ in STEPS + MONTH_END}.items():
        seconds = [f"{timings.seconds(label, size):.1f} s" for size in sizes]
        row(label, f"`{command}`", *seconds, f"{timings.peak_gb(label):.1f} GB")

    def share(label: str, *others: str, of: str = large) -> float:
        return timings.seconds(label, large) / sum(timings.seconds(each, of) for each in others)

    print(f"\nA night is {share('A night', 'A night', of=small):.2f}x the smaller warehouse's,")
    print(f"{share('A night', 'First build', 'First publish'):.2f}x a full build and publish,")
    peers = share("A night", "dlt's night", "First build")
    print(f"{peers:.2f}x dlt's night and a full build of the same marts,")
    print(f"and {share('A night', 'Starting dbt'):.1f}x `dbt parse`.")
    data = project / "data"
    print(f"The slowest cookbook query: {_slowest_query(data / 'published/marts.duckdb'):.2f} s.")
    for name in ("warehouse.duckdb", "published/marts.duckdb", "report.html"):
        print(f"{name}: {(data / name).stat().st_size / 1e6:,.1f} MB.")


def measure_first_load(timings: Timings, bookings: int) -> None:
    _run(timings, fresh_project(timings), FIRST, simulated(bookings, nights=0), "huge")
    heading(f"{bookings:,} bookings", "Time", "Peak memory")
    for label, *_ in FIRST:
        row(label, f"{timings.seconds(label, 'huge'):.0f} s", f"{timings.peak_gb(label):.1f} GB")


def measure_ageing(timings: Timings, bookings: int) -> None:
    """The nights between are caught up as one backlog."""
    nights = {0: "", 1: "Night 2", 2: "Night 2", 3: "Night 2", 362: ""}
    nights |= dict.fromkeys((363, 364, 365), "Night 365")
    steps = [(label, "loader run", night) for night, label in nights.items()]
    _run(timings, fresh_project(timings), list(steps), simulated(bookings, nights=365), "")
    early, late = (timings.seconds(label, "") for label in ("Night 2", "Night 365"))
    print(f"\nFrom {bookings:,} bookings, night 2 takes {early:.1f} s and night 365 {late:.1f} s.")


def _run(timings: Timings, project: Path, steps: list[Step], feed: Path, size: str) -> None:
    for label, command, night in steps:
        words = [_any_customer(project) if word == "ID" else word for word in command.split()]
        source = [] if night is None else ["--source", through(feed, night)]
        timings.run(label, size, project, *words, *source)


def _write_statements(project: Path) -> None:
    """Each month's opens at the same balance, so each is given an account of its own."""
    for first, last in [
        (date(2026, 6, 1), date(2026, 6, 30)),
        (date(2026, 7, 1), date(2026, 7, 31)),
    ]:
        with database.opened(project / "data", read_only=True) as connection:
            text = Settlements(first, last).write(connection, project)["bank-statement"].read_text()
        (project / f"{first:%Y-%m}.sta").write_text(text.replace(":25:", f":25:{first.month}"))


def _slowest_query(published: Path) -> float:
    seconds = []
    for query in cookbook.queries().values():
        started = time.perf_counter()
        with duckdb.connect(str(published), read_only=True) as connection:
            connection.execute(query).fetchall()
        seconds.append(time.perf_counter() - started)
    return max(seconds)


def _any_customer(project: Path) -> str:
    with duckdb.connect(str(project / "data/warehouse.duckdb"), read_only=True) as connection:
        [(customer,)] = connection.execute("select min(customer_id) from core.customers").fetchall()
    return str(customer)
