"""A simulated year of bank and gateway lines: how many match, and how long that takes."""

from __future__ import annotations

import shutil
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from benchmarks.timing import Timings
from loader.demo import feed
from loader.demo.settlements import Settlements
from loader.project import folder
from loader.warehouse import database

FIRST, LAST = date(2025, 8, 1), date(2026, 7, 31)
_FOUND = """
    select
        case line_type
            when 'bank line' then regexp_extract(line.narrative, 'X[0-9]{8}X')
            else split_part(line_key, '|', 4)
        end,
        list(case record_type
            when 'payout' then record.item_reference else split_part(record_key, '|', 4)
        end)
    from finance.reconciliation_matches
    join finance.reconciliation_items as line on line_key = line.item_key
    join finance.reconciliation_items as record on record_key = record.item_key
    group by 1
"""


@dataclass(frozen=True)
class Score:
    matchable: int
    matched: int
    false: int


def year(project: Path, seed: int = 1) -> tuple[dict[str, Path], dict[str, set[str]]]:
    """The files for a project that has pulled `write_feed`'s packages, and the known answers."""
    with database.opened(project / "data") as connection:
        simulated = Settlements(FIRST, LAST, seed)
        return simulated.write(connection, project / "files"), simulated.answers


def write_feed(project: Path, bookings: int, seed: int = 1) -> Path:
    feed.write(project / "feed", bookings=bookings, nights=0, seed=seed, end=date(2026, 8, 1))
    return project / "feed"


def score(project: Path, answers: dict[str, set[str]]) -> Score:
    with database.opened(project / "data", read_only=True) as connection:
        found = connection.execute(_FOUND).fetchall()
    right = sum(answers.get(line) == set(records) for line, records in found)
    return Score(len(answers), right, len(found) - right)


def measure(timings: Timings, work: Path) -> None:
    print("\n| Bookings | Matchable lines | Matched | False | Matching takes |")
    print("| --- | --- | --- | --- | --- |")
    for bookings in (30_000, 300_000):
        shutil.rmtree(project := work / "matching", ignore_errors=True)
        folder.init(project)
        timings.run(
            "set-up", "", project, "loader", "pull", "--source", write_feed(project, bookings)
        )
        files, answers = year(project)
        for kind, path in files.items():
            timings.run("set-up", "", project, "loader", "import", kind, path)
        timings.run("set-up", "", project, "dbt", "build")
        timings.run("matching", str(bookings), project, "dbt", "run", "--select", "tag:imports")
        seconds, got = timings.seconds("matching", str(bookings)), score(project, answers)
        share = f"{got.matched / got.matchable:.2%}"
        print(f"| {bookings:,} | {got.matchable:,} | {share} | {got.false} | {seconds:.1f} s |")
