"""`loader pull` and the canonical models, side by side with dlt."""

from __future__ import annotations

from pathlib import Path

import duckdb

from benchmarks.setting import ROOT, emptied, fresh_project, heading, row, through
from benchmarks.timing import Timings

# Each phase, and its last night.
PHASES = {"Bootstrap": 0, "One night": 1, "29-night backlog": 30}
CANONICAL = "dbt run --select +tag:canonical"


def measure(timings: Timings, feed: Path, rounds: int) -> None:
    for _ in range(rounds):
        _one_round(timings, feed)

    def ratios(peer: list[str], ours: list[str]) -> list[str]:
        def total(steps: list[str], phase: str) -> float:
            return sum(timings.seconds(what, phase) for what in steps)

        return [f"{total(peer, phase) / total(ours, phase):.2f}x" for phase in PHASES]

    heading(f"Medians of {rounds}", *PHASES, "Peak memory")
    for what in ("dlt", "loader pull", CANONICAL, "dbt parse"):
        seconds = [f"{timings.seconds(what, phase):.2f} s" for phase in PHASES]
        row(f"`{what}`", *seconds, f"{timings.peak_gb(what):.2f} GB")
    memory = f"{timings.peak_gb('loader pull') / timings.peak_gb('dlt'):.0%} of dlt's"
    row("Pull, against dlt", *ratios(["dlt"], ["loader pull"]), memory)
    both = ratios(["dlt", "dbt parse"], ["loader pull", CANONICAL])
    row("Pull and canonical models, against dlt and `dbt parse`", *both, "")
    print(f"\nA pull with nothing new: {timings.seconds('nothing new', ''):.2f} s.")
    print(f"`loader --help`: {timings.seconds('help', ''):.2f} s.")


def _one_round(timings: Timings, feed: Path) -> None:
    ours, peer = fresh_project(timings), emptied("peer")
    for phase, night in PHASES.items():
        index = through(feed, night)
        timings.run("dlt", phase, ROOT, "python", "-m", "benchmarks.peer", index, peer)
        timings.run("loader pull", phase, ours, "loader", "pull", "--source", index)
        timings.run(CANONICAL, phase, ours, *CANONICAL.split())
        timings.run("dbt parse", phase, ours, "dbt", "parse")
    timings.run("nothing new", "", ours, "loader", "pull", "--source", index)
    timings.run("help", "", ours, "loader", "--help")
    if _bookings_in(ours / "data", "core") != _bookings_in(peer, "peer_dataset"):
        raise SystemExit("Bridgehead and dlt ended with different bookings.")


def _bookings_in(data: Path, schema: str) -> object:
    with duckdb.connect(str(data / "warehouse.duckdb"), read_only=True) as connection:
        query = f"select count(*), sum(total_amount) from {schema}.bookings"
        return connection.execute(query).fetchall()
