"""Prints the tables of docs/performance.md. Only ratios within one run mean anything."""

from __future__ import annotations

import json
import os
import platform
import shutil
from datetime import date
from pathlib import Path
from typing import Annotated

import duckdb
import typer

from benchmarks import receiver, whole_product
from benchmarks.timing import Timings
from loader.demo import feed as demo_feed
from loader.project import folder

ROOT = Path(__file__).parents[1]
WORK = ROOT / ".bench"
# Each phase, and how many packages the index then lists.
PHASES = {"Bootstrap": 1, "One night": 2, "29-night backlog": 31}
CANONICAL = "dbt run --select +tag:canonical"


def indexes(source: Path) -> dict[str, Path]:
    """An index per phase, listing the packages that have appeared by then."""
    listings = json.loads((source / "manifest.json").read_bytes())["packages"]
    listings.sort(key=lambda listing: listing["exportPeriod"]["end"])
    for listing in listings:
        listing["url"] = str((source / listing["url"]).resolve())
    paths = {phase: WORK / f"index-{count}.json" for phase, count in PHASES.items()}
    for phase, path in paths.items():
        path.write_text(json.dumps({"packages": listings[: PHASES[phase]]}))
    return paths


def fresh_project(timings: Timings) -> Path:
    project = WORK / "ours"
    shutil.rmtree(project, ignore_errors=True)
    folder.init(project)
    timings.run("first parse", "", project, "dbt", "parse")
    return project


def one_round(timings: Timings, phases: dict[str, Path]) -> None:
    ours, peer = fresh_project(timings), WORK / "peer"
    shutil.rmtree(peer, ignore_errors=True)
    for phase, index in phases.items():
        timings.run("dlt", phase, ROOT, "python", "-m", "benchmarks.peer", index, peer)
        timings.run("loader pull", phase, ours, "loader", "pull", "--source", index)
        timings.run(CANONICAL, phase, ours, *CANONICAL.split())
        timings.run("dbt parse", phase, ours, "dbt", "parse")
    timings.run("nothing new", "", ours, "loader", "pull", "--source", index)
    timings.run("help", "", ours, "loader", "--help")
    if bookings_in(ours / "data", "core") != bookings_in(peer, "peer_dataset"):
        raise SystemExit("Bridgehead and dlt ended with different bookings.")


def bookings_in(data: Path, schema: str) -> object:
    with duckdb.connect(str(data / "warehouse.duckdb"), read_only=True) as connection:
        query = f"select count(*), sum(total_amount) from {schema}.bookings"
        return connection.execute(query).fetchall()


def report(timings: Timings) -> None:
    def row(title: str, *cells: str) -> None:
        print(f"| {' | '.join([title, *cells])} |")

    def total(steps: list[str], phase: str) -> float:
        return sum(timings.seconds(what, phase) for what in steps)

    def ratio(peer: list[str], ours: list[str]) -> list[str]:
        return [f"{total(peer, phase) / total(ours, phase):.2f}x" for phase in PHASES]

    row("", *PHASES, "Peak memory")
    row(*["---"] * (len(PHASES) + 2))
    for what in ("dlt", "loader pull", CANONICAL, "dbt parse"):
        seconds = [f"{timings.seconds(what, phase):.2f} s" for phase in PHASES]
        row(f"`{what}`", *seconds, f"{timings.peak_gb(what):.2f} GB")
    memory = f"{timings.peak_gb('loader pull') / timings.peak_gb('dlt'):.0%} of dlt's"
    row("Pull, against dlt", *ratio(["dlt"], ["loader pull"]), memory)
    both = ratio(["dlt", "dbt parse"], ["loader pull", CANONICAL])
    row("Pull and canonical models, against dlt and `dbt parse`", *both, "")
    print(f"\nA pull with nothing new: {timings.seconds('nothing new', ''):.2f} s.")
    print(f"`loader --help`: {timings.seconds('help', ''):.2f} s.")


def main(
    bookings: int = 1_000_000,
    changes: int = 2_000,
    rounds: Annotated[int, typer.Option(min=1, help="Of the comparison with dlt.")] = 3,
    feed: Annotated[Path | None, typer.Option(help="A feed of 31 packages to use instead.")] = None,
) -> None:
    WORK.mkdir(exist_ok=True)
    if feed is None:
        feed = WORK / f"feed-{bookings}-{changes}"
        if not (feed / "manifest.json").exists():
            end = date(2026, 8, 1)
            demo_feed.write(feed, bookings=bookings, nights=30, seed=1, end=end, changes=changes)
    timings, phases = Timings(), indexes(feed)
    for _ in range(rounds):
        one_round(timings, phases)
    print(f"{feed.name}; medians of {rounds}; {os.cpu_count()} {platform.machine()} cores.\n")
    report(timings)
    whole_product.measure(timings, project := fresh_project(timings), list(phases.values()))
    receiver.measure(project)


typer.run(main)
