"""A simulated year of bank and gateway lines: how many match, and how long that takes."""

from __future__ import annotations

import json
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from benchmarks.setting import ROOT, fresh_project, heading, row
from benchmarks.timing import Timings
from loader.demo import feed
from loader.demo.settlements import Settlements
from loader.warehouse import database

FIRST, LAST = date(2025, 8, 1), date(2026, 7, 31)
MODELS = {path.stem for path in ROOT.glob("models/**/reconciliation/**/*.sql")}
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


def measure(timings: Timings) -> None:
    heading("Bookings", "Gateway import", "Matchable lines", "Matched", "False", "Matching")
    for bookings in (30_000, 300_000):
        project, size = fresh_project(timings), f"{bookings:,}"
        timings.run(
            "pull", "", project, "loader", "pull", "--source", write_feed(project, bookings)
        )
        files, answers = year(project)
        for kind, path in files.items():
            timings.run(kind, size, project, "loader", "import", kind, path)
        timings.run("build", "", project, "dbt", "build")
        results = json.loads((project / "target/run_results.json").read_bytes())["results"]
        took = sum(r["execution_time"] for r in results if r["unique_id"].split(".")[2] in MODELS)
        got, imported = score(project, answers), timings.seconds("gateway-settlement", size)
        counts = f"{got.matchable:,}", f"{got.matched / got.matchable:.2%}", str(got.false)
        row(size, f"{imported:.1f} s", *counts, f"{took:.1f} s")
