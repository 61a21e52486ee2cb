"""`loader run` on feeds that are unlike the simulated operator's."""

from __future__ import annotations

import csv
import json
from collections import Counter
from datetime import timedelta
from pathlib import Path

from benchmarks.setting import END, fresh_project, heading, row
from benchmarks.timing import Timings
from loader.demo import feed
from loader.demo.simulation import Export
from loader.landing.datasets import DATASETS

# Organizations, bookings in each, items in each of those, and characters in a name.
SHAPES = {
    "50 organizations of 1,000 bookings": (50, 1_000, 2, 10),
    "5 bookings of 20,000 items": (1, 5, 20_000, 10),
    "5,000 bookings with 20 kB of text each": (1, 5_000, 1, 10_000),
}


def measure(timings: Timings) -> None:
    heading("Shape", "First run", "Next night, with all sent again", "Peak memory")
    for label, (organizations, *sizes) in SHAPES.items():
        project = fresh_project(timings)
        folders = [project / f"feed{number}" for number in range(organizations)]
        (project / "loader.toml").write_text(
            "".join(f"[sources.{f.name}]\nlocation = {json.dumps(str(f))}\n" for f in folders)
        )
        for night in (0, 1):
            for folder in folders:
                _publish(folder, night, _rows(folder.name, night, *sizes))
            timings.run(label, str(night), project, "loader", "run")
        seconds = [f"{timings.seconds(label, night):.1f} s" for night in "01"]
        row(label, *seconds, f"{timings.peak_gb(label):.1f} GB")


def _rows(
    organization: str, night: int, bookings: int, items: int, text: int
) -> dict[str, list[dict[str, object]]]:
    name, price, when = "x" * text, 10 + night, "2026-07-01T12:00:00Z"
    total = {"subtotalAmount": price * items, "totalAmount": price * items, "balanceDueAmount": 0}
    line = {"itemStatus": "active", "subtotalAmount": price, "travelDate": "2026-09-01"}
    paid = {"ledgerEntry": "credit", "transactionStatus": "completed", "amount": price * items}
    keys = range(1, bookings + 1)
    return {
        "organization": [
            {"organizationId": organization, "timeZone": "UTC", "currencyCode": "CAD"}
        ],
        "bookings": [
            {"bookingId": key, "bookingStatus": "confirmed", "bookedAt": when, **total}
            for key in keys
        ],
        "customers": [{"customerId": key, "lastName": f"{key}{name}"} for key in keys],
        "booking_items": [
            {"bookingId": key, "customerId": key, "lineItemId": place, **line}
            | {"parentLineItemId": 0 if place % 2 else None, "portalName": f"{key}{name}"}
            for key in keys
            for place in range(items)
        ],
        "booking_transactions": [
            {"bookingId": key, "transactionMethodName": "Cash", "occurredAt": when, **paid}
            for key in keys
        ],
    }


def _publish(folder: Path, night: int, rows: dict[str, list[dict[str, object]]]) -> None:
    folder.mkdir(exist_ok=True)
    export = Export(END + timedelta(night), is_bootstrap=not night, records=Counter())
    for name, dataset in DATASETS.items():
        with (path := folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(dataset.columns))
            writer.writeheader()
            writer.writerows(rows.get(name, []))
        export.parts[name], export.records[name] = [path], len(rows.get(name, []))
    feed.write_index(folder, [feed.publish(folder, export, seed=1)])
