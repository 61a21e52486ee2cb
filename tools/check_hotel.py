"""Compares the marts with figures counted straight from a CSV of real bookings.

Run as `python -m tools.check_hotel REFERENCE`, where REFERENCE has the CSV and the script that
replays it as packages. The data is from Antonio, Almeida and Nunes (2019), "Hotel booking demand
datasets", Data in Brief 22.
"""

from __future__ import annotations

import csv
import gzip
import statistics
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb

from loader.dbt_runner import installing
from tools import processes


@dataclass(frozen=True)
class Stay:
    booked: date
    arrival: date
    cancelled: date | None
    channel: str
    guests: int
    price: Decimal

    @classmethod
    def of(cls, row: dict[str, str]) -> Stay:
        def day(text: str, form: str) -> date:
            return datetime.strptime(text, form).replace(tzinfo=UTC).date()

        parts = (row[f"arrival_date_{part}"] for part in ("day_of_month", "month", "year"))
        arrival = day("/".join(parts), "%d/%B/%Y")
        booked = arrival - timedelta(int(row["lead_time"]))
        ended = max(booked, day(row["reservation_status_date"], "%m/%d/%Y"))
        nights = int(row["stays_in_week_nights"]) + int(row["stays_in_weekend_nights"])
        guests = sum(int(row[age]) for age in ("adults", "children", "babies") if row[age] != "NA")
        price = round(nights * Decimal(row["adr"]), 2)
        cancelled = ended if row["is_canceled"] == "1" else None
        return cls(booked, arrival, cancelled, row["market_segment"], guests, price)


def summed(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    totals: Counter[Any] = Counter()
    for key, value in pairs:
        totals[key] += value
    return totals


def counted(stays: list[Stay]) -> dict[str, dict[Any, Any]]:
    """Each query, and what it should give."""
    kept = [stay for stay in stays if not stay.cancelled]
    leads = defaultdict(list)
    for stay in kept:
        leads[stay.arrival.replace(day=1)].append((stay.arrival - stay.booked).days)

    def on_the_books(days: int) -> dict[Any, Any]:
        return summed(
            (stay.arrival, stay.guests)
            for stay in stays
            if stay.booked <= stay.arrival - timedelta(days) < (stay.cancelled or date.max)
        )

    return {
        "booked_date, net_sales_amount from daily_sales": summed((s.booked, s.price) for s in kept),
        "booked_date, booking_count from daily_sales": Counter(s.booked for s in stays),
        "travel_date, net_sales_amount from daily_travel_sales": summed(
            (s.arrival, s.price) for s in kept
        ),
        "travel_date, guest_count from departures": summed((s.arrival, s.guests) for s in kept),
        "channel_name, net_sales_amount from channel_performance": summed(
            (s.channel, s.price) for s in kept
        ),
        "booked_month, cancelled_booking_count from cancellations": Counter(
            s.booked.replace(day=1) for s in stays if s.cancelled
        ),
        "travel_month, median_lead_days from lead_times": {
            month: statistics.median_low(days) for month, days in leads.items()
        },
        **{
            f"travel_date, guest_count from booking_pace where days_before = {days}": on_the_books(
                days
            )
            for days in (0, 7, 90)
        },
    }


def check(reference: Path, work: Path) -> int:
    """Returns the number of figures that differ."""
    source = reference / "samples/bookings/resort_hotel.csv.gz"
    replay = reference / "conformance/hotel_feed.py"
    installing.init(work)
    processes.run(work, sys.executable, "-B", replay, source, "feed")
    processes.loader(work, "run", "--source", "feed")
    with gzip.open(source, "rt", newline="") as text:
        expected = counted([Stay.of(row) for row in csv.DictReader(text)])
    wrong = 0
    with duckdb.connect(str(work / "data/published/marts.duckdb"), read_only=True) as marts:
        for query, due in expected.items():
            found = summed(marts.execute(f"use bi; select {query}").fetchall())
            differing = [key for key in {*found, *due} if found.get(key, 0) != due.get(key, 0)]
            print(f"{len(differing)} of {len(due):,} figures differ: {query}")
            wrong += len(differing)
    return wrong


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(check(Path(sys.argv[1]).resolve(), Path(scratch)) > 0)
