"""Matching: how much of a simulated year is right, and how its cost grows."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from benchmarks import matching_cost
from benchmarks.hard_year import HardYear
from benchmarks.setting import ROOT, fresh_project, heading, row
from benchmarks.timing import Timings
from loader.demo import feed
from loader.warehouse import database

FIRST, LAST = date(2025, 8, 1), date(2026, 7, 31)
MODELS = {path.stem for path in ROOT.glob("models/**/reconciliation/**/*.sql")} | {
    "int_imported_entries"
}
RULES = ("int_item_words", "int_text_results", "int_amount_results", "reconciliation_suggestions")
# The simulated operator takes few transfers, and they are the hard part.
_MORE_TRANSFERS = """
    update raw.booking_transactions set transactionmethodname = 'Bank Transfer'
    where transactionmethodname = 'Credit Card' and hash(bookingid, ?) % 5 = 0
"""
_FOUND = """
    select
        case line.item_type
            when 'bank line' then regexp_extract(line.narrative, 'X[0-9]{{8}}X')
            else split_part(line_key, '|', 4)
        end,
        list(case record_type
            when 'payout' then record.item_reference else split_part(record_key, '|', 4)
        end)
    from ({pairs})
    join finance.reconciliation_items as line on line_key = line.item_key
    join finance.reconciliation_items as record on record_key = record.item_key
    group by 1
"""


@dataclass(frozen=True)
class Score:
    matchable: int
    posted: int
    # Those that post, and those whose first suggestion is right.
    with_first: int
    false: int


def year(project: Path, seed: int = 1) -> tuple[dict[str, Path], dict[str, set[str]]]:
    """The files for a project that has pulled `write_feed`'s packages, and the known answers."""
    with database.opened(project / "data") as connection:
        connection.execute(_MORE_TRANSFERS, [seed])
        simulated = HardYear(FIRST, LAST, seed)
        return simulated.write(connection, project / "files"), simulated.answers


def write_feed(project: Path, bookings: int, seed: int = 1) -> Path:
    feed.write(project / "feed", bookings=bookings, nights=0, seed=seed, end=date(2026, 8, 1))
    return project / "feed"


def score(project: Path, answers: dict[str, set[str]], prefix: str = "") -> Score:
    """For the lines whose own IDs start with the prefix. Those of bank lines start with X."""
    with database.opened(project / "data", read_only=True) as connection:
        posted, suggested = (
            [
                answers.get(line) == set(records)
                for line, records in connection.execute(_FOUND.format(pairs=pairs)).fetchall()
                if line.startswith(prefix)
            ]
            for pairs in (
                "from finance.reconciliation_matches",
                "from finance.reconciliation_suggestions where choice = 1",
            )
        )
    matchable = sum(line.startswith(prefix) for line in answers)
    return Score(matchable, sum(posted), sum(posted + suggested), posted.count(False))


def seconds(project: Path, models: Iterable[str] = MODELS) -> float:
    """The time that these models took in the last build."""
    results = json.loads((project / "target/run_results.json").read_bytes())["results"]
    chosen = set(models)
    return sum(
        float(r["execution_time"]) for r in results if r["unique_id"].split(".")[2] in chosen
    )


def measure(timings: Timings) -> None:
    measure_years(timings)
    measure_crowds(timings)
    measure_nights(timings)


def measure_crowds(timings: Timings) -> None:
    heading("Lines and payments", "1,000", "10,000", "Ratio")
    blank = matching_cost.small_project(timings)
    for crowd in matching_cost.CROWDS:
        few, many = (
            seconds(matching_cost.crowded(timings, blank, crowd, size), RULES)
            for size in (1_000, 10_000)
        )
        row(crowd, f"{few:.1f} s", f"{many:.1f} s", f"{many / few:.1f}")


def measure_nights(timings: Timings, bookings: int = 150_000) -> None:
    heading("A night", "After 90 days", "After 1,080 days", "Ratio")
    parts = {"Rules and suggestions": RULES, "The whole reconciliation": MODELS}
    took: dict[str, list[float]] = {part: [] for part in parts}
    for days in (90, 1_080):
        project = matching_cost.after_a_night(timings, bookings, days)
        for part, models in parts.items():
            took[part].append(seconds(project, models))
    for part, (short, long) in took.items():
        row(part, f"{short:.1f} s", f"{long:.1f} s", f"{long / short:.1f}")


def measure_years(timings: Timings) -> None:
    heading(
        "Seed", "Which lines", "Matchable", "Posted", "With the first suggestion", "False", "Time"
    )
    for seed, bookings in ((101, 30_000), (102, 30_000), (103, 300_000)):
        project = fresh_project(timings)
        source = write_feed(project, bookings, seed)
        timings.run("pull", "", project, "loader", "pull", "--source", source)
        files, answers = year(project, seed)
        for kind, path in files.items():
            timings.run(kind, "", project, "loader", "import", kind, path)
        selection = ("--select", "+reconciliation_suggestions", "--indirect-selection", "empty")
        timings.run("build", "", project, "dbt", "build", *selection)
        for lines, prefix in (("All", ""), ("Bank", "X")):
            got = score(project, answers, prefix)
            shares = (f"{count / got.matchable:.2%}" for count in (got.posted, got.with_first))
            took = "" if prefix else f"{seconds(project):.1f} s"
            row(str(seed), lines, f"{got.matchable:,}", *shares, str(got.false), took)
