"""Times each thing that a user runs, on a warehouse and on one ten times its size."""

from __future__ import annotations

import time
from pathlib import Path

import duckdb

from benchmarks.setting import fresh_project, heading, row, simulated, through
from benchmarks.timing import Timings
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
    ("The lake", "loader export lake lake", None),
    ("Backup", "loader backup backup.zip", None),
    ("Restore", "loader restore backup.zip --dry-run", None),
    ("Erasure", "loader erase --yes --customer ID", None),
]
Step = tuple[str, str, int | None]


def measure(timings: Timings, bookings: int) -> None:
    sizes = small, large = f"{bookings // 10:,}", f"{bookings:,}"
    for size in (bookings // 10, bookings):
        project = _run(timings, STEPS, simulated(size), f"{size:,}")
    heading("Bookings", "", *sizes, "Peak memory")
    for label, command in {label: command for label, command, _ in STEPS}.items():
        seconds = [f"{timings.seconds(label, size):.1f} s" for size in sizes]
        row(label, f"`{command}`", *seconds, f"{timings.peak_gb(label):.1f} GB")

    def share(label: str, *others: str, of: str = large) -> float:
        return timings.seconds(label, large) / sum(timings.seconds(each, of) for each in others)

    print(f"\nA night is {share('A night', 'A night', of=small):.2f}x the smaller warehouse's,")
    print(f"{share('A night', 'First build', 'First publish'):.2f}x a full build and publish,")
    print(f"and {share('A night', 'Starting dbt'):.1f}x `dbt parse`.")
    data = project / "data"
    print(f"The slowest cookbook query: {_slowest_query(data / 'published/marts.duckdb'):.2f} s.")
    for name in ("warehouse.duckdb", "published/marts.duckdb", "report.html"):
        print(f"{name}: {(data / name).stat().st_size / 1e6:,.1f} MB.")


def measure_first_load(timings: Timings, bookings: int) -> None:
    _run(timings, FIRST, simulated(bookings, nights=0), "huge")
    heading(f"{bookings:,} bookings", "Time", "Peak memory")
    for label, *_ in FIRST:
        row(label, f"{timings.seconds(label, 'huge'):.0f} s", f"{timings.peak_gb(label):.1f} GB")


def measure_ageing(timings: Timings, bookings: int) -> None:
    """The nights between are caught up as one backlog."""
    nights = {0: "", 1: "Night 2", 2: "Night 2", 3: "Night 2", 362: ""}
    nights |= dict.fromkeys((363, 364, 365), "Night 365")
    steps = [(label, "loader run", night) for night, label in nights.items()]
    _run(timings, list(steps), simulated(bookings, nights=365), "")
    early, late = (timings.seconds(label, "") for label in ("Night 2", "Night 365"))
    print(f"\nFrom {bookings:,} bookings, night 2 takes {early:.1f} s and night 365 {late:.1f} s.")


def _run(timings: Timings, steps: list[Step], feed: Path, size: str) -> Path:
    project = fresh_project(timings)
    for label, command, night in steps:
        words = [_any_customer(project) if word == "ID" else word for word in command.split()]
        source = [] if night is None else ["--source", through(feed, night)]
        timings.run(label, size, project, *words, *source)
    return project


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
