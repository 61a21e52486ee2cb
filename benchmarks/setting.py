"""The feeds and project folders that the benchmarks run in."""

from __future__ import annotations

import json
import shutil
from datetime import date
from pathlib import Path

from benchmarks.timing import Timings
from loader.dbt_runner import installing
from loader.demo import feed as demo_feed

ROOT = Path(__file__).parents[1]
WORK = ROOT / ".bench"
CHANGES = 2_000
END = date(2026, 8, 1)


def simulated(bookings: int, nights: int = 30) -> Path:
    """It is kept for the next run."""
    feed = WORK / f"feed-{bookings}-{nights}"
    if not (feed / "manifest.json").exists():
        demo_feed.write(feed, bookings=bookings, nights=nights, seed=1, end=END, changes=CHANGES)
    return feed


def through(feed: Path, night: int) -> Path:
    """An index of the packages that have appeared by a night. The bootstrap is night 0."""
    listings = json.loads((feed / "manifest.json").read_bytes())["packages"]
    listings.sort(key=lambda listing: listing["exportPeriod"]["end"])
    for listing in listings:
        listing["url"] = str((feed / listing["url"]).resolve())
    path = WORK / f"index-{feed.name}-{night}.json"
    path.write_text(json.dumps({"packages": listings[: night + 1]}))
    return path


def emptied(name: str = "project") -> Path:
    WORK.mkdir(exist_ok=True)
    shutil.rmtree(WORK / name, ignore_errors=True)
    return WORK / name


def fresh_project(timings: Timings) -> Path:
    installing.init(project := emptied())
    timings.run("first parse", "", project, "dbt", "parse")
    return project


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
